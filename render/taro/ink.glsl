// The leaf's colour at a point, for C and shaders alike: velvet, bloom, veins, an inked edge and paper grain.
// It follows models/taro/outline.glsl.

FB_INLINE float taro_channel(uint bits) { return fb_float(fb_int(bits & 255u)) / 255.0f; }
FB_INLINE vec3 taro_rgb(uint hex) { return vec3(taro_channel(hex >> 16), taro_channel(hex >> 8), taro_channel(hex)); }

FB_INLINE vec3 taro_mix(vec3 under, vec3 over, float share) {
  return vec3(fb_mixf(under.x, over.x, share), fb_mixf(under.y, over.y, share), fb_mixf(under.z, over.z, share));
}

FB_INLINE vec3 taro_lit(vec3 tint, float light) { return vec3(tint.x * light, tint.y * light, tint.z * light); }
FB_INLINE vec4 taro_covering(vec3 tint, float alpha) {
  return vec4(tint.x * alpha, tint.y * alpha, tint.z * alpha, alpha);
}
FB_INLINE float taro_unit(float x) { return fb_clampf(x, 0.0f, 1.0f); }

// How much of a pixel is covered by a line that passes at a distance.
FB_INLINE float taro_line(float distance, float half_width, float pixel) {
  return taro_unit(fb_minf(half_width - fabsf(distance) + 0.5f * pixel, 2.0f * half_width) / pixel);
}

// Smooth value noise on [-0.5, 0.5].
FB_INLINE float taro_noise(float x, float y) {
  float left = floorf(x);
  float top = floorf(y);
  uint cell = fb_uint(fb_int(left) + 70000) + 4099u * fb_uint(fb_int(top) + 70000);

  float across = fb_smoothstepf(0.0f, 1.0f, x - left);
  float upper = fb_mixf(fb_hash_unit(cell), fb_hash_unit(cell + 1u), across);
  float lower = fb_mixf(fb_hash_unit(cell + 4099u), fb_hash_unit(cell + 4100u), across);
  return fb_mixf(upper, lower, fb_smoothstepf(0.0f, 1.0f, y - top)) - 0.5f;
}

// Where a point lies among the ribs that radiate from the join.
FB_STRUCT(taro_ribs) {
  float radius;  // from the join
  float outward; // that, as a share of the way to the edge
  float rib;     // the nearest one, counted from the midrib
  float between; // how far from it, from -0.5 to 0.5 of the way to the next
  float beside;  // the same in units
};

FB_INLINE taro_ribs taro_find_ribs(vec2 at) {
  const float spacing = 0.5f; // rad
  taro_ribs ribs;
  ribs.radius = taro_length(at.x, at.y) + 1e-3f;
  ribs.outward = ribs.radius / taro_outline(at);

  // Ribs ahead of the join sweep toward the tip, and those behind it into the lobes.
  float sweep = at.y / ribs.radius * (0.3f + 0.62f * at.x / ribs.radius) * ribs.outward * ribs.outward * 0.62f;
  float turns = (fb_atan2f(at.y, at.x + 1e-6f) + sweep) / spacing;

  ribs.rib = fb_clampf(floorf(turns + 0.5f), -5.0f, 5.0f);
  ribs.between = turns - ribs.rib;
  ribs.beside = ribs.between * spacing * ribs.radius;
  return ribs;
}

// The blade swells between its ribs and is lit from the top left; wax gives it a blue bloom where it turns away.
FB_INLINE vec3 taro_velvet(vec2 at, taro_ribs ribs) {
  vec2 page = taro_turn_to_page(at.x, at.y);
  float cup = (0.6f * page.x + 0.8f * page.y) / 420.0f;
  float cloud = taro_noise(at.x / 110.0f, at.y / 80.0f);

  float facing = (0.6f * page.y - 0.8f * page.x) / (ribs.radius + 60.0f);
  float away = fb_minf(fabsf(ribs.between), 0.5f);
  float flank = 3.0f * facing * ribs.between * taro_square(1.0f - 2.0f * away);
  float swell = flank + 0.7f * away * (1.0f - away) * taro_unit(ribs.outward * 2.0f);

  float light = 0.47f + 0.62f * swell + 0.42f * cup * (1.25f - ribs.outward) + 0.16f * cloud + 0.1f * ribs.outward;
  float bloom = taro_unit(0.36f - 0.62f * cup + 0.55f * cloud - 0.5f * swell) * (0.3f + 0.7f * ribs.outward);
  vec3 green = taro_mix(taro_rgb(0x082b1du), taro_rgb(0x4f9450u), light);
  return taro_mix(green, taro_rgb(0x5f93b4u), 0.42f * bloom);
}

#define TARO_VEIN 0xaed092u
#define TARO_VEIN_INK 0x04140du

// Side veins leave each rib like the barbs of a feather, and fade before they meet the next rib's.
FB_INLINE vec3 taro_with_barbs(vec3 tint, taro_ribs ribs, float wander, float strength, float pixel) {
  const float spacing = 22.0f;
  float beside = fabsf(ribs.beside);
  float curve = sqrtf(beside + 4.0f);
  float stagger = 0.37f * ribs.rib + (ribs.beside > 0.0f ? 0.45f : 0.0f);
  float barbs = (ribs.radius - 7.0f * curve - 0.5f * beside + 2.2f * wander) / spacing + stagger;

  float to_barb = (barbs - floorf(barbs) - 0.5f) * spacing / taro_length(1.0f, 0.5f + 3.5f / curve);
  float shown = strength * taro_unit(1.35f - 2.6f * fabsf(ribs.between)) * taro_unit(ribs.radius / 40.0f - 0.6f);

  tint = taro_mix(tint, taro_rgb(TARO_VEIN), 0.3f * shown * taro_line(to_barb - 1.2f, 0.5f, pixel));
  return taro_mix(tint, taro_rgb(TARO_VEIN_INK), 0.78f * taro_line(to_barb, 0.6f * shown, pixel));
}

// A stroke of ink with a lit edge, in a soft glow. The midrib is the heaviest, and then those of the lobes.
FB_INLINE vec3 taro_with_ribs(vec3 tint, taro_ribs ribs, float wander, float strength, float pixel) {
  float weight = fabsf(ribs.rib) == 5.0f ? 2.0f : 1.4f;
  weight = ribs.rib == 0.0f ? 2.6f : weight;
  float tapered = weight * taro_unit(1.0f - ribs.outward) + 0.5f;
  float half_width = tapered * (1.0f + 0.16f * wander) * taro_unit(0.18f + ribs.radius / 80.0f);

  float glow = taro_square(taro_unit(1.0f - fabsf(ribs.beside) / (5.0f * half_width + 3.0f)));
  float lit = taro_line(ribs.beside + half_width + 0.7f, 0.55f, pixel);

  tint = taro_mix(tint, taro_rgb(TARO_VEIN), 0.26f * glow + 0.42f * strength * lit);
  return taro_mix(tint, taro_rgb(TARO_VEIN_INK), 0.92f * strength * taro_line(ribs.beside, half_width, pixel));
}

// Veins end at one that runs round just inside the edge, and meet in a spot over the stalk.
FB_INLINE vec3 taro_veined(vec3 tint, vec2 at, taro_ribs ribs, float inside, float pixel) {
  float wander = taro_noise(at.x / 13.0f, at.y / 13.0f);
  float strength = taro_unit((inside - 8.0f) / 3.0f);
  float marginal = taro_unit(8.0f * ribs.outward - 5.6f); // behind the notch, `inside` is small far from the edge

  tint = taro_mix(tint, taro_rgb(TARO_VEIN_INK), 0.09f * taro_line(13.0f * wander, 0.3f, pixel));
  tint = taro_with_barbs(tint, ribs, wander, strength, pixel);
  tint = taro_mix(tint, taro_rgb(TARO_VEIN_INK), 0.6f * marginal * taro_line(inside - 9.0f, 0.5f, pixel));
  tint = taro_with_ribs(tint, ribs, wander, strength, pixel);
  return taro_mix(tint, taro_rgb(0x14261cu), 0.9f * fb_smoothstepf(0.0f, 1.0f, (4.0f - ribs.radius) / 2.0f));
}

// The distance inside the edge, square to it: the distance along the line from the join, over its gradient.
FB_INLINE float taro_depth(vec2 at) {
  const float step = 0.004f; // rad, away from the midrib, where the outline has its corners
  float turn = (at.y < 0.0f) == (at.x < 0.0f) ? step : -step;
  float reach = taro_outline(at);
  float slant = (taro_outline(vec2(at.x - turn * at.y, at.y + turn * at.x)) - reach) / (step * reach);

  return (reach - taro_length(at.x, at.y)) / taro_length(1.0f, slant);
}

// Premultiplied. `pixel` is the width over which lines are smoothed.
FB_INLINE vec4 taro_leaf_colour(vec2 at, float pixel) {
  taro_ribs ribs = taro_find_ribs(at);
  float inside = taro_depth(at);

  vec3 tint = taro_veined(taro_velvet(at, ribs), at, ribs, inside, pixel);
  tint = taro_mix(tint, taro_rgb(0xa9c878u), 0.62f * taro_square(taro_unit(1.1f - inside / 9.0f)));
  tint = taro_mix(tint, taro_rgb(0x07180fu), 0.85f * taro_line(inside - 2.6f, 0.75f, pixel));

  float grain = taro_noise(at.x / 1.3f, at.y / 1.3f) * taro_unit(2.0f - 1.3f * pixel);
  return taro_covering(taro_lit(tint, 1.0f + 0.075f * grain), taro_unit(inside / pixel + 0.5f));
}

#define TARO_SHADOW_REACH 48.0f // units from the edge

// At a point of the page, with the shadow that it casts on the leaves below.
FB_INLINE vec4 taro_leaf_and_shadow(float x, float y, float pixel) {
  vec4 leaf = taro_leaf_colour(taro_to_leaf(x, y), pixel);
  float shadow = 0.6f * fb_smoothstepf(-28.0f, 28.0f, taro_inside(taro_to_leaf(x - 9.0f, y - 15.0f)));

  leaf.w += (1.0f - leaf.w) * shadow;
  return leaf;
}
