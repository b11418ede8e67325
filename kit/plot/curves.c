#include "kit/plot/curves.h"

#include "kit/query/ask.h"

size_t fb_find_seed_axis(const fb_shape *shape) {
  for (size_t axis = 0; axis < shape->axis_count; axis++)
    if (g_str_equal(shape->axes[axis]->name, "seed")) return axis;
  return FB_NO_AXIS;
}

bool fb_is_group_axis(const fb_shape *shape, size_t axis, size_t along) {
  return axis != along && axis != fb_find_seed_axis(shape);
}

const char *fb_format_axis_value(fb_run *run, const fb_list_axis *axis, size_t index) {
  if (axis->labels) return axis->labels[(size_t)axis->values[index]];

  // The fewest digits, from four, that tell it from its neighbours.
  const double value = axis->values[index];
  const double gap = fmin(index ? fabs(value - axis->values[index - 1]) : INFINITY,
                          index + 1 < axis->count ? fabs(value - axis->values[index + 1]) : INFINITY);
  int digits = 4;
  while (digits < DBL_DIG && fabs(g_ascii_strtod(fb_rounded(value, digits).text, nullptr) - value) > gap / 100)
    digits++;

  const fb_digits text = fb_rounded(fabs(value), digits);
  return fb_format(run, "%s%s", value < 0 ? "−" : "", text.text);
}

static double *copy_converted(fb_run *run, const fb_quantity *quantity, fb_conversion conversion) {
  double *values = fb_alloc(run, quantity->count, sizeof *values);
  for (size_t i = 0; i < quantity->count; i++)
    values[i] = isnan(quantity->values[i]) ? quantity->values[i] : fb_converted(conversion, quantity->values[i]);
  return values;
}

const fb_formula_result *fb_convert_result(fb_run *run, const fb_formula_result *result, const char **unit,
                                           const char *subject) {
  const char *own_unit = fb_unit_name(&result->value.kind.unit);
  if (!*unit) *unit = own_unit;
  if (g_str_equal(*unit, own_unit)) return result;

  fb_conversion conversion;
  if (!fb_convert_to_declared(&result->value.kind, *unit, &conversion))
    fb_fail(run, "%s is in '%s', which does not convert to '%s'", subject, own_unit, *unit);

  fb_formula_result *copy = fb_keep(run, g_memdup2(result, sizeof *result), g_free);
  copy->value.values = copy_converted(run, &result->value, conversion);
  if (result->margin.values)
    copy->margin.values = copy_converted(run, &result->margin, (fb_conversion){.scale = conversion.scale});
  return copy;
}

// The elements of one curve at one seed.
typedef struct {
  size_t first, stride, count;
} element_range;

typedef struct {
  fb_run *run;
  fb_curve_request request;
  const fb_shape *shape;
  size_t seed_count, seed_stride; // 1 and 0 where no seeds are averaged
} curve_splitter;

static element_range get_elements(const curve_splitter *splitter, size_t run_index) {
  const fb_shape *shape = splitter->shape;
  const size_t along = splitter->request.along;
  if (along != FB_NO_AXIS)
    return (element_range){run_index, .stride = fb_shape_stride(shape, along), .count = shape->axes[along]->count};

  const size_t first = fb_shape_start(shape, run_index);
  return (element_range){first, .stride = 1, .count = fb_shape_start(shape, run_index + 1) - first};
}

static fb_values gather_values(fb_run *run, const double *values, element_range range) {
  if (!values) return (fb_values){};
  if (range.stride == 1) return (fb_values){.at = values + range.first, .count = range.count};

  double *gathered = fb_alloc(run, range.count, sizeof *gathered);
  for (size_t i = 0; i < range.count; i++) gathered[i] = values[range.first + i * range.stride];
  return (fb_values){.at = gathered, .count = range.count};
}

static fb_values get_axis_positions(const curve_splitter *splitter) {
  if (splitter->request.along == FB_NO_AXIS) return (fb_values){};

  const fb_list_axis *axis = splitter->shape->axes[splitter->request.along];
  double *positions = fb_alloc(splitter->run, axis->count, sizeof *positions);
  for (size_t i = 0; i < axis->count; i++) positions[i] = axis->labels ? (double)i : axis->values[i];
  return (fb_values){.at = positions, .count = axis->count};
}

static fb_curve_data extract_curve(const curve_splitter *splitter, size_t run_index) {
  const fb_curve_request *request = &splitter->request;
  const element_range range = get_elements(splitter, run_index);
  return (fb_curve_data){.x = request->x ? gather_values(splitter->run, request->x, range)
                                         : get_axis_positions(splitter),
                         .y = gather_values(splitter->run, request->y->value.values, range),
                         .y_margin = gather_values(splitter->run, request->y->margin.values, range),
                         .first_run = run_index,
                         .seed_count = 1};
}

// Whether every seed has the same number of points, at the same x.
static bool has_common_x(const curve_splitter *splitter, size_t first_run) {
  const element_range first = get_elements(splitter, first_run);
  const double *x = splitter->request.x;
  for (size_t seed = 1; seed < splitter->seed_count; seed++) {
    const element_range other = get_elements(splitter, first_run + seed * splitter->seed_stride);
    if (other.count != first.count) return false;

    for (size_t i = 0; x && i < first.count; i++)
      if (islessgreater(x[first.first + i * first.stride], x[other.first + i * other.stride])) return false;
  }
  return true;
}

static double compute_error(fb_values sample, fb_error_statistic statistic) {
  if (statistic == FB_ERROR_CI95) return fb_ci95(sample);
  return statistic == FB_ERROR_SD ? fb_sd(sample) : fb_sd(sample) / sqrt((double)sample.count);
}

// As in a formula, a gap is left out of a mean, and any other undefined value makes the mean undefined.
static void average_seeds(const curve_splitter *splitter, const double *values, size_t first_run, fb_values *mean,
                          fb_values *margin) {
  const size_t count = get_elements(splitter, first_run).count;
  double *means = fb_alloc(splitter->run, count, sizeof *means);
  double *margins = fb_alloc(splitter->run, count, sizeof *margins);
  double *members = fb_alloc(splitter->run, splitter->seed_count, sizeof *members);

  for (size_t i = 0; i < count; i++) {
    fb_values sample = {.at = members};
    bool is_defined = true;
    for (size_t seed = 0; seed < splitter->seed_count; seed++) {
      const element_range range = get_elements(splitter, first_run + seed * splitter->seed_stride);
      const double value = values[range.first + i * range.stride];
      if (isfinite(value)) members[sample.count++] = value;
      else is_defined = is_defined && fb_is_gap(value);
    }

    means[i] = is_defined && sample.count ? fb_mean(sample) : NAN;
    margins[i] = is_defined && sample.count > 1 ? compute_error(sample, splitter->request.statistic) : NAN;
  }

  *mean = (fb_values){.at = means, .count = count};
  if (splitter->request.statistic != FB_ERROR_NONE) *margin = (fb_values){.at = margins, .count = count};
}

static size_t add_group(const curve_splitter *splitter, size_t first_run, fb_curve_data *curves) {
  const fb_curve_request *request = &splitter->request;
  const bool is_x_common = has_common_x(splitter, first_run);
  if (splitter->seed_count == 1 || (splitter->shape->rows && !is_x_common)) {
    for (size_t seed = 0; seed < splitter->seed_count; seed++)
      curves[seed] = extract_curve(splitter, first_run + seed * splitter->seed_stride);
    return splitter->seed_count;
  }

  if (request->y->margin.values)
    fb_fail(splitter->run, "a formula with ± gives one error for each seed; reduce both sides 'over seeds'");
  *curves = extract_curve(splitter, first_run);
  curves->seed_count = splitter->seed_count;
  average_seeds(splitter, request->y->value.values, first_run, &curves->y, &curves->y_margin);
  if (!is_x_common) average_seeds(splitter, request->x, first_run, &curves->x, &curves->x_margin);
  return 1;
}

static bool starts_group(const curve_splitter *splitter, size_t run_index) {
  for (size_t axis = 0; axis < splitter->shape->axis_count; axis++)
    if (!fb_is_group_axis(splitter->shape, axis, splitter->request.along) &&
        fb_shape_step(splitter->shape, run_index, axis))
      return false;
  return true;
}

fb_curve_set fb_split_curves(fb_run *run, fb_curve_request request) {
  const fb_shape *shape = &request.y->value.shape;
  const size_t seed_axis = fb_find_seed_axis(shape);
  curve_splitter splitter = {.run = run, .request = request, .shape = shape, .seed_count = 1};
  if (seed_axis != FB_NO_AXIS && seed_axis != request.along) {
    splitter.seed_count = shape->axes[seed_axis]->count;
    splitter.seed_stride = fb_shape_stride(shape, seed_axis);
  }

  const size_t run_count = fb_shape_runs(shape);
  fb_curve_data *curves = fb_alloc(run, run_count, sizeof *curves);
  fb_curve_set set = {.curves = curves};
  for (size_t run_index = 0; run_index < run_count; run_index++) {
    if (!starts_group(&splitter, run_index)) continue;

    const size_t added = add_group(&splitter, run_index, curves + set.count);
    for (size_t i = 0; i < added; i++) curves[set.count++].group = set.group_count;
    set.group_count++;
  }
  return set;
}
