#include "kit/scene/backdrop.h"

#include "kit/scene/context.h"

// All that the picture depends on.
typedef struct {
  fb_stage seen;
  double pixel;
  uint64_t backdrop; // its address, as wide as the rest so that the key has no padding
} outlook;

static void *new_image(const fb_frame *frame) {
  return cairo_image_surface_create(CAIRO_FORMAT_RGB24, frame->width, frame->height);
}

static outlook outlook_of(const fb_frame *frame, fb_backdrop *backdrop) {
  return (outlook){.seen = frame->seen, .pixel = frame->pixel, .backdrop = (uintptr_t)backdrop};
}

static cairo_surface_t *baked(const fb_frame *frame, fb_backdrop *backdrop) {
  static const cairo_user_data_key_t painted = {0};
  const outlook key = outlook_of(frame, backdrop);
  const fb_cached entry = {
      .name = "fb_backdrop",
      .key = &key,
      .key_size = sizeof key,
      .make = new_image,
      .release = fb_release_image,
  };
  cairo_surface_t *image = fb_frame_cached(frame, entry);
  if (cairo_surface_get_user_data(image, &painted)) return image;

  cairo_t *cr = cairo_create(image);
  fb_enter_stage(cr, (fb_box){.width = frame->width, .height = frame->height}, frame->seen, false);
  backdrop(cr);
  cairo_destroy(cr);

  cairo_surface_set_user_data(image, &painted, image, NULL);
  return image;
}

void fb_paint_backdrop(cairo_t *cr, const fb_frame *frame, fb_backdrop *backdrop) {
  fb_paint_frame(cr, frame, baked(frame, backdrop));
}

// It is turned the right way up once, so that each frame needs only a plain copy.
void fb_draw_backdrop(fb_gl *gl, const fb_frame *frame, fb_backdrop *backdrop) {
  const outlook key = outlook_of(frame, backdrop);
  const fb_texture_options options = {.nearest = true, .key = &key, .key_size = sizeof key};
  const fb_gl_target target = gl->target;
  const fb_texture *open_texture = gl->open_texture;

  if (fb_gl_begin_texture(gl, "fb_upright_backdrop", options)) {
    fb_gl_upload(gl, "fb_backdrop", baked(frame, backdrop), options);
    fb_gl_use(gl, "kit/scene/backdrop.glsl", FB_OPAQUE);
    fb_gl_bind(gl, "fb_backdrop");
    fb_gl_fill(gl);

    // The scene may have been drawing into a texture of its own.
    fb_gl_aim(gl, target);
    gl->open_texture = open_texture;
  }
  fb_gl_copy(gl, "fb_upright_backdrop");
}

void fb_add_stop(cairo_pattern_t *gradient, double place, fb_rgb rgb, double alpha) {
  cairo_pattern_add_color_stop_rgba(gradient, place, rgb.r, rgb.g, rgb.b, alpha);
}

void fb_fill_with(cairo_t *cr, cairo_pattern_t *gradient) {
  cairo_set_source(cr, gradient);
  cairo_pattern_destroy(gradient);
  cairo_fill(cr);
}

void fb_fill_upward(cairo_t *cr, double from, double to, const fb_colour *colours, int count) {
  cairo_pattern_t *gradient = cairo_pattern_create_linear(0, from, 0, to);
  for (int i = 0; i < count; i++) fb_add_stop(gradient, (double)i / (count - 1), fb_rgb_of(colours[i]), 1);
  fb_fill_with(cr, gradient);
}

void fb_fill_glow(cairo_t *cr, double x, double y, double radius, fb_colour colour, double alpha) {
  constexpr int STEPS = 8;

  cairo_pattern_t *glow = cairo_pattern_create_radial(x, y, 0, x, y, radius);
  for (int i = 0; i <= STEPS; i++) {
    const double place = (double)i / STEPS;
    fb_add_stop(glow, place, fb_rgb_of(colour), alpha * pow(1 - place, 3));
  }
  fb_fill_with(cr, glow);
}
