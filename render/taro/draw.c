// The GL picture: layers that were inked once, and then a small patch for each bead and mark.
#include "render/taro/scene.h"

enum { BATCH = 240 };    // vec4s in the shaders' uniform array; GLSL ES promises 256 in all
constexpr int HULL = 40; // corners of a polygon round the leaf, outside which its layers need not be drawn

static void set_pose(fb_gl *gl, const taro_pose *pose) {
  fb_gl_set(gl, "pose.join", pose->join.x, pose->join.y);
  fb_gl_set(gl, "pose.unlean", pose->unlean.x, pose->unlean.y, pose->unlean.z);
  fb_gl_set(gl, "pose.tilt", pose->tilt.x, pose->tilt.y);
  fb_gl_set(gl, "pose.bow", pose->bow);
}

static void set_sheet(fb_gl *gl, taro_sheet sheet) {
  fb_gl_set(gl, "sheet", sheet.left, sheet.top, 1 / (sheet.width * sheet.pixel), 1 / (sheet.height * sheet.pixel));
}

static void use_layer(fb_gl *gl, const fb_frame *frame, const taro_pose *pose, const char *name, bool relit) {
  fb_gl_use(gl, relit ? "render/taro/layer.glsl RELIT=1" : "render/taro/layer.glsl RELIT=0", FB_OVER);
  set_pose(gl, pose);
  set_sheet(gl, taro_sheet_of(frame));
  fb_gl_bind(gl, name);
}

static vec4 hull_corner(const taro_pose *pose, int corner, float margin) {
  const float turn = (float)FB_TAU * (float)(corner % HULL) / HULL;
  const vec2 way = {.x = cosf(turn), .y = sinf(turn)};

  // It goes straight across the notch, where the outline runs too nearly along its line from the join.
  const float reach = way.x < -0.9f ? 310 : taro_outline(way);
  const vec2 seen = taro_posed(pose, taro_scaled(way, reach + margin));
  return vec4(seen.x, seen.y, 0, 0);
}

static void draw_hull(fb_gl *gl, const taro_pose *pose, float margin) {
  const vec2 join = taro_posed(pose, vec2(0, 0));
  vec4 fan[HULL][3];

  for (int i = 0; i < HULL; i++) {
    fan[i][0] = vec4(join.x, join.y, 0, 0);
    fan[i][1] = hull_corner(pose, i, margin);
    fan[i][2] = hull_corner(pose, i + 1, margin);
  }
  fb_gl_triangles(gl, (const float *)fan, 3 * (size_t)HULL, 1, NULL, 0);
}

static void draw_dark(fb_gl *gl, const fb_frame *frame) {
  const taro_view view = taro_view_of(frame);

  fb_gl_upload(gl, "dark", taro_dark_layer(frame),
               (fb_texture_options){.nearest = true, .key = &view, .key_size = sizeof view});
  fb_gl_use(gl, "render/taro/dark.glsl", FB_OPAQUE);
  fb_gl_bind(gl, "dark");
  fb_gl_fill(gl);
}

static void draw_leaf(fb_gl *gl, const fb_frame *frame, const taro_pose *pose) {
  const taro_sheet sheet = taro_sheet_of(frame);
  const fb_texture_options options = {
      .width = sheet.width, .height = sheet.height, .key = &sheet, .key_size = sizeof sheet};

  if (fb_gl_begin_texture(gl, "leaf", options)) {
    fb_gl_use(gl, "render/taro/leaf.glsl", FB_OPAQUE);
    set_sheet(gl, sheet);
    fb_gl_fill(gl);
    fb_gl_end_texture(gl);
  }

  use_layer(gl, frame, pose, "leaf", true);
  draw_hull(gl, pose, TARO_SHADOW_REACH);
}

static void draw_mist(fb_gl *gl, const fb_frame *frame, const taro_water *water) {
  fb_gl_upload(gl, "mist", water->mist, (fb_texture_options){0});
  use_layer(gl, frame, &water->pose, "mist", false);
  draw_hull(gl, &water->pose, 5);
}

// One rectangle holds them all, since those round two bent boxes could overlap.
static void draw_words(fb_gl *gl, const fb_frame *frame, const taro_pose *pose, const taro_boxes *words) {
  const taro_lettering key = taro_lettering_of(frame);
  fb_gl_upload(gl, "words", taro_words_layer(frame), (fb_texture_options){.key = &key, .key_size = sizeof key});
  use_layer(gl, frame, pose, "words", false);

  const taro_box box = taro_posed_box(pose, taro_box_round(words));
  const vec4 corners[] = {
      vec4(box.left, box.top, 0, 0),
      vec4(box.right, box.top, 0, 0),
      vec4(box.left, box.bottom, 0, 0),
      vec4(box.right, box.bottom, 0, 0),
  };
  static const uint32_t triangles[] = {0, 1, 2, 2, 1, 3};
  fb_gl_triangles(gl, (const float *)corners, FB_COUNT(corners), 1, triangles, FB_COUNT(triangles));
}

// `items` are made of vec4s, and are `size` bytes each.
static void draw_batches(fb_gl *gl, const void *items, size_t count, size_t size) {
  const size_t vec4s = size / sizeof(vec4);
  const size_t most = BATCH / vec4s;

  for (size_t first = 0; first < count; first += most) {
    const size_t batch = count - first < most ? count - first : most;
    fb_gl_set_array(gl, "batch", (const float *)items + 4 * vec4s * first, vec4s * batch);
    fb_gl_instances(gl, NULL, batch, 0, 4);
  }
}

void taro_draw(fb_gl *gl, const fb_frame *frame) {
  const taro_state *state = frame->now.state;
  const taro_water water = taro_water_in(frame);

  draw_dark(gl, frame);
  draw_leaf(gl, frame, &water.pose);
  if (water.mist) draw_mist(gl, frame, &water);

  fb_gl_use(gl, "render/taro/lenses.glsl", FB_OVER);
  set_pose(gl, &water.pose);
  draw_batches(gl, water.lenses, water.lens_count, sizeof(taro_lens));

  fb_gl_use(gl, "render/taro/marks.glsl", FB_OVER);
  draw_batches(gl, water.marks, water.mark_count, sizeof(taro_mark));

  if (state->words.count) draw_words(gl, frame, &water.pose, &state->words);
}
