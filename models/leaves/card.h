// A thin card falling through a fluid: the quasi-steady model of Andersen, Pesavento and Wang (J. Fluid Mech. 541,
// 2005), without dimensions. GSL and the live leaves both integrate these rates.
#pragma once

#include "kit/core/maths.h"

enum {
  CARD_U,     // speed along the chord
  CARD_V,     // speed across it
  CARD_TURN,  // rate of turn
  CARD_ANGLE, // from level
  CARD_X,
  CARD_Y, // upward
  CARD_VARIABLES,
  CARD_SPEEDS = CARD_ANGLE, // the first three
};

// The paper's coefficients.
#define CARD_GLIDING_LIFT 1.2
#define CARD_SPINNING_LIFT FB_PI
#define CARD_MEAN_DRAG 1.4
#define CARD_TURNING_DRAG 0.2

FB_INLINE void card_rates(double inertia, const double *restrict card, double *restrict rates) {
  const double u = card[CARD_U];
  const double v = card[CARD_V];
  const double turn = card[CARD_TURN];

  double sine;
  double cosine;
  fb_sincos(card[CARD_ANGLE], &sine, &cosine);

  const double speed = sqrt(u * u + v * v);
  const double slowness = 1 / fb_max(speed, 1e-12);
  const double circulation = 2 / FB_PI * (-CARD_GLIDING_LIFT * u * v * slowness + CARD_SPINNING_LIFT * turn);
  const double drag = 1 / FB_PI * (CARD_MEAN_DRAG * speed - (u * u - v * v) * slowness);
  const double brake = (CARD_TURNING_DRAG + CARD_TURNING_DRAG * fabs(turn)) * turn;

  rates[CARD_U] = ((inertia + 1) * turn * v - circulation * v - sine - drag * u) * (1 / inertia);
  rates[CARD_V] = (-inertia * turn * u + circulation * u - cosine - drag * v) * (1 / (inertia + 1));
  rates[CARD_TURN] = (-u * v - brake) * (4 / (inertia + 0.5));

  rates[CARD_ANGLE] = turn;
  rates[CARD_X] = u * cosine - v * sine;
  rates[CARD_Y] = u * sine + v * cosine;
}
