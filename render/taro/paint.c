// The cairo painting: the same layers and water as GL draws, laid down pixel by pixel.
#include "render/taro/scene.h"

enum { LANES = 16, BAND = 32 }; // pixels shaded together, and rows to a job

// A picture that moves with the leaf.
typedef struct {
  const uint32_t *pixels; // NULL if there is none
  taro_box seen;          // where it can show
  bool relit;
} layer;

typedef struct {
  taro_water water;
  taro_sheet sheet;
  const uint32_t *dark;
  layer leaf;
  layer mist;
  layer words;

  uint32_t *pixels;
  int width, height;
  vec2 origin; // the picture's top left corner
  float pixel;
} painting;

// Pixels from `left` and `top` up to, but not including, `right` and `bottom`.
typedef struct {
  int left, top;
  int right, bottom;
} patch;

FB_INLINE int pixel_edge(float offset, float pixel, int least, int most) {
  return (int)fb_clampf(offset / pixel + 0.5f, (float)least, (float)most);
}

// The pixels of a band whose centres lie in a box.
FB_INLINE patch patch_of(const painting *self, int band, taro_box box) {
  const int top = band * BAND;
  const int bottom = top + BAND < self->height ? top + BAND : self->height;

  return (patch){
      .left = pixel_edge(box.left - self->origin.x, self->pixel, 0, self->width),
      .top = pixel_edge(box.top - self->origin.y, self->pixel, top, bottom),
      .right = pixel_edge(box.right - self->origin.x, self->pixel, 0, self->width),
      .bottom = pixel_edge(box.bottom - self->origin.y, self->pixel, top, bottom),
  };
}

FB_INLINE taro_box box_round(float x, float y, float half_width, float half_height) {
  return (taro_box){.left = x - half_width, .top = y - half_height, .right = x + half_width, .bottom = y + half_height};
}

FB_INLINE float channel(uint32_t pixel, int shift) { return (float)(int32_t)(pixel >> shift & 255) * (1.0f / 255); }

FB_INLINE uint32_t over(vec4 colour, uint32_t under) {
  const float clear = 1 - colour.w;
  const float red = colour.x + clear * channel(under, 16);
  const float green = colour.y + clear * channel(under, 8);
  const float blue = colour.z + clear * channel(under, 0);

  return taro_pack(vec4(red, green, blue, 1));
}

// Mixes two pixels by a share in 256ths, two channels at a time.
FB_INLINE uint32_t mix_pixels(uint32_t a, uint32_t b, uint32_t share) {
  const uint32_t low = (a & 0xff00ff) * (256 - share) + (b & 0xff00ff) * share + 0x800080;
  const uint32_t high = (a >> 8 & 0xff00ff) * (256 - share) + (b >> 8 & 0xff00ff) * share + 0x800080;

  return (low >> 8 & 0xff00ff) | (high & 0xff00ff00);
}

// What `stamp` lays down, in a form that its loop can keep in registers.
typedef enum { LAYER, LENS, MARK } stamp_kind;

typedef struct {
  taro_pose pose;
  float pixel;
  taro_lens lens;
  taro_mark mark;

  const uint32_t *layer;
  bool relit;
  vec2 corner; // of the layer, on the page
  int width, height;
} stamping;

FB_INLINE vec4 layer_colour(const stamping *self, float x, float y) {
  const vec2 on_leaf = taro_unposed(self->pose, x, y);
  const vec2 on_page = taro_to_page(on_leaf.x, on_leaf.y);
  const float across = fb_clampf((on_page.x - self->corner.x) / self->pixel - 0.5f, 0, (float)self->width - 1.002f);
  const float down = fb_clampf((on_page.y - self->corner.y) / self->pixel - 0.5f, 0, (float)self->height - 1.002f);

  const int column = (int)across;
  const int row = (int)down;
  const uint32_t rightward = (uint32_t)(int32_t)(256 * (across - (float)column) + 0.5f);
  const uint32_t downward = (uint32_t)(int32_t)(256 * (down - (float)row) + 0.5f);

  const int upper = row * self->width + column;
  const int lower = upper + self->width;
  const uint32_t above = mix_pixels(self->layer[upper], self->layer[upper + 1], rightward);
  const uint32_t below = mix_pixels(self->layer[lower], self->layer[lower + 1], rightward);
  const uint32_t pixel = mix_pixels(above, below, downward);

  const vec4 colour = vec4(channel(pixel, 16), channel(pixel, 8), channel(pixel, 0), channel(pixel, 24));
  return self->relit ? taro_relit(self->pose, on_leaf, colour) : colour;
}

FB_INLINE vec4 colour_at(const stamping *self, stamp_kind kind, float x, float y) {
  if (kind == LAYER) return layer_colour(self, x, y);
  if (kind == LENS) return taro_lens_colour(self->lens, self->pose, x, y, self->pixel);
  return taro_mark_colour(self->mark, x, y, self->pixel);
}

FB_INLINE void stamp(const painting *self, patch area, stamp_kind kind, const stamping *what) {
  for (int row = area.top; row < area.bottom; row++)
    for (int column = area.left; column < area.right; column += LANES) {
      const float left = self->origin.x + ((float)column + 0.5f) * what->pixel;
      const float y = self->origin.y + ((float)row + 0.5f) * what->pixel;
      const size_t kept = (size_t)(area.right - column < LANES ? area.right - column : LANES);
      uint32_t *pixels = self->pixels + (ptrdiff_t)row * self->width + column;

      uint32_t run[LANES] = {0};
      memcpy(run, pixels, kept * sizeof *run);
      for (int i = 0; i < LANES; i++) run[i] = over(colour_at(what, kind, left + (float)i * what->pixel, y), run[i]);
      memcpy(pixels, run, kept * sizeof *run);
    }
}

FB_VECTORISED void taro_paint_layer(const painting *self, int band, const layer *picture) {
  if (!picture->pixels) return;

  stamping what = {
      .pose = self->water.pose,
      .pixel = self->pixel,
      .layer = picture->pixels,
      .corner = {.x = (float)self->sheet.left, .y = (float)self->sheet.top},
      .width = self->sheet.width,
      .height = self->sheet.height,
  };
  const patch area = patch_of(self, band, picture->seen);

  // A loop for each case, so that neither has a branch.
  if (picture->relit) {
    what.relit = true;
    stamp(self, area, LAYER, &what);
  } else {
    stamp(self, area, LAYER, &what);
  }
}

FB_VECTORISED void taro_paint_lenses(const painting *self, int band) {
  for (size_t i = 0; i < self->water.lens_count; i++) {
    const stamping what = {.pose = self->water.pose, .pixel = self->pixel, .lens = self->water.lenses[i]};
    const taro_blob own = what.lens.own;
    const vec2 reach = taro_lens_reach(own, self->pixel);

    // Round the ellipse that fills the reach; a teardrop's blunt end needs a little more.
    const float blunt = 1 + 0.2f * fabsf(own.shape.w);
    const float half_width = blunt * taro_length(reach.x * own.shape.x, reach.y * own.shape.y);
    const float half_height = blunt * taro_length(reach.x * own.shape.y, reach.y * own.shape.x);
    stamp(self, patch_of(self, band, box_round(own.place.x, own.place.y, half_width, half_height)), LENS, &what);
  }
}

FB_VECTORISED void taro_paint_marks(const painting *self, int band) {
  for (size_t i = 0; i < self->water.mark_count; i++) {
    const stamping what = {.pixel = self->pixel, .mark = self->water.marks[i]};
    const vec4 ends = what.mark.ends;
    const float reach = taro_mark_reach(what.mark, self->pixel);

    const float half_width = fabsf(ends.z - ends.x) / 2 + reach;
    const float half_height = fabsf(ends.w - ends.y) / 2 + reach;
    const taro_box box = box_round((ends.x + ends.z) / 2, (ends.y + ends.w) / 2, half_width, half_height);
    stamp(self, patch_of(self, band, box), MARK, &what);
  }
}

static void paint_band(void *context, size_t index) {
  const painting *self = context;
  const int band = (int)index;
  const size_t first = index * BAND * (size_t)self->width;
  const int rows = self->height - band * BAND < BAND ? self->height - band * BAND : BAND;

  memcpy(self->pixels + first, self->dark + first, (size_t)rows * (size_t)self->width * sizeof *self->pixels);
  taro_paint_layer(self, band, &self->leaf);
  taro_paint_layer(self, band, &self->mist);
  taro_paint_lenses(self, band);
  taro_paint_marks(self, band);
  taro_paint_layer(self, band, &self->words);
}

static const uint32_t *pixels_of(cairo_surface_t *image) {
  cairo_surface_flush(image);
  return taro_pixels(image);
}

static void gather_layers(painting *self, const fb_frame *frame) {
  static const taro_box round_leaf = {.left = 50, .top = 35, .right = 860, .bottom = 770};
  const taro_state *state = frame->now.state;
  const taro_pose *pose = &self->water.pose;
  const taro_box seen = taro_posed_box(pose, round_leaf);

  self->dark = pixels_of(taro_dark_layer(frame));
  self->leaf = (layer){.pixels = pixels_of(taro_leaf_layer(frame)), .seen = seen, .relit = true};
  if (self->water.mist) self->mist = (layer){.pixels = pixels_of(self->water.mist), .seen = seen};

  if (!state->words.count) return;
  self->words.pixels = pixels_of(taro_words_layer(frame));
  self->words.seen = taro_posed_box(pose, taro_box_round(&state->words));
}

void taro_paint(cairo_t *cr, const fb_frame *frame) {
  const int stride = frame->width * (int)sizeof(uint32_t);
  painting self = {
      .water = taro_water_in(frame),
      .sheet = taro_sheet_of(frame),
      .pixels = fb_frame_scratch(frame, "painting", (size_t)stride * (size_t)frame->height),
      .width = frame->width,
      .height = frame->height,
      .origin = {.x = (float)frame->seen.left, .y = (float)frame->seen.top},
      .pixel = (float)frame->pixel,
  };

  gather_layers(&self, frame);
  if (!self.dark) return;
  frame->threads->each(frame->threads, (size_t)(frame->height + BAND - 1) / BAND, paint_band, &self);

  cairo_surface_t *image = cairo_image_surface_create_for_data((unsigned char *)self.pixels, CAIRO_FORMAT_RGB24,
                                                               frame->width, frame->height, stride);
  fb_paint_frame(cr, frame, image);
  cairo_surface_finish(image); // a vector page takes its copy now, before the memory is used again
  cairo_surface_destroy(image);
}
