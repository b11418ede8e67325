#include "kit/plot/svg.h"

// Both writers give a size in pixels, which is wrong for a page in millimetres or with other type.
static bool replace_root(fb_figure *figure) {
  GString *svg = figure->bytes;
  const char *start = strstr(svg->str, "<svg");
  const char *end = start ? strchr(start, '>') : NULL;
  if (!end) return false;

  const char *unit = figure->options.print ? "mm" : "";
  const double scale = figure->options.print ? figure->scale / FB_MM : figure->scale;
  g_autofree char *root =
      g_strdup_printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
                      " width=\"%.5g%s\" height=\"%.5g%s\" viewBox=\"0 0 %d %d\">",
                      figure->width * scale, unit, figure->height * scale, unit, figure->width, figure->height);

  g_string_erase(svg, 0, end + 1 - svg->str);
  g_string_prepend(svg, root);
  return true;
}

static void replace_all(GString *svg, const char *pattern, GRegexEvalCallback replace, void *context) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
  g_autofree char *replaced = g_regex_replace_eval(regex, svg->str, (gssize)svg->len, 0, 0, replace, context, NULL);
  g_string_assign(svg, replaced);
}

static gboolean with_nothing(const GMatchInfo *match, GString *result, void *context) {
  (void)match, (void)result, (void)context;
  return FALSE;
}

static bool is_well_formed(const GString *svg, GError **error) {
  static const GMarkupParser ignoring = {0};
  g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&ignoring, 0, NULL, NULL);
  return g_markup_parse_context_parse(parser, svg->str, (gssize)svg->len, error) &&
         g_markup_parse_context_end_parse(parser, error);
}

bool fb_svg_finish_plot(fb_figure *figure, const char *words, GError **error) {
  GString *svg = figure->bytes;
  if (strlen(svg->str) != svg->len || !replace_root(figure)) return fb_error(error, "it is not an SVG");

  // A browser shows a title as a tooltip. The rest is bulk: gnuplot's own names, and groups that hold nothing.
  replace_all(svg, "<(title|desc)>[^<]*</\\1>\\s*| id=\"gnuplot_\\w+\"|<g [^>]*>\\s*</g>\\s*", with_nothing, NULL);

  // The outlines of markers take no notice of a line's width, and are too fine to see.
  g_string_replace(svg, "stroke-width='0.222'", "stroke-width='0.32'", 0);

  const char *end = g_strrstr(svg->str, "</svg>");
  if (!end) return fb_error(error, "the SVG has no end");
  g_string_truncate(svg, (gsize)(end - svg->str));
  g_string_append_printf(svg,
                         "<g font-family=\"" FB_TYPEFACE ", " FB_TYPEFACE_FALLBACKS
                         "\" font-size=\"%d\" xml:space=\"preserve\">\n%s</g>\n</svg>\n",
                         FB_SMALL_TEXT, words);
  return is_well_formed(svg, error);
}

static gboolean renumbered(const GMatchInfo *match, GString *result, void *numbers) {
  g_autofree char *id = g_match_info_fetch(match, 0);
  g_autofree char *kind = g_match_info_fetch(match, 1);
  if (!g_hash_table_contains(numbers, id))
    g_hash_table_insert(numbers, g_strdup(id), g_strdup_printf("%s%u", kind, g_hash_table_size(numbers)));

  g_string_append(result, g_hash_table_lookup(numbers, id));
  return FALSE;
}

// cairo numbers its surfaces per process, so its ids depend on what else has been drawn.
void fb_svg_finish_canvas(fb_figure *figure) {
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  replace_all(figure->bytes, "(?<=id=\"|#)(surface|image|source-)\\d+", renumbered, numbers);
  replace_root(figure);
}
