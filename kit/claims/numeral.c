// Reads numbers that are written in digits.
#include "kit/claims/numeral.h"

#include "kit/units/siunitx.h"
#include "kit/units/typeset.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_EXPONENT = 400 };

static const char *const thin_spaces[] = {"\u00a0", "\u2009", "\u202f", "\\,", NULL};

// Returns what follows the first of `choices` that the text starts with, or NULL.
static const char *past_any(const char *text, const char *const *choices) {
  for (; *choices; choices++)
    if (*text == **choices && g_str_has_prefix(text, *choices)) return text + strlen(*choices);
  return NULL;
}

#define PAST(text, ...) past_any(text, (const char *const[]){__VA_ARGS__, NULL})

static const char *past_spaces(const char *text) {
  for (const char *next = text; next; next = *text == ' ' ? text + 1 : past_any(text, thin_spaces)) text = next;
  return text;
}

static size_t digit_count(const char *text) { return strspn(text, G_CSET_DIGITS); }

static bool is_fraction(gunichar letter) {
  return (letter >= 0xbc && letter <= 0xbe) || (letter >= 0x2150 && letter <= 0x215e); // ¼ to ¾, and ⅐ to ⅞
}

bool fb_starts_with_minus(const char *text) { return PAST(text, "-", "‐", "‑", "‒", "−", "–", "⁻"); }

// Digits.

// A point, a comma or a thin space, if it has digits after it and so goes on with the number.
static const char *past_separator(const char *text) {
  const char *next = PAST(text, ".", ",", "{,}");
  if (next) return digit_count(next) ? next : NULL;

  next = past_any(text, thin_spaces);
  return next && digit_count(next) == 3 ? next : NULL;
}

static bool is_comma(const char *separator) { return PAST(separator, ",", "{,}"); }

// Sets `decimal_comma`. Where the language has one, a point is still read as in English unless it could group
// thousands.
static void choose_decimal_marker(const char *digits, fb_numeral *numeral, bool language_has_comma, bool in_siunitx) {
  size_t comma_count = 0;
  size_t point_count = 0;
  const char *at = digits + digit_count(digits);
  for (const char *next; (next = past_separator(at)); at = next + digit_count(next)) {
    comma_count += is_comma(at);
    point_count += *at == '.';
  }

  if (in_siunitx) {
    numeral->decimal_comma = comma_count > 0;
  } else if (language_has_comma) {
    const size_t integer_length = digit_count(digits);
    const bool could_group =
        integer_length && integer_length <= 3 && *digits != '0' && at == digits + integer_length + 4;
    numeral->decimal_comma = comma_count || point_count != 1;
    numeral->ambiguous = !numeral->decimal_comma && could_group;
  }
}

// A separator is sound between groups of three before the point, after a first group that could be thousands. Thin
// spaces may also group decimals. The digits and the point go to `plain`.
static const char *read_digits(const char *start, fb_numeral *numeral, GString *plain) {
  bool pointed = false;
  bool grouped = false;
  for (const char *at = start;;) {
    const size_t run = digit_count(at);
    g_string_append_len(plain, at, (gssize)run);
    if (pointed) numeral->decimals = (int)MIN((size_t)numeral->decimals + run, FB_MOST_DECIMALS + 1);
    else if (grouped && run != 3) numeral->ambiguous = true;

    for (at += run; is_fraction(g_utf8_get_char(at)); at = g_utf8_find_next_char(at, NULL)) numeral->ambiguous = true;
    const char *next = past_separator(at);
    if (!next) return at;

    if (numeral->decimal_comma ? is_comma(at) : *at == '.') {
      numeral->ambiguous |= pointed;
      pointed = true;
      g_string_append_c(plain, '.');
    } else if (pointed) {
      numeral->ambiguous |= !past_any(at, thin_spaces);
    } else {
      numeral->ambiguous |= *start == '0' || run > 3;
      grouped = true;
    }
    at = next;
  }
}

static const char *read_placeholder(const char *start, fb_numeral *numeral, GString *plain) {
  const char *end = start + strspn(start, "?");
  const char *decimals = PAST(end, ".", ",", "{,}");
  numeral->is_placeholder = true;
  g_string_append_c(plain, '0');
  if (!decimals || *decimals != '?') return end;

  numeral->decimal_comma = is_comma(end);
  numeral->decimals = (int)MIN(strspn(decimals, "?"), FB_MOST_DECIMALS + 1);
  return decimals + strspn(decimals, "?");
}

// Powers of ten.

typedef struct {
  const char *start, *end; // of the exponent
  const char *after;       // past any bracket round it
  int exponent;
} power;

static int digit_value(const char *text, bool raised) {
  return raised ? fb_raised_digit(g_utf8_get_char(text)) : g_ascii_digit_value(*text);
}

static bool read_exponent(const char *text, bool raised, power *found) {
  const char *at = raised ? PAST(text, "⁻", "⁺") : PAST(text, "-", "−", "+");
  if (!at) at = text;
  if (digit_value(at, raised) < 0) return false;

  int size = 0;
  for (; digit_value(at, raised) >= 0; at = g_utf8_find_next_char(at, NULL))
    size = MIN(size * 10 + digit_value(at, raised), MOST_EXPONENT);
  *found = (power){.start = text, .end = at, .after = at, .exponent = fb_starts_with_minus(text) ? -size : size};
  return true;
}

// What follows a 10: "⁻³", "^-3", "^{-3}" or "^(-3)".
static bool read_raising(const char *text, power *found) {
  if (*text != '^') return read_exponent(text, true, found);

  const bool bracketed = text[1] == '{' || text[1] == '(';
  if (!read_exponent(text + 1 + bracketed, false, found)) return false;
  if (!bracketed) return !past_separator(found->end) || *found->end != '.';

  found->after = PAST(found->end, "}", ")");
  return found->after;
}

// "e-3" or " × 10⁻³"
static bool read_power(const char *text, power *found) {
  if (*text == 'e' || *text == 'E') return read_exponent(text + 1, false, found);

  const char *times = PAST(past_spaces(text), "×", "x", "·", "⋅", "*", "\\times", "\\cdot");
  const char *ten = times ? PAST(past_spaces(times), "10") : NULL;
  return ten && read_raising(ten, found);
}

// Whole numerals. Positions are counted from `text` until the end.

static void scale(fb_numeral *numeral, const char *digits, int exponent) {
  g_autofree char *whole = g_strdup_printf("%se%d", digits, exponent);
  numeral->exponent = exponent;
  numeral->value = g_ascii_strtod(whole, NULL);
  numeral->ambiguous |= !isfinite(numeral->value) || abs(exponent) > DBL_MAX_10_EXP;
}

static void rescale(fb_numeral *numeral, int places) {
  numeral->exponent += places;
  numeral->value *= pow(10, places);
  numeral->ambiguous |= !isfinite(numeral->value) || abs(numeral->exponent) > DBL_MAX_10_EXP;
}

static fb_numeral read_numeral(const char *text, const char *start, const char *digits, fb_numeral_options options) {
  fb_numeral numeral = {.start = (size_t)(start - text), .digits_start = (size_t)(digits - text)};
  g_autoptr(GString) plain = g_string_new(start < digits && *start != '+' ? "-" : "");
  const bool in_siunitx = fb_is_siunitx_number(text, numeral.digits_start);
  choose_decimal_marker(digits, &numeral, options.decimal_comma, in_siunitx);
  const char *end = *digits == '?' ? read_placeholder(digits, &numeral, plain) : read_digits(digits, &numeral, plain);
  numeral.digits_end = (size_t)(end - text);
  numeral.ambiguous |= numeral.decimals > FB_MOST_DECIMALS;

  power found;
  if (!read_power(in_siunitx ? past_spaces(end) : end, &found)) {
    numeral.bare = end == PAST(digits, "10") && read_raising(end, &found);
    if (numeral.bare) g_string_truncate(plain, plain->len - 1);
    else found = (power){.start = end, .end = end, .after = end};
  }

  numeral.power_start = (size_t)(found.start - text);
  numeral.power_end = (size_t)(found.end - text);
  numeral.end = (size_t)(found.after - text);
  numeral.after = numeral.end;
  scale(&numeral, plain->str, found.exponent);
  return numeral;
}

static bool is_plus_or_minus(const char *from, const char *to) {
  const char *sign = PAST(past_spaces(from), "±", "+/-", "+/−", "+-", "\\pm");
  return sign && past_spaces(sign) == to;
}

// Ties an uncertainty to the value before it, in 0.299(2) and (2.99 ± 0.02)×10⁻¹.
static void pair_up(const char *text, fb_numeral *value, fb_numeral *margin) {
  // The power in \num{2.99 +- 0.02 e-1} belongs to both.
  if (margin->exponent && !value->exponent && is_plus_or_minus(text + value->end, text + margin->start) &&
      fb_is_siunitx_number(text, margin->start)) {
    rescale(value, margin->exponent);
    margin->end = margin->power_start = margin->power_end = margin->digits_end;
    return;
  }

  const char *closed = PAST(past_spaces(text + margin->end), ")", "\\right)");
  if (!closed) return;

  margin->concise = text[value->end] == '(' && margin->digits_start == value->end + 1;
  if (!margin->concise && !is_plus_or_minus(text + value->end, text + margin->start)) return;
  if (margin->concise) rescale(margin, value->exponent - (margin->decimals ? 0 : value->decimals));

  power shared;
  if (read_power(closed, &shared)) {
    rescale(value, shared.exponent);
    rescale(margin, shared.exponent);
    closed = shared.after;
  }
  margin->after = (size_t)(closed - text);
}

// Finding them.

static gunichar letter_before(const char *text, const char *at) {
  const char *previous = g_utf8_find_prev_char(text, at);
  return previous ? g_utf8_get_char(previous) : 0;
}

// Chinese and Japanese put no space before a number.
static bool is_letter(gunichar letter) { return g_unichar_isalpha(letter) && !g_unichar_iswide(letter); }
static bool is_digit(gunichar letter) { return letter >= '0' && letter <= '9'; }

static bool follows_command(const char *text, const char *at) {
  enum { LONGEST_COMMAND = 12 };
  const char *start = at;
  while (start > text && at - start < LONGEST_COMMAND && g_ascii_isalpha(start[-1])) start--;
  return start > text && start[-1] == '\\';
}

static bool is_within_name(const char *text, const char *at) {
  const gunichar previous = letter_before(text, at);
  if (is_letter(previous)) return !follows_command(text, at);
  if (is_digit(previous) || previous == '_') return true;
  if (previous != '.' && previous != '-') return false;

  const gunichar earlier = letter_before(text, at - 1);
  return is_letter(earlier) || (previous == '.' && is_digit(earlier));
}

static bool starts_digits(const char *text) {
  const char *dimension = *text == '2' || *text == '3' ? PAST(text + 1, "D", "-D") : NULL;
  if (dimension && !g_unichar_isalnum(g_utf8_get_char(dimension))) return false;

  return digit_count(text + (*text == '.')) || is_fraction(g_utf8_get_char(text));
}

// Where the digits start, if a number starts at `at`. A dash after "20%" is a range's, and that of "+/-" is no sign.
static const char *digits_of(const char *text, const char *at, fb_numeral_options options) {
  const bool sign = *at == '+' || (fb_starts_with_minus(at) && !PAST(at, "⁻"));
  const char *digits = sign ? g_utf8_find_next_char(at, NULL) : at;
  const bool is_placeholder = options.placeholders && *digits == '?' && !strchr("?)", at > text ? at[-1] : ' ');
  if ((!is_placeholder && !starts_digits(digits)) || is_within_name(text, at)) return NULL;
  if (!sign) return digits;

  const gunichar previous = letter_before(text, at);
  const bool joint = previous == '%' || previous == 0xb0 || previous == '+' || previous == '?' ||
                     (at - text >= 2 && PAST(at - 2, "+/"));
  return joint ? NULL : digits;
}

// Steps over one character, or over the whole of a superscript or subscript.
static const char *past_other(const char *text) {
  enum { LONGEST_SCRIPT = 24 };
  if (*text != '^' && !PAST(text, "_{")) return g_utf8_find_next_char(text, NULL);

  if (text[1] == '{' || text[1] == '(') {
    const char *closer = memchr(text, text[1] == '{' ? '}' : ')', strnlen(text, LONGEST_SCRIPT));
    return closer ? closer : text + 1;
  }

  power found;
  return read_exponent(text + 1, false, &found) ? found.end : text + 1;
}

static void move(fb_numeral *numeral, size_t by) {
  size_t *const places[] = {&numeral->start,       &numeral->end,       &numeral->digits_start, &numeral->digits_end,
                            &numeral->power_start, &numeral->power_end, &numeral->after};
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++) *places[i] += by;
}

GArray *fb_find_numerals(const char *text, size_t from, size_t to) {
  return fb_find_numerals_with(text, from, to, (fb_numeral_options){0});
}

GArray *fb_find_numerals_with(const char *text, size_t from, size_t to, fb_numeral_options options) {
  GArray *found = g_array_new(FALSE, FALSE, sizeof(fb_numeral));
  g_autofree char *part = g_strndup(text + from, to - from);

  for (const char *at = part; *at;) {
    const char *digits = g_ascii_isalpha(*at) || *at == ' ' ? NULL : digits_of(part, at, options);
    if (!digits) {
      at = past_other(at);
      continue;
    }

    fb_numeral numeral = read_numeral(part, at, digits, options);
    if (found->len) pair_up(part, &g_array_index(found, fb_numeral, found->len - 1), &numeral);
    g_array_append_val(found, numeral);
    at = part + numeral.after;
  }

  for (guint i = 0; i < found->len; i++) move(&g_array_index(found, fb_numeral, i), from);
  return found;
}

bool fb_numeral_matches(const fb_numeral *numeral, double value) {
  const double half_digit = 0.5 * pow(10, numeral->exponent - numeral->decimals);
  return fabs(value - numeral->value) <= half_digit * (1 + 1e-9) + 2 * DBL_EPSILON * fabs(value);
}
