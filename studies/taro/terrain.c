// The lie of the leaf, and the ways that drops take over it. Places are in the leaf's own u and v.
#include "models/taro/laws.h"
#include "studies/taro/questions.h"

#include <stdlib.h>

#define TRACK_INTERVAL 0.2 // s
#define LONGEST_LOOK 120.0 // s, since every state that is looked at is kept

enum { BACK = -330, FRONT = 480, SIDE = 300 }; // a rectangle round the leaf

void taro_edge(fb_run *run, fb_table *table) {
  (void)run;
  for (int degrees = 0; degrees <= 360; degrees += 3) {
    const double angle = degrees * FB_PI / 180;
    const vec2 way = {.x = (float)cos(angle), .y = (float)sin(angle)};
    const vec2 edge = taro_scaled(way, taro_outline(way));
    fb_add_row(table, (taro_edge_row){.u = edge.x, .v = edge.y});
  }
}

void taro_find_sizes(fb_run *run, taro_sizes *found) {
  const fb_values radii = fb_column(run, "landings", "radius");

  found->leaf_length = fb_most(fb_column(run, "edge", "u"));
  found->smallest_drop = fb_least(radii);
  found->largest_drop = fb_most(radii);

  // The model's constants, so that the article can quote them.
  found->calm_margin = TARO_CALM;
  found->cup_curvature = TARO_CUP;
  found->gutter_curvature = TARO_GUTTER;
  found->fold_curvature = TARO_FOLD;
  found->crest = TARO_CREST;
  found->full_dip = TARO_FULL_DIP;
  found->rolling_grip = TARO_ROLLING_GRIP;
}

// As it is halfway through the first pour, or at the end of a run that has none.
static const taro_leaf *bowed_leaf(fb_run *run) {
  return &taro_state_at(run, fmin(fb_measure(run, "pour_middle"), fb_duration(run)))->leaf;
}

static double height_on(const taro_leaf *leaf, vec2 at) {
  const vec2 on_page = taro_to_page(at.x, at.y);
  return taro_inside(at) > -4 ? taro_height(leaf, on_page.x, on_page.y) : NAN;
}

void taro_terrain(fb_run *run, fb_table *table) {
  const taro_leaf *resting = &taro_state_at(run, 0)->leaf;
  const taro_leaf *bowed = bowed_leaf(run);

  for (int v = -SIDE; v <= SIDE; v += 10)
    for (int u = BACK; u <= FRONT; u += 10) {
      const vec2 at = {.x = (float)u, .y = (float)v};
      fb_add_row(table,
                 (taro_terrain_row){.u = u, .v = v, .resting = height_on(resting, at), .bowed = height_on(bowed, at)});
    }
}

static vec2 downhill_on(const taro_leaf *leaf, vec2 at) {
  const vec2 on_page = taro_to_page(at.x, at.y);
  const vec2 slope = taro_downhill(leaf, on_page.x, on_page.y);
  return taro_turn_to_leaf(slope.x, slope.y);
}

void taro_slopes(fb_run *run, fb_table *table) {
  const taro_leaf *resting = &taro_state_at(run, 0)->leaf;
  const taro_leaf *bowed = bowed_leaf(run);

  for (int v = -SIDE; v <= SIDE; v += 75)
    for (int u = -300; u <= FRONT; u += 75) {
      const vec2 at = {.x = (float)u, .y = (float)v};
      if (taro_inside(at) <= 15) continue;

      const vec2 rest = downhill_on(resting, at);
      const vec2 bow = downhill_on(bowed, at);
      const taro_slope_row row = {
          .u = u, .v = v, .resting_u = rest.x, .resting_v = rest.y, .bowed_u = bow.x, .bowed_v = bow.y};
      fb_add_row(table, row);
    }
}

typedef struct {
  taro_track_row *at;
  size_t count;
} sightings;

// Every bead, at even intervals. There are none if either time is undefined.
static sightings look(fb_run *run, double from, double to) {
  const size_t samples = to >= from ? (size_t)(fmin(to - from, LONGEST_LOOK) / TRACK_INTERVAL) + 1 : 0;
  const taro_state **states = fb_alloc(run, samples, sizeof *states);
  size_t room = 0;

  for (size_t i = 0; i < samples; i++) {
    states[i] = taro_state_at(run, from + (double)i * TRACK_INTERVAL);
    room += (size_t)states[i]->count;
  }

  sightings seen = {.at = fb_alloc(run, room, sizeof *seen.at)};
  for (size_t i = 0; i < samples; i++)
    for (size_t j = 0; j < states[i]->count; j++) {
      const taro_bead *bead = &states[i]->beads[j];
      const vec2 at = taro_to_leaf(bead->x, bead->y);
      const double t = from + (double)i * TRACK_INTERVAL;
      seen.at[seen.count++] =
          (taro_track_row){.drop = bead->drop, .t = t, .u = at.x, .v = at.y, .radius = bead->radius};
    }
  return seen;
}

static int by_drop_then_time(const void *left, const void *right) {
  const taro_track_row *a = left;
  const taro_track_row *b = right;

  if (a->drop != b->drop) return a->drop > b->drop ? 1 : -1;
  return (a->t > b->t) - (a->t < b->t);
}

static bool is_unchanged(const taro_track_row *a, const taro_track_row *b) {
  return a->drop == b->drop && a->u == b->u && a->v == b->v && a->radius == b->radius;
}

// Drop by drop, with an empty row between them, and only the ends of each rest. A merged bead goes on as the
// larger of the two.
static void track(fb_run *run, fb_table *table, double from, double to) {
  static const taro_track_row gap = {.drop = NAN, .t = NAN, .u = NAN, .v = NAN, .radius = NAN};
  const sightings seen = look(run, from, to);
  qsort(seen.at, seen.count, sizeof *seen.at, by_drop_then_time);

  for (size_t i = 0; i < seen.count; i++) {
    const taro_track_row *row = &seen.at[i];
    const bool same_as_last = i > 0 && is_unchanged(row - 1, row);
    const bool same_as_next = i + 1 < seen.count && is_unchanged(row, row + 1);

    if (i > 0 && row[-1].drop != row->drop) fb_add_row(table, gap);
    if (!same_as_last || !same_as_next) fb_add_row(table, *row);
  }
}

static double first_cycle(fb_run *run) {
  const taro_params *params = taro_params_of(run);
  return fmin(params->shower + params->lull, fb_duration(run));
}

void taro_tracks(fb_run *run, fb_table *table) { track(taro_drops_alone(run), table, 0, first_cycle(run)); }

void taro_gathering(fb_run *run, fb_table *table) {
  fb_run *dry = taro_drops_alone(run);
  track(dry, table, 0, fmin(fb_measure(dry, "pour_start"), first_cycle(run)));
}

void taro_draining(fb_run *run, fb_table *table) {
  fb_run *dry = taro_drops_alone(run);
  track(dry, table, fb_measure(dry, "pour_start"), fb_measure(dry, "pour_end"));
}

// The state remembers only its latest landings, so it is read often enough to miss none.
void taro_landings(fb_run *run, fb_table *table) {
  fb_run *dry = taro_drops_alone(run);
  const int64_t last = fb_ticks(fmin(fb_duration(dry), LONGEST_LOOK));
  int64_t stride = FB_TICK_RATE;
  uint64_t listed = 0;

  for (int64_t tick = 0; tick < last;) {
    const taro_events *landings = &taro_state_at(dry, fb_seconds(tick + stride))->landings;
    if (landings->count - listed > TARO_EVENTS && stride > 1) {
      stride /= 2;
      continue;
    }

    for (; listed < landings->count; listed++) {
      const taro_event *drop = &landings->latest[listed % TARO_EVENTS];
      const taro_landing_row row = {.t = fb_seconds(drop->clock), .x = drop->x, .y = drop->y, .radius = drop->radius};
      if (drop->number == listed + 1) fb_add_row(table, row);
    }
    tick += stride;
  }
}
