#include "studies/grass/lag.h"

#include "figures/ticks.h"
#include "studies/grass/recording.h"

#define LONGEST_LAG 1.0 // s, searched either way

// A correlation over too short a stretch is high by chance.
static bool long_enough(fb_run *run) { return fb_duration(run) >= GRASS_WARM_UP + 3 * LONGEST_LAG; }

// A best match at the very end of the search is no peak: the real one lies beyond it.
static fb_lag find_peak(fb_values wind, fb_values tip, size_t reach) {
  const fb_lag peak = fb_find_lag(wind, tip, reach);
  if (fabs(peak.shift) < (double)reach) return peak;

  return (fb_lag){.shift = NAN, .fine = NAN, .correlation = NAN};
}

void grass_measure_lag(fb_run *run, grass_lag_results *found) {
  if (!long_enough(run)) return;

  const fb_values wind = grass_settled(run, "wind");
  const fb_values tip = grass_settled(run, "tip");
  const fb_lag peak = find_peak(wind, tip, (size_t)count_ticks(run, LONGEST_LAG));

  found->lag = count_seconds(run, peak.shift);
  found->correlation = peak.correlation;
}

void grass_correlogram(fb_run *run, fb_table *table) {
  if (!long_enough(run)) return;

  const int64_t reach = count_ticks(run, LONGEST_LAG);
  double *correlations = fb_alloc(run, (size_t)(2 * reach + 1), sizeof *correlations);
  fb_correlogram(grass_settled(run, "wind"), grass_settled(run, "tip"), (size_t)reach, correlations);

  for (int64_t shift = -reach; shift <= reach; shift++)
    fb_add_row(table, (grass_correlogram_row){.shift = count_seconds(run, (double)shift),
                                              .correlation = correlations[reach + shift]});
}

void grass_measure_probe(fb_run *run, grass_probe_results *found) {
  const double true_lag = fb_measure(fb_with(run, "probe_offset=0"), "lag");
  if (isnan(true_lag)) return;

  const fb_values wind = grass_settled(run, "wind");
  const fb_values tip = grass_settled(run, "tip");
  found->travel_time = fb_measure(run, "lag") - true_lag;
  found->true_lag_correlation = fb_correlation_at(wind, tip, (long)count_ticks(run, true_lag));
}

void grass_blade_lags(fb_run *run, fb_table *table) {
  if (!long_enough(run)) return;

  const fb_moment start = fb_at(run, 0);
  const fb_trace winds = fb_trace_of(run, "winds");
  const fb_trace tips = fb_trace_of(run, "tips");
  const size_t reach = grass_rows_in(tips, LONGEST_LAG);

  for (size_t column = 0; column < tips.width; column++) {
    const fb_values wind = fb_trace_column(run, winds, column, GRASS_WARM_UP);
    const fb_values tip = fb_trace_column(run, tips, column, GRASS_WARM_UP);
    const fb_lag peak = find_peak(wind, tip, reach);

    const grass_blade_lag_row row = {
        .length = grass_length(grass_traced(&start, column)),
        .lag = peak.fine * tips.interval,
        .correlation = peak.correlation,
    };
    fb_add_row(table, row);
  }
}

void grass_measure_field_lags(fb_run *run, grass_field_lag_results *found) {
  const fb_values lags = fb_column(run, "blade_lags", "lag");
  found->field_lag = fb_mean(lags);
  found->field_lag_low = fb_quantile(lags, 0.05);
  found->field_lag_high = fb_quantile(lags, 0.95);
  found->lag_length_correlation = fb_pearson(lags, fb_column(run, "blade_lags", "length"));

  const fb_values correlations = fb_column(run, "blade_lags", "correlation");
  found->field_correlation = fb_mean(correlations);
  found->field_correlation_low = fb_quantile(correlations, 0.05);
  found->field_correlation_high = fb_quantile(correlations, 0.95);
}
