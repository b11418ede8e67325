#include "studies/leaves/flight.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

// Times are in the card's own units, in which a swing takes about ten.
#define TOLERANCE 1e-9
#define WATCH 150.0     // for a return to the same state
#define PATIENCE 2400.0 // after which a card that has never repeated itself counts as chaotic
#define GLANCE 0.25     // too short for the card to pass level twice
#define SAME_STATE 1e-5

enum { NEWTON_STEPS = 4 };

struct card_flight {
  double inertia;
  double time;
  double card[CARD_VARIABLES];
  gsl_odeiv2_system system;
  gsl_odeiv2_driver *driver;
};

static int motion(double time, const double *card, double *rates, void *context) {
  const card_flight *flight = context;
  (void)time;

  card_rates(flight->inertia, card, rates);
  return GSL_SUCCESS;
}

static void free_driver(void *driver) { gsl_odeiv2_driver_free(driver); }

card_flight *card_release(fb_run *run, double inertia, double angle) {
  card_flight *flight = fb_alloc(run, 1, sizeof *flight);
  flight->inertia = inertia;
  flight->card[CARD_ANGLE] = angle;

  flight->system = (gsl_odeiv2_system){.function = motion, .dimension = CARD_VARIABLES, .params = flight};
  flight->driver = gsl_odeiv2_driver_alloc_y_new(&flight->system, gsl_odeiv2_step_rk8pd, 1e-3, TOLERANCE, 0);
  fb_keep(run, flight->driver, free_driver);
  return flight;
}

const double *card_fly(card_flight *flight, double until) {
  if (gsl_odeiv2_driver_apply(flight->driver, &flight->time, until, flight->card) == GSL_SUCCESS) return flight->card;

  flight->time = until;
  for (int k = 0; k < CARD_VARIABLES; k++) flight->card[k] = NAN;
  return flight->card;
}

// Newton's method, by single steps, from within a glance after the card was level.
static void back_up_to_level(card_flight *flight) {
  const double after = flight->time;

  for (int i = 0; i < NEWTON_STEPS; i++) {
    const double guess = flight->time - tan(flight->card[CARD_ANGLE]) / flight->card[CARD_TURN];
    const double step = fb_clamp(guess, after - GLANCE, after) - flight->time;

    double error[CARD_VARIABLES];
    gsl_odeiv2_step_apply(flight->driver->s, flight->time, step, flight->card, error, NULL, NULL, &flight->system);
    flight->time += step;
  }
  gsl_odeiv2_driver_reset(flight->driver);
}

// Goes on to the next instant at which the card is level. Returns whether one came in time.
static bool fly_to_level(card_flight *flight, double deadline) {
  const double side = sin(card_fly(flight, flight->time + GLANCE)[CARD_ANGLE]);

  while (flight->time < deadline) {
    const double angle = card_fly(flight, flight->time + GLANCE)[CARD_ANGLE];
    if (side * sin(angle) <= 0) {
      back_up_to_level(flight);
      return true;
    }
  }
  return false;
}

// Relative to the card's own motion, so that a wobble that is dying away has no period.
static bool same_state(const double *a, const double *b) {
  double gap = fabs(cos(a[CARD_ANGLE]) - cos(b[CARD_ANGLE]));
  for (int k = 0; k < CARD_SPEEDS; k++) gap += fabs(a[k] - b[k]);

  const double turning = fabs(a[CARD_TURN]);
  return turning > SAME_STATE && gap < SAME_STATE * turning;
}

static const card_habit no_habit = {.period = NAN, .drift = NAN, .descent = NAN, .turns = NAN, .time = NAN};

// Notes the card's state when it is next level, and watches for that to come again.
static card_habit watch(card_flight *flight) {
  const double deadline = flight->time + WATCH;
  if (!fly_to_level(flight, deadline)) return no_habit;

  const card_flight first = *flight;
  do {
    if (!fly_to_level(flight, deadline)) return no_habit;
  } while (!same_state(first.card, flight->card));

  const double period = flight->time - first.time;
  return (card_habit){
      .period = period,
      .drift = fabs(flight->card[CARD_X] - first.card[CARD_X]) / period,
      .descent = (first.card[CARD_Y] - flight->card[CARD_Y]) / period,
      .turns = round(fabs(flight->card[CARD_ANGLE] - first.card[CARD_ANGLE]) / FB_TAU),
      .time = flight->time,
  };
}

// A card can keep to a passing motion for hundreds of units, so a habit counts only if it is still there later.
card_habit card_settle(card_flight *flight) {
  card_habit earlier = no_habit;

  while (flight->time < PATIENCE) {
    card_fly(flight, flight->time + WATCH);
    const card_habit habit = watch(flight);
    if (fabs(habit.period - earlier.period) < SAME_STATE * habit.period) return habit;

    earlier = habit;
  }
  return no_habit;
}
