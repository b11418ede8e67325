// A tick as the model's time, for people to read: "0.900 yr", "120 sweeps", "4.80 µs".
#pragma once

#include "kit/host/spec.h"

typedef enum {
  FB_TO_THE_TICK,
  FB_FOR_THE_EYE, // changes about ten times in a second of play
  FB_ROUGHLY,     // to three digits
} fb_time_grain;

char *fb_time_text(const fb_spec *spec, int64_t tick, fb_time_grain grain); // the caller frees it
