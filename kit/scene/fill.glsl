// The vertex stage of fb_gl_fill, which gives the fragment stage `world` and `uv` (0 to 1, from the bottom left).
#ifdef VERTEX
out vec2 world, uv;

void main() {
  uv = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
  world = mix(fb_seen.xz, fb_seen.yw, uv);
  gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
#else
in vec2 world, uv;
#endif
