#include "kit/cli/figure_options.h"

typedef struct {
  const char *name;
  double pixels;
  bool print;
} length_unit;

static const length_unit units[] = {
    {.name = "mm", .pixels = FB_MM, .print = true},
    {.name = "cm", .pixels = 10 * FB_MM, .print = true},
    {.name = "in", .pixels = FB_INCH, .print = true},
    {.name = "pt", .pixels = FB_PT, .print = true},
    {.name = "px", .pixels = 1},
    {0},
};

void fb_figure_words_clear(fb_figure_words *words) {
  g_free(words->format);
  g_free(words->width);
  g_free(words->font_size);
}

// A positive number and its unit, as in "86mm" or "3.4 in". Returns the unit, or NULL if it is anything else.
static const length_unit *read_length(const char *text, double *pixels) {
  enum { UNIT_LETTERS = 2 };
  const size_t length = strlen(text);
  if (length <= UNIT_LETTERS) return NULL;

  g_autofree char *digits = g_strstrip(g_strndup(text, length - UNIT_LETTERS));
  const length_unit *unit = FB_FIND(units, "unit", text + length - UNIT_LETTERS, NULL);
  double number;
  if (!unit || !fb_parse_number(digits, &number) || number <= 0) return NULL;

  *pixels = number * unit->pixels;
  return unit;
}

static bool read_width(fb_cli *cli, const char *typed, fb_figure_options *options) {
  if (!typed) return true;

  g_autofree char *text = g_strstrip(g_strdup(typed));
  const length_unit *unit = read_length(text, &options->width);
  if (!unit)
    return fb_error(&cli->error, "--width takes a length in mm, cm, in, pt or px, such as 86mm, not '%s'", typed);

  options->print = unit->print;
  return true;
}

// Type is sized in points, so a bare number means those.
static bool read_font_size(fb_cli *cli, const char *typed, fb_figure_options *options) {
  if (!typed) return true;

  g_autofree char *text = g_strstrip(g_strdup(typed));
  g_autofree char *in_points = g_strconcat(text, "pt", NULL);
  if (read_length(text, &options->font_size) || read_length(in_points, &options->font_size)) return true;
  return fb_error(&cli->error, "--font-size takes a size such as 9pt or 14px, not '%s'", typed);
}

bool fb_cli_figure_options(fb_cli *cli, const fb_figure_words *words, fb_figure_options *options) {
  static const fb_file_format formats[] = {FB_FORMAT_SVG, FB_FORMAT_PNG, FB_FORMAT_PDF};
  *options = (fb_figure_options){.white = words->white, .letters = words->letters};

  int format = -1;
  if (!fb_cli_choice(cli, "--format", words->format, "svg|png|pdf", &format)) return false;
  if (format >= 0) options->format = formats[format];

  if (!read_width(cli, words->width, options) || !read_font_size(cli, words->font_size, options)) return false;

  // Only a PDF carries its fonts with it.
  if (options->print && format < 0) options->format = FB_FORMAT_PDF;
  return true;
}

char *fb_layout_name(fb_figure_options options) {
  GString *name = g_string_new(NULL);
  if (options.width > 0 && options.print) g_string_append_printf(name, "+%.4gmm", options.width / FB_MM);
  if (options.width > 0 && !options.print) g_string_append_printf(name, "+%.4gpx", options.width);
  if (options.font_size > 0) g_string_append_printf(name, "+%.3gpt", options.font_size / FB_PT);
  if (options.white) g_string_append(name, "+white");
  if (options.letters) g_string_append(name, "+letters");

  if (name->len) g_string_erase(name, 0, 1);
  return g_string_free(name, FALSE);
}
