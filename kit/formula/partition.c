#include "kit/formula/partition.h"

#include "kit/formula/source.h"

// The range.

static const char *get_range_name(const fb_shape *shape, size_t along) {
  if (along == FB_ALONG_ROWS) return shape->rows->table ? "rows" : "t";
  return g_str_equal(shape->axes[along]->name, "seed") ? "seeds" : shape->axes[along]->name;
}

static bool is_range_named(const fb_shape *shape, size_t along, const char *name) {
  if (fb_same_name(name, get_range_name(shape, along))) return true;
  if (along < FB_ALONG_ROWS) return fb_same_name(name, shape->axes[along]->name);
  return shape->rows->time_column && fb_same_name(name, shape->rows->time_column);
}

static bool find_range(const fb_term *call, const fb_shape *shape, size_t *along, GError **error) {
  g_autoptr(GString) choices = g_string_new(NULL);
  for (*along = 0; *along <= FB_ALONG_ROWS; ++*along) {
    if (*along == FB_ALONG_ROWS ? !shape->rows : *along >= shape->axis_count) continue;
    if (call->over && is_range_named(shape, *along, call->over)) return true;
    g_string_append_printf(choices, "%s'over %s'", choices->len ? " or " : "", get_range_name(shape, *along));
  }

  if (call->over)
    return fb_error(error, "%.*s has no range %s; write %s", FB_TERM_TEXT(call), call->over, choices->str);
  return fb_error(error, "%.*s runs over several ranges; end it with %s", FB_TERM_TEXT(call), choices->str);
}

static bool choose_range(const fb_term *call, const fb_shape *shape, size_t *along, GError **error) {
  if (!fb_shape_is_list(shape))
    return fb_error(error, "%.*s needs a list: a series, a column, or a name with a range such as NAME[seeds=1..32]",
                    FB_TERM_TEXT(call));

  const fb_function *function = call->function;
  const bool needs_one = function->is_ordered || (function->x_usage == FB_X_REQUIRED && !fb_get_x_argument(call));
  const size_t range_count = shape->axis_count + (shape->rows ? 1 : 0);
  *along = FB_ALONG_EVERYTHING;
  if (!call->over && function->is_ordered && shape->rows) *along = FB_ALONG_ROWS;
  else if (!call->over && needs_one && range_count == 1) *along = shape->rows ? FB_ALONG_ROWS : 0;
  else if ((call->over || needs_one) && !find_range(call, shape, along, error)) return false;

  if (!function->needs_rows || (shape->rows && *along >= FB_ALONG_ROWS)) return true;
  return fb_error(error, "%.*s needs a series or a column, in time order; the error of a mean over seeds is sem",
                  FB_TERM_TEXT(call));
}

// The first of the runs that lie along an axis, for one run of the result.
static size_t get_first_run(const fb_shape *shape, size_t along, size_t result_run) {
  const size_t stride = fb_shape_stride(shape, along);
  return result_run / stride * stride * shape->axes[along]->count + result_run % stride;
}

// A reduction along an axis keeps the rows, which must then be the same in all the runs that it combines.
static bool keep_rows(const fb_term *call, fb_partition *self, GError **error) {
  const fb_shape *shape = self->list_shape;
  const size_t run_count = fb_shape_runs(&self->shape);
  const size_t stride = fb_shape_stride(shape, self->along);
  g_autofree size_t *first_runs = g_new(size_t, run_count);
  for (size_t run = 0; run < run_count; run++) {
    first_runs[run] = get_first_run(shape, self->along, run);
    for (size_t step = 1; step < shape->axes[self->along]->count; step++)
      if (!fb_have_same_times(shape->rows, first_runs[run], first_runs[run] + step * stride))
        return fb_error(
            error, "the runs in %.*s have different rows or times; reduce those first, with 'over %s', or interpolate",
            FB_TERM_TEXT(call), get_range_name(shape, FB_ALONG_ROWS));
  }

  self->shape.rows = fb_select_rows(shape->rows, first_runs, run_count, call->allocations);
  return true;
}

static fb_subset get_line(const fb_partition *self, size_t index) {
  const fb_shape *shape = self->list_shape;
  if (self->along == FB_ALONG_EVERYTHING) return (fb_subset){.stride = 1, .count = fb_shape_size(shape)};

  if (self->along == FB_ALONG_ROWS) {
    const size_t first = fb_shape_start(shape, index);
    return (fb_subset){.first = first, .stride = 1, .count = fb_shape_start(shape, index + 1) - first};
  }

  const size_t result_run = shape->rows ? fb_shape_find_run(&self->shape, index) : index;
  const size_t row = shape->rows ? index - fb_shape_start(&self->shape, result_run) : 0;
  const size_t run = get_first_run(shape, self->along, result_run);
  const size_t count = shape->axes[self->along]->count;
  const size_t next_run = count > 1 ? run + fb_shape_stride(shape, self->along) : run;
  const size_t start = fb_shape_start(shape, run);
  return (fb_subset){.first = start + row, .stride = fb_shape_start(shape, next_run) - start, .count = count};
}

// Groups.

static int compare_numbers(const void *a, const void *b) {
  const double first = *(const double *)a;
  const double second = *(const double *)b;
  return fb_nearly_equal(first, second) ? 0 : (first > second) - (first < second);
}

// A column's own name, so that its groups line up with a sweep of the parameter of that name.
static char *name_group_axis(const fb_term *key) {
  return key->source ? g_strdup(key->source->referent.name) : g_strndup(key->text, (size_t)key->length);
}

static const fb_list_axis *create_group_axis(const fb_term *call, const fb_term *term, const fb_quantity *key) {
  fb_list_axis *axis = fb_retain(call->allocations, g_new0(fb_list_axis, 1));
  axis->name = fb_retain(call->allocations, name_group_axis(term));
  axis->unit = fb_unit_name(&key->kind.unit);
  axis->values = fb_retain(call->allocations, fb_list_distinct(key, &axis->count));
  if (!axis->count) axis->values[axis->count++] = NAN;
  return axis;
}

// Appends a key's group to each element's index, which is SIZE_MAX once the element is in no group.
static bool add_key(const fb_term *call, const fb_term *term, const fb_quantity *key, fb_partition *self,
                    size_t *indices, GError **error) {
  const char *reason;
  if (!fb_shape_is_list(&key->shape))
    return fb_error(error, "'by %.*s' needs a value for each row, not one number", FB_TERM_TEXT(term));
  if (!fb_shape_covers(self->list_shape, &key->shape, &reason))
    return fb_error(error, "the lists in %.*s %s", FB_TERM_TEXT(call), reason);

  const fb_list_axis *axis = create_group_axis(call, term, key);
  for (size_t i = 0; i < self->shape.axis_count; i++)
    if (g_str_equal(self->shape.axes[i]->name, axis->name))
      return fb_error(error, "%.*s would have two ranges named %s", FB_TERM_TEXT(call), axis->name);
  if (self->shape.axis_count == FB_MAX_AXES || fb_shape_runs(&self->shape) * axis->count > FB_MOST_VALUES)
    return fb_error(error, "%.*s has more than %d ranges or %d groups", FB_TERM_TEXT(call), FB_MAX_AXES,
                    FB_MOST_VALUES);
  self->shape.axes[self->shape.axis_count++] = axis;

  g_autofree double *values = fb_shape_spread(self->list_shape, &key->shape, key->values);
  const size_t size = fb_shape_size(self->list_shape);
  for (size_t i = 0; i < size; i++) {
    self->has_undefined_key |= isinf(values[i]) != 0;
    const double *group =
        isfinite(values[i]) ? bsearch(&values[i], axis->values, axis->count, sizeof(double), compare_numbers) : NULL;
    indices[i] = group && indices[i] != SIZE_MAX ? indices[i] * axis->count + (size_t)(group - axis->values) : SIZE_MAX;
  }
  return true;
}

// A counting sort, which keeps each group's elements in order.
static void sort_members(fb_partition *self, const size_t *indices, size_t size) {
  const size_t count = fb_shape_runs(&self->shape);
  self->starts = g_new0(size_t, count + 2);
  self->members = g_new(size_t, size + 1);

  for (size_t i = 0; i < size; i++)
    if (indices[i] != SIZE_MAX) self->starts[indices[i] + 2]++;
  for (size_t i = 2; i <= count; i++) self->starts[i] += self->starts[i - 1];
  for (size_t i = 0; i < size; i++)
    if (indices[i] != SIZE_MAX) self->members[self->starts[indices[i] + 1]++] = i;
}

static bool group_elements(const fb_term *call, const fb_quantity *keys, fb_partition *self, GError **error) {
  if (self->shape.rows)
    return fb_error(error, "%.*s groups rows, so it cannot also go over %s", FB_TERM_TEXT(call), call->over);

  const size_t size = fb_shape_size(self->list_shape);
  const size_t line_count = fb_shape_runs(&self->shape);
  g_autofree size_t *indices = g_new0(size_t, size + 1);
  for (size_t index = 0; index < line_count; index++) {
    const fb_subset line = get_line(self, index);
    for (size_t i = 0; i < line.count; i++) indices[fb_get_member(&line, i)] = index;
  }

  for (size_t i = 0; i < FB_MAX_KEYS && call->keys[i]; i++)
    if (!add_key(call, call->keys[i], &keys[i], self, indices, error)) return false;

  sort_members(self, indices, size);
  return true;
}

bool fb_partition_list(const fb_term *call, const fb_quantity *list, const fb_quantity *keys, fb_partition *partition,
                       GError **error) {
  const fb_shape *shape = &list->shape;
  partition->list_shape = shape;
  if (!choose_range(call, shape, &partition->along, error)) return false;

  for (size_t i = 0; partition->along != FB_ALONG_EVERYTHING && i < shape->axis_count; i++)
    if (i != partition->along) partition->shape.axes[partition->shape.axis_count++] = shape->axes[i];

  if (shape->rows && partition->along < FB_ALONG_ROWS && !keep_rows(call, partition, error)) return false;
  return !call->keys[0] || group_elements(call, keys, partition, error);
}

void fb_partition_clear(fb_partition *partition) {
  g_free(partition->starts);
  g_free(partition->members);
}

fb_subset fb_get_subset(const fb_partition *partition, size_t index) {
  if (!partition->members) return get_line(partition, index);

  const size_t start = partition->starts[index];
  return (fb_subset){.members = partition->members + start, .count = partition->starts[index + 1] - start};
}
