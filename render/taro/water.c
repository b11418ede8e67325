// Turns a state into what is drawn: a lens for each bead with its neighbours, and a speck for one too small for that.
#include "render/taro/scene.h"

#define SMALLEST_LENS 1.3f // pixels of radius
#define NEIGHBOURLY 1.5f   // of their half-lengths, beyond which blobs add nothing visible to each other's field

enum { NEIGHBOURS = 3 };

typedef struct {
  const taro_blob *blobs[NEIGHBOURS];
} neighbours;

typedef struct {
  const taro_blob *blobs;
  const taro_bead *bounds; // a circle round each
  neighbours *near;
  uint32_t index;
} search;

// How much a neighbour matters: by how far its water reaches toward the blob's middle.
static float claim(const taro_blob *blob, const taro_blob *other) {
  if (!other) return -INFINITY;
  return other->place.z - taro_sight_of(*other, blob->place.x, blob->place.y).distance;
}

static void introduce(neighbours *near, const taro_blob *blob, const taro_blob *other) {
  const taro_blob **weakest = &near->blobs[0];

  for (int i = 1; i < NEIGHBOURS; i++)
    if (claim(blob, near->blobs[i]) < claim(blob, *weakest)) weakest = &near->blobs[i];
  if (claim(blob, other) > claim(blob, *weakest)) *weakest = other;
}

static void consider(void *context, uint32_t found) {
  const search *self = context;
  const taro_bead *own = &self->bounds[self->index];
  const taro_bead *other = &self->bounds[found];
  if (!taro_leads(own, other) || !taro_within(own, other, NEIGHBOURLY)) return;

  introduce(&self->near[self->index], &self->blobs[self->index], &self->blobs[found]);
  introduce(&self->near[found], &self->blobs[found], &self->blobs[self->index]);
}

static const neighbours *find_neighbours(const fb_frame *frame, const taro_blob *blobs, uint32_t count) {
  const taro_grid grid = taro_grid_in(fb_frame_scratch(frame, "grid", taro_grid_size(count)), count);
  taro_bead *bounds = fb_frame_scratch(frame, "bounds", count * sizeof *bounds);
  neighbours *near = fb_frame_scratch(frame, "neighbours", count * sizeof *near);

  for (uint32_t i = 0; i < count; i++) {
    near[i] = (neighbours){0};
    bounds[i] =
        (taro_bead){.x = blobs[i].place.x, .y = blobs[i].place.y, .radius = blobs[i].place.z * blobs[i].shape.z};
    taro_grid_add(&grid, taro_cell_of(&grid, &bounds[i]), i);
  }

  for (uint32_t i = 0; i < count; i++) {
    search context = {.blobs = blobs, .bounds = bounds, .near = near, .index = i};
    taro_grid_visit(&grid, &bounds[i], 2 * NEIGHBOURLY * bounds[i].radius, consider, &context);
  }
  return near;
}

static taro_blob or_nothing(const taro_blob *blob) {
  return blob ? *blob : taro_teardrop(vec2(-1e5f, -1e5f), 1, vec2(1, 0), 1, 0);
}

static taro_lens *lenses_of(const fb_frame *frame, const taro_blob *blobs, uint32_t count) {
  const neighbours *near = find_neighbours(frame, blobs, count);
  taro_lens *lenses = fb_frame_scratch(frame, "lenses", count * sizeof *lenses);

  for (uint32_t i = 0; i < count; i++)
    lenses[i] = (taro_lens){
        .own = blobs[i],
        .first = or_nothing(near[i].blobs[0]),
        .second = or_nothing(near[i].blobs[1]),
        .third = or_nothing(near[i].blobs[2]),
    };
  return lenses;
}

static void *new_mist(const fb_frame *frame) {
  const taro_sheet sheet = taro_sheet_of(frame);
  return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, sheet.width, sheet.height);
}

// Lays pale water over a pixel.
FB_INLINE void moisten(uint32_t *pixel, float cover) {
  const uint32_t before = *pixel >> 24;
  const uint32_t alpha = before + (uint32_t)(int32_t)(fb_minf(cover, 0.85f) * (float)(int32_t)(255 - before) + 0.5f);

  *pixel = alpha << 24 | (alpha * 230 >> 8) << 16 | (alpha * 243 >> 8) << 8 | (alpha * 248 >> 8);
}

// A bead under a pixel wide still glints, so it counts for more than its area. It is shared among four pixels.
FB_INLINE void add_speck(const taro_sheet *sheet, float per_pixel, uint32_t *pixels, const taro_bead *bead) {
  const float x = (bead->x - (float)sheet->left) * per_pixel - 0.5f;
  const float y = (bead->y - (float)sheet->top) * per_pixel - 0.5f;
  if (!(x >= 0 && y >= 0 && x < (float)(sheet->width - 1) && y < (float)(sheet->height - 1))) return;

  const int column = (int)x;
  const int row = (int)y;
  const float right = x - (float)column;
  const float down = y - (float)row;
  const float radius = bead->radius * per_pixel;
  const float water = 3.0f * radius * fb_maxf(radius, 0.9f);

  uint32_t *upper = pixels + (ptrdiff_t)row * sheet->width + column;
  uint32_t *lower = upper + sheet->width;
  moisten(upper, water * (1 - right) * (1 - down));
  moisten(upper + 1, water * right * (1 - down));
  moisten(lower, water * (1 - right) * down);
  moisten(lower + 1, water * right * down);
}

// One image costs the same however many specks it holds, where a triangle for each would not.
static cairo_surface_t *mist_layer(const fb_frame *frame, float smallest_lens) {
  const taro_state *state = frame->now.state;
  const taro_sheet sheet = taro_sheet_of(frame);
  const fb_cached entry = {
      .name = "mist", .key = &sheet, .key_size = sizeof sheet, .make = new_mist, .release = fb_release_image};
  cairo_surface_t *image = fb_frame_cached(frame, entry);

  cairo_surface_flush(image);
  uint32_t *pixels = taro_pixels(image);
  if (!pixels) return NULL;

  const float per_pixel = (float)(1 / sheet.pixel);
  memset(pixels, 0, (size_t)sheet.width * (size_t)sheet.height * sizeof *pixels);
  for (size_t i = 0; i < state->count; i++)
    if (state->beads[i].radius < smallest_lens) add_speck(&sheet, per_pixel, pixels, &state->beads[i]);

  cairo_surface_mark_dirty(image);
  return image;
}

taro_water taro_water_in(const fb_frame *frame) {
  const taro_state *state = frame->now.state;
  const float smallest_lens = SMALLEST_LENS * (float)frame->pixel;
  taro_blob *blobs = fb_frame_scratch(frame, "blobs", ((size_t)state->count + TARO_MOST_FALLING) * sizeof *blobs);
  taro_water water = {.pose = taro_pose_of(&state->leaf)};

  water.lens_count = taro_add_falling(state, &water.pose, blobs);
  for (size_t i = 0; i < state->count; i++) {
    if (state->beads[i].radius < smallest_lens) water.specks++;
    else blobs[water.lens_count++] = taro_posed_blob(&water.pose, &state->beads[i]);
  }

  water.lenses = lenses_of(frame, blobs, (uint32_t)water.lens_count);
  if (water.specks) water.mist = mist_layer(frame, smallest_lens);

  water.marks = fb_frame_scratch(frame, "marks", TARO_MOST_MARKS * sizeof *water.marks);
  water.mark_count = taro_add_rain(state, &water.pose, water.marks);
  return water;
}
