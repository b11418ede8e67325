// A batch of marks from a uniform array, each on a rectangle that lies along it.
#include "models/taro/outline.glsl"
#include "render/taro/shared.glsl"

#ifdef VERTEX
uniform vec4 batch[240];
flat out vec4 ends;
flat out vec4 look;
out vec2 at;

void main() {
  ends = batch[2 * gl_InstanceID];
  look = batch[2 * gl_InstanceID + 1];

  vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
  vec2 reach = corner * taro_mark_reach(taro_mark(ends, look), fb_pixel);
  vec2 axis = normalize(ends.zw - ends.xy + vec2(1e-6, 0.0));

  at = (corner.x < 0.0 ? ends.xy : ends.zw) + reach.x * axis + reach.y * vec2(-axis.y, axis.x);
  gl_Position = fb_to_clip(at);
}
#else
flat in vec4 ends;
flat in vec4 look;
in vec2 at;

void main() { colour = taro_mark_colour(taro_mark(ends, look), at.x, at.y, fb_pixel); }
#endif
