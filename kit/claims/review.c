#include "kit/claims/review.h"

#include "kit/host/files.h"

static void clear_finding(void *item) {
  fb_finding *finding = item;
  fb_formula_free(finding->formula);
  fb_verdict_clear(&finding->verdict);
  g_free(finding->note);
}

fb_review fb_review_of(fb_notebook *notebook) {
  GArray *findings = g_array_new(FALSE, FALSE, sizeof(fb_finding));
  g_array_set_clear_func(findings, clear_finding);
  return (fb_review){.notebook = notebook, .findings = findings};
}

void fb_review_clear(fb_review *review) {
  g_array_unref(review->findings);
  fb_notebook_free(review->notebook);
}

fb_finding *fb_review_add(fb_review *review, size_t offset, const char *kind, char *problem) {
  fb_finding finding = {.offset = offset, .kind = kind, .verdict = {.value = NAN}};
  finding.verdict.problem = problem;
  g_array_append_val(review->findings, finding);
  return &g_array_index(review->findings, fb_finding, review->findings->len - 1);
}

static int by_offset(const void *a, const void *b) {
  const fb_finding *first = a;
  const fb_finding *second = b;
  return (first->offset > second->offset) - (first->offset < second->offset);
}

void fb_review_place(const fb_review *review) {
  const char *text = review->notebook->text;
  const char *at = fb_after_bom(text);
  size_t line = 1;
  size_t column = 1;

  g_array_sort(review->findings, by_offset);
  FB_EACH_IN(finding, fb_finding, review->findings) {
    for (; *at && at < text + finding->offset; at = g_utf8_find_next_char(at, NULL)) {
      const bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
      line += ends_line;
      column = ends_line ? 1 : column + 1;
    }
    finding->line = line;
    finding->column = column;
  }
}
