// A lattice of gaussian sources under a warp that blooms and fades. The state is only a few clocks and the
// eased pointer; field.glsl turns them into a picture.
#pragma once

#include "kit/core/glsl.h"
#include "kit/core/model.h"
#include "kit/core/theme.h"

#include "models/ripple/field.glsl"

enum { RIPPLE_EXPONENTIAL, RIPPLE_PER_FRAME };
enum { RIPPLE_MOST_GRID = 12, RIPPLE_MOST_SOURCES = (2 * RIPPLE_MOST_GRID + 1) * (2 * RIPPLE_MOST_GRID + 1) };

#define RIPPLE_PARAMS(P)                                                                                       \
  P(CHOICE, dynamics, 1, "off|on", FB_LIVE, "whether anything warps the lattice")                              \
  P(NUMBER, sigma, 0.3, 0.1, 0.45, "pitch", FB_LIVE, "width of each source")                                   \
  P(NUMBER, threshold, 0.57, 0.05, 1.2, "", FB_LIVE, "height above which the field is ink")                    \
  P(NUMBER, bloom_sec, 8, 1, 60, "s", FB_LIVE, "time from rest to full bloom and back")                        \
  P(NUMBER, ripple_max, 0.04, 0, 0.1, "", FB_LIVE, "amplitude of the rings in full bloom")                     \
  P(NUMBER, twirl_max, 0.88, -3, 3, "rad", FB_LIVE, "most that the twirl turns the rim, either way")           \
  P(NUMBER, drift_max, 0.06, 0, 0.3, "", FB_LIVE, "how far the rim leans off centre")                          \
  P(NUMBER, squeeze_max, 0.22, 0, 1, "", FB_LIVE, "how hard the rim is drawn in")                              \
  P(NUMBER, wobble_max, 0.006, 0, 0.04, "", FB_LIVE, "amplitude of the wobble")                                \
  P(NUMBER, cursor_push, 0.045, 0, 0.15, "", FB_LIVE, "how hard the pointer parts the field; 0 is not at all") \
  P(NUMBER, wavelength, 0.233, 0.1, 1, "", FB_LIVE, "distance from ring to ring")                              \
  P(NUMBER, ripple_rate, 0.2932, 0, 2, "Hz", FB_LIVE, "how often a ring sets out")                             \
  P(NUMBER, twirl_rate, 0.0447, 0, 2, "Hz", FB_LIVE, "how often the twirl swings there and back")              \
  P(NUMBER, drift_rate, 0.0773, 0, 2, "Hz", FB_LIVE, "how often the lean goes round")                          \
  P(NUMBER, wobble_rate, 0.2161, 0, 2, "Hz", FB_LIVE, "how often the wobble sways")                            \
  P(NUMBER, pitch, 0.18, 0.06, 0.4, "", FB_LIVE, "distance between sources, in a view 1.8 high")               \
  P(INTEGER, grid_nx, 5, 0, RIPPLE_MOST_GRID, "", FB_LIVE, "columns each side of the middle one")              \
  P(INTEGER, grid_ny, 3, 0, RIPPLE_MOST_GRID, "", FB_LIVE, "rows each side of the middle one")                 \
  P(NUMBER, rx_rest, 3.25, 0.5, 13, "pitch", FB_LIVE, "half-width that is lit at rest")                        \
  P(NUMBER, rx_open, 4.6, 0.5, 13, "pitch", FB_LIVE, "half-width that is lit in full bloom")                   \
  P(NUMBER, ry_rest, 1.5, 0.5, 13, "pitch", FB_LIVE, "half-height that is lit at rest")                        \
  P(NUMBER, ry_open, 3.4, 0.5, 13, "pitch", FB_LIVE, "half-height that is lit in full bloom")                  \
  P(NUMBER, zoom, 0, 0, 0.5, "", FB_LIVE, "growth of the pitch in full bloom, for comparison")                 \
  P(NUMBER, cursor_radius, 0.34, 0.1, 1, "", FB_LIVE, "reach of the pointer's push")                           \
  P(NUMBER, cursor_ease, 0.19, 0.01, 1, "s", FB_LIVE, "time constant of its position and strength")            \
  P(CHOICE, easing, RIPPLE_EXPONENTIAL, "exponential|per-frame", FB_LIVE,                                      \
    "by the time passed, or by a share tuned at 60 Hz")                                                        \
  P(INTEGER, frame_ticks, 1, 1, 8, "", FB_LIVE, "120ths of a second between its updates: 2 is 60 Hz")          \
  P(TEXT, ink, "#1b1b1b", "colour of the blobs")                                                               \
  P(TEXT, paper, "#fcfcfc", "colour behind them")
FB_PARAM_STRUCT(ripple_params, RIPPLE_PARAMS);

typedef struct {
  // Phases, in turns. They are summed, so a new rate makes no jump.
  double bloom;
  double ripple;
  double twirl;
  double drift;
  double wobble;

  double pointer_x;
  double pointer_y;
  double strength; // of the pointer, from 0 to 1
} ripple_state;

extern const fb_model ripple_model;

// The seconds between updates of the pointer, which belong to the display and so do not depend on the step.
FB_INLINE double ripple_get_frame_period(const ripple_params *params) { return params->frame_ticks / 120.0; }

double ripple_energy(const fb_moment *now); // 0 at rest, 1 in full bloom
ripple_shape ripple_shape_of(const fb_moment *now);
void ripple_set_sigma(ripple_shape *shape, double sigma);
double ripple_lit(double half_extent, int grid); // a shape's `lit` along one axis

// Reads "#1b1b1b" or "#fff", with or without the #. Returns whether it is a colour.
bool ripple_read_colour(const char *text, fb_colour *colour);

// The field at `count` points from `first` rightwards, `step` apart. Unless it is NULL, `sources` gets the
// nearest source at each, numbered along the lattice's rows from its bottom left. The caller owns both arrays.
void ripple_sample_row(const ripple_shape *shape, vec2 first, float step, int count, float *field, int *sources);
void ripple_mark_ink(const float *field, size_t count, float threshold, bool *ink);

// How many samples are ink in just one of two pictures, and in either.
typedef struct {
  int one;
  int either;
} ripple_overlap;

ripple_overlap ripple_overlap_of(const bool *first, const bool *second, size_t count);
