// Writes another value in the notation of a number that is already there.
#include "kit/claims/numeral.h"

#include "kit/units/typeset.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static void append_part(GString *result, const char *text, size_t from, size_t to) {
  g_string_append_len(result, text + from, (gssize)(to - from));
}

// TeX and e-notation take a hyphen, and other text a true minus sign.
static void append_sign(GString *result, const char *text, const fb_numeral *numeral, double value) {
  const char old = text[numeral->start];
  if (value >= 0) {
    if (old == '+') g_string_append_c(result, '+');
  } else if (numeral->start < numeral->digits_start && old != '+') {
    append_part(result, text, numeral->start, numeral->digits_start);
  } else {
    const char *rest = text + numeral->digits_end;
    const bool typed = *rest == 'e' || *rest == 'E' || rest[strspn(rest, " ")] == '\\';
    g_string_append(result, typed ? "-" : "−");
  }
}

static void append_digits(GString *result, const char *text, const fb_numeral *numeral, const char *digits) {
  const char *old = text + numeral->digits_start;
  const char *old_end = text + numeral->digits_end;
  const char *separator = old + strspn(old, G_CSET_DIGITS "?");
  const bool is_marker = numeral->decimal_comma ? *separator == ',' || *separator == '{' : *separator == '.';
  const bool grouped = separator < old_end && !is_marker;
  const char *comma = g_strstr_len(old, old_end - old, "{,}") ? "{,}" : ",";
  const size_t whole = strcspn(digits, ".");
  const bool drops_zero = *old == '.' && *digits == '0';

  for (size_t i = drops_zero; digits[i]; i++) {
    if (grouped && i > 0 && i < whole && (whole - i) % 3 == 0)
      g_string_append_len(result, separator, (gssize)strcspn(separator, G_CSET_DIGITS));
    if (digits[i] == '.' && numeral->decimal_comma) g_string_append(result, comma);
    else g_string_append_c(result, digits[i]);
  }
}

static void append_exponent(GString *result, const char *text, const fb_numeral *numeral, int exponent) {
  const char *old = text + numeral->power_start;
  const bool raised = !g_ascii_isdigit(text[numeral->power_end - 1]);
  const char *digits_start = old + strcspn(old, G_CSET_DIGITS);
  const bool padded = !raised && *digits_start == '0' && g_ascii_isdigit(digits_start[1]);

  if (exponent < 0 && raised) g_string_append(result, "⁻");
  else if (exponent < 0) g_string_append(result, g_str_has_prefix(old, "−") ? "−" : "-");
  else if (*old == '+' || (padded && *old == '-')) g_string_append_c(result, '+');

  g_autofree char *digits = g_strdup_printf("%0*d", padded ? 2 : 1, abs(exponent));
  for (const char *at = digits; *at; at++) {
    if (raised) g_string_append(result, fb_raised_text(*at - '0'));
    else g_string_append_c(result, *at);
  }
}

static char *rewrite_words(const char *text, const fb_numeral *numeral, double value) {
  char *words = fb_number_in_words(value);
  if (words && g_ascii_isupper(text[numeral->start])) *words = g_ascii_toupper(*words);
  return words;
}

// With one digit before its point, a number keeps that form and changes its power. Any other keeps its power.
static bool is_scientific(const fb_numeral *numeral) {
  const double mantissa = fabs(numeral->value) / pow(10, numeral->exponent);
  return numeral->power_start < numeral->power_end && mantissa > 1 - 1e-9 && mantissa < 10 - 1e-9;
}

// TeX raises only one character unless there are braces.
static bool can_take(const char *text, const fb_numeral *numeral, int exponent) {
  const bool in_tex = memchr(text + numeral->digits_end, '\\', numeral->power_start - numeral->digits_end);
  return !in_tex || numeral->power_end < numeral->end || (exponent >= 0 && exponent <= 9);
}

char *fb_numeral_rewrite(const char *text, const fb_numeral *numeral, double value) {
  if (numeral->is_multiple || numeral->is_fraction) return NULL;
  if (numeral->spelt) return rewrite_words(text, numeral, value);

  const bool scientific = value != 0 && is_scientific(numeral);
  const double shown = scientific ? fabs(value) : fabs(value) / pow(10, numeral->exponent);
  if (!isfinite(shown)) return NULL;

  char format[16];
  char digits[DBL_MAX_10_EXP + FB_MOST_DECIMALS + 16];
  g_snprintf(format, sizeof format, "%%.%d%c", numeral->decimals, scientific ? 'e' : 'f');
  g_ascii_formatd(digits, sizeof digits, format, shown);

  char *power = strchr(digits, 'e');
  const int exponent = power ? (int)g_ascii_strtoll(power + 1, NULL, 10) : numeral->exponent;
  if (power) *power = '\0';

  const bool vanishes = value != 0 && !strpbrk(digits, "123456789");
  if (vanishes || (numeral->bare && !g_str_equal(digits, "1")) || !can_take(text, numeral, exponent)) return NULL;

  GString *result = g_string_new(NULL);
  append_sign(result, text, numeral, value);
  append_digits(result, text, numeral, numeral->bare ? "10" : digits);
  append_part(result, text, numeral->digits_end, numeral->power_start);
  if (exponent == numeral->exponent) append_part(result, text, numeral->power_start, numeral->power_end);
  else append_exponent(result, text, numeral, exponent);
  append_part(result, text, numeral->power_end, numeral->end);
  return g_string_free(result, FALSE);
}
