#include "kit/claims/flaws.h"

#include "kit/claims/pattern.h"
#include "kit/units/typeset.h"

#define FLAGS (G_REGEX_CASELESS | G_REGEX_OPTIMIZE)
#define PARTS "third|quarter|fourth|fifth|sixth|seventh|eighth|ninth|tenth|hundredth|thousandth|millionth"

// Outside the link a hyphen and a space are a dash, and a minus after a number is a subtraction.
FB_PATTERN(loose_sign, FLAGS,
           "(?:(?<!plus or )(?<!plus-or-)(?<!plus/)\\b(?:minus|negative)[ -]*|(?<![\\d/] |[\\d/])− *)[*_]*$")
FB_PATTERN(root_before, FLAGS, "[√∛]\\(?$")

FB_PATTERN(harmless_suffix, FLAGS, "^(?:x|σ|st|nd|rd|th|fold)\\b")
FB_PATTERN(factor_after, FLAGS,
           "^[ -]*(?:[·×*/] *)?(?:[π√]|(?:pi|k|bn|mn|mio|\\w+illions?|squared|cubed|halves|lakhs?|crores?|(?:" PARTS
           ")s"
           "|and an? (?:half|" PARTS ")|in an? (?:hundred|thousand|million))\\b|[a-z.]{1,4} ?%"
           "|dozen|p(?:our|or|er|ro) ?(?:[czs]i?ent|mil)|проц)")
FB_PATTERN(denominator_after, FLAGS,
           "^(?: \\p{L}+){0,3}(?:(?: ?/ ?| out of )1(?:00|0*[, ]000)| per (?:\\d|hundred|thousand|[mb]illion))"
           "|^(?: \\p{L}+)? (?:in|out of|for(?= e))(?: (?:every|each|an?|one))? "
           "(?:(?:10+|10*(?:[, ]000)+|ten|hundred|thousand|[mb]illion)\\b|\\d{1,3}(?=[.,;)](?!\\d)|$))")
FB_PATTERN(part_after_one, FLAGS, "^[ -](?:half|" PARTS ")\\b")

static bool matches(const GRegex *pattern, const char *text) { return *text && g_regex_match(pattern, text, 0, NULL); }

// Part of the number that the reader sees lies outside the link: its sign, more digits, or its power of ten.
static bool spills_over(const fb_notebook *notebook, const fb_claim *claim, const fb_numeral *numeral) {
  enum { REACH = 16 }; // characters
  const char *plain = notebook->plain->str;
  const char *from = plain + claim->start;
  const char *to = plain + claim->end;
  for (int i = 0; i < REACH && from[-1] != '\n'; i++) from = g_utf8_find_prev_char(plain, from);
  for (int i = 0; i < REACH && *to; i++) to = g_utf8_find_next_char(to, NULL);

  const size_t start = (size_t)(from - plain);
  g_autofree char *seen = fb_notebook_masked(notebook, start, (size_t)(to - plain), 1 << FB_PROSE | 1 << FB_MATHS);
  memcpy(seen + claim->start - start, plain + claim->start, claim->end - claim->start);

  const fb_numeral_options options = {.decimal_comma = notebook->decimal_comma,
                                      .placeholders = numeral->is_placeholder};
  g_autoptr(GArray) numerals = numeral->spelt ? fb_find_number_words(seen, 0, strlen(seen))
                                              : fb_find_numerals_with(seen, 0, strlen(seen), options);
  FB_EACH_IN(whole, fb_numeral, numerals) {
    if (start + whole->end <= numeral->start || start + whole->start >= numeral->end) continue;

    const bool after_range_dash = notebook->roles->data[start + whole->start - 1] == FB_CLAIMED;
    if (start + whole->start < numeral->start && !after_range_dash) return true;
    return start + whole->end > numeral->end || whole->exponent != numeral->exponent;
  }
  return false;
}

char *fb_flaw_of_digits(const fb_notebook *notebook, const fb_claim *claim, const fb_numeral *numeral) {
  const char *plain = notebook->plain->str;
  const char *advice =
      notebook->decimal_comma
          ? "in this language, write decimals with a comma, and thousands with no point"
          : "write decimals with a point, and commas only between thousands, or set the language, as in 'lang: de'";
  if (numeral->ambiguous)
    return g_strdup_printf("'%.*s' is ambiguous: %s", (int)(numeral->end - numeral->start), plain + numeral->start,
                           advice);
  if (!spills_over(notebook, claim, numeral)) return NULL;

  return g_strdup_printf(
      "part of the number lies outside '%.*s'; put its sign, digits and power of ten inside the link",
      (int)(claim->end - claim->start), plain + claim->start);
}

char *fb_flaw_before(const char *before, const char *words) {
  if (matches(loose_sign(), before))
    return g_strdup_printf("the sign of '%s' stands apart; write − directly before the digits, inside the link", words);
  if (!matches(root_before(), before)) return NULL;

  return g_strdup_printf("'%s' is an expression, not a number; write its value", words);
}

// Chinese and Japanese put no space after a number.
static bool goes_on(const char *after) {
  const gunichar next = g_utf8_get_char(after);
  if (g_unichar_isalpha(next)) return !g_unichar_iswide(next);
  if (next == '/') return g_unichar_isalpha(g_utf8_get_char(after + 1)) || after[1] == '(';
  return next == '^' || next == '\\' || fb_raised_digit(next) >= 0 || g_str_has_prefix(after, "⁻");
}

char *fb_flaw_after_number(const char *after, const fb_numeral *numeral, const char *words) {
  if (numeral->decimals && matches(denominator_after(), after))
    return g_strdup_printf("'%s' is followed by a denominator that is not read; write a power of ten directly after "
                           "the number, as in '12.4 per 1,000'",
                           words);

  const bool attached = goes_on(after) && !matches(harmless_suffix(), after);
  const bool scaled = matches(factor_after(), after) || (numeral->value == 1 && matches(part_after_one(), after));
  if (!attached && !scaled) return NULL;

  const char *start = after + strspn(after, " ");
  g_autofree char *suffix = g_strndup(start, strcspn(start, " ,;.)"));
  return g_strdup_printf("in '%s', what follows the number, '%s', is not a unit; write the whole value in digits",
                         words, suffix);
}

char *fb_flaw_after_unit(const char *after, const char *words) {
  const char *factor = *after == '*' ? after + 1 : after;
  if (g_str_has_prefix(after, "·")) factor = g_utf8_find_next_char(after, NULL);
  if (!goes_on(factor) && !g_ascii_isdigit(*after)) return NULL;

  g_autofree char *rest = g_strndup(after, strcspn(after, " ,;"));
  return g_strdup_printf("the unit of '%s' goes on with '%s', which is not a unit", words, rest);
}
