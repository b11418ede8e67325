// A damped pendulum: its parameters and its state.
#pragma once

#include "kit/core/model.h"

// Each row gives a kind, a name, a default, a range, a unit, whether it may change during a run, and a description.
#define PENDULUM_PARAMS(P)                                               \
  P(CHOICE, dynamics, 1, "off|on", FB_LIVE, "whether it swings")         \
  P(NUMBER, length, 1, 0.1, 2, "m", FB_LIVE, "length of the rod")        \
  P(NUMBER, gravity, 9.81, 1, 25, "m/s²", FB_LIVE, "pull of the planet") \
  P(NUMBER, release, 1, -3, 3, "rad", FB_RESTART, "starting angle")      \
  P(NUMBER, friction, 0.2, 0, 2, "1/s", FB_LIVE, "rate at which it loses speed")
FB_PARAM_STRUCT(pendulum_params, PENDULUM_PARAMS);

// All that changes as it runs. The kit copies and saves this, so it holds no pointers.
typedef struct {
  double angle; // rad, from straight down
  double speed; // rad/s
} pendulum;

extern const fb_model pendulum_model;
