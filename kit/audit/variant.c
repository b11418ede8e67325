#include "kit/audit/variant.h"

#include "kit/query/grid.h"

enum { OTHER_SEED_COUNT = 8, TYPED_DIGITS = 12 };

// Indexed by fb_change_kind.
static const char *const operators[] = {"=", "*=", "/=", "+=", "-=", "", "="};

static void clear_variant(void *memory) {
  fb_variant *variant = memory;
  g_free(variant->name);
  g_array_unref(variant->changes);
}

static void release_variant(void *variant) { g_rc_box_release_full(variant, clear_variant); }

GPtrArray *fb_variants_new(void) { return g_ptr_array_new_with_free_func(release_variant); }

void fb_variants_extend(GPtrArray *variants, const GPtrArray *others) {
  for (guint i = 0; others && i < others->len; i++) g_ptr_array_add(variants, g_rc_box_acquire(others->pdata[i]));
}

static fb_change make_change(fb_change_kind kind, const char *name, const char *value) {
  return (fb_change){.kind = kind, .name = g_intern_string(name), .value = g_intern_string(value)};
}

static fb_variant *add_variant(GPtrArray *variants, fb_variant_kind kind, const fb_change *changes, guint count) {
  GString *name = g_string_new(NULL);
  for (guint i = 0; i < count; i++)
    g_string_append_printf(name, "%s%s%s%s", i ? ", " : "", changes[i].name, operators[changes[i].kind],
                           changes[i].value);

  fb_variant *variant = g_rc_box_new(fb_variant);
  *variant = (fb_variant){
      .name = g_string_free(name, FALSE), .kind = kind, .changes = g_array_new(FALSE, FALSE, sizeof(fb_change))};
  g_array_append_vals(variant->changes, changes, count);
  g_ptr_array_add(variants, variant);
  return variant;
}

static fb_variant *add_single(GPtrArray *variants, fb_variant_kind kind, fb_change change) {
  return add_variant(variants, kind, &change, 1);
}

// Resolving.

static double apply_operator(fb_change_kind kind, double value, double operand) {
  switch (kind) {
  case FB_CHANGE_MULTIPLY: return value * operand;
  case FB_CHANGE_DIVIDE: return value / operand;
  case FB_CHANGE_ADD: return value + operand;
  default: return value - operand;
  }
}

static char *resolve_relative(const fb_change *change, const fb_spec *spec, GError **error) {
  fb_param spare;
  const fb_param *row = fb_spec_setting(spec, change->name, &spare, error);
  if (!row) return NULL;

  double operand;
  if (row->type == FB_CHOICE || row->type == FB_TEXT) {
    fb_set_error(error, "%s is not a number, so it takes '=' and not '%s'", row->name, operators[change->kind]);
    return NULL;
  }
  if (!fb_parse_number(change->value, &operand)) {
    fb_set_error(error, "expected a number after %s%s, not '%.80s'", row->name, operators[change->kind], change->value);
    return NULL;
  }

  // A step such as 1/240 must stay exact, so that it divides the duration.
  const double value = apply_operator(change->kind, fb_spec_value(spec, row->name), operand);
  if (row == &spare) return g_strdup(fb_exact(value).text);
  return g_strdup(fb_rounded(row->type == FB_INTEGER ? round(value) : value, TYPED_DIGITS).text);
}

char *fb_resolve_change(const fb_change *change, const fb_spec *spec, GError **error) {
  g_autofree char *value =
      change->kind == FB_CHANGE_ASSIGN ? g_strdup(change->value) : resolve_relative(change, spec, error);
  if (!value) return NULL;

  g_autoptr(fb_spec) changed = fb_spec_copy(spec);
  g_autofree char *assignment = g_strconcat(change->name, "=", value, NULL);
  return fb_spec_assign(changed, assignment, error) ? g_steal_pointer(&value) : NULL;
}

// Parsing. Each comma-separated item gives an array of alternative changes.

static bool parse_relative(GArray *alternatives, const fb_spec *spec, fb_change change, GError **error) {
  g_auto(GStrv) operands = fb_split(change.value, ',');
  if (!*operands) return fb_error(error, "expected a number after %s%s", change.name, operators[change.kind]);

  for (char **operand = operands; *operand; operand++) {
    change.value = g_intern_string(*operand);
    g_autofree char *value = fb_resolve_change(&change, spec, error);
    if (!value) return false;
    g_array_append_val(alternatives, change);
  }
  return true;
}

static bool parse_absolute(GArray *alternatives, const fb_spec *spec, const char *item, fb_change change,
                           GError **error) {
  fb_grid grid;
  g_autoptr(fb_spec) changed = fb_spec_copy(spec);
  if (!fb_grid_choose(&grid, changed, item, error)) return false;
  if (!grid.range_count) g_array_append_val(alternatives, change);

  const fb_range *range = &grid.ranges[0];
  for (size_t i = 0; grid.range_count && i < range->count && i <= FB_MAX_VARIANTS; i++) {
    change = make_change(FB_CHANGE_ASSIGN, range->name, fb_value_typed(&range->row, fb_range_value(range, i)).text);
    g_array_append_val(alternatives, change);
  }
  return true;
}

static bool parse_item(GArray *alternatives, const fb_spec *spec, const char *item, GError **error) {
  g_auto(GStrv) sides = g_strsplit(item, "=", 2);
  char *name = g_strstrip(sides[0]);
  if (!sides[1]) return parse_absolute(alternatives, spec, item, make_change(FB_CHANGE_CONTROL, name, ""), error);

  const char *value = g_strstrip(sides[1]);
  if (fb_same_name(name, "seeds") && fb_same_name(value, "next")) {
    const fb_change change = make_change(FB_CHANGE_NEXT_SEEDS, "seeds", "next");
    g_array_append_val(alternatives, change);
    return true;
  }

  for (fb_change_kind kind = FB_CHANGE_MULTIPLY; *name && kind <= FB_CHANGE_SUBTRACT; kind++) {
    char *last = name + strlen(name) - 1;
    if (*last != *operators[kind]) continue;

    *last = '\0';
    return parse_relative(alternatives, spec, make_change(kind, g_strchomp(name), value), error);
  }
  return parse_absolute(alternatives, spec, item, make_change(FB_CHANGE_ASSIGN, name, value), error);
}

// The last item varies fastest.
static void add_combinations(GPtrArray *variants, const GPtrArray *items, size_t count) {
  g_autofree fb_change *changes = g_new(fb_change, items->len);
  for (size_t combination = 0; combination < count; combination++) {
    size_t remainder = combination;
    for (guint i = items->len; i-- > 0;) {
      const GArray *alternatives = items->pdata[i];
      changes[i] = g_array_index(alternatives, fb_change, remainder % alternatives->len);
      remainder /= alternatives->len;
    }
    add_variant(variants, FB_VARIANT_AUTHOR, changes, items->len);
  }
}

static void free_array(void *array) { g_array_unref(array); }

static bool parse_for_study(GPtrArray *variants, const fb_study *study, const char *text, GError **error) {
  g_autoptr(fb_spec) spec = fb_spec_new(study);
  g_auto(GStrv) item_texts = fb_split_choices(spec, text);
  if (!*item_texts) return fb_error(error, "it is empty; expected a change such as cells*=2 or damping=0.3");

  g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(free_array);
  size_t count = 1;
  for (char **item = item_texts; *item; item++) {
    GArray *alternatives = g_array_new(FALSE, FALSE, sizeof(fb_change));
    g_ptr_array_add(items, alternatives);
    if (!parse_item(alternatives, spec, *item, error)) return false;

    count *= alternatives->len;
    if (count > FB_MAX_VARIANTS) return fb_error(error, "it gives more than %d variants", FB_MAX_VARIANTS);
  }

  add_combinations(variants, items, count);
  return true;
}

static bool has_first_name(const fb_study *study, const char *text) {
  g_autoptr(fb_spec) spec = fb_spec_new(study);
  g_autofree char *name = g_strndup(text, strcspn(text, "=,*/+"));
  if (g_str_has_suffix(name, "-")) name[strlen(name) - 1] = '\0';
  return fb_spec_setting(spec, name, &(fb_param){0}, NULL) || FB_FIND(study->controls, "", name, NULL);
}

bool fb_parse_variants(GPtrArray *variants, const fb_project *project, const fb_study *study, const char *text,
                       GError **error) {
  if (!g_utf8_validate(text, -1, NULL)) return fb_error(error, "a variant must be UTF-8 text");

  // Of several studies' errors, that of a study which has the setting is the useful one.
  g_autofree char *typed = fb_plain_typed(text);
  g_autoptr(GError) cause = NULL;
  for (const fb_study *const *each = project->studies; *each; each++) {
    if (study && *each != study) continue;
    if (cause && !has_first_name(*each, typed)) continue;

    g_clear_error(&cause);
    if (parse_for_study(variants, *each, typed, &cause)) return true;
  }
  return fb_error(error, "the variant '%.80s': %s", typed, cause ? cause->message : "the project has no study");
}

// Built-in variants.

void fb_add_default_variants(GPtrArray *variants) {
  for (int i = 1; i <= OTHER_SEED_COUNT; i++)
    add_single(variants, FB_VARIANT_SEED, make_change(FB_CHANGE_ASSIGN, "seed", fb_exact(FB_DEFAULT_SEED + i).text));

  add_single(variants, FB_VARIANT_NEXT_SEEDS, make_change(FB_CHANGE_NEXT_SEEDS, "seeds", "next"));
  add_single(variants, FB_VARIANT_STEP, make_change(FB_CHANGE_MULTIPLY, "dt", "0.5"));
  add_single(variants, FB_VARIANT_DURATION, make_change(FB_CHANGE_MULTIPLY, "duration", "2"));
}

static int compare_numbers(const void *a, const void *b) {
  const double first = *(const double *)a;
  const double second = *(const double *)b;
  return (first > second) - (first < second);
}

static void add_parameter(GPtrArray *variants, const fb_study *study, const fb_param *row) {
  const bool is_integer = row->type == FB_INTEGER;
  const double base = row->standard;
  double values[] = {base / 2, base * 0.9, base * 1.1, base * 2, base - is_integer, base + is_integer};
  for (size_t i = 0; i < FB_COUNT(values); i++)
    values[i] = CLAMP(is_integer ? round(values[i]) : values[i], row->least, row->most);
  qsort(values, FB_COUNT(values), sizeof *values, compare_numbers);

  for (size_t i = 0; i < FB_COUNT(values); i++) {
    if (values[i] == base || (i && values[i] == values[i - 1])) continue;

    const fb_change change = make_change(FB_CHANGE_ASSIGN, row->name, fb_rounded(values[i], TYPED_DIGITS).text);
    add_single(variants, FB_VARIANT_PARAMETER, change)->study = study;
  }
}

void fb_add_parameter_variants(GPtrArray *variants, const fb_study *study) {
  g_autoptr(fb_spec) spec = fb_spec_new(study);
  FB_EACH(row, fb_spec_rows(spec))
    if (row->type == FB_NUMBER || row->type == FB_INTEGER) add_parameter(variants, study, row);
}
