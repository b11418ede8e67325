// Amplitude spectra, in n log n at every length.
#include "kit/stats/stats.h"

#include <complex.h>
#include <glib.h>
#include <gsl/gsl_fft_complex.h>
#include <gsl/gsl_fft_real.h>
#include <math.h>
#include <stdint.h>

// GSL's transform costs the length times the sum of its prime factors. Past this sum, the chirp's three are cheaper.
enum { MOST_DIRECT_COST = 250 };

static size_t sum_of_factors(size_t count) {
  size_t sum = 0;
  for (size_t factor = 2; factor * factor <= count; factor++)
    for (; count % factor == 0; count /= factor) sum += factor;
  return count > 1 ? sum + count : sum;
}

// Both of these put the size of the transform at each frequency i into sizes[i], from 1 to count / 2.

static void transform_directly(double *samples, size_t count, double *sizes) {
  gsl_fft_real_wavetable *table = gsl_fft_real_wavetable_alloc(count);
  gsl_fft_real_workspace *work = gsl_fft_real_workspace_alloc(count);
  gsl_fft_real_transform(samples, 1, count, table, work);
  gsl_fft_real_workspace_free(work);
  gsl_fft_real_wavetable_free(table);

  for (size_t i = 1; i <= count / 2; i++)
    sizes[i] = 2 * i < count ? hypot(samples[2 * i - 1], samples[2 * i]) : fabs(samples[count - 1]);
}

// The least length from `count` up that has only the factors 2, 3 and 5.
static size_t smooth_length(size_t count) {
  size_t best = SIZE_MAX;
  for (size_t fives = 1; fives < 2 * count; fives *= 5)
    for (size_t odd = fives; odd < 2 * count; odd *= 3) {
      size_t length = odd;
      while (length < count) length *= 2;
      best = MIN(best, length);
    }
  return best;
}

// Bluestein's way: since 2jk = j² + k² − (k − j)², the transform is a convolution with a chirp, and that can be done
// at any greater length.
static void transform_by_chirp(const double *samples, size_t count, double *sizes) {
  const size_t length = smooth_length(count + count / 2);
  g_autofree double complex *signal = g_new0(double complex, length);
  g_autofree double complex *chirp = g_new0(double complex, length);

  for (size_t i = 0; i < count; i++) {
    const uint64_t half_turns = (uint64_t)i * i % (2 * count); // reduced exactly, before it can lose digits
    const double complex wave = cexp(I * G_PI * (double)half_turns / (double)count);
    signal[i] = samples[i] * conj(wave);
    chirp[(length - i) % length] = wave;
    if (i <= count / 2) chirp[i] = wave;
  }

  gsl_fft_complex_wavetable *table = gsl_fft_complex_wavetable_alloc(length);
  gsl_fft_complex_workspace *work = gsl_fft_complex_workspace_alloc(length);
  gsl_fft_complex_forward((double *)signal, 1, length, table, work);
  gsl_fft_complex_forward((double *)chirp, 1, length, table, work);
  for (size_t i = 0; i < length; i++) signal[i] *= chirp[i];
  gsl_fft_complex_inverse((double *)signal, 1, length, table, work);
  gsl_fft_complex_workspace_free(work);
  gsl_fft_complex_wavetable_free(table);

  for (size_t i = 1; i <= count / 2; i++) sizes[i] = cabs(signal[i]);
}

void fb_spectrum(fb_values signal, double *amplitudes) {
  const size_t count = signal.count;
  amplitudes[0] = 0;
  if (count < 2) return;

  const double mean = fb_mean(signal);
  g_autofree double *windowed = g_new(double, count);
  for (size_t i = 0; i < count; i++)
    windowed[i] = (signal.at[i] - mean) * (1 - cos(2 * G_PI * (double)i / (double)count));

  if (sum_of_factors(count) <= MOST_DIRECT_COST) transform_directly(windowed, count, amplitudes);
  else transform_by_chirp(windowed, count, amplitudes);

  // Each frequency has a mirror image, but for the highest of an even count.
  for (size_t i = 1; i <= count / 2; i++) amplitudes[i] = (2 * i < count ? 2 : 1) * amplitudes[i] / (double)count;
}
