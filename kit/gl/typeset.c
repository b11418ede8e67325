// The scenes' and figures' text on this machine, through Pango.
#include "kit/scene/backend.h"
#include "kit/scene/markup.h"

#include <pango/pangocairo.h>

// Unhinted grey text keeps its width at every pixel ratio and in every format.
static void set_rendering(PangoLayout *layout) {
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);

  pango_cairo_context_set_font_options(pango_layout_get_context(layout), options);
  cairo_font_options_destroy(options);
}

static void set_font(PangoLayout *layout, const fb_text_style *style) {
  PangoFontDescription *font = pango_font_description_new();
  pango_font_description_set_family_static(font, FB_TYPEFACE ",sans-serif");
  pango_font_description_set_weight(font, style->bold ? PANGO_WEIGHT_SEMIBOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size(font, style->size * PANGO_SCALE);

  pango_layout_set_font_description(layout, font);
  pango_font_description_free(font);
}

static void set_width(PangoLayout *layout, const fb_text_style *style) {
  const double width = fmax(style->wrap, style->limit);
  if (width > 0) pango_layout_set_width(layout, (int)(width * PANGO_SCALE));

  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize(layout, style->limit > 0 ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
}

static void apply(PangoAttrList *attributes, PangoAttribute *attribute, size_t start, size_t length) {
  attribute->start_index = (guint)start;
  attribute->end_index = (guint)(start + length);
  pango_attr_list_insert(attributes, attribute);
}

static void set_text(PangoLayout *layout, const char *text, double size) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autoptr(GString) plain = g_string_new(NULL);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();

  for (fb_span span = {.text = valid}; fb_next_span(&span);) {
    if (span.italic) apply(attributes, pango_attr_style_new(PANGO_STYLE_ITALIC), plain->len, span.length);
    if (span.level) {
      apply(attributes, pango_attr_scale_new(FB_SCRIPT_SIZE), plain->len, span.length);
      apply(attributes, pango_attr_rise_new((int)(fb_span_rise(&span) * size * PANGO_SCALE)), plain->len, span.length);
    }
    g_string_append_len(plain, span.text, (gssize)span.length);
  }

  pango_layout_set_text(layout, plain->str, -1);
  pango_layout_set_attributes(layout, attributes);
}

fb_typeset *fb_backend_typeset(cairo_t *cr, const fb_text_style *style, const char *text, int *width, int *height) {
  PangoLayout *layout = pango_cairo_create_layout(cr);
  set_rendering(layout);
  set_font(layout, style);
  set_width(layout, style);
  set_text(layout, text, style->size);

  pango_layout_get_pixel_size(layout, width, height);
  return (fb_typeset *)layout;
}

void fb_backend_show_text(cairo_t *cr, fb_typeset *text, double x, double y) {
  g_autoptr(PangoLayout) layout = (PangoLayout *)text;
  cairo_move_to(cr, x, y);
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
}
