// What a figure's code draws with, other than panels and tiles.
#include "kit/plot/page.h"
#include "kit/query/ask.h"
#include "kit/scene/shot.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

static cairo_status_t collect(void *bytes, const unsigned char *more, unsigned size) {
  g_string_append_len(bytes, (const char *)more, size);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *new_surface(const fb_figure *figure) {
  if (figure->format == FB_FORMAT_PNG) {
    const int width = (int)round(figure->width * figure->ratio);
    const int height = (int)round(figure->height * figure->ratio);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_surface_set_device_scale(image, figure->ratio, figure->ratio);
    return image;
  }

  const double scale = figure->format == FB_FORMAT_PDF ? fb_pdf_scale(figure) : 1;
  const double width = figure->width * scale;
  const double height = figure->height * scale;
  cairo_surface_t *surface = figure->format == FB_FORMAT_PDF
                                 ? cairo_pdf_surface_create_for_stream(collect, figure->bytes, width, height)
                                 : cairo_svg_surface_create_for_stream(collect, figure->bytes, width, height);
  cairo_surface_set_device_scale(surface, scale, scale);
  return surface;
}

// A text's box has room above and below its letters, so a slight overlap there is not seen. Side by side, words
// need a space between them.
static void note_text(void *context, fb_box box, bool cut) {
  fb_figure *figure = context;
  if (figure->is_crowded || fb_has_usual_page(figure)) return;

  const fb_box letters = {.x = box.x + 1, .y = box.y + 4, .width = box.width - 2, .height = box.height - 8};
  const bool on_page = fb_box_holds(fb_page(figure), letters.x, letters.y) &&
                       fb_box_holds(fb_page(figure), letters.x + letters.width, letters.y + letters.height);
  figure->is_crowded = cut || !on_page;

  const fb_box spaced = {.x = box.x - 3, .y = letters.y, .width = box.width + 6, .height = letters.height};
  for (guint i = 0; i < figure->texts->len; i++)
    if (fb_boxes_overlap(spaced, g_array_index(figure->texts, fb_box, i))) figure->is_crowded = true;
  g_array_append_val(figure->texts, box);
}

cairo_t *fb_canvas(fb_figure *figure) {
  if (figure->canvas) return figure->canvas;
  if (figure->numbers_only) {
    figure->is_picture = true;
    fb_fail(figure->run, "a picture has no numbers");
  }
  fb_must(figure->run, fb_page_is_within_limits(figure, fb_slot(figure->run)));

  cairo_surface_t *surface = new_surface(figure);
  figure->canvas = cairo_create(surface);
  cairo_surface_destroy(surface);

  figure->sheet = (fb_paper){.colour = figure->paper, .ratio = figure->ratio, .on_text = note_text, .context = figure};
  fb_use_paper(figure->canvas, &figure->sheet);
  fb_ink(figure->canvas, FB_PAPER, 1);
  cairo_paint(figure->canvas);
  return figure->canvas;
}

fb_frame fb_figure_frame(fb_figure *figure, fb_run *run, double seconds) {
  return (fb_frame){.now = fb_at(run, seconds),
                    .camera = fb_spec_of(run)->camera,
                    .cache = figure->cache,
                    .threads = fb_store_threads(fb_store_of(run))};
}

void fb_figure_paint(fb_figure *figure, fb_box box, const fb_shot *shot, fb_run *run, double seconds) {
  cairo_t *cr = fb_canvas(figure);
  fb_shot_paint(cr, fb_box_snapped(box, figure->ratio), shot, fb_figure_frame(figure, run, seconds));
}

void fb_figure_crop(fb_figure *figure, fb_box box, const fb_shot *shot, fb_stage stage, fb_run *run, double seconds) {
  fb_shot cropped = *shot;
  cropped.stage = stage;
  fb_figure_paint(figure, box, &cropped, run, seconds);
}

const char *fb_quote(fb_run *run, const char *measure, int decimals) {
  const double value = fb_measure(run, measure);
  if (!isfinite(value)) return "undefined";

  const char *unit = FB_FIND(fb_study_of(run)->measures, "measure", measure, NULL)->unit;
  const bool negative = value < -0.5 * pow(10, -decimals);
  const bool spaced = *unit && !g_str_equal(unit, "%") && !g_str_equal(unit, "°");
  return fb_format(run, "%s%.*f%s%s", negative ? "−" : "", decimals, fabs(value), spaced ? " " : "", unit);
}
