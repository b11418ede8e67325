// The taro study's picture. GL and cairo draw the same layers, lenses and marks with the same functions.
#pragma once

#include "kit/fieldbook.h"
#include "models/taro/taro.h"

#include "render/taro/shared.glsl"

extern const fb_scene taro_scene;

// pose.c

taro_pose taro_pose_of(const taro_leaf *leaf);
vec2 taro_posed(const taro_pose *pose, vec2 at); // where a point (u, v) of the leaf is seen
vec2 taro_posed_page(const taro_pose *pose, float x, float y);
float taro_posed_scale(const taro_pose *pose, vec2 at);       // how large a bead there looks
taro_box taro_posed_box(const taro_pose *pose, taro_box box); // round what is seen of a box of the page

// pour.c. Blobs are in the picture's coordinates.

enum { TARO_MOST_FALLING = TARO_EVENTS + 1 };

taro_blob taro_level_blob(const taro_bead *bead); // as it would be seen on a level leaf, far from the edge
taro_blob taro_posed_blob(const taro_pose *pose, const taro_bead *bead);
size_t taro_add_falling(const taro_state *state, const taro_pose *pose, taro_blob *blobs); // returns how many

// rain.c

constexpr int TARO_STREAKS = 70;
constexpr int TARO_SPRAY = 6;
constexpr int TARO_MOST_MARKS = TARO_STREAKS + TARO_EVENTS * (TARO_SPRAY + 1);

size_t taro_add_rain(const taro_state *state, const taro_pose *pose, taro_mark *marks); // returns how many

// layers.c. The frame's cache owns the images.

// The pixels of a layer that moves with the leaf: those of the page that could come into view.
typedef struct {
  double left, top; // on the page
  double pixel;
  int width, height;
} taro_sheet;

taro_sheet taro_sheet_of(const fb_frame *frame);
cairo_surface_t *taro_leaf_layer(const fb_frame *frame);

// What the dark layer depends on. It has the frame's own pixels.
typedef struct {
  fb_stage seen;
  int width, height;
} taro_view;

FB_INLINE taro_view taro_view_of(const fb_frame *frame) {
  return (taro_view){.seen = frame->seen, .width = frame->width, .height = frame->height};
}

cairo_surface_t *taro_dark_layer(const fb_frame *frame);

// lettering.c

typedef struct {
  taro_sheet sheet;
  char words[FB_TEXT_SIZE];
} taro_lettering;

taro_lettering taro_lettering_of(const fb_frame *frame); // what the words' layer depends on
cairo_surface_t *taro_words_layer(const fb_frame *frame);

// water.c. All of it lasts for the frame.

typedef struct {
  taro_pose pose;
  taro_lens *lenses;
  size_t lens_count;
  taro_mark *marks;
  size_t mark_count;
  size_t specks;         // beads too small for a lens
  cairo_surface_t *mist; // a layer of those, or NULL if there are none
} taro_water;

taro_water taro_water_in(const fb_frame *frame);

// paint.c and draw.c

void taro_paint(cairo_t *cr, const fb_frame *frame);
void taro_draw(fb_gl *gl, const fb_frame *frame);

// Rounds a premultiplied colour to cairo's form.
FB_INLINE uint32_t taro_byte(float share) { return (uint32_t)(int32_t)(255 * taro_unit(share) + 0.5f); }

FB_INLINE uint32_t taro_pack(vec4 colour) {
  return taro_byte(colour.w) << 24 | taro_byte(colour.x) << 16 | taro_byte(colour.y) << 8 | taro_byte(colour.z);
}

FB_INLINE uint32_t *taro_pixels(cairo_surface_t *image) {
  return (uint32_t *)(void *)cairo_image_surface_get_data(image);
}
