// Rain on a taro leaf: drops land, bead, roll and merge, until the leaf bows and pours them off its tip.
#pragma once

#include "models/taro/beads.h"
#include "models/taro/words.h"

// A sum that carries its own rounding error.
typedef struct {
  double rounded;
  double error;
} taro_sum;

FB_INLINE void taro_add(taro_sum *sum, double term) {
  const double rounded = sum->rounded + term;
  const double taken = rounded - sum->rounded;

  sum->error += (sum->rounded - (rounded - taken)) + (term - taken);
  sum->rounded = rounded;
}

FB_INLINE double taro_total(taro_sum sum) { return sum.rounded + sum.error; }

// The latest landings, or the latest drips off the edge. They are no part of the water on the leaf.
enum { TARO_EVENTS = 64 };

typedef struct {
  int64_t clock;
  float x, y;
  float radius;
  uint32_t number; // from 1
} taro_event;

typedef struct {
  uint64_t count;
  taro_event latest[TARO_EVENTS];
} taro_events;

FB_INLINE void taro_record(taro_events *events, int64_t clock, vec2 at, float radius) {
  taro_event *event = &events->latest[events->count % TARO_EVENTS];

  events->count++;
  *event = (taro_event){.clock = clock, .x = at.x, .y = at.y, .radius = radius, .number = (uint32_t)events->count};
}

typedef struct {
  fb_random gaps;
  fb_random sizes;
  fb_random places;
  double time;      // s since this shower began
  double owed;      // drops; one lands whenever this is above zero
  double intensity; // 1 at the height of a playful shower
} taro_weather;

typedef struct {
  int64_t clock; // how long the water has been stepped, in 120ths of a second at any step
  taro_weather weather;

  // The ledger, in areas.
  taro_sum landed;
  taro_sum spilled;
  taro_sum spilled_by_tip;

  taro_events landings;
  taro_events drips;
  uint64_t calm_landings; // within TARO_CALM of the words

  taro_leaf leaf;
  taro_boxes words;
  uint64_t count;
  uint64_t seasoned; // the beads before this one have been through a step
  taro_load load;
  taro_bead beads[];
} taro_state;

extern const fb_model taro_model;

// rain.c. Beads are added at the end, where there must be room. `scratch` is room for a grid of all of them.
void taro_rain_start(taro_state *state, const taro_params *params, uint64_t seed, void *scratch);
void taro_rain_step(taro_state *state, const taro_params *params, double dt);
size_t taro_most_drops(const taro_params *params, double seconds); // that can land in that much of one shower
double taro_open_share(const taro_boxes *words);                   // of the leaf, where mist may settle
void taro_land(taro_state *state, taro_bead bead);

// edges.c
#define TARO_OVERHANG 1.4f // the edge holds a bead whose radius is up to this times its centre's distance inside
#define TARO_DRIP_RADIUS 14.5f
#define TARO_TIP_ZONE 50.0f // units from the tip

void taro_push_from_words(taro_bead *bead, const taro_boxes *words, float dt);
void taro_spill(taro_state *state, taro_bead *bead, float dt);

// roster.c. The bytes of scratch that a step of so many beads needs.
size_t taro_water_scratch(size_t beads);

// water.c. Returns whether the water is still finite.
bool taro_water_step(taro_state *state, const taro_params *params, void *scratch, float dt);

double taro_area_on_leaf(const taro_state *state); // summed afresh
