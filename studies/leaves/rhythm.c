#include "studies/leaves/rhythm.h"
#include "figures/ticks.h"

#define HIGHEST 5.0 // Hz

// A band of fixed width holds the same share however finely a longer run cuts the spectrum.
#define HALF_BAND 0.1001 // Hz: a hair over a tenth, so that a line on its edge is in

// In a shorter run, chance alone can put half of the power into one band.
#define LEAST_LISTENING 180.0 // s

void leaves_spectrum(fb_run *run, fb_table *table) {
  const fb_values cover = fb_series_between(run, "cover", 0, fb_duration(run));
  if ((int64_t)cover.count < count_ticks(run, 1)) return;

  double *amplitudes = fb_alloc(run, cover.count / 2 + 1, sizeof *amplitudes);
  fb_spectrum(cover, amplitudes);

  const double spacing = 1 / count_seconds(run, (double)cover.count);
  for (size_t i = 1; (double)i * spacing <= HIGHEST; i++)
    fb_add_row(table, (leaves_spectrum_row){.frequency = (double)i * spacing, .amplitude = 100 * amplitudes[i]});
}

void leaves_measure_cover(fb_run *run, leaves_cover_results *found) {
  const fb_values cover = fb_series(run, "cover");
  found->mean_cover = fb_mean(cover);
  found->flicker = fb_sd(cover);
}

void leaves_measure_beat(fb_run *run, leaves_beat_results *found) {
  fb_run *lasting = fb_duration(run) < LEAST_LISTENING ? fb_with(run, "duration=%g", LEAST_LISTENING) : run;
  const fb_values frequency = fb_column(lasting, "spectrum", "frequency");
  const fb_values amplitude = fb_column(lasting, "spectrum", "amplitude");

  size_t peak = 0;
  for (size_t i = 1; i < amplitude.count; i++)
    if (amplitude.at[i] > amplitude.at[peak]) peak = i;

  double power = 0;
  double in_band = 0;
  for (size_t i = 0; i < amplitude.count; i++) {
    const double line = amplitude.at[i] * amplitude.at[i];
    power += line;
    if (fabs(frequency.at[i] - frequency.at[peak]) <= HALF_BAND) in_band += line;
  }
  if (power == 0) return;

  found->beat_share = in_band / power;
  if (found->beat_share > 0.5) found->beat = frequency.at[peak];
}
