// The paper under the surface's shadow, as one quad that lies behind everything else.
#ifdef VERTEX
layout(location = 0) in vec4 corner; // on the stage, and then on the floor
out vec2 on_floor;

void main() {
  on_floor = corner.zw;
  gl_Position = vec4(fb_to_clip(corner.xy).xy, 0.5, 1.0);
}
#else
#include "render/surface/view.glsl"

uniform vec3 paper;
uniform float shadow_length;
in vec2 on_floor;

void main() { colour = vec4(paper * floor_light(on_floor.x, on_floor.y, shadow_length), 1.0); }
#endif
