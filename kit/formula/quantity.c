#include "kit/formula/quantity.h"

#include <gsl/gsl_sort.h>

void fb_quantity_init(fb_quantity *quantity, fb_shape shape, fb_kind kind) {
  quantity->count = fb_shape_size(&shape);
  quantity->values = g_new0(double, quantity->count + 1);
  quantity->shape = shape;
  quantity->kind = kind;
}

void fb_quantity_clear(fb_quantity *quantity) { g_clear_pointer(&quantity->values, g_free); }

bool fb_has_undefined(const fb_quantity *quantity) {
  for (size_t i = 0; i < quantity->count; i++)
    if (isinf(quantity->values[i])) return true;
  return false;
}

void fb_get_row_times(const fb_shape *shape, fb_quantity *times) {
  const fb_rows *rows = shape->rows;
  const size_t run_count = fb_shape_runs(shape);
  fb_quantity_init(times, *shape, (fb_kind){.unit = fb_unit_declared(rows->time_unit)});
  for (size_t run = 0; run < run_count; run++)
    for (size_t i = rows->starts[run]; i < rows->starts[run + 1]; i++)
      times->values[i] = rows->times ? rows->times[i] : (double)(i - rows->starts[run]) * rows->steps[run];
}

double *fb_list_distinct(const fb_quantity *quantity, size_t *count) {
  double *values = g_new(double, quantity->count + 1);
  size_t finite_count = 0;
  for (size_t i = 0; i < quantity->count; i++) {
    const bool repeats = i > 0 && quantity->values[i] == quantity->values[i - 1];
    if (isfinite(quantity->values[i]) && !repeats) values[finite_count++] = quantity->values[i];
  }
  gsl_sort(values, 1, finite_count);

  *count = 0;
  for (size_t i = 0; i < finite_count; i++)
    if (!*count || !fb_nearly_equal(values[i], values[*count - 1])) values[(*count)++] = values[i];
  return g_renew(double, values, *count + 1);
}

bool fb_kind_conversion(const fb_kind *kind, const fb_unit *unit, fb_conversion *conversion) {
  if (fb_unit_conversion(&kind->unit, unit, kind->tick, conversion)) return true;

  const double own = fb_unit_power_of(&kind->unit, "radian");
  const double wanted = fb_unit_power_of(unit, "radian");
  const bool gains = own == 0 && wanted > 0 && wanted == kind->pi_power;
  const bool loses = wanted == 0 && kind->radians_free;
  if (!gains && !loses) return false;

  const fb_unit radian = fb_unit_declared("rad");
  fb_unit adjusted = kind->unit;
  return fb_unit_multiply(&adjusted, &radian, wanted - own) &&
         fb_unit_conversion(&adjusted, unit, kind->tick, conversion);
}

bool fb_convert_to_declared(const fb_kind *kind, const char *unit, fb_conversion *conversion) {
  const fb_unit declared = fb_unit_declared(unit);
  *conversion = (fb_conversion){.scale = 1};
  return kind->bare || fb_kind_conversion(kind, &declared, conversion) || kind->loose;
}

bool fb_nearly_equal(double a, double b) { return fabs(a - b) <= 1e-12 * fmax(fabs(a), fabs(b)); }

char *fb_with_unit(double value, int digits, const char *unit) {
  const bool spaced = *unit && !g_str_equal(unit, "%") && !g_str_equal(unit, "°");
  return g_strconcat(fb_rounded(value, digits).text, spaced ? " " : "", unit, NULL);
}

char *fb_quantity_text(const fb_quantity *quantity) {
  double least = NAN;
  double most = NAN;
  for (size_t i = 0; i < quantity->count; i++) {
    least = fmin(least, quantity->values[i]);
    most = fmax(most, quantity->values[i]);
  }

  g_autofree char *end = fb_with_unit(most, 6, fb_unit_name(&quantity->kind.unit));
  return least < most ? g_strdup_printf("%s to %s", fb_rounded(least, 6).text, end) : g_steal_pointer(&end);
}

char *fb_element_place(const fb_quantity *quantity, size_t index) {
  g_autofree char *label = fb_shape_label(&quantity->shape, index);
  return g_strconcat(*label ? " at " : "", label, NULL);
}
