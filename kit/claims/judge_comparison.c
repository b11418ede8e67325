// Judges a claim whose formula is a comparison: it must be true, and its words must say the same.
#include "kit/claims/comparison_words.h"

static void describe_side(GString *text, const fb_term *side, const fb_shape *shape, size_t element) {
  g_auto(fb_quantity) quantity = {0};
  if (side->constant || side->operation == FB_LITERAL || !fb_evaluate(side, &quantity, NULL)) return;

  const bool whole = element >= fb_shape_start(shape, fb_shape_runs(shape));
  g_autofree double *values = whole ? NULL : fb_shape_spread(shape, &quantity.shape, quantity.values);
  g_autofree char *value =
      whole ? fb_quantity_text(&quantity) : fb_with_unit(values[element], 6, fb_unit_name(&quantity.kind.unit));

  g_autofree char *part = g_strdup_printf("%.*s measures %s", FB_TERM_TEXT(side), value);
  if (!strstr(text->str, part)) g_string_append_printf(text, "%s%s", text->len ? ", and " : "", part);
}

static void describe_sides(GString *text, const fb_term *term, const fb_shape *shape, size_t element) {
  if (!term) return;

  if (!fb_is_truth(term)) {
    describe_side(text, term, shape, element);
  } else {
    describe_sides(text, term->left, shape, element);
    describe_sides(text, term->right, shape, element);
  }
}

char *fb_comparison_sides(const fb_term *comparison, const fb_shape *shape, size_t element) {
  GString *text = g_string_new(NULL);
  describe_sides(text, comparison, shape, element);
  return g_string_free(text, FALSE);
}

static bool check_truth(const fb_trial *trial, GError **error) {
  const fb_formula *formula = trial->formula;
  const bool struck = trial->claim->struck;
  g_auto(fb_quantity) truth = {0};
  if (!fb_evaluate_whole(formula->value, &truth, error)) return false;

  size_t wrong = 0;
  while (wrong < truth.count && truth.values[wrong] != (struck ? 1 : 0)) wrong++;
  trial->verdict->measured = fb_comparison_sides(formula->value, &truth.shape, wrong);
  if (wrong == truth.count) return true;

  const char *measured = trial->verdict->measured;
  g_autofree char *place = fb_element_place(&truth, wrong);
  return fb_error(error, "%s %s '%s', but %s is %s%s%s%s", trial->speaker, struck ? "retracts" : "says",
                  trial->wording->words, formula->text, struck ? "true" : "false", place, *measured ? ": " : "",
                  measured);
}

bool fb_judge_comparison(const fb_trial *trial, GError **error) {
  return check_truth(trial, error) && fb_check_comparison_words(trial, error);
}
