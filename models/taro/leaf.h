// The leaf as a height field, and the stalk that holds it up.
#pragma once

#include "models/taro/params.h"

#include "kit/core/glsl.h"
#include "models/taro/outline.glsl"

enum { TARO_POUR, TARO_LEFT, TARO_RIGHT, TARO_UP, TARO_DOWN }; // the actions

#define TARO_CUP 0.0013f    // curvature along the midrib, 1/unit
#define TARO_GUTTER 0.0015f // and across it
#define TARO_FOLD 0.0055f   // what a dip of one adds to that: the leaf folds into a spout
#define TARO_CREST 420.0f   // where the droop toward the tip has undone the cup

#define TARO_FULL_DIP 0.34f // of a stalk that has given way

typedef struct {
  vec2 tilt;      // the slope that hands add, pointing downhill on the page
  float dip;      // the slope that the stalk adds, toward the tip
  float dip_rate; // 1/s
  int pouring;    // the stalk has given way
} taro_leaf;

// What the leaf carries, as areas.
typedef struct {
  double pool;    // the largest bead
  double rolling; // all that run
} taro_load;

FB_INLINE float taro_gutter(const taro_leaf *leaf) { return TARO_GUTTER + TARO_FOLD * fb_maxf(leaf->dip, 0); }

FB_INLINE float taro_height(const taro_leaf *leaf, float x, float y) {
  const vec2 at = taro_to_leaf(x, y);
  const float ahead = fb_maxf(at.x, 0);
  const float cup = TARO_CUP * (at.x * at.x / 2 - ahead * ahead * ahead / (3 * TARO_CREST));
  const float gutter = taro_gutter(leaf) * at.y * at.y / 2;
  const float tilt = taro_dot(leaf->tilt, vec2(x - TARO_JOIN_X, y - TARO_JOIN_Y));

  return cup + gutter - leaf->dip * at.x - tilt;
}

// Minus the gradient of that height.
FB_INLINE vec2 taro_downhill(const taro_leaf *leaf, float x, float y) {
  const vec2 at = taro_to_leaf(x, y);
  const float ahead = fb_maxf(at.x, 0);
  const float along = leaf->dip - TARO_CUP * (at.x - ahead * ahead * (1 / TARO_CREST));
  const float across = -taro_gutter(leaf) * at.y;

  return taro_along(taro_turn_to_page(along, across), leaf->tilt, 1);
}

// More than the slope anywhere on the leaf.
FB_INLINE float taro_steepest(const taro_leaf *leaf) {
  return (TARO_CUP + taro_gutter(leaf)) * TARO_LENGTH + fabsf(leaf->dip) + taro_length(leaf->tilt.x, leaf->tilt.y);
}

// For an oscillator that dies away: subnormal numbers are slow, and rest should be exact.
FB_INLINE float taro_or_rest(float x) { return fabsf(x) < 1e-6f ? 0 : x; }

void taro_leaf_step(taro_leaf *leaf, const taro_params *params, const fb_hands *hands, taro_load load, float dt);
