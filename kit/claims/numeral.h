// Numbers as sentences write them: −0.3, 1,200, 2.4e-15, 2.4×10⁻¹⁵, 0.299(2), 2.4\times10^{-15}, twelve.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { FB_MOST_DECIMALS = 30 };

// All positions are in the text.
typedef struct {
  size_t start, end;
  size_t digits_start, digits_end; // without the sign and the power of ten
  size_t power_start, power_end;   // the exponent with its sign; both are `end` if it has none of its own
  size_t after;                    // where its unit would start: past the bracket and the power in (2.9 ± 0.1)×10³
  double value;
  int decimals, exponent;
  bool ambiguous;      // such as 0,21; it then has no value
  bool bare;           // a power of ten alone, such as 10⁻³
  bool spelt;          // in words
  bool concise;        // the uncertainty of the numeral before it, as the 2 of 0.299(2) is
  bool is_placeholder; // "?" or "?.??": it has a notation, and no value
  bool decimal_comma;  // its decimal marker is a comma, or would be
  bool is_multiple;    // "twice"
  bool is_fraction;    // "half", "two thirds"
} fb_numeral;

// Those in digits that lie within text[from, to), in order. Digits that are part of a name (rk8pd, AVX-512) or of an
// exponent (m^2) are not numbers. The caller frees the array.
GArray *fb_find_numerals(const char *text, size_t from, size_t to);

typedef struct {
  bool decimal_comma; // 0,19 and 1.234,5; 1.234 is then ambiguous
  bool placeholders;
} fb_numeral_options;

GArray *fb_find_numerals_with(const char *text, size_t from, size_t to, fb_numeral_options options);

// The same for English words, from "zero" to "ninety-nine".
GArray *fb_find_number_words(const char *text, size_t from, size_t to);

// The same, with the words that only a claim reads as numbers: "twice", "half", "two thirds", and the article of
// "an order of magnitude" and "a thousand". Those words may go on past `to`.
GArray *fb_find_claim_words(const char *text, size_t from, size_t to);

// NULL unless `value` is one of those numbers. The caller frees it.
char *fb_number_in_words(double value);

// Whether `value` is within half of the last digit written, ties included.
bool fb_numeral_matches(const fb_numeral *numeral, double value);

// `value` in the numeral's notation and to its digits; NULL if that would turn a nonzero value into zero, or the
// notation cannot hold it. The caller frees it.
char *fb_numeral_rewrite(const char *text, const fb_numeral *numeral, double value);

bool fb_starts_with_minus(const char *text); // of any kind, or a dash
