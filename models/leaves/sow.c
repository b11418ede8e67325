// Where the leaves are at the start.
#include "models/leaves/traits.h"

// Of the leaf that has this share of the rest before it. A far layer holds more, as it would in an even fall.
static float depth_of(double share, const leaf_room *room) {
  if (share == 0) return 0;

  const int layer = (int)(fb_pow(share, 0.6) * room->layers);
  if (layer == 0) return 0;
  return room->depth * (float)layer / (float)(room->layers - 1);
}

void leaf_sow(leaf_pack *packs, int count, const leaf_room *room, uint64_t seed) {
  fb_random identities = fb_random_stream(seed, "leaves");
  fb_random heights = fb_random_stream(seed, "leaf heights");
  fb_random phases = fb_random_stream(seed, "leaf phases");

  // Two loops, since clang 14 at -O3 loses the remainder when one index gives both the pack and the lane.
  for (int first = 0; first < count; first += LEAF_PACK)
    for (int i = 0; i < LEAF_PACK; i++) {
      leaf_pack *pack = &packs[first / LEAF_PACK];
      const int leaf = first + i;
      const uint32_t identity = (uint32_t)fb_random_bits(&identities);
      pack->identity[i] = identity;

      pack->z[i] = leaf < count ? depth_of((double)leaf / count, room) : 0;
      const float growth = leaf_room_growth(room, pack->z[i]);
      pack->x[i] = growth * leaf_trait_of(identity, TRAIT_PLACE, -room->half_width, room->half_width);
      pack->y[i] = growth * (float)fb_random_between(&heights, room->bottom, room->top);

      pack->spin[i] = (uint32_t)fb_random_bits(&phases);
      pack->roll[i] = (uint32_t)fb_random_bits(&phases);
    }
}
