#include "kit/cli/measure_formula.h"

typedef struct {
  fb_formula *formula;
  fb_formula_result result;
} answer;

static void clear_answer(void *memory) {
  answer *self = memory;
  fb_formula_free(self->formula);
  fb_formula_result_clear(&self->result);
}

bool fb_is_formula_argument(const char *argument) { return argument && argument[strspn(argument, " ")] == '='; }

fb_formula *fb_parse_formula_argument(const char *argument, GError **error) {
  if (!fb_is_formula_argument(argument)) {
    fb_set_error(error, "'%s' stands among formulas, so write it as one: '= %s'", argument, argument);
    return NULL;
  }

  g_autofree char *text = g_utf8_make_valid(strchr(argument, '=') + 1, -1);
  fb_formula *formula = fb_formula_parse(text, error);
  if (!formula) g_prefix_error(error, "cannot read the formula: ");
  return formula;
}

static bool add_formula(fb_cli *cli, fb_binder *binder, const fb_study *study, const char *argument, GArray *answers) {
  const answer added = {.formula = fb_parse_formula_argument(argument, &cli->error)};
  g_array_append_val(answers, added);
  return added.formula && fb_bind(binder, added.formula, study, &cli->error);
}

// The gaps in a selection are the rows that it leaves out.
static bool is_omitted(const answer *self, size_t element) {
  const GPtrArray *terms = self->formula->terms;
  for (guint i = 0; isnan(self->result.value.values[element]) && i < terms->len; i++)
    if (((const fb_term *)terms->pdata[i])->operation == FB_WHERE) return true;
  return false;
}

static bool is_false(const answer *self) {
  for (size_t i = 0; fb_is_truth(self->formula->value) && i < self->result.value.count; i++)
    if (self->result.value.values[i] == 0) return true;
  return false;
}

// Text.

// Enough to show any claim's digits, and few enough to hide the noise of rounding.
enum { DIGITS = 10 };

static void print_number(const fb_quantity *quantity, size_t element) {
  const double value = quantity->values[element];
  g_autofree char *text = fb_with_unit(value, DIGITS, isnan(value) ? "" : fb_unit_name(&quantity->kind.unit));
  fputs(text, stdout);
}

static void print_truth(const answer *self) {
  const fb_quantity *truth = &self->result.value;
  size_t wrong = 0;
  while (wrong < truth->count && truth->values[wrong] != 0) wrong++;

  g_autofree char *sides = fb_comparison_sides(self->formula->value, &truth->shape, wrong);
  g_autofree char *place = wrong < truth->count ? fb_element_place(truth, wrong) : g_strdup("");
  printf("%s%s%s%s\n", wrong < truth->count ? "false" : "true", place, *sides ? ": " : "", sides);
}

static void print_text(const answer *self) {
  if (fb_is_truth(self->formula->value)) {
    print_truth(self);
    return;
  }

  for (size_t i = 0; i < self->result.value.count && !ferror(stdout); i++) {
    if (is_omitted(self, i)) continue;
    g_autofree char *label = fb_shape_label(&self->result.value.shape, i);
    if (*label) printf("%-22s ", label);
    print_number(&self->result.value, i);

    if (self->formula->margin) {
      fputs(" ± ", stdout);
      print_number(&self->result.margin, i);
    }
    putchar('\n');
  }
}

// JSON.

static json_t *element_json(const answer *self, const fb_quantity *quantity, size_t element) {
  const double value = quantity->values[element];
  return fb_is_truth(self->formula->value) && !isnan(value) ? json_boolean(value != 0) : fb_json_number(value);
}

static json_t *values_json(const answer *self, const fb_quantity *quantity) {
  if (!fb_shape_is_list(&self->result.value.shape)) return element_json(self, quantity, 0);

  json_t *values = json_array();
  for (size_t i = 0; i < self->result.value.count; i++)
    if (!is_omitted(self, i)) json_array_append_new(values, element_json(self, quantity, i));
  return values;
}

static json_t *answer_json(const answer *self) {
  json_t *json = json_pack("{so ss}", "value", values_json(self, &self->result.value), "unit",
                           fb_unit_name(&self->result.value.kind.unit));
  if (self->formula->margin) {
    json_object_set_new(json, "margin", values_json(self, &self->result.margin));
    json_object_set_new(json, "margin_unit", json_string(fb_unit_name(&self->result.margin.kind.unit)));
  }
  if (!fb_shape_is_list(&self->result.value.shape)) return json;

  json_t *places = json_array();
  for (size_t i = 0; i < self->result.value.count; i++) {
    g_autofree char *label = fb_shape_label(&self->result.value.shape, i);
    if (!is_omitted(self, i)) json_array_append_new(places, json_string(label));
  }
  json_object_set_new(json, "at", places);
  return json;
}

int fb_print_formulas(fb_cli *cli, const fb_spec *spec, char *const *arguments, bool as_json) {
  g_autoptr(fb_batch) batch = fb_batch_new(cli->store);
  g_autoptr(fb_binder) binder = fb_binder_new(cli->store, batch, NULL);
  g_autoptr(GArray) answers = g_array_new(FALSE, FALSE, sizeof(answer));
  g_array_set_clear_func(answers, clear_answer);

  fb_binder_start_from(binder, spec);
  for (; *arguments; arguments++)
    if (!add_formula(cli, binder, spec->study, *arguments, answers)) return FB_EXIT_ERROR;

  fb_binder_run(binder);
  FB_EACH_IN(each, answer, answers)
    if (!fb_evaluate_formula(each->formula, FB_REQUIRE_DEFINED, &each->result, &cli->error)) return FB_EXIT_ERROR;

  int status = FB_EXIT_OK;
  g_autoptr(json_t) json = json_object();
  FB_EACH_IN(each, answer, answers) {
    if (as_json) json_object_set_new(json, each->formula->text, answer_json(each));
    else print_text(each);
    if (is_false(each)) status = FB_EXIT_CLAIM;
  }

  if (as_json) fb_print_json(json_incref(json));
  fb_cli_check_run(cli, spec);
  return status;
}
