// Both stages for a patterned surface. The file that includes this one defines pattern_finish, and
// the constant SHAPE is the surface's index.
#ifdef VERTEX
layout(location = 0) in vec4 staged; // as mesh_vertex
layout(location = 1) in vec4 placed;
out vec4 point; // s, t, lift and alpha

void main() {
  point = vec4(placed.xyz, staged.w);
  gl_Position = vec4(fb_to_clip(staged.xy).xy, staged.z, 1.0);
}
#else
#include "render/surface/view.glsl"

uniform surface_view view;
uniform float relief;
in vec4 point;

finish pattern_finish(spot at);

void main() {
  dual height = surface_height(SHAPE, relief, point.x, point.y);
  spot at = spot(point.x, point.y, height.value, height.ds, height.dt, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
  at = view_spot(view, at, point.z);

  colour = vec4(view_light(view, at, pattern_finish(at)), 1.0) * point.w;
}
#endif
