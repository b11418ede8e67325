// The triangles of ribbons.h, with their edges smoothed.
#ifdef VERTEX
layout(location = 0) in vec4 place; // x, y, and the pixels from the left and the right edge
layout(location = 1) in vec4 paint; // the colour and its alpha
out vec4 tint;
out vec2 edges;

void main() {
  tint = vec4(paint.rgb, 1.0) * paint.a;
  edges = place.zw;
  gl_Position = fb_to_clip(place.xy);
}
#else
in vec4 tint;
in vec2 edges;

void main() {
  vec2 inside = min(edges, 1.0);
  colour = tint * max(inside.x + inside.y - 1.0, 0.0);
}
#endif
