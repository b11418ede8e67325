// The pebbles and the water on the sheet. The constants let the compiler leave out what a run does not use:
//   POURED  1 if a flow says where it is wet, and 0 if the rule does
//   USUAL   1 if the stones are fixed to the ground, and the rule has no term but the downhill one
#include "render/surface/sheet.glsl"

#ifndef VERTEX
#include "models/fallingwater/pattern.glsl"

uniform water_pattern pattern;

#if POURED
uniform sampler2D flow_map; // see water_map_flow

// Filtered here, since a renderer may round its own filter's result to a byte, which would show as steps in the
// ripples.
vec2 sample_flow(spot at) {
  float cells = float(textureSize(flow_map, 0).x);
  vec2 position = clamp((0.5 + 0.5 * vec2(at.s, at.t) / SURFACE_EDGE) * cells - 0.5, 0.0, cells - 1.0);
  ivec2 cell = ivec2(min(position, cells - 2.0));
  vec2 weight = position - vec2(cell);

  vec2 low = mix(texelFetch(flow_map, cell, 0).rg, texelFetch(flow_map, cell + ivec2(1, 0), 0).rg, weight.x);
  vec2 high = mix(texelFetch(flow_map, cell + ivec2(0, 1), 0).rg, texelFetch(flow_map, cell + 1, 0).rg, weight.x);
  return mix(low, high, weight.y);
}
#endif

finish pattern_finish(spot at) {
  water_pattern water = pattern;
#if USUAL
  water.screen = 0.0;
  water.steepness = 0.0;
  water.fall = 0.0;
#endif
#if POURED
  vec2 flow = sample_flow(at);
  return finish_poured_water(water, at, flow.r, flow.g);
#else
  return finish_rule_water(water, at);
#endif
}
#endif
