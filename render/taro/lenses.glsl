// A batch of beads from a uniform array, each on a rectangle of its own, so that only wet pixels are paid for.
#include "models/taro/outline.glsl"
#include "render/taro/shared.glsl"

#ifdef VERTEX
uniform vec4 batch[240];
flat out vec4 blobs[8];
out vec2 at;

void main() {
  for (int i = 0; i < 8; i++) blobs[i] = batch[8 * gl_InstanceID + i];

  vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
  vec2 reach = corner * taro_lens_reach(taro_blob(blobs[0], blobs[1]), fb_pixel);
  vec2 axis = blobs[1].xy;

  at = blobs[0].xy + reach.x * axis + reach.y * vec2(-axis.y, axis.x);
  gl_Position = fb_to_clip(at);
}
#else
uniform taro_pose pose;
flat in vec4 blobs[8];
in vec2 at;

void main() {
  taro_lens lens = taro_lens(taro_blob(blobs[0], blobs[1]), taro_blob(blobs[2], blobs[3]),
                             taro_blob(blobs[4], blobs[5]), taro_blob(blobs[6], blobs[7]));
  colour = taro_lens_colour(lens, pose, at.x, at.y, fb_pixel);
}
#endif
