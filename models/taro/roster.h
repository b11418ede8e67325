// Which beads a tick must attend to. A mist can hold 100,000, and nearly all of them lie still.
#pragma once

#include "models/taro/laws.h"
#include "models/taro/taro.h"

// Both lists hold indices, in rising order.
typedef struct {
  taro_grid grid;  // of the beads that are awake
  uint32_t *awake; // those that move, or that something may touch
  uint32_t awake_count;
  uint32_t *lookers; // those that may touch a smaller one
  uint32_t looker_count;
  double largest_asleep; // no bead that is left out has a greater area
} taro_roster;

// Rolls each bead that is not pinned, and draws up the roster in taro_water_scratch bytes that the caller owns.
taro_roster taro_roll_beads(taro_state *state, const taro_params *params, void *scratch, float dt);
