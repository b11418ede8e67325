// From the level leaf to the one that is seen: the way forward through the stages of pose.glsl.
#include "render/taro/scene.h"

#define FORESHORTENING 0.62f // against the square of the tilt
#define LEAN 34.0f           // units that the join moves for a tilt of one
#define SINKING 0.06f        // a bowed leaf is further off, and looks this much smaller
#define FOLLOW_X (-28.0f)    // the view follows it down, which leaves room for the water to fall
#define FOLLOW_Y (-52.0f)

static vec3 inverse(vec3 map) {
  const float determinant = map.x * map.z - map.y * map.y;
  return vec3(map.z / determinant, -map.y / determinant, map.x / determinant);
}

taro_pose taro_pose_of(const taro_leaf *leaf) {
  const vec2 tilt = leaf->tilt;
  const float bow = leaf->dip / TARO_FULL_DIP;
  const float size = 1 - SINKING * bow;
  const vec3 lean = {
      .x = size * (1 - FORESHORTENING * tilt.x * tilt.x),
      .y = size * -FORESHORTENING * tilt.x * tilt.y,
      .z = size * (1 - FORESHORTENING * tilt.y * tilt.y),
  };
  const vec2 leaning = taro_along(vec2(TARO_JOIN_X, TARO_JOIN_Y), tilt, LEAN);

  return (taro_pose){
      .join = taro_along(leaning, vec2(FOLLOW_X, FOLLOW_Y), bow),
      .unlean = inverse(lean),
      .tilt = tilt,
      .bow = bow,
  };
}

vec2 taro_posed(const taro_pose *pose, vec2 at) {
  const float ahead = fb_maxf(at.x + TARO_HINGE, 0);
  const float seen = ahead / (1 + pose->bow * TARO_RECEDE * ahead);

  const float narrowed = at.y / (1 + pose->bow * TARO_NARROW * ahead * ahead);
  const float skewed = narrowed / (1 + pose->bow * TARO_SKEW * narrowed);
  const vec2 bent = taro_turn_to_page(at.x - ahead + seen, skewed + pose->bow * TARO_SAG * seen * seen);

  const vec3 lean = inverse(pose->unlean);
  return vec2(pose->join.x + lean.x * bent.x + lean.y * bent.y, pose->join.y + lean.y * bent.x + lean.z * bent.y);
}

vec2 taro_posed_page(const taro_pose *pose, float x, float y) { return taro_posed(pose, taro_to_leaf(x, y)); }

float taro_posed_scale(const taro_pose *pose, vec2 at) {
  const float ahead = fb_maxf(at.x + TARO_HINGE, 0);
  return (1 - SINKING * pose->bow) / (1 + pose->bow * TARO_RECEDE * ahead);
}

static void stretch_to(taro_box *box, vec2 point) {
  box->left = fb_minf(box->left, point.x);
  box->right = fb_maxf(box->right, point.x);
  box->top = fb_minf(box->top, point.y);
  box->bottom = fb_maxf(box->bottom, point.y);
}

taro_box taro_posed_box(const taro_pose *pose, taro_box box) {
  constexpr int STEPS = 8; // along each side, which the bow bends
  taro_box seen = {.left = INFINITY, .top = INFINITY, .right = -INFINITY, .bottom = -INFINITY};

  for (int step = 0; step <= STEPS; step++) {
    const float x = fb_mixf(box.left, box.right, (float)step / STEPS);
    const float y = fb_mixf(box.top, box.bottom, (float)step / STEPS);
    stretch_to(&seen, taro_posed_page(pose, x, box.top));
    stretch_to(&seen, taro_posed_page(pose, x, box.bottom));
    stretch_to(&seen, taro_posed_page(pose, box.left, y));
    stretch_to(&seen, taro_posed_page(pose, box.right, y));
  }
  return seen;
}
