// Whether the fall as a whole has a beat. The cover is the leaves' mean apparent width.
#pragma once

#include "kit/fieldbook.h"

#define LEAVES_COVER_RESULTS(R)          \
  R(mean_cover, "", "mean of the cover") \
  R(flicker, "", "standard deviation over time of the leaves' mean width")
FB_RESULTS(leaves_cover_results, LEAVES_COVER_RESULTS, leaves_measure_cover);

#define LEAVES_BEAT_RESULTS(R)                                                                              \
  R(beat_share, "", "share of the mean width's power within a tenth of a hertz of its strongest frequency") \
  R(beat, "Hz", "strongest frequency of the mean width; undefined unless it holds most of the power")
FB_RESULTS(leaves_beat_results, LEAVES_BEAT_RESULTS, leaves_measure_beat);

#define LEAVES_SPECTRUM_COLUMNS(C) C(frequency, "Hz") C(amplitude, "%")
FB_COLUMNS(leaves_spectrum_row, LEAVES_SPECTRUM_COLUMNS);
void leaves_spectrum(fb_run *run, fb_table *table);
