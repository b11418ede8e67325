// A fall of leaves in layers, in still air or in the grass study's wind. The eye looks along z from y = 0.
#pragma once

#include "models/leaves/leaf.h"

enum { LEAVES_STILL, LEAVES_WINDY };
enum { LEAVES_GUST }; // the one action

// The view, in metres at the nearest layer, and how far the eye stands from that layer.
#define LEAVES_HALF_WIDTH 1.5f
#define LEAVES_HALF_HEIGHT 1.0f
#define LEAVES_EYE 3.0f

#define LEAVES_PARAMS(P)                                                                                   \
  P(INTEGER, leaves, 360, 1, 4000000, "", FB_RESTART, "leaves in the air")                                 \
  P(GROUP, leaf, leaf_params, leaf_param_rows)                                                             \
  P(INTEGER, layers, 5, 1, 12, "", FB_RESTART, "layers of depth")                                          \
  P(CHOICE, recycle, 1, "off|on", FB_RESTART, "whether a leaf that falls out of sight is brought back")    \
  P(CHOICE, air, LEAVES_STILL, "still|windy", FB_LIVE, "whether the wind blows; the pointer stirs either") \
  P(GROUP, wind, wind_params, wind_param_rows)
FB_PARAM_STRUCT(leaves_params, LEAVES_PARAMS);

// Leaf 0, in the nearest layer, is the tracked one.
typedef struct {
  wind_state wind;
  int64_t calm_from; // the tick by which the leaves have shed all that the air gave them
  double sideways;   // m/s: how the tracked leaf moved in the last tick
  double descent;    // m/s
  leaf_pack packs[];
} leaves_state;

extern const fb_model leaves_model;

FB_INLINE leaf_pose leaves_pose(const fb_moment *now, int index) {
  const leaves_state *state = now->state;
  const leaves_params *params = now->params;
  return leaf_pose_of(state->packs, index, &params->leaf);
}
