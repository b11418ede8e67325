// One leaf an instance: a quad turned about its long axis, seen in perspective from straight in front of it, so
// that it is edge-on exactly when the model says so.
#ifdef VERTEX
layout(location = 0) in vec4 place; // x, y, length and opacity
layout(location = 1) in vec4 pose;  // spin, roll, its cell of the sheet, and its half-width in lengths
uniform vec3 cells;                 // the sheet's columns and rows, and the pixels along a cell
out vec2 on_sheet;
flat out vec3 finish; // light, opacity and the level of detail

const float EYE = 2.2; // lengths away

vec2 sheet_point(float cell, vec2 corner) {
  float row = floor((cell + 0.5) / cells.x);
  float column = cell - row * cells.x;
  return (vec2(column, row) + 0.5 + vec2(corner.x, -corner.y)) / cells.xy;
}

void main() {
  float size = place.z;
  float spin = pose.x;
  float roll = pose.y;
  float reach = pose.w;
  vec2 corner = vec2((float(gl_VertexID & 1) * 2.0 - 1.0) * reach, float(gl_VertexID >> 1) - 0.5);
  on_sheet = sheet_point(pose.z, corner);

  // A sliver thinner than the pixels would break into dashes, so it stops narrowing and fades instead.
  float width = abs(cos(spin));
  float thinnest = min(1.5 * fb_pixel / (size * reach), 1.0);
  float drawn = max(width, thinnest);
  float mirror = cos(spin) < 0.0 ? -1.0 : 1.0;

  float away = 1.0 + corner.x * sin(spin) / EYE;
  vec2 seen = vec2(corner.x * mirror * drawn, corner.y) * size / away;
  vec2 axis = vec2(cos(roll), sin(roll));
  gl_Position = fb_to_clip(place.xy + seen.x * axis + seen.y * vec2(-axis.y, axis.x)) * away;

  // A slanted leaf catches less light, and is sampled at a size between its length and its width.
  float light = 0.84 + 0.16 * width;
  float texels = cells.z * fb_pixel / size / pow(drawn, 0.75);
  float detail = clamp(log2(texels) - 0.5, 0.0, log2(cells.z) - 3.0);
  finish = vec3(light, place.w * width / drawn, detail);
}
#else
uniform sampler2D leaf_sheet;
in vec2 on_sheet;
flat in vec3 finish;

void main() { colour = textureLod(leaf_sheet, on_sheet, finish.z) * vec4(finish.xxx, 1.0) * finish.y; }
#endif
