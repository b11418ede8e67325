// Where water comes from: showers, and the mist and the pair of beads that a run may start with.
#include "models/taro/taro.h"

#include <stdlib.h>

#define SMALLEST_DROP 4.0 // radius
#define LARGEST_DROP 14.0
#define WARM_RAIN 0.6     // of a playful shower
#define CLOSEST_DROPS 0.2 // of their mean spacing in time
#define MIST_SHARE 0.25   // of a full pool: the most that mist holds
#define MIST_SPREAD 0.4   // of the largest radius, by which its beads are smaller
#define PAIR_SPACING 2.2f // radii from the join
#define PAIR_SPEED 2.0f   // radii a second

enum { MOST_TRIES = 64 };

void taro_land(taro_state *state, taro_bead bead) {
  bead.area = taro_area_of(bead.radius);
  state->beads[state->count++] = bead;

  state->load.pool = fb_max(state->load.pool, bead.area);
  state->calm_landings += taro_words_distance(&state->words, bead.x, bead.y) < TARO_CALM + bead.radius;
  taro_add(&state->landed, bead.area);
}

static bool on_leaf(const taro_bead *bead) { return taro_inside(taro_to_leaf(bead->x, bead->y)) > 2 * bead->radius; }

static bool clear_of(const taro_boxes *words, const taro_bead *bead) {
  return taro_words_distance(words, bead->x, bead->y) >= TARO_CALM + bead->radius;
}

// Evenly over the leaf. Returns whether the words let it land there.
static bool aim(taro_bead *bead, fb_random *places, const taro_state *state, const taro_params *params) {
  do {
    bead->x = (float)fb_random_between(places, 0, TARO_PAGE_WIDTH);
    bead->y = (float)fb_random_between(places, 0, TARO_PAGE_HEIGHT);
  } while (!on_leaf(bead));

  return !params->calm || clear_of(&state->words, bead);
}

double taro_open_share(const taro_boxes *words) {
  int leaf = 0;
  int open = 0;

  for (int y = 0; y < TARO_PAGE_HEIGHT; y += 10)
    for (int x = 0; x < TARO_PAGE_WIDTH; x += 10) {
      const taro_bead bead = {.x = (float)x, .y = (float)y, .radius = 5 + (float)TARO_LARGEST_MIST};
      leaf += on_leaf(&bead);
      open += on_leaf(&bead) && clear_of(words, &bead);
    }
  return (double)open / leaf;
}

typedef struct {
  const taro_bead *beads;
  taro_bead bead;
  bool crowded;
} newcomer;

static void check_room(void *context, uint32_t found) {
  newcomer *self = context;
  self->crowded |= taro_within(&self->bead, &self->beads[found], 1.25f);
}

static int by_row(const void *left, const void *right) {
  const taro_bead *a = left;
  const taro_bead *b = right;

  if (a->y != b->y) return a->y > b->y ? 1 : -1;
  return (a->x > b->x) - (a->x < b->x);
}

static void settle_mist(taro_state *state, const taro_params *params, uint64_t seed, void *scratch) {
  fb_random random = fb_random_stream(seed, "mist");
  const uint32_t others = (uint32_t)state->count;
  const uint32_t total = others + (uint32_t)params->mist;
  const double largest = fb_min(params->capacity * sqrt(MIST_SHARE / params->mist), TARO_LARGEST_MIST);
  const taro_grid grid = taro_grid_in(scratch, total);

  while (state->count < total) {
    const double radius = largest * fb_random_between(&random, 1 - MIST_SPREAD, 1);
    newcomer next = {.beads = state->beads, .bead = {.radius = (float)radius}};
    if (!aim(&next.bead, &random, state, params)) continue;

    for (uint32_t i = 0; i < others; i++) check_room(&next, i);
    taro_grid_visit(&grid, &next.bead, 2.5f * (float)largest, check_room, &next);
    if (next.crowded) continue;

    taro_land(state, next.bead);
    taro_grid_add(&grid, taro_cell_of(&grid, &next.bead), (uint32_t)state->count - 1);
  }

  qsort(state->beads + others, (size_t)params->mist, sizeof(taro_bead), by_row); // so that neighbours share the cache
}

// `side` is -1 for the left one and 1 for the right.
static void place_one_of_pair(taro_state *state, float radius, float side) {
  const taro_bead bead = {
      .x = TARO_JOIN_X + side * PAIR_SPACING * radius,
      .y = TARO_JOIN_Y,
      .radius = radius,
      .velocity = {.x = -side * PAIR_SPEED * radius},
  };
  taro_land(state, bead);
}

void taro_rain_start(taro_state *state, const taro_params *params, uint64_t seed, void *scratch) {
  state->weather = (taro_weather){
      .gaps = fb_random_stream(seed, "gaps"),
      .sizes = fb_random_stream(seed, "sizes"),
      .places = fb_random_stream(seed, "places"),
      .owed = -0.5,
  };

  const float pair = (float)params->pair;
  if (pair > 0) {
    place_one_of_pair(state, pair, -1);
    place_one_of_pair(state, pair, 1);
  }
  if (params->mist) settle_mist(state, params, seed, scratch);
}

// Small drops are the commonest. One that the words turn away is aimed again, unless they leave it nowhere.
static void drop(taro_state *state, const taro_params *params) {
  const double size = fb_random_between(&state->weather.sizes, 0, 1);
  taro_bead bead = {.radius = (float)fb_mix(SMALLEST_DROP, LARGEST_DROP, size * sqrt(size)),
                    .drop = (uint32_t)state->landings.count + 1,
                    .stretching = {.x = 2.5f}};

  // A stream for each drop, so that turning one away moves no other.
  fb_random places = {.counter = fb_random_bits(&state->weather.places)};
  for (int tries = 0; tries < MOST_TRIES; tries++) {
    if (!aim(&bead, &places, state, params)) continue;

    taro_land(state, bead);
    taro_record(&state->landings, state->clock, vec2(bead.x, bead.y), bead.radius);
    return;
  }
}

// A shower swells and fades as a parabola, whose peak is half as high again as its mean.
static double peak_rate(const taro_params *params) { return 1.5 * params->drops / params->shower; }

size_t taro_most_drops(const taro_params *params, double seconds) {
  return (size_t)(peak_rate(params) * seconds / CLOSEST_DROPS) + 2;
}

void taro_rain_step(taro_state *state, const taro_params *params, double dt) {
  taro_weather *weather = &state->weather;
  weather->time += dt;
  if (weather->time >= params->shower + params->lull) weather->time = 0;

  const double share = fb_min(weather->time / params->shower, 1);
  const double height = params->mood == TARO_PLAYFUL ? 1 : WARM_RAIN;
  weather->intensity = params->drops > 0 ? 4 * share * (1 - share) * height : 0;

  weather->owed += weather->intensity * peak_rate(params) * dt;
  while (weather->owed > 0) {
    weather->owed -= fb_random_between(&weather->gaps, CLOSEST_DROPS, 2 - CLOSEST_DROPS);
    drop(state, params);
  }
}
