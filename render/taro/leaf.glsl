// Inks the level leaf, once for each size of picture. Its first row is the top one, as in a layer from cairo.
#include "models/taro/outline.glsl"
#include "render/taro/ink.glsl"

uniform vec4 sheet; // as in layer.glsl

void main() {
  vec2 at = sheet.xy + uv / sheet.zw;
  colour = taro_leaf_and_shadow(at.x, at.y, fb_pixel);
}
