#include "kit/audit/exploration.h"

#include "kit/audit/front_matter.h"
#include "kit/audit/range.h"
#include "kit/formula/evaluate.h"

enum { LABEL_DIGITS = 4 };

struct fb_exploration {
  const fb_variation *variation;
  const fb_notebook *notebook;
  json_t *controls;
  GPtrArray *variants; // one for each combination but the original, in order
  size_t original_index;
};

void fb_exploration_free(fb_exploration *exploration) {
  json_decref(exploration->controls);
  g_ptr_array_unref(exploration->variants);
  g_free(exploration);
}

// Controls.

typedef struct {
  fb_store *store;
  const fb_notebook *notebook;
  const fb_study *study;
} notebook_context;

static const fb_change *get_first_change(const fb_variant *variant) {
  return &g_array_index(variant->changes, fb_change, 0);
}

// The default run of the notebook's study or, if it has none, of the first claim's study that has `choice`.
static fb_spec *find_default_run(const notebook_context *context, const char *choice) {
  if (context->study) return fb_spec_new(context->study);

  FB_EACH_IN(claim, fb_claim, context->notebook->claims) {
    g_autofree char *formula = fb_plain_typed(claim->formula);
    fb_rewriter *rewriter = fb_rewriter_new(context->store, NULL, formula);
    if (!rewriter) continue;

    const fb_spec *spec = fb_get_default_run(rewriter, choice);
    const fb_study *study = spec ? spec->study : NULL;
    fb_rewriter_free(rewriter);
    if (study) return fb_spec_new(study);
  }
  return NULL;
}

// The variant with its relative changes resolved, as a live scene takes it. The caller frees it.
static char *resolve_choices(const fb_variant *variant, const fb_spec *spec, GError **error) {
  g_autoptr(GString) choices = g_string_new(NULL);
  FB_EACH_IN(change, fb_change, variant->changes) {
    g_string_append_printf(choices, "%s%s", choices->len ? ", " : "", change->name);
    if (change->kind == FB_CHANGE_CONTROL) continue;
    if (change->kind == FB_CHANGE_NEXT_SEEDS) {
      fb_set_error(error, "seeds=next is only for audit:; write a range such as seed=1..8");
      return NULL;
    }

    g_autofree char *value = fb_resolve_change(change, spec, error);
    if (!value) return NULL;
    g_string_append_printf(choices, "=%s", value);
  }
  return g_strdup(choices->str);
}

static json_t *make_option(const char *value, const char *label, const char *choices) {
  return json_pack("{ss ss ss}", "value", value, "label", label, "choices", choices);
}

static json_t *make_setting_option(const fb_param *row, double value, const char *choices) {
  const fb_typed typed = fb_value_typed(row, value);
  const bool has_unit = row->type != FB_CHOICE && row->unit && *row->unit;
  g_autofree char *label = g_strconcat(row->type == FB_NUMBER ? fb_rounded(value, LABEL_DIGITS).text : typed.text,
                                       has_unit ? " " : "", has_unit ? row->unit : "", NULL);
  return make_option(typed.text, label, choices);
}

typedef struct {
  double value;
  char *choices;
} setting_value;

static void clear_setting_value(void *memory) { g_free(((setting_value *)memory)->choices); }

static int compare_setting_values(const void *a, const void *b) {
  const double first = ((const setting_value *)a)->value;
  const double second = ((const setting_value *)b)->value;
  return (first > second) - (first < second);
}

// In ascending order and without duplicates. The default is always among them.
static bool add_setting_options(json_t *options, const GPtrArray *variants, const fb_spec *spec, const fb_param *row,
                                GError **error) {
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(setting_value));
  g_array_set_clear_func(values, clear_setting_value);
  const setting_value original = {.value = fb_spec_value(spec, row->name), .choices = g_strdup("")};
  g_array_append_val(values, original);

  for (guint i = 0; i < variants->len; i++) {
    g_autofree char *choices = resolve_choices(variants->pdata[i], spec, error);
    g_autoptr(fb_spec) changed = fb_spec_copy(spec);
    if (!choices || !fb_spec_choose(changed, choices, error)) return false;

    const double value = fb_spec_value(changed, row->name);
    bool is_duplicate = false;
    FB_EACH_IN(other, setting_value, values) is_duplicate |= fb_nearly_equal(other->value, value);
    if (is_duplicate) continue;

    const setting_value item = {.value = value, .choices = g_steal_pointer(&choices)};
    g_array_append_val(values, item);
  }

  g_array_sort(values, compare_setting_values);
  FB_EACH_IN(item, setting_value, values)
    json_array_append_new(options, make_setting_option(row, item->value, item->choices));
  return values->len > 1 || fb_error(error, "%s has no value but its default; give a range or a list", row->name);
}

static bool add_variant_options(json_t *options, const GPtrArray *variants, const fb_spec *spec, GError **error) {
  json_array_append_new(options, make_option("default", "default", ""));
  for (guint i = 0; i < variants->len; i++) {
    const fb_variant *variant = variants->pdata[i];
    g_autofree char *choices = resolve_choices(variant, spec, error);
    if (!choices) return false;
    json_array_append_new(options, make_option(variants->len == 1 ? "on" : variant->name, variant->name, choices));
  }
  return true;
}

static json_int_t find_original_option(json_t *options) {
  size_t index = 0;
  while (*fb_json_string(json_array_get(options, index), "choices")) index++;
  return (json_int_t)index;
}

static char *join_change_names(const fb_variant *variant) {
  GString *names = g_string_new(NULL);
  FB_EACH_IN(change, fb_change, variant->changes)
    g_string_append_printf(names, "%s%s", names->len ? ", " : "", change->name);
  return g_string_free(names, FALSE);
}

static json_t *make_control(const notebook_context *context, const GPtrArray *variants, GError **error) {
  const fb_variant *first = variants->pdata[0];
  const fb_change *change = get_first_change(first);
  g_autoptr(fb_spec) spec = find_default_run(context, change->name);
  if (!spec) {
    fb_set_error(error, "no study of this notebook's claims has %s", change->name);
    return NULL;
  }

  fb_param spare;
  const bool is_single = first->changes->len == 1;
  const fb_control *control = is_single ? FB_FIND(spec->study->controls, "", change->name, NULL) : NULL;
  const fb_param *row =
      is_single && change->kind != FB_CHANGE_CONTROL ? fb_spec_setting(spec, change->name, &spare, NULL) : NULL;
  const bool is_ordered = row && row->type != FB_TEXT;

  g_autoptr(json_t) options = json_array();
  if (is_ordered ? !add_setting_options(options, variants, spec, row, error)
                 : !add_variant_options(options, variants, spec, error))
    return NULL;

  const char *kind = "menu";
  if (is_ordered && row->type != FB_CHOICE) kind = "slider";
  if (!is_ordered && variants->len == 1) kind = "switch";

  const char *help = control ? control->help : NULL;
  g_autofree char *names = join_change_names(first);
  return json_pack("{ss ss? ss ss sI sO}", "name", row ? row->name : names, "help", row ? row->help : help, "study",
                   spec->study->name, "kind", kind, "original", find_original_option(options), "options", options);
}

static bool add_controls(json_t *controls, const notebook_context *context, const GPtrArray *entries, GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < entries->len; i++) {
    const GPtrArray *variants = entries->pdata[i];
    FB_EACH_IN(change, fb_change, ((const fb_variant *)variants->pdata[0])->changes) {
      for (guint j = 0; j < names->len; j++)
        if (fb_same_name(names->pdata[j], change->name))
          return fb_error(error, "%s is listed twice; give all its values in one entry", change->name);
      g_ptr_array_add(names, GSIZE_TO_POINTER(change->name));
    }

    json_t *control = make_control(context, variants, error);
    if (!control) return false;
    json_array_append_new(controls, control);
  }
  return true;
}

// Combinations.

static json_t *get_options(json_t *controls, size_t index) {
  return json_object_get(json_array_get(controls, index), "options");
}

// Returns 0 past the limit.
static size_t count_combinations(json_t *controls, GError **error) {
  g_autoptr(GString) factors = g_string_new(NULL);
  double count = 1;
  for (size_t i = 0; i < json_array_size(controls); i++) {
    const size_t option_count = json_array_size(get_options(controls, i));
    count *= (double)option_count;
    g_string_append_printf(factors, "%s%zu of %s", i ? " × " : "", option_count,
                           fb_json_string(json_array_get(controls, i), "name"));
  }
  if (count <= FB_MAX_COMBINATIONS) return (size_t)count;

  fb_set_error(error, "its values, with the defaults, give %.0f combinations (%s), above the maximum of %d", count,
               factors->str, FB_MAX_COMBINATIONS);
  return 0;
}

static char *join_choices(json_t *controls, size_t combination) {
  GString *text = g_string_new(NULL);
  for (size_t i = json_array_size(controls); i-- > 0;) {
    json_t *options = get_options(controls, i);
    const char *choices = fb_json_string(json_array_get(options, combination % json_array_size(options)), "choices");
    combination /= json_array_size(options);
    if (*choices && text->len) g_string_prepend(text, ", ");
    g_string_prepend(text, choices);
  }
  return g_string_free(text, FALSE);
}

static bool add_combinations(fb_exploration *exploration, const notebook_context *context, GError **error) {
  const size_t count = count_combinations(exploration->controls, error);
  for (size_t i = 0; i < count; i++) {
    g_autofree char *text = join_choices(exploration->controls, i);
    if (!*text) exploration->original_index = i;
    else if (!fb_parse_variants(exploration->variants, fb_store_project(context->store), context->study, text, error))
      return false;
  }
  return count > 0;
}

fb_exploration *fb_plan_exploration(fb_variation *variation, const fb_notebook *notebook, const fb_study *study,
                                    GError **error) {
  const notebook_context context = {.store = fb_variation_get_store(variation), .notebook = notebook, .study = study};
  g_autoptr(GPtrArray) entries =
      fb_read_variant_field(fb_store_project(context.store), study, notebook, "explore", error);
  if (!entries || !entries->len) return NULL;

  g_autoptr(fb_exploration) exploration = g_new(fb_exploration, 1);
  *exploration = (fb_exploration){
      .variation = variation, .notebook = notebook, .controls = json_array(), .variants = fb_variants_new()};
  if (!add_controls(exploration->controls, &context, entries, error) ||
      !add_combinations(exploration, &context, error)) {
    g_prefix_error(error, "explore: ");
    return NULL;
  }

  fb_variation_add(variation, notebook, study, exploration->variants);
  return g_steal_pointer(&exploration);
}

// Results.

bool fb_is_exploration_complete(const fb_exploration *exploration) {
  FB_EACH_IN(source, fb_claim, exploration->notebook->claims) {
    const fb_varied_claim *claim = fb_variation_find(exploration->variation, source);
    if (!claim) continue;
    if (claim->original.status == FB_OUTCOME_NOT_RUN) return false;
    FB_EACH_IN(outcome, fb_outcome, claim->outcomes)
      if (outcome->status == FB_OUTCOME_NOT_RUN) return false;
  }
  return true;
}

json_t *fb_encode_controls(const fb_exploration *exploration) { return json_incref(exploration->controls); }

static char get_status_code(const fb_varied_claim *claim, const fb_outcome *outcome) {
  if (outcome->status == FB_OUTCOME_UNDEFINED) return 'u';
  if (claim->claim->struck) return outcome->status == FB_OUTCOME_HOLDS ? '.' : 't';
  if (outcome->status == FB_OUTCOME_IS_FALSE) return 'f';
  return outcome->status == FB_OUTCOME_CHANGES_SIGN ? 's' : '.';
}

// A retraction's number is what was wrongly said, so it stays.
static const char *get_changed_text(const fb_varied_claim *claim, const fb_outcome *outcome) {
  const fb_outcome *original = &claim->original;
  const bool has_same_values =
      outcome->min == original->min && outcome->max == original->max && !claim->formula->margin;
  return claim->claim->struck || has_same_values || g_str_equal(outcome->text, original->text) ? "" : outcome->text;
}

// A failure's message is left out, since it may quote a program's output and this machine's paths.
static char *format_detail(const fb_varied_claim *claim, const fb_outcome *outcome) {
  if (outcome->status == FB_OUTCOME_UNDEFINED) return g_strdup("");
  if (outcome->detail) return g_strdup(outcome->detail);

  const bool has_tex = strpbrk(claim->original.text, "\\^_{") != NULL;
  if (!claim->stated.is_bound && !claim->claim->struck && !has_tex) return g_strdup("");
  return fb_format_range(outcome->min, outcome->max, claim->stated.unit);
}

static const fb_outcome *get_outcome(const fb_exploration *exploration, const fb_varied_claim *claim,
                                     size_t combination) {
  if (combination == exploration->original_index) return &claim->original;
  return fb_get_outcome(claim, exploration->variants->pdata[combination - (combination > exploration->original_index)]);
}

// Whether moving this control alone changes the claim's formula.
static bool depends_on_control(const fb_exploration *exploration, const fb_varied_claim *claim, size_t index) {
  size_t stride = 1;
  for (size_t i = index + 1; i < json_array_size(exploration->controls); i++)
    stride *= json_array_size(get_options(exploration->controls, i));

  const bool is_first = find_original_option(get_options(exploration->controls, index)) == 0;
  const size_t neighbour = is_first ? exploration->original_index + stride : exploration->original_index - stride;
  return get_outcome(exploration, claim, neighbour) != &claim->original;
}

const char *fb_find_unused_control(const fb_exploration *exploration) {
  for (size_t i = 0; i < json_array_size(exploration->controls); i++) {
    bool is_used = false;
    FB_EACH_IN(source, fb_claim, exploration->notebook->claims) {
      const fb_varied_claim *claim = fb_variation_find(exploration->variation, source);
      is_used = is_used || (claim && depends_on_control(exploration, claim, i));
    }
    if (!is_used) return fb_json_string(json_array_get(exploration->controls, i), "name");
  }
  return NULL;
}

json_t *fb_encode_explored_claim(const fb_exploration *exploration, const fb_claim *source) {
  const fb_varied_claim *claim = fb_variation_find(exploration->variation, source);
  if (!claim || !claim->outcomes->len) return NULL;

  g_autoptr(GString) statuses = g_string_new(NULL);
  json_t *texts = json_array();
  json_t *details = json_array();
  for (size_t i = 0; i <= exploration->variants->len; i++) {
    const fb_outcome *outcome = get_outcome(exploration, claim, i);
    g_autofree char *detail = format_detail(claim, outcome);
    g_string_append_c(statuses, get_status_code(claim, outcome));
    json_array_append_new(texts, json_string(get_changed_text(claim, outcome)));
    json_array_append_new(details, json_string(detail));
  }

  json_t *controls = json_array();
  for (size_t i = 0; i < json_array_size(exploration->controls); i++)
    if (depends_on_control(exploration, claim, i)) json_array_append_new(controls, json_integer((json_int_t)i));
  return json_pack("{ss so ss so so}", "text", claim->original.text, "controls", controls, "statuses", statuses->str,
                   "texts", texts, "details", details);
}
