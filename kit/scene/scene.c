// Stages and frames: what a picture sees, and painting over all of it.
#include "kit/scene/paper.h"
#include "kit/scene/shot.h"

#define ORBIT_RATE 0.008 // rad for each pixel dragged
#define ZOOM_RATE 0.2    // doublings for each notch of the wheel
#define VECTOR_RATIO 2   // pixels that a vector page gets for each of its units

const fb_shot *fb_scene_shot(const fb_scene *scene, int index) {
  int count = 1;
  while (scene->shots[count].name) count++;
  return &scene->shots[index % count];
}

// The part of the world that a picture of this shape sees, centred on the stage.
static fb_stage fit(fb_stage stage, double width, double height, bool cover) {
  const double across = stage.right - stage.left;
  const double up = stage.top - stage.bottom;
  const double unit = cover ? fmin(across / width, fabs(up) / height) : fmax(across / width, fabs(up) / height);

  const double x = stage.left + across / 2;
  const double y = stage.bottom + up / 2;
  const double half_across = unit * width / 2;
  const double half_up = copysign(unit * height / 2, up);
  return (fb_stage){.left = x - half_across, .right = x + half_across, .bottom = y - half_up, .top = y + half_up};
}

void fb_frame_fit(fb_frame *frame, const fb_shot *shot, int width, int height) {
  frame->width = width;
  frame->height = height;
  frame->seen = fit(shot->stage, width, height, shot->cover);
  frame->pixel = (frame->seen.right - frame->seen.left) / width;
}

fb_stage fb_enter_stage(cairo_t *cr, fb_box box, fb_stage stage, bool cover) {
  const fb_stage seen = fit(stage, box.width, box.height, cover);
  cairo_save(cr);
  cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  cairo_clip(cr);

  cairo_translate(cr, box.x, box.y);
  cairo_scale(cr, box.width / (seen.right - seen.left), box.height / (seen.bottom - seen.top));
  cairo_translate(cr, -seen.left, -seen.top);
  return seen;
}

static double pixel_ratio(cairo_t *cr) {
  if (fb_paper_of(cr)) return fb_paper_of(cr)->ratio;

  cairo_surface_t *target = cairo_get_target(cr);
  if (cairo_surface_get_type(target) != CAIRO_SURFACE_TYPE_IMAGE) return VECTOR_RATIO;

  double across = 1;
  double down = 1;
  cairo_surface_get_device_scale(target, &across, &down);
  return across;
}

void fb_shot_paint(cairo_t *cr, fb_box box, const fb_shot *shot, fb_frame frame) {
  const double ratio = pixel_ratio(cr);
  const int width = (int)fmax(round(box.width * ratio), 1);
  const int height = (int)fmax(round(box.height * ratio), 1);
  fb_frame_fit(&frame, shot, width, height);

  fb_enter_stage(cr, box, shot->stage, shot->cover);
  fb_ink(cr, FB_PAPER, 1);
  cairo_paint(cr);
  shot->paint(cr, &frame);
  cairo_restore(cr);
}

void fb_shot_locate(const fb_shot *shot, fb_frame frame, fb_box box, double *x, double *y) {
  fb_frame_fit(&frame, shot, (int)ceil(box.width), (int)ceil(box.height));
  *x = fb_mix(frame.seen.left, frame.seen.right, (*x - box.x) / box.width);
  *y = fb_mix(frame.seen.top, frame.seen.bottom, (*y - box.y) / box.height);
  if (shot->locate) shot->locate(&frame, x, y);
}

void fb_camera_turn(fb_camera *camera, double dx, double dy) {
  camera->yaw = remainder(camera->yaw - ORBIT_RATE * dx, FB_TAU);
  camera->pitch = fb_clamp(camera->pitch + ORBIT_RATE * dy, -FB_PI / 2, FB_PI / 2);
}

void fb_camera_zoom(fb_camera *camera, double notches) {
  camera->zoom = fb_clamp(camera->zoom + ZOOM_RATE * notches, -2, 6);
}

void fb_paint_frame(cairo_t *cr, const fb_frame *frame, cairo_surface_t *image) {
  const fb_stage seen = frame->seen;
  const fb_box whole = {
      .x = seen.left, .y = seen.top, .width = seen.right - seen.left, .height = seen.bottom - seen.top};
  fb_paint_image(cr, image, whole);
}

typedef struct {
  const fb_frame *frame;
  fb_row_painter *painter;
  const void *context;
  fb_colour *pixels;
} raster;

static void paint_row(void *context, size_t row) {
  const raster *self = context;
  const fb_frame *frame = self->frame;
  const double x = frame->seen.left + frame->pixel / 2;
  const double y = fb_mix(frame->seen.top, frame->seen.bottom, ((double)row + 0.5) / frame->height);
  self->painter(frame, self->context, x, y, self->pixels + row * (size_t)frame->width);
}

void fb_paint_rows(cairo_t *cr, const fb_frame *frame, fb_row_painter *painter, const void *context) {
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, frame->width, frame->height);
  raster self = {
      .frame = frame,
      .painter = painter,
      .context = context,
      .pixels = (void *)cairo_image_surface_get_data(image),
  };
  if (self.pixels) frame->threads->each(frame->threads, (size_t)frame->height, paint_row, &self);
  cairo_surface_mark_dirty(image);

  fb_paint_frame(cr, frame, image);
  cairo_surface_destroy(image);
}
