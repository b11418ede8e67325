// The part of the report for --parameters.
#include "kit/audit/report.h"

enum { MAX_LISTED_PARAMETERS = 3 };

// The outcomes of one parameter, which are adjacent and in rising order of its value.
typedef struct {
  const fb_outcome *first, *last;
  const fb_outcome *turn; // the nearest to the default that reverses the claim and is defined, or NULL
  double turn_distance;   // as a logarithm of the ratio to the default
  double change;          // the largest relative change of the claim's value
} parameter_effect;

typedef struct {
  const fb_varied_claim *claim;
  GArray *effects; // greatest first; never empty
} claim_effects;

static const fb_change *get_change(const fb_outcome *outcome) {
  return &g_array_index(outcome->variant->changes, fb_change, 0);
}

static double get_parameter_value(const fb_outcome *outcome) {
  return g_ascii_strtod(get_change(outcome)->value, NULL);
}

static double get_default_value(const fb_outcome *outcome) {
  g_autoptr(fb_spec) spec = fb_spec_new(outcome->variant->study);
  return fb_spec_value(spec, get_change(outcome)->name);
}

static bool is_same_parameter(const fb_outcome *first, const fb_outcome *second) {
  return first->variant->study == second->variant->study && get_change(first)->name == get_change(second)->name;
}

static void add_outcome(parameter_effect *effect, const fb_varied_claim *claim, const fb_outcome *outcome) {
  effect->last = outcome;
  if (outcome->status <= FB_OUTCOME_HOLDS || outcome->status == FB_OUTCOME_UNDEFINED) return;

  effect->change = fmax(effect->change, fb_get_relative_change(claim, outcome));
  if (!fb_outcome_reverses(outcome)) return;

  const double distance = fabs(log(fabs(get_parameter_value(outcome) / get_default_value(outcome))));
  if (effect->turn && distance >= effect->turn_distance) return;
  effect->turn = outcome;
  effect->turn_distance = distance;
}

static bool has_effect(const fb_varied_claim *claim, const parameter_effect *effect) {
  for (const fb_outcome *outcome = effect->first; outcome <= effect->last; outcome++)
    if (!fb_is_rounding(claim, outcome)) return true;
  return false;
}

static int compare_effects(const void *a, const void *b) {
  const parameter_effect *first = a;
  const parameter_effect *second = b;
  if (!first->turn != !second->turn) return first->turn ? -1 : 1;
  if (first->turn && fabs(first->turn_distance - second->turn_distance) > 1e-9)
    return first->turn_distance < second->turn_distance ? -1 : 1;
  return (first->change < second->change) - (first->change > second->change);
}

static int compare_claims(const void *a, const void *b) {
  return compare_effects(((const claim_effects *)a)->effects->data, ((const claim_effects *)b)->effects->data);
}

static GArray *collect_effects(const fb_varied_claim *claim) {
  GArray *effects = g_array_new(FALSE, FALSE, sizeof(parameter_effect));
  FB_EACH_IN(outcome, fb_outcome, claim->outcomes) {
    if (outcome->variant->kind != FB_VARIANT_PARAMETER) continue;

    const parameter_effect started = {.first = outcome};
    if (!effects->len || !is_same_parameter(g_array_index(effects, parameter_effect, effects->len - 1).first, outcome))
      g_array_append_val(effects, started);
    add_outcome(&g_array_index(effects, parameter_effect, effects->len - 1), claim, outcome);
  }

  for (guint i = effects->len; i-- > 0;)
    if (!has_effect(claim, &g_array_index(effects, parameter_effect, i))) g_array_remove_index(effects, i);
  g_array_sort(effects, compare_effects);
  return effects;
}

static void append_point(GString *text, const fb_varied_claim *claim, const fb_outcome *outcome) {
  g_autofree char *value = fb_format_outcome(claim, outcome);
  g_string_append_printf(text, "%s at %s", value, get_change(outcome)->value);
}

static void append_turn(GString *text, const fb_varied_claim *claim, const fb_outcome *turn) {
  const char *verb = claim->claim->struck ? "comes true" : "turns false";
  g_string_append_printf(text, "%s at %s", turn->status == FB_OUTCOME_CHANGES_SIGN ? "changes sign" : verb,
                         get_change(turn)->value);
}

static void append_effect(GString *text, const fb_varied_claim *claim, const parameter_effect *effect) {
  g_autofree char *label =
      g_strdup_printf("%s (%s)", get_change(effect->first)->name, fb_rounded(get_default_value(effect->first), 6).text);
  g_string_append_printf(text, "    %-22s ", label);

  if (effect->turn && effect->turn->detail) {
    append_turn(text, claim, effect->turn);
    g_string_append_printf(text, ": %s\n", effect->turn->detail);
    return;
  }

  const bool is_comparison = claim->original.detail != NULL;
  const char *separator = "";
  for (const fb_outcome *outcome = effect->first; outcome <= effect->last; outcome++) {
    if (is_comparison && outcome->status == FB_OUTCOME_HOLDS) continue;
    g_string_append(text, separator);
    append_point(text, claim, outcome);
    separator = ", ";
  }
  if (effect->turn) {
    g_string_append(text, "; ");
    append_turn(text, claim, effect->turn);
  }
  g_string_append_c(text, '\n');
}

static void clear_claim_effects(void *memory) { g_array_unref(((claim_effects *)memory)->effects); }

static void append_claim(GString *text, const claim_effects *self, bool is_complete) {
  const guint count = is_complete ? self->effects->len : MIN(self->effects->len, MAX_LISTED_PARAMETERS);
  fb_append_claim_heading(text, self->claim, "sensitivity");
  g_string_append_c(text, '\n');
  for (guint i = 0; i < count; i++)
    append_effect(text, self->claim, &g_array_index(self->effects, parameter_effect, i));
  g_string_append_c(text, '\n');
}

char *fb_format_sensitivity(const fb_variation *audit, bool is_complete) {
  const GPtrArray *claims = fb_variation_get_claims(audit);
  g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GArray) sensitive = g_array_new(FALSE, FALSE, sizeof(claim_effects));
  g_array_set_clear_func(sensitive, clear_claim_effects);

  size_t insensitive_count = 0;
  for (guint i = 0; i < claims->len; i++) {
    const fb_varied_claim *claim = claims->pdata[i];
    const fb_audit_verdict verdict = fb_summarize_audit(claim).verdict;
    if (verdict == FB_AUDIT_SKIPPED || verdict == FB_AUDIT_UNVERIFIED) continue;
    if (!g_hash_table_add(keys, g_strjoin("\n", claim->path, claim->original.text, claim->original.formula, NULL)))
      continue;

    const claim_effects added = {.claim = claim, .effects = collect_effects(claim)};
    insensitive_count += !added.effects->len;
    if (added.effects->len) g_array_append_val(sensitive, added);
    else g_array_unref(added.effects);
  }
  g_array_sort(sensitive, compare_claims);

  GString *text = g_string_new("\nSensitivity to parameters, with each default in parentheses:\n\n");
  size_t turning_count = 0;
  FB_EACH_IN(each, claim_effects, sensitive) {
    turning_count += g_array_index(each->effects, parameter_effect, 0).turn != NULL;
    append_claim(text, each, is_complete);
  }
  g_string_append_printf(text, "With the parameters moved: %zu turn, %zu change, %zu are unaffected\n", turning_count,
                         sensitive->len - turning_count, insensitive_count);
  return g_string_free(text, FALSE);
}
