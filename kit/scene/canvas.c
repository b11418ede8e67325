#include "kit/scene/canvas.h"

#include "kit/scene/backend.h"
#include "kit/scene/format.h"
#include "kit/scene/paper.h"
#include "kit/sim/memory.h"

void fb_ink(cairo_t *cr, fb_colour colour, double alpha) {
  const fb_paper *paper = colour == FB_PAPER ? fb_paper_of(cr) : NULL;
  const fb_rgb rgb = fb_rgb_of(paper ? paper->colour : colour);
  cairo_set_source_rgba(cr, rgb.r, rgb.g, rgb.b, alpha);
}

// Moves the origin to a point of user space, with pixels as the unit, until cairo_restore.
static void enter_pixels(cairo_t *cr, double x, double y) {
  cairo_user_to_device(cr, &x, &y);
  cairo_save(cr);
  cairo_identity_matrix(cr);
  if (isfinite(x + y)) cairo_translate(cr, x, y);
}

void fb_stroke(cairo_t *cr, double pixels) {
  enter_pixels(cr, 0, 0);
  cairo_set_line_width(cr, pixels);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke(cr);
  cairo_restore(cr);
}

void fb_segment(cairo_t *cr, double x0, double y0, double x1, double y1, double pixels) {
  cairo_move_to(cr, x0, y0);
  cairo_line_to(cr, x1, y1);
  fb_stroke(cr, pixels);
}

void fb_arrow(cairo_t *cr, double x, double y, double dx, double dy, double pixels) {
  cairo_user_to_device_distance(cr, &dx, &dy);
  const double length = hypot(dx, dy);
  if (!(length > 0.5 && isfinite(length))) return;

  const double head = fmin(3 * pixels + 3, 0.7 * length);
  const double neck = length - head;
  const double half_shaft = fmin(pixels, head / 2) / 2;
  const double half_head = 0.42 * head;

  enter_pixels(cr, x, y);
  cairo_rotate(cr, atan2(dy, dx));
  cairo_line_to(cr, 0, half_shaft);
  cairo_line_to(cr, neck, half_shaft);
  cairo_line_to(cr, neck, half_head);
  cairo_line_to(cr, length, 0);
  cairo_line_to(cr, neck, -half_head);
  cairo_line_to(cr, neck, -half_shaft);
  cairo_line_to(cr, 0, -half_shaft);
  cairo_fill(cr);
  cairo_restore(cr);
}

void fb_dot(cairo_t *cr, double x, double y, double radius_pixels) {
  enter_pixels(cr, x, y);
  cairo_arc(cr, 0, 0, radius_pixels, 0, FB_TAU);
  cairo_fill(cr);
  cairo_restore(cr);
}

void fb_rounded_box(cairo_t *cr, fb_box box, double radius) {
  const double left = box.x + radius;
  const double right = box.x + box.width - radius;
  const double top = box.y + radius;
  const double bottom = box.y + box.height - radius;

  cairo_new_sub_path(cr);
  cairo_arc(cr, right, bottom, radius, 0, FB_PI / 2);
  cairo_arc(cr, left, bottom, radius, FB_PI / 2, FB_PI);
  cairo_arc(cr, left, top, radius, FB_PI, 3 * FB_PI / 2);
  cairo_arc(cr, right, top, radius, 3 * FB_PI / 2, 2 * FB_PI);
  cairo_close_path(cr);
}

static void paint_plate(cairo_t *cr, fb_box text) {
  const fb_box plate = {.x = text.x - 7, .y = text.y - 3, .width = text.width + 14, .height = text.height + 6};
  fb_ink(cr, FB_PAPER, 0.92);
  fb_rounded_box(cr, plate, 5);
  cairo_fill(cr);
}

// At a point in pixels.
static fb_box write_text(cairo_t *cr, double x, double y, fb_text_style style, const char *text) {
  if (!(style.size > 0)) style.size = FB_BODY_TEXT;
  int width = 0;
  int height = 0;
  fb_typeset *typeset = fb_backend_typeset(cr, &style, text, &width, &height);

  const double left = x + style.dx - width * 0.5 * (int)style.align;
  const double top = y + style.dy - (style.wrap > 0 ? 0 : height * 0.5);
  const fb_box box = {.x = round(left), .y = round(top), .width = width, .height = height};
  if (style.plate) paint_plate(cr, box);

  const fb_paper *paper = fb_paper_of(cr);
  const bool cut = style.limit > 0 && width > style.limit - style.size;
  if (paper && paper->on_text && *text) paper->on_text(paper->context, box, cut);

  fb_ink(cr, style.colour ? style.colour : FB_INK, 1);
  fb_backend_show_text(cr, typeset, box.x, box.y);
  return box;
}

fb_box fb_text(cairo_t *cr, double x, double y, fb_text_style style, const char *format, ...) {
  cairo_user_to_device(cr, &x, &y);
  if (!isfinite(x + y)) return (fb_box){0};

  va_list arguments;
  va_start(arguments, format);
  char *text = fb_vformatted(format, arguments);
  va_end(arguments);

  cairo_save(cr);
  cairo_identity_matrix(cr);
  const fb_box box = write_text(cr, x, y, style, text);
  cairo_restore(cr);

  free(text);
  return box;
}

fb_box fb_cell(fb_box area, int columns, int rows, int index, double gap) {
  const double across = (area.width + gap) / columns;
  const double down = (area.height + gap) / rows;
  const int column = index % columns;
  const int row = index / columns;

  return (fb_box){
      .x = round(area.x + column * across),
      .y = round(area.y + row * down),
      .width = floor(across - gap),
      .height = floor(down - gap),
  };
}

fb_box fb_inset(fb_box box, double margin) {
  return (fb_box){
      .x = box.x + margin,
      .y = box.y + margin,
      .width = box.width - 2 * margin,
      .height = box.height - 2 * margin,
  };
}

// Edges are rounded, not sizes, so that neighbouring boxes still meet.
fb_box fb_box_snapped(fb_box box, double ratio) {
  const double left = round(box.x * ratio);
  const double top = round(box.y * ratio);
  const double right = round((box.x + box.width) * ratio);
  const double bottom = round((box.y + box.height) * ratio);

  return (fb_box){
      .x = left / ratio,
      .y = top / ratio,
      .width = fmax(right - left, 1) / ratio,
      .height = fmax(bottom - top, 1) / ratio,
  };
}

bool fb_box_holds(fb_box box, double x, double y) {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

fb_box fb_titled(cairo_t *cr, fb_box box, const char *format, ...) {
  constexpr int HEIGHT = 28;

  va_list arguments;
  va_start(arguments, format);
  char *title = fb_vformatted(format, arguments);
  va_end(arguments);

  fb_text(cr, box.x, box.y + 10, (fb_text_style){.size = FB_TITLE_TEXT, .bold = true, .limit = box.width}, "%s", title);
  free(title);

  box.y += HEIGHT;
  box.height -= HEIGHT;
  return box;
}

void fb_paint_image(cairo_t *cr, cairo_surface_t *image, fb_box box) {
  cairo_surface_t *relit = fb_paper_relit(cr, image);
  if (relit) image = relit;

  cairo_save(cr);
  cairo_rectangle(cr, box.x, box.y, box.width, box.height);

  cairo_translate(cr, box.x, box.y);
  cairo_scale(cr, box.width / cairo_image_surface_get_width(image), box.height / cairo_image_surface_get_height(image));
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);

  cairo_fill(cr);
  cairo_restore(cr);
  if (relit) cairo_surface_destroy(relit);
}
