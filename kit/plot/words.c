#include "kit/plot/words.h"

#include <glib.h>

const char *fb_clean_text(fb_run *run, const char *text) {
  if (!text) return NULL;

  char *clean = fb_keep(run, g_utf8_make_valid(text, -1), g_free);
  for (char *at = clean; *at; at = g_utf8_find_next_char(at, NULL)) {
    const gunichar letter = g_utf8_get_char(at);
    const bool barred_from_xml = letter == 0xfffe || letter == 0xffff;
    if (barred_from_xml) memset(at, ' ', 3);
    if (g_ascii_iscntrl(*at) && *at != '\n') *at = ' ';
  }
  return clean;
}

static double ems_of(const char *letter) {
  const gunichar code = g_utf8_get_char(letter);
  if (g_unichar_iszerowidth(code)) return 0;
  if (g_unichar_iswide(code)) return 1;
  if (strchr(" iljI.,:;'|!", *letter)) return 0.27;
  if (strchr("ftr()-/", *letter)) return 0.38;
  if (strchr("mwMW%", *letter)) return 0.88;
  if (g_ascii_isdigit(*letter)) return 0.62;
  return g_unichar_islower(code) ? 0.585 : 0.67;
}

static double size_of(fb_text_style style) {
  const double size = style.size > 0 ? style.size : FB_SMALL_TEXT;
  return style.bold ? 1.04 * size : size;
}

double fb_guess_width(const char *text, fb_text_style style) {
  double ems = 0;
  for (fb_span span = {.text = text}; text && fb_next_span(&span);)
    for (const char *at = span.text; at < span.text + span.length; at = g_utf8_find_next_char(at, NULL))
      ems += ems_of(at) * (span.level ? FB_SCRIPT_SIZE : 1);
  return ems * size_of(style);
}

// Ends the first line of `text` in place, and returns the rest, or NULL. No line breaks inside a mark, nor after a
// number if it can break sooner.
static char *break_line(char *text, fb_text_style style, double room) {
  char *space = NULL;
  double width = 0;
  for (fb_span span = {.text = text}; fb_next_span(&span);) {
    char *start = text + (span.text - text);
    for (char *at = start; at < start + span.length; at = g_utf8_find_next_char(at, NULL)) {
      if (*at == '\n' && span.open) *at = ' ';
      const bool before_unit = space && g_ascii_isdigit(at[-1]);
      if (!span.open && (*at == '\n' || (*at == ' ' && !before_unit))) space = at;
      width += ems_of(at) * size_of(style) * (span.level ? FB_SCRIPT_SIZE : 1);
      if (!space || (*at != '\n' && width <= room)) continue;

      *space = '\0';
      return space + 1;
    }
  }
  return NULL;
}

fb_lines fb_wrap(fb_run *run, const char *text, fb_text_style style, double room) {
  fb_lines lines = {0};
  if (!text) return lines;

  lines.at = fb_alloc(run, strlen(text) + 1, sizeof *lines.at);
  for (char *rest = fb_keep(run, g_strdup(text), g_free); rest;) {
    char *line = rest;
    rest = break_line(line, style, room);
    lines.at[lines.count++] = line;
    lines.width = fmax(lines.width, fb_guess_width(line, style));
  }
  return lines;
}
