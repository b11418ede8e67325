// Seeded random streams and noise. Each use of randomness names its own stream, so that changing one use
// leaves every other as it was.
#pragma once

#include "kit/core/hash.h"

// Pointer-free, so a stream may live in a model's state.
typedef struct {
  uint64_t counter;
} fb_random;

// The SplitMix64 mixing function.
FB_INLINE uint64_t fb_scramble(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
  x = (x ^ x >> 27) * 0x94d049bb133111ebu;
  return x ^ x >> 31;
}

FB_INLINE fb_random fb_random_stream(uint64_t seed, const char *name) {
  uint64_t key = fb_scramble(seed + 1);
  for (; *name; name++) key = fb_scramble(key + (unsigned char)*name);
  return (fb_random){key};
}

FB_INLINE uint64_t fb_random_bits(fb_random *stream) {
  stream->counter += 0x9e3779b97f4a7c15u;
  return fb_scramble(stream->counter);
}

// Uniform on [from, to). Draw once in a statement: C leaves the order of arguments open.
FB_INLINE double fb_random_between(fb_random *stream, double from, double to) {
  return fb_mix(from, to, (double)(fb_random_bits(stream) >> 11) * 0x1p-53);
}

// Smooth value noise on [-1, 1] at `cell + x`. The whole part is apart so that a long drift loses no precision.
FB_INLINE float fb_noise(uint32_t cell, float x) {
  const int32_t truncated = (int32_t)x;
  const int32_t below = truncated - (x < (float)truncated);
  const float share = x - (float)below;
  const float eased = share * share * (3 - 2 * share);

  const uint32_t left = cell + (uint32_t)below;
  return 2 * fb_mixf(fb_hash_unit(left), fb_hash_unit(left + 1), eased) - 1;
}
