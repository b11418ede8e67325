// Water that spreads over pebbles from the corner (-5, -5): the rule by which every point decides alone whether it is
// wet, and the look of a point once that is decided.
#pragma once

#include "models/fallingwater/noise.glsl"
#include "models/surface/shapes.glsl"

// reach      how far the water has come on level ground
// downhill   the distance that a slope of one is worth, going away from the source
// steepness  or whichever way it faces
// fall       the distance that lying a metre below the source is worth
// source     the source's height
#define WATER_RULE_FIELDS(F) F(reach) F(downhill) F(steepness) F(fall) F(source)

// band        half the width of the broken water at the front
// grain       pebble cells a metre
// screen      1 to fix the pebbles to the picture
// ripple      the ripples' strength
// slow, fast  the drift of each of their two layers
// key         of the noises
// lean        the tangent of the sheet's lean, and its secant
#define WATER_LOOK_FIELDS(F) F(band) F(grain) F(screen) F(ripple) F(slow) F(fast) F(key) F(lean) F(secant)

// What a camera adds, to show poured water's surface. All are zero for the flat chart.
// sight_s, sight_t  how far a line of sight goes along s and t as it rises by a metre
// shading           1 if the ground's slope is lit
#define WATER_VIEW_FIELDS(F) F(sight_s) F(sight_t) F(shading)

#define WATER_FIELDS(F) WATER_RULE_FIELDS(F) WATER_LOOK_FIELDS(F) WATER_VIEW_FIELDS(F)
FB_STRUCT(water_pattern){WATER_FIELDS(FLOAT_FIELD)};

// A flow is drawn from two numbers on [0, 1] a cell: the root of its depth over the first of these, and its speed
// over the second.
#define WATER_DEEPEST_SHOWN 3.0f // m
#define WATER_FASTEST_SHOWN 3.0f // m/s
#define WATER_WET_DEPTH 0.01f    // m: a thinner film counts as dry

FB_INLINE float water_from_source(spot at) { return length_of(at.s + SURFACE_EDGE, at.t + SURFACE_EDGE); }

// How steeply the ground falls, going straight away from the source.
FB_INLINE float water_descent(spot at) {
  float rise = at.ds * (at.s + SURFACE_EDGE) + at.dt * (at.t + SURFACE_EDGE);
  return -rise / (water_from_source(at) + 1e-12f);
}

// The reach at which a spot gets wet. To be wet sooner it must seem nearer, so the shortcut is taken off.
FB_INLINE float water_distance(water_pattern water, spot at) {
  float shortcut = water.downhill * water_descent(at);
  shortcut += water.steepness * length_of(at.ds, at.dt);
  shortcut += water.fall * (water.source - at.z);
  return fb_maxf(water_from_source(at) - shortcut, 0.0f);
}

// What the look needs to know of the water at a spot.
FB_STRUCT(wetness) {
  float behind; // how far behind the water's edge it lies
  float depth;  // from 0 to 1
  float churn;  // how ready it is to foam, from 0 to 1
};

FB_INLINE wetness wetness_by_rule(water_pattern water, spot at) {
  wetness here;
  here.behind = water.reach - water_distance(water, at);
  here.depth = saturated(0.45f * here.behind);
  here.churn = saturated(1.0f - fabsf(here.behind) / (2.6f * water.band + 1e-12f));
  return here;
}

// Bare ground counts as lying just beyond the broken band.
FB_INLINE wetness wetness_of_flow(water_pattern water, float root_depth, float speed) {
  wetness here;
  here.behind = (water.band + 0.05f) * (root_depth / sqrtf(WATER_WET_DEPTH / WATER_DEEPEST_SHOWN) - 1.0f);
  here.depth = saturated(2.1f * root_depth);
  here.churn = saturated(speed * (1.15f - 2.0f * root_depth));
  return here;
}

FB_INLINE finish dry_pebbles(bed stones) {
  float bright = stones.light * (0.5f + 0.36f * stones.tone * stones.tone);
  float warm = stones.hue * stones.hue;

  finish made;
  made.r = bright * (1.0f + 0.2f * warm);
  made.g = bright * (0.93f - 0.04f * warm);
  made.b = bright * (0.82f - 0.28f * warm);
  made.bump_s = 0.6f * stones.ds;
  made.bump_t = 0.6f * stones.dt;
  made.glint_s = stones.ds;
  made.glint_t = stones.dt;
  made.gloss = 0.0f;
  made.cover = 0.0f;
  made.mark = stones.tone;
  return made;
}

// Deep water takes the red out of the bed, and bright lines run along the ripples.
FB_INLINE finish under_water(finish made, dual wave, float wet, float depth) {
  float crest = saturated(1.0f - 2.6f * fabsf(wave.value));
  float caustic = crest * crest * crest * crest;
  float murk = 0.45f + 0.55f * depth;
  float r = made.r * (0.3f - 0.24f * depth) + (0.004f + 0.13f * caustic) * murk;
  float g = made.g * (0.56f - 0.28f * depth) + (0.1f + 0.25f * caustic) * murk;
  float b = made.b * (0.76f - 0.36f * depth) + (0.26f + 0.25f * caustic) * murk;
  made = finish_tinted(made, r, g, b, wet);

  made.bump_s = fb_mixf(made.bump_s, 0.5f * (made.bump_s + wave.ds), wet);
  made.bump_t = fb_mixf(made.bump_t, 0.5f * (made.bump_t + wave.dt), wet);
  made.glint_s = fb_mixf(made.glint_s, wave.ds, wet);
  made.glint_t = fb_mixf(made.glint_t, wave.dt, wet);
  made.gloss = wet;
  made.cover = wet;
  return made;
}

// The ripples at (s, t): their sum, whose partials are scaled by their strength, and the faster layer's value.
FB_STRUCT(water_waves) {
  dual sum;
  float chop;
};

FB_INLINE water_waves sample_waves(water_pattern water, float s, float t) {
  int key = fb_int(water.key);
  dual swell = ripples(2.1f * s, 2.1f * t, vec2(0.87f, 0.5f), water.slow, key + 3);
  dual chop = ripples(4.7f * s, 4.7f * t, vec2(0.53f, 0.85f), water.fast, key + 400);

  water_waves waves;
  waves.sum.value = 0.6f * swell.value + 0.4f * chop.value;
  waves.sum.ds = water.ripple * (swell.ds + 0.8f * chop.ds);
  waves.sum.dt = water.ripple * (swell.dt + 0.8f * chop.dt);
  waves.chop = chop.value;
  return waves;
}

FB_INLINE float water_blur(spot at) { return 0.75f * spot_diagonal(at) + 1e-12f; }

// The pebbles are seen through the ripples, and so they waver.
FB_INLINE bed sample_bed(water_pattern water, spot at, wetness here, water_waves waves) {
  float x = fb_mixf(at.s, at.x, water.screen) + 0.06f * here.depth * waves.sum.ds;
  float y = fb_mixf(at.t, at.y, water.screen) + 0.06f * here.depth * waves.sum.dt;
  float sticky = 1.0f - water.screen;
  float lift = sticky * (water.secant * at.z + water.lean * at.t);

  bed_point point;
  point.position = vec3(x * water.grain, y * water.grain, lift * water.grain);
  point.ds = sticky * water.secant * at.ds;
  point.dt = sticky * (water.secant * at.dt + water.lean);
  point.cosine = 1.0f / sqrtf(1.0f + point.ds * point.ds + point.dt * point.dt);
  return pebble_bed(point, water_blur(at) * water.grain, fb_int(water.key));
}

// Within the band the water runs ahead between the pebbles, and is held up by them.
FB_INLINE float compute_wet_fraction(water_pattern water, spot at, wetness here, bed stones, water_waves waves) {
  float rough = fb_clampf(0.65f - 1.1f * stones.height + 0.7f * waves.chop, -1.0f, 1.0f);
  float edge = here.behind + water.band * rough;
  return saturated(edge / (water_blur(at) + 0.12f * water.band));
}

FB_INLINE finish add_foam(finish made, wetness here, bed stones, water_waves waves) {
  float breaking = 0.7f + 0.5f * stones.height - 1.3f * fabsf(waves.sum.value + 0.6f * waves.chop);
  float foam = saturated(2.6f * here.churn * breaking - 0.6f);
  return finish_tinted(made, 0.9f, 0.97f, 1.0f, 0.85f * made.cover * foam);
}

// The rule's water is a coat on the ground.
FB_INLINE finish finish_rule_water(water_pattern water, spot at) {
  wetness here = wetness_by_rule(water, at);
  water_waves waves = sample_waves(water, at.s, at.t);
  bed stones = sample_bed(water, at, here, waves);

  float wet = compute_wet_fraction(water, at, here, stones, waves);
  return add_foam(under_water(dry_pebbles(stones), waves.sum, wet, here.depth), here, stones, waves);
}

// The fraction of red, green and blue light that returns from the bed through water of this root depth.
FB_INLINE vec3 compute_transmittance(float root_depth) {
  float blue = saturated(1.0f - 1.25f * root_depth);
  float green = blue * blue;
  return vec3(green * green * blue, green, green * (0.75f + 0.25f * blue));
}

// The colour of that water over a bed of colour `bed_colour`, with the sky that it reflects.
FB_INLINE vec3 compute_pond_colour(vec3 bed_colour, float root_depth) {
  vec3 clear = compute_transmittance(root_depth);
  float deep = saturated(1.3f * root_depth);
  float r = 0.62f * bed_colour.x * clear.x + 0.014f - 0.008f * deep;
  float g = 0.8f * bed_colour.y * clear.y + 0.075f + (0.19f - 0.16f * deep) * (1.0f - clear.y);
  float b = 0.9f * bed_colour.z * clear.z + 0.16f + (0.2f - 0.1f * deep) * (1.0f - clear.y);
  return vec3(r, g, b);
}

// Poured water has a surface of its own, above the bed. Its ripples lie where the line of sight crosses that surface,
// and it is lit as level ground is, but for a thin or fast sheet, which follows the bed.
FB_INLINE finish finish_poured_water(water_pattern water, spot at, float root_depth, float speed) {
  wetness here = wetness_of_flow(water, root_depth, speed);
  float depth = WATER_DEEPEST_SHOWN * root_depth * root_depth;
  water_waves waves = sample_waves(water, at.s + depth * water.sight_s, at.t + depth * water.sight_t);
  bed stones = sample_bed(water, at, here, waves);
  float wet = compute_wet_fraction(water, at, here, stones, waves);

  finish made = dry_pebbles(stones);
  vec3 pond = compute_pond_colour(vec3(made.r, made.g, made.b), root_depth);
  float crest = saturated(1.0f - 2.6f * fabsf(waves.sum.value));
  float sky = 0.07f * crest * crest * crest + 0.16f * saturated(waves.sum.ds + waves.sum.dt);
  made = finish_tinted(made, pond.x + 0.4f * sky, pond.y + 0.9f * sky, pond.z + sky, wet);

  float levelled = water.shading * water.secant * saturated(7.0f * root_depth - 1.0f - 2.4f * speed * speed);
  float clear = compute_transmittance(root_depth).y;
  made.bump_s = fb_mixf(made.bump_s, clear * made.bump_s + 0.3f * waves.sum.ds - levelled * at.ds, wet);
  made.bump_t = fb_mixf(made.bump_t, clear * made.bump_t + 0.3f * waves.sum.dt - levelled * at.dt, wet);
  made.glint_s = fb_mixf(made.glint_s, waves.sum.ds - levelled * at.ds, wet);
  made.glint_t = fb_mixf(made.glint_t, waves.sum.dt - levelled * at.dt, wet);
  made.gloss = wet;
  made.cover = wet;
  return add_foam(made, here, stones, waves);
}
