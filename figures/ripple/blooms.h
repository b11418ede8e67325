// Time counted in blooms, for figures and questions alike: 0 is rest, and 0.5 the first full bloom.
#pragma once

#include "kit/fieldbook.h"
#include "models/ripple/ripple.h"

FB_INLINE double ripple_seconds(fb_run *run, double blooms) {
  const ripple_params *params = fb_params(run);
  return blooms * params->bloom_sec;
}

// The same run, lasting for that many, whatever its own duration.
FB_INLINE fb_run *ripple_lasting(fb_run *run, double blooms) {
  return fb_with(run, "duration=%.0f", ceil(ripple_seconds(run, blooms)));
}

// Of a run that lasts that long.
FB_INLINE ripple_shape ripple_shape_at(fb_run *run, double blooms) {
  const fb_moment now = fb_at(run, ripple_seconds(run, blooms));
  return ripple_shape_of(&now);
}

FB_INLINE ripple_shape ripple_first_bloom(fb_run *run) { return ripple_shape_at(ripple_lasting(run, 1), 0.5); }
