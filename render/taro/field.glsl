// Beads as distance fields, joined by the exponential smooth minimum -k ln Σ exp(-d/k). The measured neck and
// both pictures come from here. It follows models/taro/outline.glsl.

// A disc, or a teardrop of the same area. It is two vec4s because shaders are handed it so.
FB_STRUCT(taro_blob) {
  vec4 place; // x, y, the disc's radius, and k
  vec4 shape; // the direction of its length, as x and y; that length against the disc's; how much wider its front is
};

// k grows with the bead, more slowly for a pool.
FB_INLINE float taro_blend_width(float radius) { return 0.14f * radius / sqrtf(1.0f + radius / 30.0f); }

FB_INLINE taro_blob taro_teardrop(vec2 centre, float radius, vec2 axis, float elongation, float taper) {
  taro_blob blob;
  blob.place = vec4(centre.x, centre.y, radius, taro_blend_width(radius));
  blob.shape = vec4(axis.x, axis.y, elongation, taper);
  return blob;
}

// How one blob looks from a point.
FB_STRUCT(taro_sight) {
  float distance;   // from its edge, negative inside
  float half_width; // of the blob there
  vec2 dome;        // the lean of its surface: 0 on top, and 1 at the rim
};

FB_INLINE taro_sight taro_sight_of(taro_blob blob, float x, float y) {
  float radius = blob.place.z;
  float elongation = blob.shape.z;
  float dx = x - blob.place.x;
  float dy = y - blob.place.y;

  // The point as it would lie if the blob were the unit disc.
  float along = (dx * blob.shape.x + dy * blob.shape.y) / (radius * elongation);
  float half_width = (radius / elongation) * (1.0f + blob.shape.w * fb_clampf(along, -1.0f, 1.0f));
  float across = (dy * blob.shape.x - dx * blob.shape.y) / half_width;
  float square = along * along + across * across + 1e-12f;

  // The gradient of half that square, in half-widths.
  float lengthwise =
      along * half_width / (radius * elongation) - across * across * blob.shape.w / (elongation * elongation);
  float steepness = lengthwise * lengthwise + across * across + 1e-12f;
  float lean = 1.0f / sqrtf(steepness + fb_maxf(1.0f - square, 0.0f));
  float outward = sqrtf(square);

  // The last factor makes it a true distance near the edge, and fades out toward the middle.
  taro_sight sight;
  sight.distance = (outward - 1.0f) * half_width * lean * fb_maxf(outward, 1.0f);
  sight.half_width = half_width;
  sight.dome = vec2(lean * (lengthwise * blob.shape.x - across * blob.shape.y),
                    lean * (lengthwise * blob.shape.y + across * blob.shape.x));
  return sight;
}

// The sum of each bead's exp(-d/k), and of its other terms weighted by that.
FB_STRUCT(taro_field) {
  float sum;
  float strongest;
  float radius;
  float width;
  vec2 dome;
};

FB_INLINE taro_field taro_field_of(taro_blob blob, float x, float y) {
  taro_sight sight = taro_sight_of(blob, x, y);
  float weight = fb_expf(fb_maxf(-sight.distance / blob.place.w, -60.0f));

  taro_field field;
  field.sum = weight;
  field.strongest = weight;
  field.radius = weight * sight.half_width;
  field.width = weight * blob.place.w;
  field.dome = taro_scaled(sight.dome, weight);
  return field;
}

FB_INLINE taro_field taro_field_join(taro_field a, taro_field b) {
  a.sum += b.sum;
  a.strongest = fb_maxf(a.strongest, b.strongest);
  a.radius += b.radius;
  a.width += b.width;
  a.dome = taro_along(a.dome, b.dome, 1.0f);
  return a;
}

// Negative inside the water.
FB_INLINE float taro_field_distance(taro_field field) { return -field.width / field.sum * fb_logf(field.sum); }
