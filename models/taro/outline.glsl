// Where the leaf lies and what shape it has, for the model and the shaders alike. The page is 900 by 800 units,
// with y down. On the leaf, u runs from the stalk's join to the tip, and v across.
#define TARO_PAGE_WIDTH 900
#define TARO_PAGE_HEIGHT 800
#define TARO_JOIN_X 425.0f
#define TARO_JOIN_Y 402.0f
#define TARO_AXIS_X 0.8f
#define TARO_AXIS_Y 0.6f
#define TARO_LENGTH 470.0f       // from the join to the tip
#define TARO_CLEAR_RADIUS 120.0f // no part of the edge is this near the join
#define TARO_BODY_RADIUS 270.0f  // nor this near, but for the notch

FB_INLINE float taro_length(float x, float y) { return sqrtf(x * x + y * y); }
FB_INLINE float taro_square(float x) { return x * x; }
FB_INLINE float taro_eighth_power(float x) { return taro_square(taro_square(x * x)); }
FB_INLINE float taro_dot(vec2 a, vec2 b) { return a.x * b.x + a.y * b.y; }
FB_INLINE vec2 taro_scaled(vec2 way, float scale) { return vec2(way.x * scale, way.y * scale); }
FB_INLINE vec2 taro_along(vec2 from, vec2 way, float far) { return vec2(from.x + far * way.x, from.y + far * way.y); }
FB_INLINE vec2 taro_between(vec2 a, vec2 b, float share) {
  return vec2(fb_mixf(a.x, b.x, share), fb_mixf(a.y, b.y, share));
}

FB_INLINE vec2 taro_turn_to_leaf(float x, float y) {
  return vec2(x * TARO_AXIS_X + y * TARO_AXIS_Y, y * TARO_AXIS_X - x * TARO_AXIS_Y);
}

FB_INLINE vec2 taro_turn_to_page(float u, float v) {
  return vec2(u * TARO_AXIS_X - v * TARO_AXIS_Y, u * TARO_AXIS_Y + v * TARO_AXIS_X);
}

FB_INLINE vec2 taro_to_leaf(float x, float y) { return taro_turn_to_leaf(x - TARO_JOIN_X, y - TARO_JOIN_Y); }

FB_INLINE vec2 taro_to_page(float u, float v) {
  vec2 turned = taro_turn_to_page(u, v);
  return vec2(TARO_JOIN_X + turned.x, TARO_JOIN_Y + turned.y);
}

// How far the edge is from the join, in the direction of a point of the leaf. The sine and cosine of half the
// angle each have a corner where they vanish, which makes the tip and the notch.
FB_INLINE float taro_outline(vec2 at) {
  float cosine = fb_clampf(at.x / (taro_length(at.x, at.y) + 1e-9f), -1.0f, 1.0f);
  float body = 278.0f + cosine * (88.0f * cosine - 14.0f);
  float tip = taro_eighth_power(1.0f - sqrtf(0.5f - 0.5f * cosine));
  float notch = taro_eighth_power(1.0f - sqrtf(0.5f + 0.5f * cosine));

  return body + tip * (74.0f + 44.0f * tip * tip * tip) - 250.0f * notch;
}

// How far inside the edge a point is, along its line from the join.
FB_INLINE float taro_inside(vec2 at) { return taro_outline(at) - taro_length(at.x, at.y); }
