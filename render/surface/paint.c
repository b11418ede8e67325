// The surface without GL: the same mesh, pattern and lights, through a small rasteriser with a depth buffer.
#include "render/surface/surface.h"

enum { BAND_ROWS = 32 }; // to a job

typedef struct {
  const fb_frame *frame;
  const surface_params *surface;
  surface_pattern *pattern;
  const void *design;
  surface_view view;
  surface_shadow shadow;
  surface_mesh mesh;
  surface_overlay overlay;
  fb_colour *pixels;
  float *depths;
} picture;

// Some rows of the picture. Fragments that have passed the depth test wait here, in the order drawn, until there is a
// batch to shade.
typedef struct {
  const picture *whole;
  int top, end;    // the first row, and the one after the last
  bool is_overlay; // fragments carry their colour, in place of a point of the surface
  surface_batch batch;
  float mesh_lift[SURFACE_BATCH];
  float alpha[SURFACE_BATCH];
  int place[SURFACE_BATCH];
} band;

FB_INLINE int byte_of(float level) { return (int)(level * 255 + 0.5f); }
FB_INLINE fb_colour packed(float r, float g, float b) {
  return (fb_colour)(byte_of(r) << 16 | byte_of(g) << 8 | byte_of(b));
}

FB_VECTORISED void surface_light_kernel(surface_view view, const surface_batch *batch, fb_colour *restrict colours) {
  const int count = batch->count;
  for (int i = 0; i < count; i++) {
    const vec3 lit = view_light(view, batch_spot(batch, i), batch_finish(batch, i));
    colours[i] = packed(lit.x, lit.y, lit.z);
  }
}

// A row of pixels that starts at a point of the floor, and moves `step` over it for each.
FB_VECTORISED void surface_floor_kernel(vec2 first, vec2 step, float half_length, int count, fb_colour *row) {
  const fb_rgb paper = fb_rgb_of(FB_PAPER);
  for (int i = 0; i < count; i++) {
    const float light = floor_light(first.x + (float)i * step.x, first.y + (float)i * step.y, half_length);
    row[i] = packed(paper.r * light, paper.g * light, paper.b * light);
  }
}

static void shade(band *self) {
  const picture *whole = self->whole;
  fb_colour colours[SURFACE_BATCH];

  if (self->is_overlay) {
    for (int i = 0; i < self->batch.count; i++)
      colours[i] = packed(self->batch.s[i], self->batch.t[i], self->mesh_lift[i]);
  } else {
    surface_sample(whole->surface, &self->batch);
    surface_view_spots(whole->view, self->mesh_lift, &self->batch);
    whole->pattern(whole->design, &self->batch);
    surface_light_kernel(whole->view, &self->batch, colours);
  }

  for (int i = 0; i < self->batch.count; i++) {
    fb_colour *pixel = &whole->pixels[self->place[i]];
    *pixel = self->alpha[i] < 1 ? fb_colour_mix(*pixel, colours[i], self->alpha[i]) : colours[i];
  }
  self->batch.count = 0;
}

// Where the edge from a to b, a being the higher, crosses the height y. Both triangles on an edge get the same
// answer, so no pixel falls between them.
static mesh_vertex crossing(const mesh_vertex *a, const mesh_vertex *b, double y) {
  const double share = (y - a->y) / ((double)b->y - a->y);
#define BETWEEN(name) .name = (float)fb_mix(a->name, b->name, share)
  return (mesh_vertex){BETWEEN(x), BETWEEN(depth), BETWEEN(alpha), BETWEEN(s), BETWEEN(t), BETWEEN(lift)};
}

// The first pixel whose centre lies at or past a distance from the picture's edge, within [least, most].
static int first_pixel(const fb_frame *frame, double distance, int least, int most) {
  const double place = fb_clamp(distance / frame->pixel - 0.5, least, most);
  const int below = (int)place;
  return below < place ? below + 1 : below;
}

static void fill_span(band *self, int row, mesh_vertex left, mesh_vertex right) {
  const fb_frame *frame = self->whole->frame;
  const int from = first_pixel(frame, left.x - frame->seen.left, 0, frame->width);
  const int to = first_pixel(frame, right.x - frame->seen.left, 0, frame->width);
  const float share_a_pixel = (float)frame->pixel / (right.x - left.x);
  const float pixels_to_first = (float)((frame->seen.left - left.x) / frame->pixel + from + 0.5);

  for (int column = from; column < to; column++) {
    const int place = row * frame->width + column;
    const float share = (pixels_to_first + (float)(column - from)) * share_a_pixel;
    const float depth = fb_mixf(left.depth, right.depth, share);
    if (!(depth < self->whole->depths[place])) continue;
    self->whole->depths[place] = depth;

    const int i = self->batch.count;
    self->place[i] = place;
    self->alpha[i] = fb_mixf(left.alpha, right.alpha, share);
    self->mesh_lift[i] = fb_mixf(left.lift, right.lift, share);
    self->batch.s[i] = fb_mixf(left.s, right.s, share);
    self->batch.t[i] = fb_mixf(left.t, right.t, share);

    self->batch.count++;
    if (self->batch.count == SURFACE_BATCH) shade(self);
  }
}

static void put_higher_first(const mesh_vertex **a, const mesh_vertex **b) {
  const mesh_vertex *first = *a;
  if (first->y >= (*b)->y) return;

  *a = *b;
  *b = first;
}

static double row_height(const fb_frame *frame, int row) { return frame->seen.top - (row + 0.5) * frame->pixel; }

static int first_row_below(const band *self, const mesh_vertex *vertex) {
  const fb_frame *frame = self->whole->frame;
  return first_pixel(frame, frame->seen.top - vertex->y, self->top, self->end);
}

static void fill_triangle(band *self, const mesh_vertex *corners) {
  const mesh_vertex *high = &corners[0];
  const mesh_vertex *middle = &corners[1];
  const mesh_vertex *low = &corners[2];
  put_higher_first(&high, &middle);
  put_higher_first(&middle, &low);
  put_higher_first(&high, &middle);

  const int bend = first_row_below(self, middle);
  const int end = first_row_below(self, low);
  for (int row = first_row_below(self, high); row < end; row++) {
    const double y = row_height(self->whole->frame, row);
    const mesh_vertex on_long_side = crossing(high, low, y);
    const mesh_vertex on_short_side = row < bend ? crossing(high, middle, y) : crossing(middle, low, y);

    if (on_long_side.x < on_short_side.x) fill_span(self, row, on_long_side, on_short_side);
    else fill_span(self, row, on_short_side, on_long_side);
  }
}

static void paint_floor(const picture *whole, int row) {
  const fb_frame *frame = whole->frame;
  cairo_matrix_t to_floor = whole->shadow.to_stage;
  cairo_matrix_invert(&to_floor); // the camera is always above the floor

  double x = frame->seen.left + frame->pixel / 2;
  double y = row_height(frame, row);
  cairo_matrix_transform_point(&to_floor, &x, &y);
  const vec2 start = vec2((float)x, (float)y);
  const vec2 step = vec2((float)(to_floor.xx * frame->pixel), (float)(to_floor.yx * frame->pixel));

  const size_t first = (size_t)row * (size_t)frame->width;
  memset(whole->depths + first, 0, (size_t)frame->width * sizeof(float));
  surface_floor_kernel(start, step, whole->shadow.half_length, frame->width, whole->pixels + first);
}

static void paint_band(void *context, size_t index) {
  const picture *whole = context;
  const int top = (int)index * BAND_ROWS;
  band self = {.whole = whole, .top = top, .end = (int)fb_min(top + BAND_ROWS, whole->frame->height)};

  for (int row = self.top; row < self.end; row++) paint_floor(whole, row);
  for (size_t i = 0; i < whole->mesh.solid_count; i += 3) fill_triangle(&self, whole->mesh.solid + i);
  for (size_t i = 0; i < whole->mesh.fringe_count; i += 3) fill_triangle(&self, whole->mesh.fringe + i);
  shade(&self);

  self.is_overlay = true;
  for (size_t i = 0; i < whole->overlay.count; i += 3) fill_triangle(&self, whole->overlay.vertices + i);
  shade(&self);
}

void surface_paint(cairo_t *cr, const fb_frame *frame, const surface_params *surface, int shot,
                   surface_pattern *pattern, const void *design, surface_overlay overlay) {
  const surface_view view = surface_view_of(surface, shot, frame->camera, frame->pixel);
  const size_t pixel_count = (size_t)frame->width * (size_t)frame->height;
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, frame->width, frame->height);

  picture whole = {.frame = frame,
                   .surface = surface,
                   .pattern = pattern,
                   .design = design,
                   .view = view,
                   .shadow = surface_shadow_of(view),
                   .mesh = surface_mesh_of(frame, surface, view),
                   .overlay = overlay,
                   .pixels = (fb_colour *)(void *)cairo_image_surface_get_data(image),
                   .depths = fb_frame_scratch(frame, "depths", pixel_count * sizeof(float))};
  const size_t bands = (size_t)(frame->height + BAND_ROWS - 1) / BAND_ROWS;
  if (whole.pixels) frame->threads->each(frame->threads, bands, paint_band, &whole);

  cairo_surface_mark_dirty(image);
  fb_paint_frame(cr, frame, image);
  cairo_surface_destroy(image);
}
