#include "kit/manuscript/macro.h"

#include "kit/host/text.h"
#include "kit/units/units.h"

#include <math.h>

enum { PLAIN_DIGITS = 4, UNCERTAINTY_DIGITS = 2, MOST_DIGITS = 15 };

// The word for the digit or operator at `at`, or NULL. A hyphen within a name, as in "dynamics-off", has none.
static const char *get_spelling(const char *text, const char *at) {
  static const char *const digits[] = {"Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"};
  const bool follows_letter = at > text && g_ascii_isalpha(at[-1]);
  switch (*at) {
  case '+': return "Plus";
  case '*': return "Times";
  case '/': return "Over";
  case '^': return "Power";
  case ':': return "To";
  case '-': return follows_letter && g_ascii_isalpha(at[1]) ? NULL : "Minus";
  case '.':
    if (!g_ascii_isdigit(at[1])) return NULL;
    return at > text && at[-1] == '.' ? "To" : "Point";
  default: return g_ascii_isdigit(*at) ? digits[*at - '0'] : NULL;
  }
}

char *fb_make_macro_name(const char *description) {
  GString *name = g_string_new(NULL);
  for (const char *at = description; *at; at++) {
    const char *spelling = get_spelling(description, at);
    const bool starts_word = name->len && !g_ascii_isalpha(at[-1]);
    if (spelling) g_string_append(name, spelling);
    else if (g_ascii_isalpha(*at)) g_string_append_c(name, starts_word ? g_ascii_toupper(*at) : *at);
  }
  return g_string_free(name, FALSE);
}

// The power of ten of a number's first digit, once it is rounded to so many digits.
static int leading_power(double number, int digits) {
  g_autofree char *text = g_strdup_printf("%.*e", digits - 1, number);
  return (int)g_ascii_strtoll(strchr(text, 'e') + 1, NULL, 10);
}

static void append_plain(GString *text, double value) {
  g_auto(GStrv) parts = g_strsplit(fb_rounded(value, PLAIN_DIGITS).text, "e", 2);
  g_string_append(text, parts[0]);
  if (parts[1]) g_string_append_printf(text, "\\times10^{%d}", (int)g_ascii_strtoll(parts[1], NULL, 10));
}

// Both numbers end at the uncertainty's second digit. They share a power of ten where zeros would otherwise stand in
// for digits that are not known.
static void append_uncertain(GString *text, fb_macro_value value) {
  const int first_place = leading_power(fmax(fabs(value.value), value.uncertainty), MOST_DIGITS);
  const int last_place = leading_power(value.uncertainty, UNCERTAINTY_DIGITS) - (UNCERTAINTY_DIGITS - 1);
  const int power = last_place > 0 || first_place < -3 ? first_place : 0;
  const int decimals = MAX(power - last_place, 0);

  const double scale = pow(10, power);
  const bool rounds_to_zero = fabs(value.value) < pow(10, last_place) / 2;
  const double shown = rounds_to_zero ? 0 : value.value / scale;
  g_autofree char *pair = g_strdup_printf("%.*f\\pm%.*f", decimals, shown, decimals, value.uncertainty / scale);

  if (power) g_string_append_printf(text, "(%s)\\times10^{%d}", pair, power);
  else if (*value.unit) g_string_append_printf(text, "(%s)", pair);
  else g_string_append(text, pair);
}

// \textup keeps the unit upright in maths and in italic text.
static void append_unit(GString *text, const char *declared) {
  g_autofree char *unit = fb_unit_latex(declared);
  const int space_length = g_str_has_prefix(unit, "\\,") ? 2 : 0;
  if (*unit) g_string_append_printf(text, "%.*s\\textup{%s}", space_length, unit, unit + space_length);
}

char *fb_format_macro(fb_macro_value value) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, "\\newcommand{\\%s}{", value.name);

  if (isfinite(value.value)) {
    g_string_append(text, "\\ensuremath{");
    if (value.uncertainty > 0) append_uncertain(text, value);
    else append_plain(text, value.value);
    g_string_append_c(text, '}');
    append_unit(text, value.unit);
  } else {
    g_string_append(text, "undefined");
  }

  g_string_append_c(text, '}');
  return g_string_free(text, FALSE);
}
