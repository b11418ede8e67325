// Conversions between seconds and the ticks of a run, whose step may differ from the default.
#pragma once

#include "kit/fieldbook.h"

FB_INLINE int64_t count_ticks(fb_run *run, double seconds) { return (int64_t)round(seconds / fb_dt(run)); }

// Dividing by the rate makes a whole number of seconds exact.
FB_INLINE double count_seconds(fb_run *run, double ticks) { return ticks / (1 / fb_dt(run)); }
