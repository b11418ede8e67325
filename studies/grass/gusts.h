// How strong the gusts are, and whether one keeps its shape as it travels.
#pragma once

#include "kit/fieldbook.h"

#define GRASS_WIND_RESULTS(R)                          \
  R(wind_rms, "m/s", "RMS of the wind about its mean") \
  R(wave_count, "", "sine waves in the wind")          \
  R(longest_wave, "m", "wavelength of the longest")    \
  R(shortest_wave, "m", "wavelength of the shortest")
FB_RESULTS(grass_wind_results, GRASS_WIND_RESULTS, grass_measure_wind);

#define GRASS_GUST_RESULTS(R) R(gust_life, "s", "how long the gusts keep their shape; undefined past a minute")
FB_RESULTS(grass_gust_results, GRASS_GUST_RESULTS, grass_measure_gusts);

#define GRASS_WAVE_COLUMNS(C) C(amplitude, "m/s") C(wavelength, "m") C(phase, "rad") C(noise_cell, "")
FB_COLUMNS(grass_wave_row, GRASS_WAVE_COLUMNS);
void grass_waves(fb_run *run, fb_table *table);

#define GRASS_WIND_MAP_COLUMNS(C) C(x, "m") C(t, "s") C(wind, "m/s")
FB_COLUMNS(grass_wind_map_row, GRASS_WIND_MAP_COLUMNS);
void grass_wind_map(fb_run *run, fb_table *table);

#define GRASS_GUST_SHAPE_COLUMNS(C) C(delay, "s") C(correlation, "")
FB_COLUMNS(grass_gust_shape_row, GRASS_GUST_SHAPE_COLUMNS);
void grass_gust_shape(fb_run *run, fb_table *table);
