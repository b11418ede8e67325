// A layer that was inked for the level leaf, laid on the leaf as it is now. RELIT says whether it takes the light.
#include "models/taro/outline.glsl"
#include "render/taro/shared.glsl"

#ifdef VERTEX
layout(location = 0) in vec4 corner;
out vec2 at;

void main() {
  at = corner.xy;
  gl_Position = fb_to_clip(at);
}
#else
uniform sampler2D layer;
uniform vec4 sheet; // the layer's top left corner on the page, and one over its width and its height
uniform taro_pose pose;
in vec2 at;

void main() {
  vec2 on_leaf = taro_unposed(pose, at.x, at.y);
  colour = texture(layer, (taro_to_page(on_leaf.x, on_leaf.y) - sheet.xy) * sheet.zw);
#if RELIT
  colour = taro_relit(pose, on_leaf, colour);
#endif
}
#endif
