// Where the rule's front is and when, against the control's quarter circles.
#include "render/fallingwater/scene.h"
#include "studies/fallingwater/questions.h"

constexpr int MOST_MAP_SIDE = 256;
constexpr int ARROWS_A_SIDE = 12;
constexpr int TICKS_A_ROW = 6;
constexpr int SLICE_POINTS = 4 * SURFACE_BATCH;

#define SLICE_BEARING 1.0 // rad from the s axis

int water_map_side(fb_run *run) {
  const water_params *params = fb_params(run);
  return (int)fmin(params->ground.samples / 2.0, MOST_MAP_SIDE);
}

typedef struct {
  water_pattern water;
  double speed;
  fb_table *table;
} timetable;

static void add_arrivals(void *context, surface_batch *batch) {
  const timetable *self = context;
  for (int i = 0; i < batch->count; i++) {
    const spot at = batch_spot(batch, i);
    const double arrival = water_distance(self->water, at) / self->speed;
    fb_add_row(self->table,
               (arrival_row){.s = at.s, .t = at.t, .z = at.z, .descent = water_descent(at), .arrival = arrival});
  }
}

void water_arrivals(fb_run *run, fb_table *table) {
  const water_params *params = fb_params(run);
  timetable times = {.water = water_pattern_at(&(fb_moment){.params = params}), .speed = params->speed, .table = table};
  surface_scan(&params->ground, water_map_side(run), add_arrivals, &times);
}

// Over the ground whose descent has this sign.
static double mean_lead(fb_run *run, int sign) {
  const fb_values descent = fb_column(run, "arrivals", "descent");
  const fb_values arrival = fb_column(run, "arrivals", "arrival");
  const fb_values control = fb_column(fb_with(run, "slope-off"), "arrivals", "arrival");
  double sum = 0;
  double count = 0;

  for (size_t i = 0; i < descent.count; i++) {
    if (sign * descent.at[i] <= 0) continue;
    sum += control.at[i] - arrival.at[i];
    count++;
  }
  return count > 0 ? sum / count : NAN;
}

void water_leads(fb_run *run, lead_results *found) {
  found->downhill_lead = mean_lead(run, 1);
  found->uphill_lead = mean_lead(run, -1);
  found->flood_time = fb_most(fb_column(run, "arrivals", "arrival"));
}

static void add_arrows(void *table, surface_batch *batch) {
  for (int i = 0; i < batch->count; i++)
    fb_add_row(table,
               (downhill_row){.s = batch->s[i], .t = batch->t[i], .fall_s = -batch->ds[i], .fall_t = -batch->dt[i]});
}

void water_downhill(fb_run *run, fb_table *table) { surface_scan(fb_params(run), ARROWS_A_SIDE, add_arrows, table); }

// The share of a unit square within `radius` of a corner: a sector, and two triangles once it passes the sides.
static double share_within(double radius) {
  if (radius <= 1) return FB_PI / 4 * radius * radius;
  if (radius >= M_SQRT2) return 1;
  return sqrt(radius * radius - 1) + radius * radius * (FB_PI / 4 - acos(1 / radius));
}

void water_quarter_circle(fb_run *run, fb_table *table) {
  const water_params *params = fb_params(run);
  const fb_values t = fb_series(run, "t");
  const fb_values wet = fb_series(run, "wet_share");

  for (size_t i = 0; i < t.count; i += TICKS_A_ROW) {
    const double share = share_within(params->speed * t.at[i] / (2 * SURFACE_EDGE));
    fb_add_row(table, (circle_row){.t = t.at[i], .wet = wet.at[i], .share = share, .excess = wet.at[i] - share});
  }
}

void water_shares(fb_run *run, share_results *found) {
  const fb_values excess = fb_column(run, "quarter_circle", "excess");
  found->circle_gap = fmax(fb_most(excess), -fb_least(excess));

  const fb_values wet = fb_series(run, "wet_share");
  found->final_wet_share = wet.at[wet.count - 1];
}

void water_front_slice(fb_run *run, fb_table *table) {
  const water_params *params = fb_params(run);
  const fb_moment now = fb_at(run, water_scene.rest);
  const water_design design = water_design_at(&now, fb_alloc(run, 1, water_map_size(params)));
  const double step = 2 * SURFACE_EDGE / sin(SLICE_BEARING) / SLICE_POINTS;
  surface_batch batch;

  for (int first = 0; first < SLICE_POINTS; first += SURFACE_BATCH) {
    const surface_line line = {.count = SURFACE_BATCH,
                               .s = cos(SLICE_BEARING) * first * step - SURFACE_EDGE,
                               .t = sin(SLICE_BEARING) * first * step - SURFACE_EDGE,
                               .step_s = cos(SLICE_BEARING) * step,
                               .step_t = sin(SLICE_BEARING) * step};
    surface_sample_line(&params->ground, line, &batch);
    water_evaluate(&design, &batch);

    for (int i = 0; i < batch.count; i++) {
      const front_row row = {.distance = (first + i) * step,
                             .z = batch.z[i],
                             .seeming = water_distance(design.pattern, batch_spot(&batch, i)),
                             .reach = design.pattern.reach,
                             .cover = batch.cover[i],
                             .red = batch.r[i],
                             .blue = batch.b[i]};
      fb_add_row(table, row);
    }
  }
}
