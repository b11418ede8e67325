// The pictures that are inked once for each size of frame: the dark below, and the leaf.
#include "render/taro/scene.h"

#define DARK_PIXEL 3.0      // units; what lies below is out of focus
#define FURTHEST_MOVE 220.0 // units, that a point of the leaf is seen from where it rests

constexpr int RUN = 64; // pixels that are inked or skipped together

typedef struct {
  float x, y;  // of its join
  float turn;  // the direction of its tip
  float scale; // against ours
  float light; // how much reaches it
} lower_leaf;

// From the deepest up.
static const lower_leaf lower_leaves[] = {
    {.x = 520, .y = -130, .turn = 2.9f, .scale = 0.7f, .light = 0.13f},
    {.x = 330, .y = 900, .turn = -0.5f, .scale = 0.75f, .light = 0.14f},
    {.x = 1130, .y = 380, .turn = 1.9f, .scale = 0.66f, .light = 0.14f},
    {.x = -190, .y = 160, .turn = 1.2f, .scale = 0.72f, .light = 0.17f},
    {.x = 880, .y = 70, .turn = 2.3f, .scale = 0.74f, .light = 0.25f},
    {.x = 20, .y = 720, .turn = -0.95f, .scale = 0.76f, .light = 0.27f},
    {.x = 1030, .y = 790, .turn = -2.5f, .scale = 0.62f, .light = 0.2f},
};

// The edge of a pixel of the frame, so that a level leaf is copied without blurring.
static double snapped(double place, double origin, double pixel) {
  return origin + pixel * floor((place - origin) / pixel);
}

// In coarse steps, so that a close view is seldom inked again, and within a bound on its memory.
static double greatest_move(const fb_frame *frame) {
  const taro_state *state = frame->now.state;
  const double lean = fabsf(state->leaf.dip) + taro_length(state->leaf.tilt.x, state->leaf.tilt.y);
  const double eighths = fb_clamp(ceil(8 * lean / TARO_FULL_DIP), 1, 8);

  return fmin(FURTHEST_MOVE * eighths / 8, 2048 * frame->pixel);
}

taro_sheet taro_sheet_of(const fb_frame *frame) {
  const fb_stage seen = frame->seen;
  const double pixel = frame->pixel;
  const double move = greatest_move(frame);

  const double left = snapped(fmax(seen.left - move, 0), seen.left, pixel);
  const double top = snapped(fmax(seen.top - move, 0), seen.top, pixel);
  const double right = fmin(seen.right + move, TARO_PAGE_WIDTH);
  const double bottom = fmin(seen.bottom + move, TARO_PAGE_HEIGHT);

  return (taro_sheet){
      .left = left,
      .top = top,
      .pixel = pixel,
      .width = (int)fmax(round((right - left) / pixel), 2),
      .height = (int)fmax(round((bottom - top) / pixel), 2),
  };
}

FB_INLINE vec3 over_lower_leaf(vec3 tint, vec2 at, float light) {
  const taro_ribs ribs = taro_find_ribs(at);
  const float depth = taro_depth(at);
  const float rib = taro_line(ribs.beside, 3.2f * (1 - ribs.outward), 7) + 0.5f * taro_line(depth - 5, 2, 7);
  const vec3 green = taro_mix(taro_velvet(at, ribs), taro_rgb(0xa5cf9au), 0.55f * rib);

  const vec3 shaded = taro_lit(tint, 1 - 0.45f * fb_smoothstepf(-50, 10, depth));
  return taro_mix(shaded, taro_mix(taro_rgb(0x051416u), green, 1.15f * light), fb_smoothstepf(-4, 4, depth));
}

// A run of colours, by channel so that loops over it vectorise.
typedef struct {
  float red[RUN];
  float green[RUN];
  float blue[RUN];
} tints;

FB_INLINE void set_tint(tints *run, int i, vec3 tint) {
  run->red[i] = tint.x;
  run->green[i] = tint.y;
  run->blue[i] = tint.z;
}

FB_INLINE void add_lower_leaf(tints *run, lower_leaf leaf, vec2 first, float pixel) {
  const float dx = first.x - leaf.x;
  const float dy = first.y - leaf.y;
  const float reach = leaf.scale * (TARO_LENGTH + 60);
  if (fabsf(dy) > reach || dx > reach || dx + RUN * pixel < -reach) return;

  const float sine = sinf(leaf.turn) / leaf.scale;
  const float cosine = cosf(leaf.turn) / leaf.scale;
  for (int i = 0; i < RUN; i++) {
    const float x = dx + (float)i * pixel;
    const vec2 at = {.x = x * cosine + dy * sine, .y = dy * cosine - x * sine};
    set_tint(run, i, over_lower_leaf(vec3(run->red[i], run->green[i], run->blue[i]), at, leaf.light));
  }
}

FB_VECTORISED void taro_ink_dark_run(vec2 first, float pixel, uint32_t *pixels) {
  tints run;

  for (int i = 0; i < RUN; i++) set_tint(&run, i, taro_rgb(0x061112u));
  for (size_t leaf = 0; leaf < FB_COUNT(lower_leaves); leaf++) add_lower_leaf(&run, lower_leaves[leaf], first, pixel);
  for (int i = 0; i < RUN; i++) pixels[i] = taro_pack(vec4(run.red[i], run.green[i], run.blue[i], 1));
}

FB_VECTORISED void taro_ink_leaf_run(vec2 first, float pixel, uint32_t *pixels) {
  const float half = RUN / 2.0f * pixel;

  if (taro_depth(taro_to_leaf(first.x + half, first.y)) < -2 * half - TARO_SHADOW_REACH) {
    memset(pixels, 0, RUN * sizeof *pixels);
    return;
  }
  for (int i = 0; i < RUN; i++) pixels[i] = taro_pack(taro_leaf_and_shadow(first.x + (float)i * pixel, first.y, pixel));
}

typedef struct {
  taro_sheet sheet;
  uint32_t *pixels;
  bool dark;
} inking;

static void ink_row(void *context, size_t row) {
  const inking *self = context;
  const taro_sheet sheet = self->sheet;
  uint32_t *pixels = self->pixels + row * (size_t)sheet.width;

  for (int column = 0; column < sheet.width; column += RUN) {
    const vec2 first = {
        .x = (float)(sheet.left + (column + 0.5) * sheet.pixel),
        .y = (float)(sheet.top + ((double)row + 0.5) * sheet.pixel),
    };
    uint32_t run[RUN];
    if (self->dark) taro_ink_dark_run(first, (float)sheet.pixel, run);
    else taro_ink_leaf_run(first, (float)sheet.pixel, run);

    const int kept = sheet.width - column < RUN ? sheet.width - column : RUN;
    memcpy(pixels + column, run, (size_t)kept * sizeof *run);
  }
}

static cairo_surface_t *inked(const fb_frame *frame, taro_sheet sheet, bool dark) {
  cairo_surface_t *image =
      cairo_image_surface_create(dark ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, sheet.width, sheet.height);
  inking job = {.sheet = sheet, .pixels = taro_pixels(image), .dark = dark};

  if (job.pixels) frame->threads->each(frame->threads, (size_t)sheet.height, ink_row, &job);
  cairo_surface_mark_dirty(image);
  return image;
}

static void *make_leaf(const fb_frame *frame) { return inked(frame, taro_sheet_of(frame), false); }

// Inked coarsely, and then enlarged.
static void *make_dark(const fb_frame *frame) {
  const double pixel = fmax(DARK_PIXEL, frame->pixel);
  const double scale = pixel / frame->pixel;
  const taro_sheet sheet = {
      .left = frame->seen.left,
      .top = frame->seen.top,
      .pixel = pixel,
      .width = (int)ceil(frame->width / scale),
      .height = (int)ceil(frame->height / scale),
  };
  cairo_surface_t *small = inked(frame, sheet, true);

  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, frame->width, frame->height);
  cairo_t *cr = cairo_create(image);
  fb_paint_image(cr, small, (fb_box){.width = sheet.width * scale, .height = sheet.height * scale});
  cairo_destroy(cr);
  cairo_surface_destroy(small);
  return image;
}

cairo_surface_t *taro_dark_layer(const fb_frame *frame) {
  const taro_view key = taro_view_of(frame);
  const fb_cached entry = {
      .name = "dark", .key = &key, .key_size = sizeof key, .make = make_dark, .release = fb_release_image};
  return fb_frame_cached(frame, entry);
}

cairo_surface_t *taro_leaf_layer(const fb_frame *frame) {
  const taro_sheet key = taro_sheet_of(frame);
  const fb_cached entry = {
      .name = "leaf", .key = &key, .key_size = sizeof key, .make = make_leaf, .release = fb_release_image};
  return fb_frame_cached(frame, entry);
}
