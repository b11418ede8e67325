// What differs from leaf to leaf. A trait is hashed afresh from the leaf's identity whenever it is needed, which is
// quicker than fetching it from memory.
#pragma once

#include "models/leaves/leaf.h"

typedef enum {
  TRAIT_FALL,
  TRAIT_SLIP,
  TRAIT_SPIN,
  TRAIT_SCALE,
  TRAIT_OPACITY,
  TRAIT_SPECIES,
  TRAIT_HUE,
  TRAIT_ROLL,
  TRAIT_SWAY,
  TRAIT_PLACE,
  TRAIT_CATCH,
} leaf_trait;

// Evenly spread between `least` and `most`.
FB_INLINE float leaf_trait_of(uint32_t identity, leaf_trait trait, float least, float most) {
  const float chance = fb_hash_unit(identity + (uint32_t)trait * 0x9e3779b9u);
  return fb_mixf(least, most, chance);
}

// A leaf's rate against the mean rate.
FB_INLINE float leaf_pace_of(uint32_t identity, leaf_trait trait, const leaf_params *params) {
  const float spread = params->rates == LEAF_OWN_RATES ? 0.5f : 0;
  return leaf_trait_of(identity, trait, 1 - spread, 1 + spread);
}

// The inverse of leaf_turns, for under half a turn.
FB_INLINE uint32_t leaf_angle_of(float turns) { return (uint32_t)(int32_t)(turns * 0x1p32f); }
