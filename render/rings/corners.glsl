// A texel for each cell, holding the slopes at its four corners.
#include "models/rings/pattern.glsl"

uniform rings_pattern pattern;
uniform float shape;
uniform float relief;

float slope(float i, float j) {
  return rings_centre_slope(pattern, int(shape), relief, floor(gl_FragCoord.x) + i, floor(gl_FragCoord.y) + j);
}

void main() { colour = vec4(slope(0.0, 0.0), slope(1.0, 0.0), slope(0.0, 1.0), slope(1.0, 1.0)); }
