#include "tests/claims/sentences.h"

#include "kit/claims/fix.h"
#include "kit/claims/report.h"
#include "tests/claims/lab.h"

static int wrong_sentences;

static bool accept_change(const char *, const char *, const char *) { return true; }

test_verdict test_verify(const char *study, const char *markdown) {
  g_autoptr(fb_store) store = fb_store_new(&lab_project, fb_store_threads(test_store()));
  g_autoptr(GPtrArray) notebooks = g_ptr_array_new();
  g_ptr_array_add(notebooks, fb_notebook_parse(test_format("%s.md", study), markdown));

  g_autoptr(fb_report) report = fb_verify(store, notebooks, (fb_verify_options){0});
  const fb_review *review = &g_array_index(report->reviews, fb_review, 0);
  g_autoptr(GString) problems = g_string_new(NULL);
  FB_EACH_IN(finding, fb_finding, review->findings) {
    if (g_str_equal(finding->kind, "uncovered")) continue;
    if (finding->verdict.problem)
      g_string_append_printf(problems, "%zu:%zu: %s\n", finding->line, finding->column, finding->verdict.problem);
  }

  g_autoptr(GString) changes = g_string_new(NULL);
  return (test_verdict){
      .problems = test_format("%s", problems->str),
      .fixed = test_keep(fb_review_fix(review, (fb_fix_options){.confirm = accept_change}, changes), g_free),
      .fixed_unasked = test_keep(fb_review_fix(review, (fb_fix_options){0}, changes), g_free)};
}

static void complain(const char *markdown, const char *expected, const char *found, const char *file, int line) {
  print_error("%s:%d: %s\n  expected: %s\n  found: %s\n", file, line, markdown, expected,
              *found ? found : "no failure");
  wrong_sentences++;
}

void test_check_sentence(const char *study, const char *markdown, const char *words, const char *file, int line) {
  const char *problems = test_verify(study, markdown).problems;
  const bool right = words ? strstr(problems, words) && !strchr(problems, '\n')[1] : !*problems;
  if (!right) complain(markdown, words ? words : "no failure", problems, file, line);
}

void test_check_fix(const char *study, const char *markdown, const char *fixed, const char *file, int line) {
  const test_verdict verdict = test_verify(study, markdown);
  const char *expected = fixed ? fixed : markdown;

  if (!*verdict.problems) complain(markdown, "a failure", "", file, line);
  else if (!g_str_equal(verdict.fixed, expected)) complain(markdown, expected, verdict.fixed, file, line);
  else if (fixed) test_check_sentence(study, fixed, NULL, file, line);
}

int test_count_wrong_sentences(void **state) {
  (void)state;
  const int count = wrong_sentences;
  wrong_sentences = 0;
  return count ? -1 : 0;
}
