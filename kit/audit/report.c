#include "kit/audit/report.h"

#include "kit/audit/advice.h"

enum { MAX_DETAILED_DRIFTS = 10, MAX_NAMED_VARIANTS = 4, LABEL_WIDTH = 13 };

// A claim, with the lines of the same file that repeat it.
typedef struct {
  const fb_varied_claim *claim;
  fb_audit_summary summary;
  double change; // relative, under the worst outcome
  GString *other_lines;
} entry;

size_t fb_count_verdicts(const fb_variation *audit, fb_audit_verdict verdict) {
  const GPtrArray *claims = fb_variation_get_claims(audit);
  size_t count = 0;
  for (guint i = 0; i < claims->len; i++) count += fb_summarize_audit(claims->pdata[i]).verdict == verdict;
  return count;
}

// Values.

static char *format_range(const fb_varied_claim *claim, double min, double max) {
  g_autofree char *low = fb_format_as_stated(&claim->stated, min);
  g_autofree char *high = fb_format_as_stated(&claim->stated, max);
  if (g_str_equal(low, high)) return g_steal_pointer(&low);

  low[strcspn(low, " ")] = '\0'; // a unit that is a word of its own is written once
  return g_strconcat(low, " to ", high, NULL);
}

char *fb_format_outcome(const fb_varied_claim *claim, const fb_outcome *outcome) {
  if (outcome->status == FB_OUTCOME_UNDEFINED) return g_strdup("undefined");
  if (outcome->detail) return g_strdup(outcome->detail);
  return isnan(outcome->margin) ? format_range(claim, outcome->min, outcome->max) : g_strdup(outcome->text);
}

static const char *describe_reversal(const fb_varied_claim *claim, const fb_outcome *outcome) {
  if (outcome->status == FB_OUTCOME_UNDEFINED) return "undefined";
  if (outcome->status == FB_OUTCOME_CHANGES_SIGN) return "changes sign";
  return claim->claim->struck ? "comes true" : "false";
}

// A failed run's message may go on with its log, which `measure` shows.
static void append_evidence(GString *text, const fb_varied_claim *claim, const fb_outcome *outcome) {
  g_autofree char *value = fb_format_outcome(claim, outcome);
  const char *evidence = outcome->status == FB_OUTCOME_UNDEFINED ? outcome->detail : value;
  g_string_append_len(text, evidence, (gssize)strcspn(evidence, "\n"));
}

static void append_rank(GString *text, const fb_audit_summary *summary) {
  static const char *const ordinals[] = {"", "2nd ", "3rd ", "4th ", "5th "};
  const size_t below = summary->lower_seed_count;
  const size_t above = summary->higher_seed_count;
  if (below == above) g_string_append(text, "median");
  else g_string_append_printf(text, "%s%s", ordinals[MIN(MIN(below, above), 4)], below < above ? "lowest" : "highest");
  g_string_append_printf(text, " of %zu", summary->seed_count);
}

// One claim.

void fb_append_claim_heading(GString *text, const fb_varied_claim *claim, const char *label) {
  const char *quote = claim->claim->struck ? "~~" : "\"";
  g_autofree char *words = g_strdelimit(g_strdup(claim->original.text), "\n", ' ');
  g_string_append_printf(text, "%s:%zu: %s: %s%s%s = %s", claim->path, claim->line, label, quote, words, quote,
                         claim->original.formula);
}

static void append_label(GString *text, const char *label) {
  g_string_append_printf(text, "    %-*s ", LABEL_WIDTH, label);
}

static void append_seed_reversals(GString *text, const fb_varied_claim *claim, const fb_outcome *worst) {
  size_t count = 0;
  g_string_append_printf(text, "%s at seed=", describe_reversal(claim, worst));
  FB_EACH_IN(outcome, fb_outcome, claim->outcomes)
    if (outcome->variant->kind == FB_VARIANT_SEED && outcome->status == worst->status)
      g_string_append_printf(text, "%s%s", count++ ? "," : "", strchr(outcome->variant->name, '=') + 1);

  if (!worst->detail) return;
  g_string_append(text, ": ");
  append_evidence(text, claim, worst);
}

static void append_seeds(GString *text, const entry *self) {
  const fb_varied_claim *claim = self->claim;
  const fb_outcome *worst = NULL;
  FB_EACH_IN(outcome, fb_outcome, claim->outcomes)
    if (outcome->variant->kind == FB_VARIANT_SEED && (!worst || fb_is_worse_outcome(claim, outcome, worst)))
      worst = outcome;
  if (!worst || worst->status == FB_OUTCOME_HOLDS) return;

  append_label(text, "other seeds");
  if (self->summary.seed_count) {
    g_autofree char *range = format_range(claim, self->summary.seed_min, self->summary.seed_max);
    g_string_append_printf(text, "%s; the default is the ", range);
    append_rank(text, &self->summary);
    if (fb_outcome_reverses(worst)) g_string_append(text, "; ");
  }
  if (fb_outcome_reverses(worst)) append_seed_reversals(text, claim, worst);
  g_string_append_c(text, '\n');
}

static int compare_outcomes(const void *a, const void *b, void *claim) {
  const fb_outcome *first = *(const fb_outcome *const *)a;
  const fb_outcome *second = *(const fb_outcome *const *)b;
  return fb_is_worse_outcome(claim, second, first) - fb_is_worse_outcome(claim, first, second);
}

static void append_other_variants(GString *text, const fb_varied_claim *claim, bool is_complete) {
  g_autoptr(GPtrArray) outcomes = g_ptr_array_new();
  FB_EACH_IN(outcome, fb_outcome, claim->outcomes) {
    const fb_variant_kind kind = outcome->variant->kind;
    const bool is_shown = is_complete ? outcome->status > FB_OUTCOME_HOLDS : !fb_is_rounding(claim, outcome);
    if (kind != FB_VARIANT_SEED && kind != FB_VARIANT_PARAMETER && is_shown) g_ptr_array_add(outcomes, outcome);
  }
  g_ptr_array_sort_with_data(outcomes, compare_outcomes, GSIZE_TO_POINTER(claim));

  const guint count = is_complete ? outcomes->len : MIN(outcomes->len, MAX_NAMED_VARIANTS);
  for (guint i = 0; i < count; i++) {
    const fb_outcome *outcome = outcomes->pdata[i];
    append_label(text, outcome->variant->name);
    if (fb_outcome_reverses(outcome)) g_string_append_printf(text, "%s: ", describe_reversal(claim, outcome));
    append_evidence(text, claim, outcome);
    g_string_append_c(text, '\n');
  }
  if (count < outcomes->len) g_string_append_printf(text, "    and %u more variants\n", outcomes->len - count);
}

static void append_advice(GString *text, fb_store *store, const entry *self) {
  g_auto(fb_advice) advice = fb_get_advice(store, self->claim, &self->summary);
  if (!advice.formula) return;

  append_label(text, "suggestion");
  g_string_append_printf(text, "%s: ", advice.reason);
  if (advice.text) g_string_append_printf(text, "\"%s\" = ", advice.text);
  g_string_append_printf(text, "%s\n", advice.formula);
}

static void append_heading(GString *text, const entry *self) {
  fb_append_claim_heading(text, self->claim, fb_get_verdict_name(self->summary.verdict));
  if (self->other_lines->len) g_string_append_printf(text, "  (also line %s)", self->other_lines->str);
}

static void append_in_detail(GString *text, fb_store *store, const entry *self, bool is_complete) {
  append_heading(text, self);
  g_string_append_c(text, '\n');
  if (self->summary.verdict == FB_AUDIT_UNVERIFIED) {
    g_string_append_printf(text, "    %s\n\n", self->claim->original.detail);
    return;
  }

  const bool are_seeds_worst = self->summary.worst->variant->kind == FB_VARIANT_SEED;
  if (are_seeds_worst) append_seeds(text, self);
  append_other_variants(text, self->claim, is_complete);
  if (!are_seeds_worst) append_seeds(text, self);
  append_advice(text, store, self);
  g_string_append_c(text, '\n');
}

static void append_in_brief(GString *text, const entry *self) {
  const fb_audit_summary *summary = &self->summary;
  const fb_outcome *worst = summary->worst;
  const bool are_seeds_worst = worst->variant->kind == FB_VARIANT_SEED && summary->seed_count;
  g_autofree char *value = are_seeds_worst ? format_range(self->claim, summary->seed_min, summary->seed_max)
                                           : fb_format_outcome(self->claim, worst);
  append_heading(text, self);
  g_string_append_printf(text, "  ->  %s ", value);
  if (are_seeds_worst) {
    g_string_append(text, "over seeds, ");
    append_rank(text, summary);
  } else {
    g_string_append_printf(text, "at %s", worst->variant->name);
  }
  g_string_append_c(text, '\n');
}

// The whole report.

static double get_reversal_fraction(const fb_audit_summary *summary) {
  return summary->reversal_count ? (double)summary->reversal_count / (double)summary->outcome_count : 0;
}

static int compare_entries(const void *a, const void *b) {
  const entry *first = a;
  const entry *second = b;
  const double differences[] = {(double)first->summary.verdict - (double)second->summary.verdict,
                                second->summary.is_rounding - first->summary.is_rounding,
                                get_reversal_fraction(&first->summary) - get_reversal_fraction(&second->summary),
                                first->change == second->change ? 0 : first->change - second->change};
  for (size_t i = 0; i < FB_COUNT(differences); i++)
    if (differences[i] != 0) return differences[i] > 0 ? -1 : 1;
  return 0;
}

static void clear_entry(void *memory) { g_string_free(((entry *)memory)->other_lines, TRUE); }

static GArray *collect_entries(const fb_variation *audit) {
  const GPtrArray *claims = fb_variation_get_claims(audit);
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(entry));
  g_array_set_clear_func(entries, clear_entry);
  g_autoptr(GHashTable) lines_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < claims->len; i++) {
    const fb_varied_claim *claim = claims->pdata[i];
    entry added = {.claim = claim, .summary = fb_summarize_audit(claim)};
    if (added.summary.verdict < FB_AUDIT_DRIFTS) continue;

    g_autofree char *key = g_strjoin("\n", claim->path, claim->original.text, claim->original.formula, NULL);
    GString *lines = g_hash_table_lookup(lines_by_key, key);
    if (lines) {
      g_string_append_printf(lines, "%s%zu", lines->len ? ", " : "", claim->line);
      continue;
    }

    added.change = added.summary.worst ? fb_get_relative_change(claim, added.summary.worst) : 0;
    added.other_lines = g_string_new(NULL);
    g_hash_table_insert(lines_by_key, g_steal_pointer(&key), added.other_lines);
    g_array_append_val(entries, added);
  }
  g_array_sort(entries, compare_entries);
  return entries;
}

static void append_totals(GString *text, const fb_variation *audit) {
  const GPtrArray *claims = fb_variation_get_claims(audit);
  size_t counts[FB_AUDIT_UNVERIFIED + 1] = {0};
  size_t rounding_count = 0;
  size_t unvaried_count = 0;
  for (guint i = 0; i < claims->len; i++) {
    const fb_audit_summary summary = fb_summarize_audit(claims->pdata[i]);
    counts[summary.verdict]++;
    rounding_count += summary.verdict == FB_AUDIT_DRIFTS && summary.is_rounding;
    unvaried_count += summary.verdict == FB_AUDIT_STABLE && !summary.outcome_count;
  }

  const size_t total = claims->len - counts[FB_AUDIT_SKIPPED];
  g_string_append_printf(text, "%zu claim%s audited: ", total, total == 1 ? "" : "s");
  if (counts[FB_AUDIT_UNVERIFIED]) g_string_append_printf(text, "%zu unverified, ", counts[FB_AUDIT_UNVERIFIED]);
  g_string_append_printf(text, "%zu reverse, %zu drift", counts[FB_AUDIT_REVERSES], counts[FB_AUDIT_DRIFTS]);
  if (rounding_count) g_string_append_printf(text, " (%zu only in the last digit)", rounding_count);
  g_string_append_printf(text, ", %zu stable", counts[FB_AUDIT_STABLE]);
  if (unvaried_count) g_string_append_printf(text, " (%zu that no variant applies to)", unvaried_count);
  g_string_append_c(text, '\n');
}

char *fb_format_audit(const fb_variation *audit, bool is_complete) {
  g_autoptr(GArray) entries = collect_entries(audit);
  GString *text = g_string_new(NULL);
  size_t drift_count = 0;
  FB_EACH_IN(each, entry, entries) {
    if (!is_complete && each->summary.verdict == FB_AUDIT_DRIFTS) {
      if (each->summary.is_rounding) continue;
      drift_count++;
    }

    if (drift_count == MAX_DETAILED_DRIFTS + 1) g_string_append(text, "Smaller drifts (--all gives the details):\n");
    if (drift_count > MAX_DETAILED_DRIFTS) append_in_brief(text, each);
    else append_in_detail(text, fb_variation_get_store(audit), each, is_complete);
  }

  if (drift_count > MAX_DETAILED_DRIFTS) g_string_append_c(text, '\n');
  append_totals(text, audit);
  return g_string_free(text, FALSE);
}
