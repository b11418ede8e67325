#include "kit/scene/governor.h"

#include <math.h>

// A frame that waits for a 60 Hz display takes 16.7 ms, and must count as quick.
#define QUICK 0.018
#define SLOW 0.022
#define HOPELESS_AT_FLOOR 0.090
#define HOPELESS 0.180
#define HOPELESS_SPELL 4.0
#define SLOW_SPELL 0.25
#define FIRST_PATIENCE 1.0
#define MOST_PATIENCE 16.0
#define STEP 0.05
enum { FEWEST_SLOW_FRAMES = 3 }; // one stall is no trend

fb_governor fb_governor_new(void) {
  return (fb_governor){.scale = 1, .patience = FIRST_PATIENCE, .too_fine = INFINITY};
}

static fb_governor rescaled(fb_governor governor, double scale) {
  governor.scale = fmin(fmax(round(scale / STEP) * STEP, FB_LOWEST_SCALE), 1);
  governor.slow_for = 0;
  governor.quick_for = 0;
  governor.slow_frames = 0;
  return governor;
}

// Adds a frame to the spells of hopeless, slow and quick ones.
static fb_governor counted(fb_governor governor, double frame_seconds) {
  const double spent = fmin(frame_seconds, 1);

  const bool at_floor = governor.scale < FB_LOWEST_SCALE + STEP / 2;
  const bool hopeless = frame_seconds > (at_floor ? HOPELESS_AT_FLOOR : HOPELESS);
  governor.hopeless_for = hopeless ? governor.hopeless_for + spent : 0;
  governor.given_up |= governor.hopeless_for >= HOPELESS_SPELL;

  const bool slow = frame_seconds > SLOW;
  governor.slow_for = slow ? governor.slow_for + spent : 0;
  governor.slow_frames = slow ? governor.slow_frames + 1 : 0;

  if (frame_seconds < QUICK) governor.quick_for += fmax(spent, 1 / 60.);
  else governor.quick_for = fmax(governor.quick_for - 4 * spent, 0);
  return governor;
}

static fb_governor coarser(fb_governor governor, double frame_seconds) {
  // A scale that did not hold is tried less and less often, so that the picture does not keep flickering.
  if (isfinite(governor.too_fine)) governor.patience = fmin(2 * governor.patience, MOST_PATIENCE);
  governor.too_fine = governor.scale;

  const double shrink = fmax(sqrt(QUICK / frame_seconds), 0.6);
  return rescaled(governor, fmin(governor.scale - STEP, governor.scale * shrink));
}

fb_governor fb_governor_after(fb_governor governor, double frame_seconds) {
  governor = counted(governor, frame_seconds);

  const bool has_held = governor.quick_for >= FIRST_PATIENCE && governor.scale > governor.too_fine - STEP / 2;
  if (has_held) {
    governor.too_fine = INFINITY;
    governor.patience = FIRST_PATIENCE;
  }

  if (governor.slow_for >= SLOW_SPELL && governor.slow_frames >= FEWEST_SLOW_FRAMES)
    return coarser(governor, frame_seconds);

  const double finer = fmin(governor.scale + 2 * STEP, fmax(governor.too_fine, governor.scale + STEP));
  const double wait = finer > governor.too_fine - STEP / 2 ? governor.patience : FIRST_PATIENCE;
  return governor.quick_for >= wait && governor.scale < 1 ? rescaled(governor, finer) : governor;
}

double fb_governor_density(fb_governor governor, double pixel_ratio) {
  return governor.scale * fmin(FB_HIGHEST_SCENE_RATIO / pixel_ratio, 1);
}
