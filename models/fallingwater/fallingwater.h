// Water over pebbles. By the rule, the pattern is a function of place and time, and the state only sums up where it
// gets wet when. With poured water, the state also holds a flow, which the same pattern draws.
#pragma once

#include "models/fallingwater/flow.h"

#include "models/fallingwater/pattern.glsl"

enum { SLOPE_OFF, SLOPE_DOWNHILL, SLOPE_MAGNITUDE, SLOPE_HEIGHT };
enum { NOISE_STICKY, NOISE_SCREEN };
enum { WATER_BY_RULE, WATER_POURED };

#define WATER_PARAMS(P)                                                                                             \
  P(GROUP, ground, surface_params, surface_param_rows)                                                              \
  P(CHOICE, water, WATER_BY_RULE, "rule|poured", FB_RESTART, "wet the ground by a rule, or pour water on it")       \
  P(CHOICE, slope, SLOPE_DOWNHILL, "off|downhill|magnitude|height", FB_LIVE, "what brings the rule's water sooner") \
  P(NUMBER, slope_gain, 0.8, 0, 2, "m", FB_LIVE, "the distance that a slope of one, or a metre of fall, is worth")  \
  P(NUMBER, speed, 1, 0.1, 5, "m/s", FB_LIVE, "growth of the rule's reach")                                         \
  P(NUMBER, band, 0.3, 0, 1, "m", FB_LIVE, "how far the stones move the water's edge either way")                   \
  P(NUMBER, stone, 0.26, 0.05, 1, "m", FB_LIVE, "spacing of the largest stones")                                    \
  P(CHOICE, noise, NOISE_STICKY, "sticky|screen", FB_LIVE, "what the stones are fixed to: (s, t) or the picture")   \
  P(NUMBER, ripple, 0.26, 0, 0.6, "", FB_LIVE, "how far the ripples tilt the normal")                               \
  P(GROUP, flow, flow_params, flow_param_rows)                                                                      \
  P(NUMBER, compared_share, 0.3, 0.05, 0.9, "", FB_RESTART,                                                         \
    "the share wet when the rule and poured water are compared")                                                    \
  P(NUMBER, hurry, 0.5, 0, 0.9, "", FB_RESTART, "the share of its speed that a walker gains going straight down")   \
  P(NUMBER, turn, 1.5, 0, 2, "°", FB_RESTART, "how far the camera turns when the stones' slide is measured")

FB_PARAM_STRUCT(water_params, WATER_PARAMS);
extern const fb_model water_model;

water_pattern water_pattern_at(const fb_moment *now);
double water_reach(const fb_moment *now);     // m
double water_wet_share(const fb_moment *now); // of the chart

// The flow in a run's state, or NULL if its water is the rule's.
const float *water_flow(const fb_moment *now);
