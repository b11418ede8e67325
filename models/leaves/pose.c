// How a leaf is shown, which some controls change without touching how it moves.
#include "models/leaves/traits.h"

#define QUARTER_TURN 0x40000000u
#define HALF_TURN 0x80000000u

FB_INLINE bool turned_away(uint32_t spin) { return spin + QUARTER_TURN >= HALF_TURN; }

FB_INLINE uint32_t shown_spin(uint32_t spin, const leaf_params *params) {
  // A billboard can swap its picture, but is never seen at a slant.
  const uint32_t flat = turned_away(spin) ? HALF_TURN : 0;
  const uint32_t tumbled = params->sprite == LEAF_QUAD ? spin : flat;

  const bool tumbles = params->dynamics & params->tumble;
  return tumbles ? tumbled : 0;
}

leaf_pose leaf_pose_of(const leaf_pack *packs, int index, const leaf_params *params) {
  const leaf_pack *pack = &packs[index / LEAF_PACK];
  const int i = index % LEAF_PACK;
  const uint32_t identity = pack->identity[i];
  const uint32_t spin = shown_spin(pack->spin[i], params);

  return (leaf_pose){
      .x = pack->x[i],
      .y = pack->y[i],
      .z = pack->z[i],
      .length = (float)params->size * leaf_trait_of(identity, TRAIT_SCALE, 0.72f, 1.28f),
      .spin = (float)FB_TAU * leaf_turns(spin),
      .roll = (float)FB_TAU * leaf_turns(pack->roll[i]),
      .opacity = leaf_trait_of(identity, TRAIT_OPACITY, 0.9f, 1),
      .species = leaf_trait_of(identity, TRAIT_SPECIES, 0, 1),
      .hue = leaf_trait_of(identity, TRAIT_HUE, 0, 1),
      .back = params->faces == LEAF_TWO_FACES && turned_away(spin),
  };
}

leaf_pose leaf_specimen(const leaf_params *params, double turns) {
  const leaf_pack pack = {.spin = {(uint32_t)(int64_t)(turns * 0x1p32)}};
  const leaf_pose shown = leaf_pose_of(&pack, 0, params);

  return (leaf_pose){.length = 1, .spin = shown.spin, .opacity = 1, .back = shown.back};
}

// The width is the cosine of the spin.
FB_VECTORISED void leaf_find_widths(const leaf_pack *restrict pack, const leaf_params *restrict params,
                                    float *restrict widths) {
  for (int i = 0; i < LEAF_PACK; i++) {
    const uint32_t spin = shown_spin(pack->spin[i], params);
    widths[i] = fb_sin_turnsf(leaf_turns(spin + QUARTER_TURN));
  }
}

void leaf_widths(const leaf_pack *pack, const leaf_params *params, float *widths) {
  leaf_find_widths(pack, params, widths);
}
