#include "kit/formula/curves.h"

#include "kit/formula/quantity.h"

// The first, if there are several.
static double find_x_of(const fb_sample *sample, double y) {
  for (size_t i = 0; i < sample->y.count; i++)
    if (sample->y.at[i] == y) return sample->x.at[i];
  return NAN;
}

double fb_find_argmax(const fb_sample *sample, const char **) { return find_x_of(sample, fb_most(sample->y)); }
double fb_find_argmin(const fb_sample *sample, const char **) { return find_x_of(sample, fb_least(sample->y)); }
double fb_compute_slope(const fb_sample *sample, const char **) { return fb_fit_line(sample->x, sample->y).slope; }

// A fit might pass over the points that have no logarithm, as it does over gaps.
double fb_compute_exponent(const fb_sample *sample, const char **) {
  return fb_least(sample->x) > 0 && fb_least(sample->y) > 0 ? fb_fit_power(sample->x, sample->y).slope : NAN;
}

bool fb_is_monotonic(fb_values values) {
  bool rises = false;
  bool falls = false;
  double previous = NAN;
  for (size_t i = 0; i < values.count; i++) {
    rises |= values.at[i] > previous;
    falls |= values.at[i] < previous;
    if (!isnan(values.at[i])) previous = values.at[i];
  }
  return !rises || !falls;
}

// Interpolation.

// The index of the first x that has reached `target`, or the count if none has.
static size_t find_lower_bound(fb_values x, double target) {
  const double direction = x.at[x.count - 1] < x.at[0] ? -1 : 1;
  size_t low = 0;
  for (size_t high = x.count; low < high;) {
    const size_t middle = low + (high - low) / 2;
    if (direction * x.at[middle] < direction * target && !fb_nearly_equal(x.at[middle], target)) low = middle + 1;
    else high = middle;
  }
  return low;
}

static bool is_single_valued(const fb_sample *sample, size_t index) {
  const double *x = sample->x.at;
  size_t i = index;
  while (i > 0 && x[i - 1] == x[index]) i--;

  for (; i < sample->x.count && x[i] == x[index]; i++)
    if (!fb_nearly_equal(sample->y.at[i], sample->y.at[index])) return false;
  return true;
}

double fb_interpolate_sample(const fb_sample *sample, const char **reason) {
  const double *x = sample->x.at;
  const double *y = sample->y.at;
  *reason = "has an x that both rises and falls; select one branch with 'where', or sort it as in mean(Y by X)";
  if (!sample->is_x_monotonic) return NAN;

  const size_t after = find_lower_bound(sample->x, sample->parameter);
  const bool is_exact = after < sample->x.count && fb_nearly_equal(x[after], sample->parameter);
  *reason = "lies beyond the ends of its curve";
  if (!is_exact && (after == 0 || after == sample->x.count)) return NAN;

  const size_t before = is_exact ? after : after - 1;
  *reason = "has several values at one x; select one with 'where', or average them as in mean(Y by X)";
  if (!is_single_valued(sample, before) || !is_single_valued(sample, after)) return NAN;

  if (is_exact) return y[after];
  return y[before] + (y[after] - y[before]) * (sample->parameter - x[before]) / (x[after] - x[before]);
}

// Crossings.

static int get_side(double y, double level) {
  if (fb_nearly_equal(y, level)) return 0;
  return y < level ? -1 : 1;
}

// The first x at which y reaches the level from the side `from_side`, or from either if that is zero.
static double find_crossing_from(const fb_sample *sample, int from_side) {
  const double *x = sample->x.at;
  const double *y = sample->y.at;
  for (size_t i = 1; i < sample->y.count; i++) {
    const int side = get_side(y[i - 1], sample->parameter);
    if (!side || side == -from_side || get_side(y[i], sample->parameter) == side) continue;
    return x[i] - (x[i] - x[i - 1]) * (y[i] - sample->parameter) / (y[i] - y[i - 1]);
  }
  return NAN;
}

double fb_find_crossing(const fb_sample *sample, const char **reason) {
  *reason = "never crosses that level";
  return find_crossing_from(sample, 0);
}

double fb_find_upcrossing(const fb_sample *sample, const char **reason) {
  *reason = "never rises to that level";
  return find_crossing_from(sample, -1);
}

double fb_find_downcrossing(const fb_sample *sample, const char **reason) {
  *reason = "never falls to that level";
  return find_crossing_from(sample, 1);
}
