// How late a blade answers the wind: the tracked one to the tick, and every other to a fraction of a sample.
#pragma once

#include "kit/fieldbook.h"

#define GRASS_LAG_RESULTS(R)                                                         \
  R(lag, "s", "delay of the wind, in whole ticks, at which it best matches the tip") \
  R(correlation, "", "correlation of the tracked tip with the wind, at the lag")
FB_RESULTS(grass_lag_results, GRASS_LAG_RESULTS, grass_measure_lag);

#define GRASS_PROBE_RESULTS(R)                           \
  R(travel_time, "s", "lag added by the probe's offset") \
  R(true_lag_correlation, "", "correlation at the lag that a well-placed probe finds")
FB_RESULTS(grass_probe_results, GRASS_PROBE_RESULTS, grass_measure_probe);

#define GRASS_FIELD_LAG_RESULTS(R)                                                           \
  R(field_lag, "s", "mean lag over all blades")                                              \
  R(field_lag_low, "s", "5th percentile of the blades' lags")                                \
  R(field_lag_high, "s", "95th percentile of the blades' lags")                              \
  R(field_correlation, "", "mean correlation over all blades")                               \
  R(field_correlation_low, "", "5th percentile of the blades' correlations with the wind")   \
  R(field_correlation_high, "", "95th percentile of the blades' correlations with the wind") \
  R(lag_length_correlation, "", "correlation of the blades' lags with their lengths")
FB_RESULTS(grass_field_lag_results, GRASS_FIELD_LAG_RESULTS, grass_measure_field_lags);

#define GRASS_CORRELOGRAM_COLUMNS(C) C(shift, "s") C(correlation, "")
FB_COLUMNS(grass_correlogram_row, GRASS_CORRELOGRAM_COLUMNS);
void grass_correlogram(fb_run *run, fb_table *table);

#define GRASS_BLADE_LAG_COLUMNS(C) C(length, "m") C(lag, "s") C(correlation, "")
FB_COLUMNS(grass_blade_lag_row, GRASS_BLADE_LAG_COLUMNS);
void grass_blade_lags(fb_run *run, fb_table *table);
