// The water's pattern evaluated in C, whether the rule or a flow says where it is wet.
#pragma once

#include "models/fallingwater/fallingwater.h"

typedef struct {
  water_pattern pattern;
  const uint32_t *flow_map; // NULL by the rule
  int cells;                // a side of that map
} water_design;

// Writes the map of a run's flow into cells x cells pixels that the caller owns: in red the root of the depth, and in
// green the speed, as wetness_of_flow takes them. A shader reads the same pixels as a texture.
void water_map_flow(const fb_moment *now, uint32_t *pixels);

// `pixels` is room for that map, which the design then points to.
water_design water_design_at(const fb_moment *now, uint32_t *pixels);
size_t water_map_size(const water_params *params); // in bytes

surface_pattern water_evaluate; // its design is a water_design
