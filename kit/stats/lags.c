// How far one signal lags another.
#include "kit/stats/stats.h"

#include "kit/core/compiler.h"

#include <glib.h>
#include <math.h>

// A signal less its mean, and the running sums that give any stretch's mean and variance.
typedef struct {
  double *values; // owns the block that all three share
  double *sums;
  double *squares;
} centred;

static centred centre(fb_values signal, size_t count) {
  double *block = g_new0(double, 3 * count + 2);
  const centred result = {.values = block, .sums = block + count, .squares = block + 2 * count + 1};

  double mean = 0; // taken about the first value, so that a constant centres to exactly zero
  for (size_t i = 0; i < count; i++) mean += signal.at[i] - signal.at[0];
  mean /= (double)count;

  for (size_t i = 0; i < count; i++) {
    const double value = signal.at[i] - signal.at[0] - mean;
    result.values[i] = value;
    result.sums[i + 1] = result.sums[i] + value;
    result.squares[i + 1] = result.squares[i] + value * value;
  }
  return result;
}

// For reaches up to several hundred samples this beats GSL's FFT, and its cost follows the signal's length.
FB_VECTORISED double fb_dot_product(const double *a, const double *b, size_t count) {
  enum { LANES = 32 };
  double sums[LANES] = {0};
  size_t done = 0;
  for (; done + LANES <= count; done += LANES)
    for (size_t i = 0; i < LANES; i++) sums[i] += a[done + i] * b[done + i];
  for (size_t i = 0; done + i < count; i++) sums[i] += a[done + i] * b[done + i];

  double total = 0;
  for (size_t i = 0; i < LANES; i++) total += sums[i];
  return total;
}

typedef struct {
  double sum;
  double spread; // the sum of squares about its own mean; NaN if it is flat to within rounding
} stretch;

static stretch stretch_of(centred signal, size_t from, size_t count) {
  const size_t to = from + count;
  const double sum = signal.sums[to] - signal.sums[from];
  const double spread = signal.squares[to] - signal.squares[from] - sum * sum / (double)count;
  return (stretch){.sum = sum, .spread = spread > 1e-10 * signal.squares[to] ? spread : NAN};
}

static double overlap_correlation(centred a, centred b, size_t a_from, size_t b_from, size_t count) {
  const stretch first = stretch_of(a, a_from, count);
  const stretch second = stretch_of(b, b_from, count);
  const double products = fb_dot_product(a.values + a_from, b.values + b_from, count);
  return (products - first.sum * second.sum / (double)count) / sqrt(first.spread * second.spread);
}

void fb_correlogram(fb_values cause, fb_values effect, size_t reach, double *correlations) {
  const size_t count = MIN(cause.count, effect.count);
  for (size_t i = 0; i <= 2 * reach; i++) correlations[i] = NAN;
  if (count < 3) return;

  const centred a = centre(cause, count);
  const centred b = centre(effect, count);
  for (size_t shift = 0; shift <= reach && shift + 3 <= count; shift++) {
    correlations[reach - shift] = overlap_correlation(a, b, shift, 0, count - shift);
    correlations[reach + shift] = overlap_correlation(a, b, 0, shift, count - shift);
  }

  g_free(a.values);
  g_free(b.values);
}

double fb_correlation_at(fb_values cause, fb_values effect, long shift) {
  const size_t count = MIN(cause.count, effect.count);
  const fb_values earlier = fb_slice(cause, (size_t)MAX(-shift, 0), count);
  const fb_values later = fb_slice(effect, (size_t)MAX(shift, 0), count);
  return fb_pearson(earlier, later);
}

// A periodic signal has equal peaks: the nearest to zero wins, and rounding must not decide.
static size_t find_peak(const double *correlations, size_t reach) {
  size_t peak = reach;
  for (size_t step = 1; step <= 2 * reach; step++) {
    const size_t i = step % 2 ? reach + (step + 1) / 2 : reach - step / 2;
    if (isnan(correlations[peak]) || correlations[i] > correlations[peak] + 1e-10) peak = i;
  }
  return peak;
}

// Where the parabola through a peak and its two neighbours has its top, from the peak.
static double offset_of_top(const double *peak) {
  const double bend = 2 * peak[0] - peak[-1] - peak[1];
  return bend > 0 ? (peak[1] - peak[-1]) / (2 * bend) : 0;
}

fb_lag fb_find_lag(fb_values cause, fb_values effect, size_t reach) {
  g_autofree double *correlations = g_new0(double, 2 * reach + 1);
  fb_correlogram(cause, effect, reach, correlations);

  const size_t peak = find_peak(correlations, reach);
  if (isnan(correlations[peak])) return (fb_lag){.shift = NAN, .fine = NAN, .correlation = NAN};

  const long shift = (long)peak - (long)reach;
  const bool has_neighbours = peak > 0 && peak < 2 * reach;
  return (fb_lag){
      .shift = (double)shift,
      .fine = (double)shift + (has_neighbours ? offset_of_top(correlations + peak) : 0),
      .correlation = fb_correlation_at(cause, effect, shift),
  };
}
