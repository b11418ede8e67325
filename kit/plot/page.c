#include "kit/plot/page.h"

#include "kit/query/ask.h"

// The article's pictures are committed, so they are kept smaller than those that are asked for.
#define ARTICLE_RATIO 1.5
#define FINE_RATIO 2.0

// What journals ask for: of a picture that holds lines and type, and of a painting among vectors.
#define PRINT_DOTS_PER_INCH 600.0
#define EMBEDDED_DOTS_PER_INCH 300.0

constexpr int LEAST_WIDTH = 180;
constexpr int MOST_SIDE = 16000;
constexpr int MOST_MEGAPIXELS = 150;
constexpr int NARROW = 560;
constexpr int NARROW_MARGIN = 8;
constexpr int PRINT_MARGIN = 2;

static int usual_height(const fb_figure *figure) {
  return figure->def->height > 0 ? figure->def->height : FB_FIGURE_HEIGHT;
}

static double choose_ratio(const fb_figure *figure) {
  const fb_figure_options *options = &figure->options;
  const double dots = figure->format == FB_FORMAT_PNG ? PRINT_DOTS_PER_INCH : EMBEDDED_DOTS_PER_INCH;
  if (options->print) return dots / FB_INCH * figure->scale;

  const bool for_article = options->format == FB_FORMAT_USUAL && figure->def->picture && !fb_figure_is_narrow(figure);
  return (for_article ? ARTICLE_RATIO : FINE_RATIO) * figure->scale;
}

static void set_width(fb_figure *figure, double own_width) {
  const fb_figure_options *options = &figure->options;
  figure->width = (int)own_width;
  figure->scale = (options->width > 0 ? options->width : FB_FIGURE_WIDTH) / own_width;
  figure->ratio = choose_ratio(figure);

  figure->margin = fb_figure_is_narrow(figure) ? NARROW_MARGIN : FB_FIGURE_MARGIN;
  if (options->print) figure->margin = PRINT_MARGIN;
}

bool fb_page_set_up(fb_figure *figure, GError **error) {
  const fb_figure_options *options = &figure->options;
  const double usual_type = options->print ? 8 * FB_PT : FB_SMALL_TEXT;
  const double type = options->font_size > 0 ? options->font_size : usual_type;
  const double width = options->width > 0 ? options->width : FB_FIGURE_WIDTH;
  const double own_width = round(width * FB_SMALL_TEXT / type);
  if (!(own_width >= LEAST_WIDTH && own_width <= MOST_SIDE))
    return fb_error(error,
                    "a page is from %d to %d times as wide as its type is high, and this one would be %.3g times",
                    LEAST_WIDTH / FB_SMALL_TEXT, MOST_SIDE / FB_SMALL_TEXT, width / type);

  set_width(figure, own_width);
  if (options->type_kept) *options->type_kept = 1;
  figure->paper = options->print || options->white ? 0xffffff : FB_PAPER;
  figure->height = MAX((int)round(usual_height(figure) * own_width / FB_FIGURE_WIDTH), 1);
  return true;
}

bool fb_page_is_within_limits(const fb_figure *figure, GError **error) {
  const double ratio = figure->format == FB_FORMAT_PNG ? figure->ratio : 1;
  const double width = figure->width * ratio;
  const double height = figure->height * ratio;
  if (fmax(width, height) <= 2 * MOST_SIDE && width * height <= MOST_MEGAPIXELS * 1e6) return true;

  return fb_error(error, "the figure would be %.0f by %.0f pixels, and the most is %d on a side and %d million in all",
                  width, height, 2 * MOST_SIDE, MOST_MEGAPIXELS);
}

fb_box fb_page(const fb_figure *figure) { return (fb_box){.width = figure->width, .height = figure->height}; }

fb_box fb_page_body(const fb_figure *figure) { return fb_inset(fb_page(figure), figure->margin); }

fb_box fb_usual_body(const fb_figure *figure) {
  return fb_inset((fb_box){.width = FB_FIGURE_WIDTH, .height = usual_height(figure)}, FB_FIGURE_MARGIN);
}

bool fb_has_usual_page(const fb_figure *figure) {
  return figure->width == FB_FIGURE_WIDTH && figure->margin == FB_FIGURE_MARGIN;
}

bool fb_figure_is_narrow(const fb_figure *figure) { return figure->width < NARROW; }

double fb_tallest_page(const fb_figure *figure) {
  if (!figure->options.print) return INFINITY;

  const double as_designed = (double)usual_height(figure) * figure->width / FB_FIGURE_WIDTH;
  return fmax(200 * FB_MM / figure->scale, as_designed);
}

double fb_pdf_scale(const fb_figure *figure) { return figure->options.print ? figure->scale / FB_PT : figure->scale; }

double fb_dots_per_inch(const fb_figure *figure) { return figure->options.print ? PRINT_DOTS_PER_INCH : 0; }

_Noreturn void fb_start_again(fb_figure *figure, double height) {
  figure->height = (int)ceil(fb_clamp(height - 1e-6, 1, 1e6));
  figure->start_again = true;
  fb_fail(figure->run, "the figure's height keeps changing; ask for one that does not depend on the page's own");
}

void fb_give_more_room(fb_figure *figure) {
  if (figure->width >= FB_FIGURE_WIDTH) return;
  if (figure->height < usual_height(figure)) fb_start_again(figure, usual_height(figure));

  const double wider = fmin(round(1.25 * figure->width), FB_FIGURE_WIDTH);
  if (figure->options.type_kept) *figure->options.type_kept *= figure->width / wider;
  set_width(figure, wider);
  fb_start_again(figure, figure->height);
}

void fb_figure_set_height(fb_figure *figure, double pixels) {
  if (!(pixels >= 1 && pixels <= MOST_SIDE))
    fb_fail(figure->run, "a figure's height is from 1 to %d pixels, not %g", MOST_SIDE, pixels);

  figure->height_is_chosen = true;
  if (round(pixels) != figure->height) fb_start_again(figure, round(pixels));
}

const char *fb_lettered(const fb_figure *figure, const char *title, int index, int count) {
  enum { LETTERS = 26 };
  if (!figure->options.letters || count < 2) return title;

  // After (z) comes (aa).
  const char letters[] = {(char)('a' + (index / LETTERS + LETTERS - 1) % LETTERS), (char)('a' + index % LETTERS), '\0'};
  const char *letter = index < LETTERS ? letters + 1 : letters;
  return title && *title ? fb_format(figure->run, "(%s) %s", letter, title) : fb_format(figure->run, "(%s)", letter);
}
