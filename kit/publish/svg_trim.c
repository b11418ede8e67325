#include "kit/publish/svg_trim.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// In pixels.
constexpr int LARGEST_LETTER = 20;
constexpr int FARTHEST = 1000000;

// Positions are whole hundredths of a pixel, so that steps from one to the next add up exactly.
typedef struct {
  GString *text;
  char command;  // the last that was written
  long place[2]; // x and y
  int axis;      // of the next number
} pen;

static long hundredths(double value) {
  return fabs(value) < LARGEST_LETTER ? lround(value * 100) : lround(value * 10) * 10;
}

static void write_number(pen *self, long number) {
  const bool follows_number = !g_ascii_isalpha(self->text->str[self->text->len - 1]);
  if (number < 0) g_string_append_c(self->text, '-');
  else if (follows_number) g_string_append_c(self->text, ' ');

  const long whole = labs(number) / 100;
  const long fraction = labs(number) % 100;
  if (whole || !fraction) g_string_append_printf(self->text, "%ld", whole);
  if (fraction % 10) g_string_append_printf(self->text, ".%02ld", fraction);
  else if (fraction) g_string_append_printf(self->text, ".%ld", fraction / 10);
}

// Lines are written as steps, which are shorter than places. A move always names its place.
static void write_command(pen *self, char command) {
  const char written = command == 'L' ? 'l' : command;
  if (written != 'l' || self->command != 'l') g_string_append_c(self->text, written);
  self->command = written;
}

// False for anything but the moves, lines, curves and closings that cairo and gnuplot write.
static bool write_path(pen *self, const char *data) {
  for (const char *at = data; *at;) {
    if (g_ascii_isspace(*at) || *at == ',') {
      at++;
    } else if (g_ascii_isalpha(*at)) {
      const bool has_no_place = !self->command || g_ascii_toupper(self->command) == 'Z';
      if (!strchr(has_no_place ? "M" : "MLCZz", *at)) return false;
      write_command(self, *at++);
    } else {
      char *end;
      const double value = g_ascii_strtod(at, &end);
      if (end == at || !self->command || fabs(value) > FARTHEST) return false;

      const long place = hundredths(value);
      write_number(self, self->command == 'l' ? place - self->place[self->axis] : place);
      self->place[self->axis] = place;
      self->axis = !self->axis;
      at = end;
    }
  }
  return true;
}

static gboolean trim_path(const GMatchInfo *match, GString *result, void *unused) {
  (void)unused;
  g_autofree char *opening = g_match_info_fetch(match, 1);
  g_autofree char *data = g_match_info_fetch(match, 2);
  g_autoptr(GString) shorter = g_string_new(NULL);

  g_string_append(result, opening);
  g_string_append(result, write_path(&(pen){.text = shorter}, data) ? shorter->str : data);
  return FALSE;
}

static gboolean trim_colour(const GMatchInfo *match, GString *result, void *unused) {
  (void)unused;
  g_string_append(result, "='#");
  for (int channel = 1; channel <= 3; channel++) {
    g_autofree char *level = g_match_info_fetch(match, channel);
    g_string_append_printf(result, "%02x", (unsigned)g_ascii_strtoull(level, NULL, 10));
  }
  g_string_append_c(result, '\'');
  return FALSE;
}

static gboolean drop(const GMatchInfo *match, GString *result, void *unused) {
  (void)match;
  (void)result;
  (void)unused;
  return FALSE;
}

GBytes *fb_svg_trim(GBytes *svg) {
  static const struct {
    const char *pattern;
    GRegexEvalCallback replace;
  } steps[] = {
      // A path with a transform is in a model's own units, and one with an id is a marker that will be enlarged.
      {.pattern = "(<path (?![^>]*(?:transform|id)=)[^>]*?\\bd=['\"])([^'\"]*+)", .replace = trim_path},
      {.pattern = "='rgb\\( *(\\d+), *(\\d+), *(\\d+)\\)'(?=[^<>]*>)", .replace = trim_colour},
      {.pattern = "(?<=>)\\n\\s*+(?=<)|<g ></g>|(?<=<use )xlink:", .replace = drop},
  };

  char *text = g_strndup(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg));
  for (size_t i = 0; text && i < G_N_ELEMENTS(steps); i++) {
    g_autofree char *before = text;
    g_autoptr(GRegex) regex = g_regex_new(steps[i].pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    text = g_regex_replace_eval(regex, before, -1, 0, 0, steps[i].replace, NULL, NULL);
  }
  return text ? g_bytes_new_take(text, strlen(text)) : g_bytes_ref(svg);
}
