// What a falling card of the run's `inertia` does: flutter, tumble or chaos, and how its speed goes with its angle.
// Lengths, times and speeds here have no dimensions.
#pragma once

#include "kit/fieldbook.h"

#define LEAVES_CARD_RESULTS(R)                                                         \
  R(card_repeats, "", "1 if a card of this `inertia` settles into a repeating motion") \
  R(card_period, "", "time in which the card repeats its motion")                      \
  R(card_turns, "", "whole turns that the card gains in a period")                     \
  R(card_descent, "", "the card's mean speed of descent")                              \
  R(card_drift, "", "the card's mean speed to one side")
FB_RESULTS(leaves_card_results, LEAVES_CARD_RESULTS, leaves_measure_card);

#define LEAVES_STROKE_RESULTS(R)                                                          \
  R(card_peak, "", "the card's greatest sideways speed")                                  \
  R(card_peak_tilt, "°", "the card's angle from level when it slips fastest")             \
  R(card_peak_attack, "°", "the card's angle from its own path when it slips fastest")    \
  R(card_reversals, "", "times in a period that the card's sideways motion reverses")     \
  R(card_knifing, "", "correlation of the card's speed with its angle from its own path") \
  R(card_climbing, "", "share of the time that the card is going up")
FB_RESULTS(leaves_stroke_results, LEAVES_STROKE_RESULTS, leaves_measure_stroke);

#define LEAVES_TWIN_RESULTS(R) \
  R(card_divergence, "", "most that a tiny change of the card's release is magnified in 72 units of time")
FB_RESULTS(leaves_twin_results, LEAVES_TWIN_RESULTS, leaves_measure_twins);

#define LEAVES_TRANSITION_RESULTS(R) \
  R(card_transition, "", "inertia at which flutter gives way to tumbling, by bisection")
FB_RESULTS(leaves_transition_results, LEAVES_TRANSITION_RESULTS, leaves_find_transition);

// The model's constants, so that the article can state them as claims.
#define LEAVES_COEFFICIENT_RESULTS(R)                                                   \
  R(card_lift, "", "coefficient of the card's lift from gliding")                       \
  R(card_drag, "", "the card's coefficient of drag, averaged over the angle of attack") \
  R(card_brake, "", "the coefficient of the torque against the card's turning")
FB_RESULTS(leaves_coefficient_results, LEAVES_COEFFICIENT_RESULTS, leaves_state_coefficients);

#define LEAVES_CARD_PATH_COLUMNS(C) C(t, "") C(x, "") C(y, "") C(angle, "rad")
FB_COLUMNS(leaves_card_path_row, LEAVES_CARD_PATH_COLUMNS);
void leaves_card_path(fb_run *run, fb_table *table);

#define LEAVES_CARD_CYCLE_COLUMNS(C) C(angle, "°") C(sideways, "") C(descent, "") C(attack, "°")
FB_COLUMNS(leaves_card_cycle_row, LEAVES_CARD_CYCLE_COLUMNS);
void leaves_card_cycle(fb_run *run, fb_table *table);

#define LEAVES_CARD_TWIN_COLUMNS(C) C(t, "") C(gap, "")
FB_COLUMNS(leaves_card_twin_row, LEAVES_CARD_TWIN_COLUMNS);
void leaves_card_twins(fb_run *run, fb_table *table);
