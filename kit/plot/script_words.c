// Words, which stay words: as gnuplot's labels in a PNG or a PDF, and as text elements in an SVG.
#include "kit/plot/script.h"

enum { WORD_JOINER = 0x2060 };

// Inside double quotes gnuplot runs backticks and expands macros, so all but letters and spaces go as octal escapes,
// which it decodes only after it has looked for those. Digits go that way too: gnuplot 5 would take one that follows
// an escape's three for a fourth.
static void say_quoted(fb_gnuplot_script *script, const char *words) {
  g_string_append_c(script->text, '"');
  for (const char *at = words; *at; at++) {
    if (g_ascii_ispunct(*at) || g_ascii_isdigit(*at)) fb_say(script, "\\%03o", (unsigned)*at);
    else g_string_append_c(script->text, *at);

    // gnuplot 6 turns this into a character even in plain text, unless something invisible comes between.
    if (g_str_has_prefix(at, "\\U+")) g_string_append_unichar(script->text, WORD_JOINER);
  }
  g_string_append_c(script->text, '"');
}

static bool is_marked(const char *words) {
  fb_span span = {.text = words};
  fb_next_span(&span);
  return span.length != strlen(words);
}

// In gnuplot's own mark-up, with a backslash before each character that means something there.
static char *enhanced(const char *words, bool bold) {
  static const char *const faces[2][2] = {{":Normal", ":Italic"}, {":Bold", ":Bold:Italic"}};
  GString *text = g_string_new(NULL);
  for (fb_span span = {.text = words}; fb_next_span(&span);) {
    if (span.level) g_string_append(text, span.level > 0 ? "^" : "_");
    g_string_append_printf(text, "{/%s ", faces[bold][span.italic]);

    for (size_t i = 0; i < span.length; i++) {
      if (strchr("^_@&~{}\\/", span.text[i])) g_string_append_c(text, '\\');
      g_string_append_c(text, span.text[i]);
    }
    g_string_append_c(text, '}');
  }
  return g_string_free(text, FALSE);
}

static void say_label(fb_gnuplot_script *script, fb_spot at, fb_text_style style, bool sideways, const char *words) {
  static const char *const alignments[] = {[FB_LEFT] = "left", [FB_CENTRE] = "center", [FB_RIGHT] = "right"};
  g_autofree char *marked = is_marked(words) ? enhanced(words, style.bold) : NULL;

  fb_say(script, "set label ");
  say_quoted(script, marked ? marked : words);
  fb_say(script, " at");
  fb_say_spot(script->text, script, at.x, at.y);
  fb_say(script, " %s front %s", alignments[style.align], marked ? "enhanced" : "noenhanced");
  if (sideways) fb_say(script, " rotate by 90");
  fb_say(script, " font '" FB_TYPEFACE "%s,%g'", style.bold ? ":Bold" : "", style.size);
  fb_say(script, " textcolor rgb '#%06x'\n", style.colour);
}

// Firefox has no baseline-shift, so each stretch moves on from where the last one stood.
static void append_spans(GString *svg, const char *words, double size) {
  double rise = 0;
  for (fb_span span = {.text = words}; fb_next_span(&span);) {
    g_autofree char *escaped = g_markup_escape_text(span.text, (gssize)span.length);
    const double drop = (rise - fb_span_rise(&span)) * size;
    rise = fb_span_rise(&span);
    if (drop == 0 && !span.italic && !span.level) {
      g_string_append(svg, escaped);
      continue;
    }

    g_string_append(svg, "<tspan");
    if (drop != 0) g_string_append_printf(svg, " dy=\"%.2f\"", drop);
    if (span.level) g_string_append_printf(svg, " font-size=\"%g\"", FB_SCRIPT_SIZE * size);
    if (span.italic) g_string_append(svg, " font-style=\"italic\"");
    g_string_append_printf(svg, ">%s</tspan>", escaped);
  }
}

// gnuplot's SVG lets "&#x" and "]]>" through as XML, so it is given no words at all.
static void append_text(GString *svg, fb_spot at, fb_text_style style, bool sideways, const char *words) {
  static const char *const anchors[] = {[FB_CENTRE] = "middle", [FB_RIGHT] = "end"};
  const double to_baseline = 0.33 * style.size;

  if (sideways)
    g_string_append_printf(svg, "<text transform=\"translate(%.1f,%.1f) rotate(-90)\"", at.x + to_baseline, at.y);
  else g_string_append_printf(svg, "<text x=\"%.1f\" y=\"%.1f\"", at.x, at.y + to_baseline);
  if (style.align != FB_LEFT) g_string_append_printf(svg, " text-anchor=\"%s\"", anchors[style.align]);
  if (style.size != FB_SMALL_TEXT) g_string_append_printf(svg, " font-size=\"%g\"", style.size);
  if (style.bold) g_string_append(svg, " font-weight=\"bold\"");
  g_string_append_printf(svg, " fill=\"#%06x\">", style.colour);

  append_spans(svg, words, style.size);
  g_string_append(svg, "</text>\n");
}

static void say_lines(fb_gnuplot_script *script, fb_spot at, fb_text_style style, bool sideways, fb_lines lines) {
  if (!(style.size > 0)) style.size = FB_SMALL_TEXT;
  style.colour = style.colour ? style.colour & 0xffffff : FB_INK;

  for (int i = 0; i < lines.count; i++) {
    const double advance = i * style.size * FB_LINE_SPACING;
    const fb_spot spot = {.x = at.x + (sideways ? advance : 0), .y = at.y + (sideways ? 0 : advance)};
    if (!*lines.at[i]) continue;

    if (script->figure->format == FB_FORMAT_SVG) append_text(script->svg_words, spot, style, sideways, lines.at[i]);
    else say_label(script, spot, style, sideways, lines.at[i]);
  }
}

void fb_say_words(fb_gnuplot_script *script, fb_spot at, fb_text_style style, fb_lines lines) {
  say_lines(script, at, style, false, lines);
}

void fb_say_sideways(fb_gnuplot_script *script, fb_spot at, fb_text_style style, fb_lines lines) {
  say_lines(script, at, style, true, lines);
}
