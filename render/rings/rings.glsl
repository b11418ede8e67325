// The rings on the sheet. CENTRED is 1 if they are sized by the slope at their centres.
#include "render/surface/sheet.glsl"

#ifndef VERTEX
#include "models/rings/pattern.glsl"

uniform rings_pattern pattern;

#if CENTRED
uniform highp sampler2D corner_slopes;

vec4 slopes_round(spot at) {
  return texelFetch(corner_slopes, ivec2(rings_cell(pattern, at.s), rings_cell(pattern, at.t)), 0);
}
#else
vec4 slopes_round(spot at) { return vec4(0.0); }
#endif

finish pattern_finish(spot at) { return rings_finish(pattern, at, slopes_round(at)); }
#endif
