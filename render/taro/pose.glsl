// How the leaf is seen as it leans and bows, for C and shaders alike. It follows models/taro/outline.glsl.
//
// This is a drawing of the height field, not a projection of it: each stage has an exact inverse, so that a pixel
// can find its own point of the leaf. pose.c has the way forward.

#define TARO_HINGE 150.0f   // units behind the join, where the bend begins
#define TARO_RECEDE 3.0e-4f // a full bow shortens a length a from the hinge to a / (1 + this a)
#define TARO_NARROW 1.2e-6f // and divides the width there by 1 + this a², into a spout
#define TARO_SKEW 4.5e-4f   // the near half is seen more nearly edge on than the far half
#define TARO_SAG 3.6e-4f    // the midrib curves toward the foot of the picture by this times a²

FB_STRUCT(taro_pose) {
  vec2 join;   // where it is seen
  vec3 unlean; // the symmetric map that undoes the leaf's foreshortening: xx, xy, yy
  vec2 tilt;   // the slope that hands add
  float bow;   // 0 for a level leaf, and 1 in a pour
};

// The point of the leaf, as u and v, that is seen at a point of the picture.
FB_INLINE vec2 taro_unposed(taro_pose pose, float x, float y) {
  float dx = x - pose.join.x;
  float dy = y - pose.join.y;
  vec2 bent = taro_turn_to_leaf(pose.unlean.x * dx + pose.unlean.y * dy, pose.unlean.y * dx + pose.unlean.z * dy);

  float seen = fb_maxf(bent.x + TARO_HINGE, 0.0f);
  float ahead = seen / fb_maxf(1.0f - pose.bow * TARO_RECEDE * seen, 0.2f);

  float skewed = bent.y - pose.bow * TARO_SAG * seen * seen;
  float narrowed = skewed / fb_maxf(1.0f - pose.bow * TARO_SKEW * skewed, 0.2f);
  return vec2(bent.x + ahead - seen, narrowed * (1.0f + pose.bow * TARO_NARROW * ahead * ahead));
}

// Relights a premultiplied colour of the level leaf. A bow turns one side of the fold to the light and the other from
// it, lays a sheen across the bend, and takes the tip down into the shade.
FB_INLINE vec4 taro_relit(taro_pose pose, vec2 at, vec4 level) {
  float ahead = fb_maxf(at.x, 0.0f) * (1.0f / TARO_LENGTH);
  float crease = fb_clampf((at.x + 190.0f) * (1.0f / 330.0f), 0.0f, 1.0f);
  float side = -crease * at.y / (fabsf(at.y) + 22.0f);
  float band = fb_maxf(1.0f - taro_square((at.x - 20.0f + 0.25f * at.y) * (1.0f / 190.0f)), 0.0f);

  float light =
      1.0f + pose.bow * (0.3f * side - 0.52f * ahead * ahead - 0.06f) - 0.5f * pose.tilt.x - 0.7f * pose.tilt.y;
  float sheen = pose.bow * band * band * (0.1f + 0.08f * side) * fb_minf(4.0f * level.y, 1.0f);
  return vec4(level.x * light + 0.75f * sheen, level.y * light + 0.9f * sheen, level.z * light + sheen, level.w);
}
