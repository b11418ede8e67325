// A field of blades in the wind, with a few loose leaves. Blades are numbered row by row from the far one to the
// near one, and from left to right within a row.
#pragma once

#include "models/grass/blade.h"
#include "models/leaves/leaf.h"

enum { GRASS_BALANCED, GRASS_DYNAMIC, GRASS_POSED, GRASS_MASSLESS }; // dynamics
enum { GRASS_TALL, GRASS_SHORT };                                    // tracked
enum { GRASS_GUST };                                                 // the one action

#define GRASS_PARAMS(P)                                                                                        \
  P(CHOICE, dynamics, GRASS_DYNAMIC, "off|on|posed|massless", FB_LIVE,                                         \
    "off, blades rest where their loads balance; posed, they copy the wind; massless, they lack only inertia") \
  P(INTEGER, blades, 840, 1, 4000000, "", FB_RESTART, "blades in the field")                                   \
  P(GROUP, wind, wind_params, wind_param_rows)                                                                 \
  P(GROUP, blade, blade_params, blade_param_rows)                                                              \
  P(NUMBER, depth_jitter, 1, 0, 1, "", FB_RESTART, "how far blades stray within their row")                    \
  P(CHOICE, tracked, GRASS_TALL, "tall|short", FB_RESTART, "which near blade is watched")                      \
  P(NUMBER, probe_offset, 0, -3, 3, "m", FB_LIVE, "how far upwind of that blade the probe stands")             \
  P(NUMBER, cauchy, 10, 0.01, 1000, "", FB_LIVE, "drag against stiffness, for the beam check only")
FB_PARAM_STRUCT(grass_params, GRASS_PARAMS);

constexpr int GRASS_ROWS = 7;
constexpr int GRASS_NEAREST_ROW = GRASS_ROWS - 1;
constexpr int GRASS_LEAVES = 18;

#define GRASS_ROW_PITCH 0.6 // m
#define GRASS_SHORTEST 0.45 // m
#define GRASS_TALLEST 1.05  // m
#define GRASS_SOFTEST 0.75  // against the standard blade
#define GRASS_STIFFEST 1.3

// What the last step applied to a segment of the tracked blade: one lane of a blade_load.
typedef struct {
  float sine;
  float cosine;
  float air;  // m/s
  float own;  // m/s
  float drag; // N
} grass_force;

typedef struct {
  wind_state wind;
  blade_design design;
  blade_params designed_for; // so that a change of them is noticed
  int tracked;               // the blade that is watched
  float deepest_bend;        // rad, of any joint in the field
  grass_force forces[BLADE_MOST_SEGMENTS];
  leaf_pack leaves;
  _Alignas(FB_STATE_ALIGNMENT) unsigned char packs[]; // bytes, since a pack's size depends on the segments
} grass_state;

extern const fb_model grass_model;
extern const leaf_params grass_leaf_params;

FB_INLINE blade_pack *grass_pack(grass_state *state, size_t index) {
  void *pack = state->packs + index * blade_pack_size(state->design.segments);
  return pack;
}

// The first blade of a row; row GRASS_ROWS gives the end of the last.
FB_INLINE int grass_row_start(const grass_params *params, int row) {
  return (int)((int64_t)params->blades * row / GRASS_ROWS);
}

// In metres, to the middle of a row.
FB_INLINE double grass_row_depth(int row) { return (GRASS_ROWS - 0.5 - row) * GRASS_ROW_PITCH; }

// How much smaller things look at a depth. Far rows are wider by as much, so that each fills the view.
FB_INLINE double grass_scale(double z) { return 1 / (1 + z / 3); }

// Plants every blade upright, and picks the one to track.
void grass_sow(grass_state *state, const grass_params *params, uint64_t seed);
