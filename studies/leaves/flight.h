// The falling card's equations, solved by GSL's adaptive rk8pd, and the search for the motion that it settles into.
#pragma once

#include "kit/fieldbook.h"
#include "models/leaves/card.h"

typedef struct card_flight card_flight;

// From rest. A flight lasts until the asking function returns.
card_flight *card_release(fb_run *run, double inertia, double angle);

// Returns card.h's variables at that time, or NaNs if GSL fails. They change as the flight goes on.
const double *card_fly(card_flight *flight, double until);

// What a card does in one period. All are NaN for one that never repeats itself.
typedef struct {
  double period;
  double drift;   // mean speed to one side
  double descent; // mean speed
  double turns;   // whole turns made
  double time;    // which the flight has reached; the card is then level
} card_habit;

card_habit card_settle(card_flight *flight);
