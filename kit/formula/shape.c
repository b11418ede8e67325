#include "kit/formula/shape.h"

#include "kit/units/units.h"

size_t fb_shape_runs(const fb_shape *shape) {
  size_t runs = 1;
  for (size_t i = 0; i < shape->axis_count; i++) runs *= shape->axes[i]->count;
  return runs;
}

size_t fb_shape_start(const fb_shape *shape, size_t run) { return shape->rows ? shape->rows->starts[run] : run; }

size_t fb_shape_size(const fb_shape *shape) { return fb_shape_start(shape, fb_shape_runs(shape)); }

size_t fb_shape_find_run(const fb_shape *shape, size_t element) {
  size_t low = 0;
  for (size_t high = fb_shape_runs(shape) - 1; low < high;) {
    const size_t middle = low + (high - low) / 2;
    if (fb_shape_start(shape, middle + 1) <= element) low = middle + 1;
    else high = middle;
  }
  return low;
}

bool fb_shape_is_list(const fb_shape *shape) { return shape->axis_count || shape->rows; }

size_t fb_shape_stride(const fb_shape *shape, size_t axis) {
  size_t stride = 1;
  for (size_t later = axis + 1; later < shape->axis_count; later++) stride *= shape->axes[later]->count;
  return stride;
}

size_t fb_shape_step(const fb_shape *shape, size_t run, size_t axis) {
  return run / fb_shape_stride(shape, axis) % shape->axes[axis]->count;
}

static bool same_axis(const fb_list_axis *a, const fb_list_axis *b) {
  if (a == b) return true;
  if (!g_str_equal(a->name, b->name)) return false;
  if (isnan(a->values[0]) || isnan(b->values[0])) return true;

  // Groups of a column may be in another unit than the parameter of that name.
  fb_conversion conversion = {.scale = 1};
  if (a->count != b->count || (*a->unit && *b->unit && !fb_units_convert(a->unit, b->unit, &conversion))) return false;
  for (size_t i = 0; i < a->count; i++)
    if (fabs(fb_converted(conversion, a->values[i]) - b->values[i]) > 1e-13 * fabs(b->values[i])) return false;
  return true;
}

// Finds where each of the part's axes is among the whole's.
static bool match_axes(const fb_shape *whole, const fb_shape *part, size_t *places) {
  for (size_t i = 0; i < part->axis_count; i++) {
    places[i] = 0;
    while (places[i] < whole->axis_count && !same_axis(whole->axes[places[i]], part->axes[i])) places[i]++;
    if (places[i] == whole->axis_count) return false;
  }
  return true;
}

static size_t matching_run(const fb_shape *whole, const fb_shape *part, const size_t *places, size_t run) {
  size_t match = 0;
  for (size_t i = 0; i < part->axis_count; i++)
    match = match * part->axes[i]->count + fb_shape_step(whole, run, places[i]) % part->axes[i]->count;
  return match;
}

static size_t run_size(const fb_shape *shape, size_t run) {
  return fb_shape_start(shape, run + 1) - fb_shape_start(shape, run);
}

static bool same_rows(const fb_shape *whole, const fb_shape *part, const size_t *places) {
  if (!whole->rows || g_strcmp0(whole->rows->table, part->rows->table) != 0) return false;

  const size_t runs = fb_shape_runs(whole);
  for (size_t run = 0; run < runs; run++) {
    const size_t match = matching_run(whole, part, places, run);
    if (run_size(whole, run) != run_size(part, match)) return false;
    if (!whole->rows->table && whole->rows->steps[run] != part->rows->steps[match]) return false;
  }
  return true;
}

bool fb_shape_covers(const fb_shape *whole, const fb_shape *part, const char **reason) {
  size_t places[FB_MAX_AXES];
  *reason = "run over different ranges";
  if (!match_axes(whole, part, places)) return false;

  *reason = "have different rows or times";
  return !part->rows || same_rows(whole, part, places);
}

double *fb_shape_spread(const fb_shape *whole, const fb_shape *part, const double *values) {
  size_t places[FB_MAX_AXES] = {0};
  match_axes(whole, part, places);

  const size_t runs = fb_shape_runs(whole);
  double *spread = g_new(double, fb_shape_start(whole, runs) + 1);
  for (size_t run = 0; run < runs; run++) {
    const double *from = values + fb_shape_start(part, matching_run(whole, part, places, run));
    double *to = spread + fb_shape_start(whole, run);
    const size_t size = run_size(whole, run);
    for (size_t row = 0; row < size; row++) to[row] = from[part->rows ? row : 0];
  }
  return spread;
}

double *fb_shape_spread_indices(const fb_shape *whole, const fb_shape *part) {
  const size_t size = fb_shape_size(part);
  g_autofree double *indices = g_new0(double, size + 1);
  for (size_t i = 0; i < size; i++) indices[i] = (double)i;
  return fb_shape_spread(whole, part, indices);
}

bool fb_have_same_times(const fb_rows *rows, size_t run, size_t other_run) {
  const size_t *starts = rows->starts;
  const size_t count = starts[run + 1] - starts[run];
  if (count != starts[other_run + 1] - starts[other_run]) return false;
  if (!rows->table) return rows->steps[run] == rows->steps[other_run];
  return !rows->times ||
         memcmp(rows->times + starts[run], rows->times + starts[other_run], count * sizeof(double)) == 0;
}

void *fb_retain(GPtrArray *allocations, void *memory) {
  g_ptr_array_add(allocations, memory);
  return memory;
}

const fb_rows *fb_select_rows(const fb_rows *rows, const size_t *runs, size_t run_count, GPtrArray *allocations) {
  fb_rows *selected = fb_retain(allocations, g_memdup2(rows, sizeof *rows));
  selected->starts = fb_retain(allocations, g_new0(size_t, run_count + 1));
  selected->steps = fb_retain(allocations, g_new(double, run_count));
  for (size_t i = 0; i < run_count; i++) {
    selected->starts[i + 1] = selected->starts[i] + rows->starts[runs[i] + 1] - rows->starts[runs[i]];
    selected->steps[i] = rows->steps[runs[i]];
  }
  if (!rows->times) return selected;

  selected->times = fb_retain(allocations, g_new(double, selected->starts[run_count] + 1));
  for (size_t i = 0; i < run_count; i++)
    memcpy(selected->times + selected->starts[i], rows->times + rows->starts[runs[i]],
           (selected->starts[i + 1] - selected->starts[i]) * sizeof(double));
  return selected;
}

// One number for each run of `ranged`, beside the rows of fewer runs: those rows, repeated.
static bool repeat_rows(const fb_shape *ranged, const fb_shape *with_rows, GPtrArray *allocations, fb_shape *joined) {
  size_t places[FB_MAX_AXES];
  if (ranged->rows || !with_rows->rows || !match_axes(ranged, with_rows, places)) return false;

  const size_t run_count = fb_shape_runs(ranged);
  g_autofree size_t *runs = g_new(size_t, run_count);
  size_t size = 0;
  for (size_t run = 0; run < run_count; run++) {
    runs[run] = matching_run(ranged, with_rows, places, run);
    size += run_size(with_rows, runs[run]);
  }
  if (size > FB_MOST_VALUES) return false;

  *joined = *ranged;
  joined->rows = fb_select_rows(with_rows->rows, runs, run_count, allocations);
  return true;
}

bool fb_shape_join(const fb_shape *a, const fb_shape *b, GPtrArray *allocations, fb_shape *joined,
                   const char **reason) {
  const char *other_reason;
  if (fb_shape_covers(a, b, reason)) *joined = *a;
  else if (fb_shape_covers(b, a, &other_reason)) *joined = *b;
  else return repeat_rows(a, b, allocations, joined) || repeat_rows(b, a, allocations, joined);
  return true;
}

char *fb_shape_label(const fb_shape *shape, size_t element) {
  const size_t run = fb_shape_find_run(shape, element);

  GString *label = g_string_new(NULL);
  for (size_t i = 0; i < shape->axis_count; i++) {
    const fb_list_axis *axis = shape->axes[i];
    const double value = axis->values[fb_shape_step(shape, run, i)];
    const fb_digits digits = fb_exact(value);
    g_string_append_printf(label, "%s%s=%s", i ? ", " : "", axis->name,
                           axis->labels ? axis->labels[(size_t)value] : digits.text);
  }

  if (shape->rows) {
    const size_t row = element - fb_shape_start(shape, run);
    if (label->len) g_string_append(label, ", ");
    if (shape->rows->table) g_string_append_printf(label, "row %zu", row + 1);
    else g_string_append_printf(label, "t=%s", fb_rounded((double)row * shape->rows->steps[run], 9).text);
  }
  return g_string_free(label, FALSE);
}
