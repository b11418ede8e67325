// Fills a mesh of ribbons with no GL. cairo sets up its gradient afresh for every row of a shape, which for shapes as
// thin as these costs several times as much as the pixels do.
#include "render/grass/ribbons.h"

enum { BAND_ROWS = 64 }; // that one thread takes at a time

typedef struct {
  const ribbon_mesh *mesh;
  uint32_t *pixels;
  int width;
  int height;
} canvas;

// A vertex, with its place in pixels from the top left.
FB_INLINE ribbon_vertex corner_of(const ribbon_mesh *mesh, size_t index) {
  const float scale = (float)(1 / mesh->frame->pixel);
  ribbon_vertex corner = mesh->vertices[mesh->indices[index]];

  corner.x = (corner.x - (float)mesh->frame->seen.left) * scale;
  corner.y = ((float)mesh->frame->seen.top - corner.y) * scale;
  return corner;
}

// The point at a height on the side from one corner down to another.
FB_INLINE ribbon_vertex on_side(const ribbon_vertex *from, const ribbon_vertex *to, float y) {
  const float share = (y - from->y) / (to->y - from->y);

  return (ribbon_vertex){
      .x = fb_mixf(from->x, to->x, share),
      .y = fb_mixf(from->y, to->y, share),
      .left = fb_mixf(from->left, to->left, share),
      .right = fb_mixf(from->right, to->right, share),
      .colour.r = fb_mixf(from->colour.r, to->colour.r, share),
      .colour.g = fb_mixf(from->colour.g, to->colour.g, share),
      .colour.b = fb_mixf(from->colour.b, to->colour.b, share),
      .alpha = fb_mixf(from->alpha, to->alpha, share),
  };
}

// The first pixel whose centre is past a place, kept between two bounds even if the place is not a number.
FB_INLINE int pixel_after(float place, int least, int most) {
  const float bounded = fb_minf(fb_maxf((float)least, place), (float)most);
  return (int)(bounded + 0.5f);
}

// Channels lie 16 bits apart here, so that one multiplication scales all four.
#define CHANNELS 0x00ff00ff00ff00ffu

FB_INLINE uint64_t spread(uint32_t pixel) { return (pixel | (uint64_t)pixel << 24) & CHANNELS; }

FB_INLINE uint64_t spread_opaque(fb_rgb colour) {
  const uint32_t red = (uint32_t)(255 * colour.r + 0.5f);
  const uint32_t green = (uint32_t)(255 * colour.g + 0.5f);
  const uint32_t blue = (uint32_t)(255 * colour.b + 0.5f);
  return spread(0xff000000u | red << 16 | green << 8 | blue);
}

// `share` is out of 256.
FB_INLINE uint32_t blend(uint32_t under, uint64_t over, uint32_t share) {
  const uint64_t mixed = (spread(under) * (256 - share) + over * share) >> 8 & CHANNELS;
  return (uint32_t)(mixed | mixed >> 24);
}

// As ribbon.glsl does, but in one colour, since a span is only a few pixels long.
FB_INLINE void fill_span(uint32_t *row, int width, const ribbon_vertex *one, const ribbon_vertex *other) {
  const int first = pixel_after(fb_minf(one->x, other->x), 0, width);
  const int end = pixel_after(fb_maxf(one->x, other->x), 0, width);
  const uint64_t colour = spread_opaque(one->colour);
  const float per_pixel = 1 / (other->x - one->x);

  for (int x = first; x < end; x++) {
    const float share = ((float)x + 0.5f - one->x) * per_pixel;
    const float left = fb_minf(fb_mixf(one->left, other->left, share), 1);
    const float right = fb_minf(fb_mixf(one->right, other->right, share), 1);
    const float covered = fb_maxf(left + right - 1, 0);
    row[x] = blend(row[x], colour, (uint32_t)(256 * covered * one->alpha));
  }
}

FB_INLINE void put_higher_first(ribbon_vertex *a, ribbon_vertex *b) {
  if (a->y <= b->y) return;

  const ribbon_vertex lower = *a;
  *a = *b;
  *b = lower;
}

static void fill_triangle(const canvas *target, size_t index, int first_row, int end_row) {
  ribbon_vertex top = corner_of(target->mesh, index);
  ribbon_vertex middle = corner_of(target->mesh, index + 1);
  ribbon_vertex bottom = corner_of(target->mesh, index + 2);
  put_higher_first(&top, &middle);
  put_higher_first(&middle, &bottom);
  put_higher_first(&top, &middle);

  const int end = pixel_after(bottom.y, first_row, end_row);
  for (int row = pixel_after(top.y, first_row, end_row); row < end; row++) {
    const float y = (float)row + 0.5f;
    const ribbon_vertex one = on_side(&top, &bottom, y);
    const ribbon_vertex other = y <= middle.y ? on_side(&top, &middle, y) : on_side(&middle, &bottom, y);
    fill_span(target->pixels + (size_t)row * (size_t)target->width, target->width, &one, &other);
  }
}

// On the stage, where y points up.
FB_INLINE bool crosses(const ribbon_mesh *mesh, size_t index, double low, double high) {
  const float a = mesh->vertices[mesh->indices[index]].y;
  const float b = mesh->vertices[mesh->indices[index + 1]].y;
  const float c = mesh->vertices[mesh->indices[index + 2]].y;
  return fb_maxf(a, fb_maxf(b, c)) >= low && fb_minf(a, fb_minf(b, c)) <= high;
}

static void fill_band(void *context, size_t band) {
  const canvas *target = context;
  const int first_row = (int)band * BAND_ROWS;
  const int end_row = first_row + BAND_ROWS < target->height ? first_row + BAND_ROWS : target->height;

  const fb_frame *frame = target->mesh->frame;
  const double high = frame->seen.top - first_row * frame->pixel;
  const double low = frame->seen.top - end_row * frame->pixel;
  for (size_t index = 0; index < target->mesh->index_count; index += 3)
    if (crosses(target->mesh, index, low, high)) fill_triangle(target, index, first_row, end_row);
}

void ribbon_paint(cairo_t *cr, const ribbon_mesh *mesh) {
  const fb_frame *frame = mesh->frame;
  cairo_surface_t *layer = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, frame->width, frame->height);
  void *pixels = cairo_image_surface_get_data(layer);

  canvas target = {.mesh = mesh, .pixels = pixels, .width = frame->width, .height = frame->height};
  const size_t bands = (size_t)(frame->height + BAND_ROWS - 1) / BAND_ROWS;
  if (pixels) frame->threads->each(frame->threads, bands, fill_band, &target);
  cairo_surface_mark_dirty(layer);

  fb_paint_frame(cr, frame, layer);
  cairo_surface_destroy(layer);
}
