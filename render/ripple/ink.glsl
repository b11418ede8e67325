// Ink wherever the field clears the threshold.
#include "models/ripple/field.glsl"

uniform ripple_shape shape;
uniform vec3 ink, paper;

void main() {
  float field = ripple_field(shape, world);
  colour = vec4(mix(paper, ink, ripple_cover(field, shape.threshold, fwidth(field))), 1.0);
}
