// Puts scenes and sheets together into a frame, through GL or through cairo.
#include "kit/view/window.h"

static fb_box in_pixels(fb_box box, double ratio) {
  const fb_box scaled = {
      .x = box.x * ratio,
      .y = box.y * ratio,
      .width = box.width * ratio,
      .height = box.height * ratio,
  };
  return fb_box_snapped(scaled, 1);
}

static void fit_image(cairo_surface_t **image, cairo_format_t format, int width, int height) {
  if (*image && cairo_image_surface_get_width(*image) == width && cairo_image_surface_get_height(*image) == height)
    return;

  g_clear_pointer(image, cairo_surface_destroy);
  *image = cairo_image_surface_create(format, width, height);
}

static void size_sheet(fb_sheet *sheet, fb_box box, double ratio) {
  const fb_box pixels = in_pixels(box, ratio);
  const cairo_format_t format = sheet->translucent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24;
  fit_image(&sheet->image, format, (int)pixels.width, (int)pixels.height);
  cairo_surface_set_device_scale(sheet->image, ratio, ratio);

  sheet->box = box;
  sheet->version++;
}

cairo_t *fb_sheet_begin(fb_sheet *sheet, fb_box box, double ratio) {
  size_sheet(sheet, box, ratio);
  cairo_t *cr = cairo_create(sheet->image);

  cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
  fb_ink(cr, FB_PAPER, !sheet->translucent);
  cairo_paint(cr);
  cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
  return cr;
}

void fb_sheet_clear(fb_sheet *sheet) {
  g_clear_pointer(&sheet->image, cairo_surface_destroy);
  sheet->box = (fb_box){0};
}

// GL counts rows from the bottom.
static fb_gl_target target_of(const fb_window *window, fb_box box) {
  const fb_box pixels = in_pixels(box, window->ratio);
  return (fb_gl_target){
      .x = (int)pixels.x,
      .y = window->height - (int)(pixels.y + pixels.height),
      .width = (int)pixels.width,
      .height = (int)pixels.height,
  };
}

static void copy_texture(fb_window *window, const char *name, fb_box box, bool upside_down, fb_blend blend) {
  fb_gl_aim(window->gl, target_of(window, box));
  fb_gl_use(window->gl, "kit/view/sheet.glsl", blend);
  fb_gl_bind(window->gl, name);
  fb_gl_set(window->gl, "upside_down", upside_down);
  fb_gl_fill(window->gl);
}

static void draw_sheet(fb_window *window, const fb_sheet *sheet, fb_box pixels) {
  const fb_texture_options options = {
      .nearest = cairo_image_surface_get_width(sheet->image) == (int)pixels.width,
      .key = &sheet->version,
      .key_size = sizeof sheet->version,
  };
  fb_gl_upload(window->gl, sheet->name, sheet->image, options);
  copy_texture(window, sheet->name, sheet->box, true, sheet->translucent ? FB_OVER : FB_OPAQUE);
}

static void paint_sheet(fb_window *window, const fb_sheet *sheet, fb_box pixels) {
  fit_image(&window->canvas, CAIRO_FORMAT_RGB24, window->width, window->height);
  g_autoptr(cairo_t) cr = cairo_create(window->canvas);

  // The image is stretched by its real pixels, so its scale is put aside meanwhile.
  double across = 1;
  double down = 1;
  cairo_surface_get_device_scale(sheet->image, &across, &down);
  cairo_surface_set_device_scale(sheet->image, 1, 1);
  fb_paint_image(cr, sheet->image, pixels);
  cairo_surface_set_device_scale(sheet->image, across, down);
}

void fb_window_sheet(fb_window *window, const fb_sheet *sheet) {
  if (!sheet->image || sheet->box.width <= 0) return;

  const fb_box pixels = in_pixels(sheet->box, window->ratio);
  if (window->gl) draw_sheet(window, sheet, pixels);
  else paint_sheet(window, sheet, pixels);
}

static void draw_scene(fb_window *window, fb_box box, const fb_shot *shot, fb_frame frame, double density) {
  if (density >= 1) {
    fb_gl_draw_shot(window->gl, target_of(window, box), shot, frame);
    return;
  }

  const fb_box small = in_pixels((fb_box){.width = box.width, .height = box.height}, window->ratio * density);
  const fb_texture_options size = {.width = (int)small.width, .height = (int)small.height};
  const fb_texture *surface = fb_gl_surface(window->gl, "fb_scene", size, shot->depth);

  fb_gl_draw_shot(window->gl, fb_texture_target(surface), shot, frame);
  copy_texture(window, "fb_scene", box, false, FB_OPAQUE);
}

void fb_window_scene(fb_window *window, int slot, fb_box box, const fb_shot *shot, fb_frame frame, double density) {
  if (window->gl && shot->draw) {
    draw_scene(window, box, shot, frame, density);
    if (!window->gl->incomplete) return; // otherwise the painting stands in
  }

  fb_sheet *painting = &window->paintings[slot];
  size_sheet(painting, box, window->ratio * density);
  fb_render_image(NULL, shot, frame, painting->image, NULL);
  fb_window_sheet(window, painting);
}
