#include "render/leaves/sprites.h"

#include <stdlib.h>

// Sprites come in sizes that double, and each is baked when it is first needed.
enum { SMALLEST = 16, SIZES = 5 };

// Looks are numbered as they lie on the sheet: a row for each species, and each hue's front and then its back.
enum { COLUMNS = 2 * LEAF_HUES, LOOKS = LEAF_SPECIES * COLUMNS };

typedef struct {
  cairo_surface_t *sprites[SIZES][LOOKS];
  cairo_surface_t *sheet; // every look, for GL, at the largest size that has been wanted
  int sheet_size;
} wardrobe;

static void *new_wardrobe(const fb_frame *frame) {
  (void)frame;
  return calloc(1, sizeof(wardrobe));
}

static void free_wardrobe(void *memory) {
  wardrobe *baked = memory;
  if (!baked) return;

  for (int size = 0; size < SIZES; size++)
    for (int look = 0; look < LOOKS; look++) cairo_surface_destroy(baked->sprites[size][look]);
  cairo_surface_destroy(baked->sheet);
  free(baked);
}

static wardrobe *wardrobe_of(const fb_frame *frame) {
  const fb_cached entry = {.name = "leaf sprites", .key = "", .make = new_wardrobe, .release = free_wardrobe};
  return fb_frame_cached(frame, entry);
}

// Half of all leaves are maples, the outline that is quickest to read.
static int species_of(const leaf_pose *leaf) {
  if (leaf->species < 0.5f) return 0;
  return 1 + (int)((2 * leaf->species - 1) * (LEAF_SPECIES - 1));
}

static int look_number(const leaf_pose *leaf) {
  const int hue = (int)(leaf->hue * LEAF_HUES);
  return species_of(leaf) * COLUMNS + 2 * hue + leaf->back;
}

static cairo_surface_t *sprite_of(wardrobe *baked, int size, int number) {
  const leaf_look look = {.species = number / COLUMNS, .hue = number % COLUMNS / 2, .back = number % 2};

  if (!baked->sprites[size][number]) baked->sprites[size][number] = leaf_bake(look, SMALLEST << size);
  return baked->sprites[size][number];
}

static int size_for(double pixels) {
  int size = 0;
  while (size < SIZES - 1 && 1.05 * (SMALLEST << size) < pixels) size++;
  return size;
}

static void paint_one(cairo_t *cr, wardrobe *baked, const leaf_pose *leaf, double pixel) {
  const double width = fb_cos(leaf->spin);
  const double pixels_long = leaf->length / pixel;
  const double pixels_wide = fabs(width) * pixels_long;
  if (pixels_wide < 0.25) return; // cairo cannot invert a scale of zero

  const int size = size_for(pixels_long);
  const double side = SMALLEST << size;
  cairo_save(cr);
  cairo_translate(cr, leaf->x, leaf->y);
  cairo_rotate(cr, leaf->roll);
  cairo_scale(cr, width * leaf->length / side, -leaf->length / side);
  cairo_set_source_surface(cr, sprite_of(baked, size, look_number(leaf)), -side / 2, -side / 2);

  // The better filter is slow, and is needed only once a pixel spans several of the sprite's.
  const bool squeezed = pixels_wide < 0.3 * side;
  cairo_pattern_set_filter(cairo_get_source(cr), squeezed ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR);
  cairo_paint_with_alpha(cr, leaf->opacity);
  cairo_restore(cr);
}

void leaf_paint(cairo_t *cr, const fb_frame *frame, const leaf_pose *poses, size_t count) {
  wardrobe *baked = wardrobe_of(frame);
  if (!baked) return;

  for (size_t i = 0; i < count; i++) paint_one(cr, baked, &poses[i], frame->pixel);
}

static void grow_sheet(wardrobe *baked, int size) {
  if (baked->sheet && baked->sheet_size >= size) return;

  const int side = SMALLEST << size;
  cairo_surface_destroy(baked->sheet);
  baked->sheet = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, COLUMNS * side, LEAF_SPECIES * side);
  baked->sheet_size = size;

  cairo_t *cr = cairo_create(baked->sheet);
  for (int number = 0; number < LOOKS; number++) {
    const int column = number % COLUMNS;
    const int row = number / COLUMNS;
    cairo_set_source_surface(cr, sprite_of(baked, size, number), column * side, row * side);
    cairo_paint(cr);
  }
  cairo_destroy(cr);
}

// Laid out as leaf.glsl reads it.
typedef struct {
  float x;
  float y;
  float length;
  float opacity;
  float spin;
  float roll;
  float look;
  float reach;
} quad;

enum { QUAD_VEC4S = 2, QUAD_CORNERS = 4 };

static const void *quads_of(const fb_frame *frame, const leaf_pose *poses, size_t count) {
  float reaches[LEAF_SPECIES];
  for (int species = 0; species < LEAF_SPECIES; species++) reaches[species] = (float)leaf_reach(species);

  quad *quads = fb_frame_scratch(frame, "leaf quads", count * sizeof *quads);
  for (size_t i = 0; i < count; i++) {
    const leaf_pose *leaf = &poses[i];
    quads[i] = (quad){
        .x = leaf->x,
        .y = leaf->y,
        .length = leaf->length,
        .opacity = leaf->opacity,
        .spin = leaf->spin,
        .roll = leaf->roll,
        .look = (float)look_number(leaf),
        .reach = reaches[species_of(leaf)],
    };
  }
  return quads;
}

void leaf_draw(fb_gl *gl, const fb_frame *frame, const leaf_pose *poses, size_t count) {
  wardrobe *baked = wardrobe_of(frame);
  if (!baked) return;

  float longest = 0;
  for (size_t i = 0; i < count; i++) longest = fb_maxf(longest, poses[i].length);
  grow_sheet(baked, size_for(longest / frame->pixel));

  const fb_texture_options options = {.mipmaps = true, .key = &baked->sheet_size, .key_size = sizeof baked->sheet_size};
  fb_gl_upload(gl, "leaf_sheet", baked->sheet, options);

  fb_gl_use(gl, "render/leaves/leaf.glsl", FB_OVER);
  fb_gl_bind(gl, "leaf_sheet");
  fb_gl_set(gl, "cells", COLUMNS, LEAF_SPECIES, SMALLEST << baked->sheet_size);
  fb_gl_instances(gl, quads_of(frame, poses, count), count, QUAD_VEC4S, QUAD_CORNERS);
}
