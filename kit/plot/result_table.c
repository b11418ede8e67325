#include "kit/plot/result_table.h"

#include "kit/formula/in_run.h"
#include "kit/plot/names.h"
#include "kit/query/ask.h"

// Outside these powers of ten, a number is written with an exponent.
constexpr int MIN_PLAIN_POWER = -4;
constexpr int MAX_PLAIN_POWER = 5;

// The power of ten of a number's first digit, once it is rounded to `digits`.
static int get_leading_power(double number, int digits) {
  char text[sizeof(fb_digits)];
  snprintf(text, sizeof text, "%.*e", digits - 1, number);
  return (int)strtol(strchr(text, 'e') + 1, nullptr, 10);
}

// `last_power` is that of the last digit that counts.
static char *format_digits(double number, int last_power, int exponent) {
  const double count = round(number / pow(10, last_power));
  return g_strdup_printf("%.*f", MAX(exponent - last_power, 0), count * pow(10, last_power - exponent) + 0.0);
}

fb_result_cell fb_round_result(double value, double margin, int digits) {
  if (!isfinite(value)) return (fb_result_cell){};

  // A margin at the level of rounding errors comes from seeds that gave the same value.
  margin = fabs(margin);
  const bool has_margin = isfinite(margin) && margin > 1e-13 * fabs(value);
  const bool is_count = !has_margin && value == round(value) && fabs(value) < 1e9;
  int power = get_leading_power(value, digits);
  int last_power = is_count ? 0 : power - digits + 1;
  if (has_margin) {
    const int margin_power = get_leading_power(margin, 2);
    last_power = margin_power - (margin / pow(10, margin_power) < 2.95 ? 1 : 0);
    power = fabs(value) < margin ? margin_power : get_leading_power(value, MAX(power - last_power + 1, 1));
  }

  const int exponent = !is_count && (power < MIN_PLAIN_POWER || power > MAX_PLAIN_POWER) ? power : 0;
  fb_result_cell cell = {.value = format_digits(value, last_power, exponent), .exponent = exponent};
  if (has_margin) cell.margin = format_digits(margin, last_power, exponent);
  return cell;
}

void fb_result_table_free(fb_result_table *table) {
  if (!table) return;

  for (size_t i = 0; i < table->row_count * table->column_count; i++) {
    g_free(table->cells[i].value);
    g_free(table->cells[i].margin);
  }
  for (size_t i = 0; i < table->column_count; i++) g_free(table->headings[i].label);
  g_free(table->cells);
  g_free(table->headings);
  g_free(table);
}

typedef struct {
  const fb_result_def *def;
  fb_result_table *table;
} table_builder;

static fb_shape remove_seed_axis(const fb_shape *shape) {
  fb_shape keys = {};
  for (size_t axis = 0; axis < shape->axis_count; axis++)
    if (fb_is_group_axis(shape, axis, FB_NO_AXIS)) keys.axes[keys.axis_count++] = shape->axes[axis];
  return keys;
}

static fb_result_cell create_key_cell(fb_run *run, const fb_list_axis *range, size_t index) {
  const char *text = fb_format_axis_value(run, range, index);
  if (range->labels) return (fb_result_cell){.value = g_strdup(text), .is_text = true};

  const bool is_negative = range->values[index] < 0;
  const char *digits = text + (is_negative ? strlen("−") : 0);
  const size_t length = strcspn(digits, "e");
  return (fb_result_cell){.value = g_strdup_printf("%s%.*s", is_negative ? "-" : "", (int)length, digits),
                          .exponent = digits[length] ? (int)strtol(digits + length + 1, nullptr, 10) : 0};
}

static void fill_keys(fb_run *run, fb_result_table *table, const fb_shape *keys) {
  for (size_t column = 0; column < keys->axis_count; column++) {
    const fb_list_axis *range = keys->axes[column];
    table->headings[column] =
        (fb_result_heading){.label = fb_format_name(range->name, false), .unit = g_intern_string(range->unit)};
    for (size_t row = 0; row < table->row_count; row++)
      table->cells[row * table->column_count + column] = create_key_cell(run, range, fb_shape_step(keys, row, column));
  }
}

static void fill_column(fb_run *run, const table_builder *builder, const fb_shape *keys, size_t index,
                        const fb_formula_result *result) {
  const fb_result_column_def *def = &builder->def->columns[index];
  fb_result_table *table = builder->table;
  const size_t column = table->key_count + index;
  const char *unit = def->unit;
  result = fb_convert_result(run, result, &unit, def->formula->text);
  table->headings[column] = (fb_result_heading){.label = g_strdup(def->label), .unit = g_intern_string(unit)};

  const fb_shape own_keys = remove_seed_axis(&result->value.shape);
  const char *reason;
  if (!fb_shape_covers(keys, &own_keys, &reason))
    fb_fail(run, "the columns %s: %s has one that the others lack", reason, def->formula->text);

  const fb_curve_set set =
      fb_split_curves(run, (fb_curve_request){.y = result, .along = FB_NO_AXIS, .statistic = def->statistic});
  double *groups = fb_alloc(run, set.count, sizeof *groups);
  for (size_t i = 0; i < set.count; i++) groups[i] = (double)i;

  const double *group_of_row = fb_keep(run, fb_shape_spread(keys, &own_keys, groups), g_free);
  for (size_t row = 0; row < table->row_count; row++) {
    const fb_curve_data *point = &set.curves[(size_t)group_of_row[row]];
    table->cells[row * table->column_count + column] =
        fb_round_result(point->y.at[0], point->y_margin.count ? point->y_margin.at[0] : NAN, def->digits);
  }
}

static void fill_table(fb_run *run, void *context) {
  const table_builder *builder = context;
  const fb_result_def *def = builder->def;
  const fb_formula **formulas = (const fb_formula **)fb_alloc(run, def->column_count, sizeof *formulas);
  for (size_t i = 0; i < def->column_count; i++) formulas[i] = def->columns[i].formula;
  const fb_formula_result *results = fb_evaluate_in_run(run, formulas, def->column_count);

  fb_shape keys = {};
  for (size_t i = 0; i < def->column_count; i++) {
    const fb_shape own_keys = remove_seed_axis(&results[i].value.shape);
    if (own_keys.axis_count > keys.axis_count) keys = own_keys;
  }

  const size_t row_count = fb_shape_runs(&keys);
  const size_t column_count = keys.axis_count + def->column_count;
  if (row_count > FB_MAX_RESULT_ROWS)
    fb_fail(run, "it would have %zu rows, above the limit of %zu", row_count, FB_MAX_RESULT_ROWS);

  *builder->table = (fb_result_table){.column_count = column_count,
                                      .row_count = row_count,
                                      .key_count = keys.axis_count,
                                      .headings = g_new0(fb_result_heading, column_count),
                                      .cells = g_new0(fb_result_cell, row_count * column_count)};
  fill_keys(run, builder->table, &keys);
  for (size_t i = 0; i < def->column_count; i++) fill_column(run, builder, &keys, i, &results[i]);
}

fb_result_table *fb_compute_result_table(fb_store *store, const fb_spec *spec, const fb_result_def *def,
                                         GError **error) {
  g_autoptr(fb_result_table) table = g_new0(fb_result_table, 1);
  table_builder builder = {.def = def, .table = table};
  return fb_ask(store, spec, fill_table, &builder, nullptr, error) ? g_steal_pointer(&table) : nullptr;
}
