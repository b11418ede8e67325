#include "kit/audit/advice.h"

#include "kit/formula/binding.h"
#include "kit/formula/evaluate.h"

void fb_advice_clear(fb_advice *advice) {
  g_free(advice->text);
  g_free(advice->formula);
}

static const fb_formula *get_formula(const fb_varied_claim *claim) { return fb_get_rewriter_formula(claim->rewriter); }

static bool has_lists(const fb_formula *formula) {
  for (guint i = 0; i < formula->terms->len; i++) {
    const fb_term *term = formula->terms->pdata[i];
    if (term->source && fb_shape_is_list(&term->source->found.shape)) return true;
  }
  return false;
}

static char *add_seed_list(const fb_varied_claim *claim, const fb_audit_summary *summary, const fb_term *term) {
  g_autofree char *seeds = g_strdup_printf("%d..%zu", FB_DEFAULT_SEED, FB_DEFAULT_SEED + summary->seed_count - 1);
  return fb_rewrite_term(claim->rewriter, term, "seeds", seeds);
}

// "0.206 ± 0.005 s", with enough digits to show the interval.
static char *format_interval(const fb_varied_claim *claim, fb_values values) {
  const double margin = fb_ci95(values);
  fb_stated_number stated = claim->stated;
  const bool has_precision = !stated.is_bound && !isnan(stated.value);
  stated.resolution = fmin(has_precision ? stated.resolution : (double)INFINITY, pow(10, floor(log10(margin))));
  stated.value = 0;
  stated.is_bound = false;
  g_autofree char *margin_text = fb_format_as_stated(&stated, margin);

  // The mean is rounded here, so that it has the margin's digits even where they are all zero.
  stated.unit = (char[]){""};
  const double mean = round(fb_mean(values) / stated.resolution) * stated.resolution + 0.0;
  g_autofree char *mean_text = fb_format_as_stated(&stated, mean);
  return g_strconcat(mean_text, " ± ", margin_text, NULL);
}

static fb_advice advise_mean(const fb_varied_claim *claim, const fb_audit_summary *summary, const fb_term *term,
                             const char *reason) {
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
  g_array_append_val(values, claim->original.min);
  FB_EACH_IN(outcome, fb_outcome, claim->outcomes)
    if (outcome->variant->kind == FB_VARIANT_SEED) g_array_append_val(values, outcome->min);

  g_autofree char *list = add_seed_list(claim, summary, term);
  return (fb_advice){.reason = reason,
                     .text = format_interval(claim, (fb_values){.at = (void *)values->data, .count = values->len}),
                     .formula = g_strdup_printf("mean(%s) ± ci95(%s)", list, list)};
}

static char *average_side(const fb_varied_claim *claim, const fb_audit_summary *summary, const fb_term *side) {
  g_autofree char *list = add_seed_list(claim, summary, side);
  return strlen(list) == (size_t)side->length ? g_steal_pointer(&list) : g_strdup_printf("mean(%s)", list);
}

static bool holds_in_store(fb_store *store, const fb_varied_claim *claim, const char *text) {
  g_autoptr(fb_batch) batch = fb_batch_new(store);
  g_autoptr(fb_binder) binder = fb_binder_new(store, batch, NULL);
  g_autoptr(fb_formula) formula = fb_formula_parse(text, NULL);
  if (!formula || !fb_bind(binder, formula, claim->study, NULL)) return false;

  g_auto(fb_quantity) truth = {0};
  fb_binder_run(binder);
  return fb_evaluate_whole(formula->value, &truth, NULL) && truth.values[0] == (claim->claim->struck ? 0 : 1);
}

static fb_advice advise_comparing_means(fb_store *store, const fb_varied_claim *claim,
                                        const fb_audit_summary *summary) {
  static const char *const operators[] = {"<", "<=", ">", ">="};
  const fb_term *comparison = get_formula(claim)->value;
  if (comparison->operation < FB_LESS || comparison->operation > FB_AT_LEAST) return (fb_advice){0};

  g_autofree char *left = average_side(claim, summary, comparison->left);
  g_autofree char *right = average_side(claim, summary, comparison->right);
  g_autofree char *formula = g_strjoin(" ", left, operators[comparison->operation - FB_LESS], right, NULL);
  if (holds_in_store(store, claim, formula))
    return (fb_advice){.reason = "it holds on average", .formula = g_steal_pointer(&formula)};

  // The outcomes have the values of the first measured side.
  const bool is_left_measured = !comparison->left->constant && comparison->left->operation != FB_LITERAL;
  return advise_mean(claim, summary, is_left_measured ? comparison->left : comparison->right,
                     "it fails on average too, so give the value");
}

static fb_advice advise_interval(const fb_formula *formula) {
  const fb_term *call = formula->value;
  if (formula->margin || !call->function || call->over || call->keys[0] || !g_str_equal(call->function->name, "mean"))
    return (fb_advice){0};
  return (fb_advice){.reason = "give the interval",
                     .formula = g_strdup_printf("%s ± ci95(%.*s)", formula->text, FB_TERM_TEXT(call->left))};
}

// Writing the default into the brackets limits the claim to that run.
static fb_advice advise_fixing(const fb_varied_claim *claim, const fb_variant *variant) {
  const fb_change *change = &g_array_index(variant->changes, fb_change, 0);
  const fb_term *value = get_formula(claim)->value;
  const fb_term *margin = get_formula(claim)->margin;
  const fb_spec *spec = fb_get_default_run(claim->rewriter, change->name);
  if (!spec || variant->changes->len > 1) return (fb_advice){0};

  fb_param spare;
  const fb_param *row = fb_spec_setting(spec, change->name, &spare, NULL);
  if (!row || row->type == FB_TEXT) return (fb_advice){0};

  const fb_typed typed = fb_value_typed(row, fb_spec_value(spec, row->name));
  g_autofree char *first = fb_rewrite_term(claim->rewriter, value, row->name, typed.text);
  g_autofree char *second = margin ? fb_rewrite_term(claim->rewriter, margin, row->name, typed.text) : NULL;

  const char *reason = "name the setting";
  if (variant->kind == FB_VARIANT_SEED) reason = "name the seed";
  if (variant->kind == FB_VARIANT_STEP) reason = "reduce dt until it converges, or name it";
  if (variant->kind == FB_VARIANT_DURATION) reason = "run until it settles, or name the duration";
  return (fb_advice){.reason = reason, .formula = g_strjoin(" ± ", first, second, NULL)};
}

// Another step or duration draws other random numbers too, so a change that seeds could match is put down to chance.
static bool is_within_seed_noise(const fb_audit_summary *summary, const fb_outcome *outcome) {
  const double slack = (summary->seed_max - summary->seed_min) / 2;
  return summary->seed_count && outcome->min >= summary->seed_min - slack && outcome->max <= summary->seed_max + slack;
}

static bool are_all_seeds_defined(const fb_varied_claim *claim) {
  FB_EACH_IN(outcome, fb_outcome, claim->outcomes)
    if (outcome->variant->kind == FB_VARIANT_SEED && outcome->status == FB_OUTCOME_UNDEFINED) return false;
  return true;
}

fb_advice fb_get_advice(fb_store *store, const fb_varied_claim *claim, const fb_audit_summary *summary) {
  const fb_outcome *worst = summary->worst;
  if (!worst || worst->status == FB_OUTCOME_UNDEFINED) return (fb_advice){0};
  if (worst->variant->kind == FB_VARIANT_NEXT_SEEDS) return advise_interval(claim->formula);

  fb_advice advice = {0};
  if (is_within_seed_noise(summary, worst) && are_all_seeds_defined(claim) && !has_lists(claim->formula))
    advice = fb_is_truth(get_formula(claim)->value)
                 ? advise_comparing_means(store, claim, summary)
                 : advise_mean(claim, summary, get_formula(claim)->value, "average over seeds");
  return advice.formula ? advice : advise_fixing(claim, worst->variant);
}
