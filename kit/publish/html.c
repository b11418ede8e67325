#include "kit/publish/html.h"

void fb_html(GString *html, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_string_append(html, text);
}

void fb_html_part(json_t *parts, const char *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  json_object_set_new(parts, name, json_string_nocheck(text));
}

void fb_html_fill(GString *html, const char *file, json_t *parts) {
  g_autofree char *asset = g_strconcat("kit/publish/site/", file, NULL);
  const char *rest = fb_asset_text(fb_kit_assets, asset);

  for (const char *opening; (opening = strstr(rest, "{{"));) {
    const char *closing = strstr(opening, "}}");
    g_autofree char *name = g_strndup(opening + 2, (size_t)(closing - opening - 2));
    g_string_append_len(html, rest, opening - rest);
    g_string_append(html, fb_json_string(parts, name));
    rest = closing + 2;
  }
  g_string_append(html, rest);
}
