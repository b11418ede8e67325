// The translucent triangles of a surface_overlay.
#ifdef VERTEX
layout(location = 0) in vec4 staged; // as mesh_vertex
layout(location = 1) in vec4 paint;
out vec4 tint;

void main() {
  tint = vec4(paint.rgb, staged.w);
  gl_Position = vec4(fb_to_clip(staged.xy).xy, staged.z, 1.0);
}
#else
in vec4 tint;

void main() { colour = vec4(tint.rgb, 1.0) * tint.a; }
#endif
