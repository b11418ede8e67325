#include "tests/fuzz/claim_targets.h"

#include "kit/claims/fix.h"
#include "kit/claims/pattern.h"
#include "kit/claims/report.h"
#include "kit/host/pool.h"
#include "tests/claims/lab.h"

// Long runs and long lists are allowed, and would only slow the search.
FB_PATTERN(laborious, G_REGEX_CASELESS | G_REGEX_RAW,
           "duration *=|dt *=(?! *0\\.\\d\\d?[],])|beads *=|(\\.\\.|:)[^],]*(\\d\\d|\\de|:[^],]*[a-km-z])")

FB_PATTERN(
    any_number, G_REGEX_CASELESS,
    "[-+‐‑‒−–0-9,⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹\\x{a0}\\x{2009}\\x{202f} {}\\\\]|(?:four|six|seven|nine)(?:teen|ty)?|eight(?:een|y)?|"
    "(?:thir|fif)(?:teen|ty)|zero|one|two|three|five|ten|eleven|twelve|twenty|forty")

// A number that is rewritten reads back, by itself, as the value that it was given.
static void check_rewriting(const char *text, const fb_numeral *numeral, double value) {
  g_autofree char *written = fb_numeral_rewrite(text, numeral, value);
  if (!written) return;

  g_autoptr(GArray) again = (numeral->spelt ? fb_find_number_words : fb_find_numerals)(written, 0, strlen(written));
  g_assert_cmpuint(again->len, ==, 1);

  // One in brackets shares a power that is written outside it.
  const fb_numeral *read = &g_array_index(again, fb_numeral, 0);
  const bool shares_power = numeral->power_start == numeral->power_end && numeral->exponent;
  if (shares_power || numeral->concise || strchr(text, ')') || read->ambiguous) return;
  g_assert_true(fb_numeral_matches(read, value));
}

void feed_numeral(const char *text) {
  if (!g_utf8_validate(text, -1, NULL)) return;

  for (int spelt = 0; spelt < 2; spelt++) {
    g_autoptr(GArray) numerals = (spelt ? fb_find_number_words : fb_find_numerals)(text, 0, strlen(text));
    size_t last_end = 0;
    FB_EACH_IN(numeral, fb_numeral, numerals) {
      g_assert_true(last_end <= numeral->start && numeral->start < numeral->end);
      g_assert_true(numeral->end <= numeral->after && numeral->after <= strlen(text));
      last_end = numeral->end;
      if (numeral->ambiguous) continue;

      g_assert_true(fb_numeral_matches(numeral, numeral->value));
      static const double others[] = {0, 21, -1234567.891, 9.996e-7};
      for (size_t i = 0; i < FB_COUNT(others); i++) check_rewriting(text, numeral, others[i]);
    }
  }
}

static void check_braces(const char *latex) {
  int depth = 0;
  for (const char *at = latex; *at; at++) {
    if (*at == '\\') at++;
    else depth += (*at == '{') - (*at == '}');
    g_assert_true(*at && depth >= 0);
  }
  g_assert_cmpint(depth, ==, 0);
}

// Two units, with a line break between them. A conversion, if there is one, can be undone.
void feed_unit(const char *text) {
  g_autofree char *first = g_strndup(text, strcspn(text, "\n"));
  const char *second = text + strlen(first) + (text[strlen(first)] != '\0');

  fb_conversion there;
  fb_conversion back;
  if (fb_units_convert(first, second, &there) && fabs(log10(there.scale)) < 100) {
    g_assert_true(fb_units_convert(second, first, &back));
    g_assert_cmpfloat_with_epsilon(there.scale * back.scale, 1, 1e-9);
  }

  const fb_unit unit = fb_unit_declared(first);
  g_assert_true(g_utf8_validate(fb_unit_name(&unit), -1, NULL));
  g_autofree char *latex = fb_unit_latex(first);
  check_braces(latex);

  g_autoptr(fb_lexicon) lexicon = fb_lexicon_new();
  fb_lexicon_add(lexicon, first);
  const size_t length = fb_unit_in_prose(second, lexicon);
  g_assert_true(length <= strlen(second) && g_utf8_validate(second, (gssize)length, NULL));
}

static bool accept_change(const char *, const char *, const char *) { return true; }

// The notebook after --fix, which the caller frees.
static char *fixed(fb_store *store, const char *markdown, size_t *failures) {
  g_autoptr(GPtrArray) notebooks = g_ptr_array_new();
  g_ptr_array_add(notebooks, fb_notebook_parse("lab.md", markdown));
  g_autoptr(fb_report) report = fb_verify(store, notebooks, (fb_verify_options){0});
  *failures = fb_report_count(report, "claim", true);

  g_autoptr(GString) changes = g_string_new(NULL);
  return fb_review_fix(&g_array_index(report->reviews, fb_review, 0), (fb_fix_options){.confirm = accept_change},
                       changes);
}

static char *without_numbers(const char *text) {
  return g_regex_replace_literal(any_number(), text, -1, 0, "", 0, NULL);
}

// Fixing changes nothing but numbers, breaks no claim, and leaves nothing more to fix.
void feed_notebook(const char *text) {
  if (!g_utf8_validate(text, -1, NULL) || g_regex_match(laborious(), text, 0, NULL)) return;

  fb_threads *threads = fb_threads_new(1);
  fb_store *store = fb_store_new(&lab_project, threads);
  size_t failures_before;
  size_t failures_after;
  g_autofree char *once = fixed(store, text, &failures_before);
  g_autofree char *twice = fixed(store, once, &failures_after);
  fb_store_free(store);
  fb_threads_free(threads);

  g_autofree char *old_rest = without_numbers(text);
  g_autofree char *new_rest = without_numbers(once);
  if (!strchr(text, '?')) g_assert_cmpstr(old_rest, ==, new_rest);
  g_assert_cmpstr(twice, ==, once);
  g_assert_cmpuint(failures_after, <=, failures_before);
}

void feed_formula(const char *text) {
  g_autofree char *markdown = g_strdup_printf("[1.5 s](#x \"= %s\") [over 20%%](#x '= %s')", text, text);
  feed_notebook(markdown);
}

void feed_sentence(const char *text) {
  static const char *const formulas[] = {"lag", "warmth ± rise", "beads", "lag > 0.1 and ratio <= 0.7"};
  g_autoptr(GString) markdown = g_string_new(NULL);
  g_auto(GStrv) parts = g_strsplit(text, "|", 3);
  if (g_strv_length(parts) != 3) return;

  for (size_t i = 0; i < FB_COUNT(formulas); i++)
    g_string_append_printf(markdown, "%s[%s](#x \"= %s\")%s\n\n", parts[0], parts[1], formulas[i], parts[2]);
  feed_notebook(markdown->str);
}
