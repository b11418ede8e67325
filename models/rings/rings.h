// Rings that grow with the slope of the surface under them. Nothing moves, so the model has no state.
#pragma once

#include "models/surface/surface.h"

#include "models/rings/pattern.glsl"

enum { RINGS_MOST = 40 };
enum { RINGS_AT_POINT, RINGS_AT_CENTRE };

#define RINGS_PARAMS(P)                                                                         \
  P(GROUP, ground, surface_params, surface_param_rows)                                          \
  P(CHOICE, modulation, 1, "off|on", FB_LIVE, "whether rings grow with the slope")              \
  P(CHOICE, slope_at, RINGS_AT_POINT, "point|centre", FB_LIVE,                                  \
    "take the slope at the shaded point, or the ring's centre")                                 \
  P(INTEGER, rings, 19, 1, RINGS_MOST, "", FB_LIVE, "rings a side")                             \
  P(NUMBER, radius, 0.17, 0.05, 0.9, "", FB_LIVE, "outer radius on level ground, in spacings")  \
  P(NUMBER, gain, 0.22, 0, 1, "", FB_LIVE, "what a slope of one adds to it, up to 0.95 in all") \
  P(NUMBER, hole, 0.62, 0.1, 0.95, "", FB_LIVE, "inner radius over outer")                      \
  P(NUMBER, margin, 0.1, 0.01, 1, "", FB_RESTART, "how far two rings' slopes must differ for them to be compared")

FB_PARAM_STRUCT(rings_params, RINGS_PARAMS);
extern const fb_model rings_model;

typedef struct {
  rings_pattern pattern;
  float slopes[(RINGS_MOST + 2) * (RINGS_MOST + 2)]; // at the cells' corners, row by row
} rings_design;

rings_pattern rings_pattern_of(const rings_params *params);
rings_design rings_design_of(const rings_params *params);
surface_pattern rings_evaluate; // its design is a rings_design
