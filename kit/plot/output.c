#include "kit/plot/output.h"

#include "kit/plot/mark.h"
#include "kit/plot/pdf.h"
#include "kit/plot/plot.h"
#include "kit/plot/png.h"
#include "kit/plot/svg.h"

enum { MOST_STARTS = 16 };

fb_file_format fb_figure_format(const fb_figure_def *def, fb_file_format wanted) {
  if (wanted != FB_FORMAT_USUAL) return wanted;
  return def->picture ? FB_FORMAT_PNG : FB_FORMAT_SVG;
}

const char *fb_format_extension(fb_file_format format) {
  static const char *const extensions[] = {
      [FB_FORMAT_USUAL] = "svg", [FB_FORMAT_SVG] = "svg", [FB_FORMAT_PNG] = "png", [FB_FORMAT_PDF] = "pdf"};
  return extensions[format];
}

const char *fb_get_figures_command(void) {
  return g_file_test("Makefile", G_FILE_TEST_EXISTS) ? "make figures" : "fieldbook figures";
}

static bool finish_canvas(fb_figure *figure, GError **error) {
  cairo_surface_t *surface = cairo_get_target(figure->canvas);
  if (figure->format != FB_FORMAT_PNG) cairo_surface_finish(surface);

  const cairo_status_t status =
      cairo_status(figure->canvas) ? cairo_status(figure->canvas) : cairo_surface_status(surface);
  if (status) return fb_error(error, "cairo failed: %s", cairo_status_to_string(status));

  if (figure->format == FB_FORMAT_PNG) return fb_png_append(figure->bytes, surface, fb_dots_per_inch(figure), error);
  if (figure->format == FB_FORMAT_PDF) return fb_pdf_settle(figure->bytes, error);
  fb_svg_finish_canvas(figure);
  return true;
}

// A picture may show a function of the state, such as a shader's field, which no hash covers. The study's headline
// measures stand in for it, so that the picture goes stale with them.
static void note_headlines_of_a_bare_picture(fb_run *run) {
  if (fb_has_read_numbers(run)) return;

  g_auto(GStrv) names = fb_split(fb_study_of(run)->headline, ',');
  for (char **name = names; *name; name++) fb_note_use(run, "measure", *name);
}

void fb_figure_describe(fb_figure *figure, fb_run *run) {
  figure->run = fb_with(run, "%s", figure->def->with ? figure->def->with : "");
  fb_set_context(run, figure->def->context);
  figure->def->draw(figure->run, figure);
}

static void draw(fb_run *run, void *context) {
  fb_figure *figure = context;
  fb_figure_describe(figure, run);
  if (!figure->canvas == !figure->panels->len) fb_fail(run, "a figure draws either on its canvas or in panels");
  note_headlines_of_a_bare_picture(figure->run);

  const bool adapts = figure->height_is_chosen || figure->tiles.columns;
  if (figure->is_crowded && !adapts) fb_give_more_room(figure);

  if (figure->canvas) fb_must(run, finish_canvas(figure, fb_slot(run)));
  else fb_must(run, fb_plot_panels(figure, fb_slot(run)));
}

bool fb_figure_ask(fb_store *store, const fb_spec *spec, fb_figure *figure, void (*question)(fb_run *, void *),
                   GPtrArray *uses, GError **error) {
  figure->format = fb_figure_format(figure->def, figure->options.format);
  if (!fb_page_set_up(figure, error)) return false;

  figure->cache = fb_cache_new();
  figure->panels = g_ptr_array_new();
  figure->texts = g_array_new(FALSE, FALSE, sizeof(fb_box));
  g_autoptr(GError) problem = NULL;
  for (int start = 0; start < MOST_STARTS && (start == 0 || figure->start_again); start++) {
    g_clear_error(&problem);
    g_ptr_array_set_size(figure->panels, 0);
    if (figure->bytes) g_string_truncate(figure->bytes, 0);
    g_array_set_size(figure->texts, 0);
    figure->renderer = NULL;
    figure->is_crowded = false;
    figure->start_again = false;

    fb_ask(store, spec, question, figure, uses, &problem);
    g_clear_pointer(&figure->canvas, cairo_destroy);
  }
  g_clear_pointer(&figure->cache, fb_cache_free);
  g_clear_pointer(&figure->panels, g_ptr_array_unref);
  g_clear_pointer(&figure->texts, g_array_unref);

  if (!problem) return true;
  g_propagate_error(error, g_steal_pointer(&problem));
  return false;
}

GBytes *fb_figure_make(fb_store *store, const fb_spec *spec, const fb_figure_def *def, fb_figure_options options,
                       GPtrArray *uses, GError **error) {
  g_autoptr(GString) bytes = g_string_new(NULL);
  fb_figure figure = {.def = def, .options = options, .bytes = bytes};
  if (!fb_figure_ask(store, spec, &figure, draw, uses, error)) return NULL;

  fb_add_mark(bytes, fb_format_extension(figure.format));
  return g_string_free_to_bytes(g_steal_pointer(&bytes));
}
