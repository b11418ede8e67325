// Numbers that are written in English words.
#include "kit/claims/numeral.h"

#include <math.h>

static const char *const ones[] = {"zero",     "one",     "two",     "three",     "four",     "five",    "six",
                                   "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",  "thirteen",
                                   "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
static const char *const tens[] = {"",      "",      "twenty",  "thirty", "forty",
                                   "fifty", "sixty", "seventy", "eighty", "ninety"};

static size_t word_length(const char *text) {
  const char *end = text;
  while (g_unichar_isalpha(g_utf8_get_char(end))) end = g_utf8_find_next_char(end, NULL);
  return (size_t)(end - text);
}

// The word's place in the list, or -1. "Fivefold" is five, with a word attached.
static int place_in(const char *const *list, size_t count, const char *word, size_t *length) {
  const size_t whole = word_length(word);
  const bool fold = whole > 4 && g_ascii_strncasecmp(word + whole - 4, "fold", 4) == 0;
  *length = fold ? whole - 4 : whole;

  const char initial = g_ascii_tolower(*word);
  for (size_t i = 0; *length && i < count; i++)
    if (*list[i] == initial && strlen(list[i]) == *length && g_ascii_strncasecmp(word, list[i], *length) == 0)
      return (int)i;
  return -1;
}

// How many bytes the number at the start of `text` takes, or zero.
static size_t read_number(const char *text, double *value) {
  size_t length;
  const int small = place_in(ones, G_N_ELEMENTS(ones), text, &length);
  const int ten = small < 0 ? place_in(tens, G_N_ELEMENTS(tens), text, &length) : 0;
  if (ten < 0) return 0;

  *value = ten ? 10 * ten : small;
  if (!ten || (text[length] != '-' && text[length] != ' ')) return length;

  size_t rest;
  const int one = place_in(ones, 10, text + length + 1, &rest);
  if (one < 1) return length;

  *value += one;
  return length + 1 + rest;
}

// The index of the group of space-separated `words` that has the word at the start of `text`, or -1.
static int find_group(const char *const *groups, size_t count, const char *text) {
  g_autofree char *word = g_ascii_strdown(text, (gssize)word_length(text));
  g_autofree char *padded = g_strconcat(" ", word, " ", NULL);
  for (size_t i = 0; i < count; i++)
    if (groups[i] && strstr(groups[i], padded)) return (int)i;
  return -1;
}

// What starts with a count or an article: "two thirds", "an order of magnitude", "a thousand".
static size_t read_counted(const char *text, fb_numeral *numeral) {
  static const char *const denominators[] = {
      [2] = " half ",           [3] = " third thirds ", [4] = " quarter quarters fourth fourths ",
      [5] = " fifth fifths ",   [6] = " sixth sixths ", [7] = " seventh sevenths ",
      [8] = " eighth eighths ", [9] = " ninth ninths ", [10] = " tenth tenths "};
  static const char *const articles[] = {" a an "};
  static const char *const scales[] = {" hundred thousand million billion "};

  const bool is_article = find_group(articles, 1, text) == 0;
  numeral->value = 1;
  const size_t length = is_article ? word_length(text) : read_number(text, &numeral->value);
  if (!length || (text[length] != ' ' && text[length] != '-')) return is_article ? 0 : length;

  const char *next = text + length + 1;
  const int denominator = find_group(denominators, G_N_ELEMENTS(denominators), next);
  if (denominator > numeral->value && numeral->value > 0) {
    numeral->value /= denominator;
    numeral->is_fraction = true;
    return length + 1 + word_length(next);
  }

  const bool counts_orders = g_str_has_prefix(next, "order of magnitude") || g_str_has_prefix(next, "order-of-mag");
  return !is_article || counts_orders || find_group(scales, 1, next) == 0 ? length : 0;
}

static size_t read_claim_word(const char *text, fb_numeral *numeral) {
  static const char *const multiples[] = {" half ", " halve halves halved ", " twice double doubles doubled ",
                                          " thrice triple triples tripled ", " quadruple quadruples quadrupled "};
  const int index = find_group(multiples, G_N_ELEMENTS(multiples), text);
  if (index < 0) return read_counted(text, numeral);

  numeral->value = index < 2 ? 0.5 : index;
  numeral->is_fraction = index == 0;
  numeral->is_multiple = index > 0;
  return word_length(text);
}

static GArray *find_words(const char *text, size_t from, size_t to, bool in_claim) {
  enum { LOOKAHEAD = 24 };
  GArray *found = g_array_new(FALSE, FALSE, sizeof(fb_numeral));
  g_autofree char *part = g_strndup(text + from, to - from);
  g_autofree char *extended =
      in_claim ? g_utf8_make_valid(text + from, (gssize)strnlen(text + from, to - from + LOOKAHEAD)) : NULL;

  for (const char *at = part; *at;) {
    fb_numeral numeral = {.start = from + (size_t)(at - part), .spelt = true};
    size_t length = in_claim ? read_claim_word(extended + (at - part), &numeral) : 0;
    if (!in_claim || numeral.start + length > to) {
      numeral.is_fraction = numeral.is_multiple = false;
      length = read_number(at, &numeral.value);
    }
    if (!length) {
      at = word_length(at) ? at + word_length(at) : g_utf8_find_next_char(at, NULL);
      continue;
    }

    numeral.digits_start = numeral.start;
    numeral.end = numeral.digits_end = numeral.power_start = numeral.power_end = numeral.after = numeral.start + length;
    g_array_append_val(found, numeral);
    at += length;
  }
  return found;
}

GArray *fb_find_number_words(const char *text, size_t from, size_t to) { return find_words(text, from, to, false); }

GArray *fb_find_claim_words(const char *text, size_t from, size_t to) { return find_words(text, from, to, true); }

char *fb_number_in_words(double value) {
  if (!(value >= 0 && value < 100) || value != floor(value)) return NULL;

  const int number = (int)value;
  if (number < 20) return g_strdup(ones[number]);
  return number % 10 ? g_strconcat(tens[number / 10], "-", ones[number % 10], NULL) : g_strdup(tens[number / 10]);
}
