#include "studies/leaves/card.h"

#include "models/leaves/leaves.h"
#include "studies/leaves/flight.h"

#define RELEASE_ANGLE 0.8 // rad
#define NUDGE 1e-6        // rad, between twin releases
#define DEGREES (180 / FB_PI)

constexpr int SHORT_FLIGHT = 72; // units of time: few enough that rounding has not yet changed a chaotic path
constexpr int ROWS_A_UNIT = 8;
constexpr int CYCLE_POINTS = 360;

static double inertia_of(fb_run *run) {
  const leaves_params *params = fb_params(run);
  return params->leaf.inertia;
}

static card_flight *release(fb_run *run) { return card_release(run, inertia_of(run), RELEASE_ANGLE); }

void leaves_state_coefficients(fb_run *run, leaves_coefficient_results *found) {
  (void)run;

  found->card_lift = CARD_GLIDING_LIFT;
  found->card_drag = CARD_MEAN_DRAG;
  found->card_brake = CARD_TURNING_DRAG;
}

void leaves_measure_card(fb_run *run, leaves_card_results *found) {
  const card_habit habit = card_settle(release(run));

  found->card_repeats = isnan(habit.period) ? 0 : 1;
  found->card_period = habit.period;
  found->card_turns = habit.turns;
  found->card_descent = habit.descent;
  found->card_drift = habit.drift;
}

void leaves_card_path(fb_run *run, fb_table *table) {
  card_flight *flight = release(run);

  for (int i = 0; i <= ROWS_A_UNIT * SHORT_FLIGHT; i++) {
    const double t = (double)i / ROWS_A_UNIT;
    const double *card = card_fly(flight, t);
    fb_add_row(table, (leaves_card_path_row){.t = t, .x = card[CARD_X], .y = card[CARD_Y], .angle = card[CARD_ANGLE]});
  }
}

// One period from level, mirrored if need be so that the card starts by turning anticlockwise.
void leaves_card_cycle(fb_run *run, fb_table *table) {
  if (fb_measure(run, "card_repeats") == 0) return;

  const double inertia = inertia_of(run);
  card_flight *flight = release(run);
  const card_habit habit = card_settle(flight);
  const double *card = card_fly(flight, habit.time);
  const double level = card[CARD_ANGLE];
  const double mirror = copysign(1, card[CARD_TURN]);

  for (int i = 0; i < CYCLE_POINTS; i++) {
    card = card_fly(flight, habit.time + habit.period * i / CYCLE_POINTS);
    double rates[CARD_VARIABLES];
    card_rates(inertia, card, rates);

    const leaves_card_cycle_row row = {
        .angle = DEGREES * mirror * (card[CARD_ANGLE] - level),
        .sideways = mirror * rates[CARD_X],
        .descent = -rates[CARD_Y],
        .attack = DEGREES * atan2(fabs(card[CARD_V]), fabs(card[CARD_U])),
    };
    fb_add_row(table, row);
  }
}

// Three samples in a row of something that repeats.
typedef struct {
  double before;
  double at;
  double after;
} triple;

static triple around(fb_values cycle, size_t index) {
  return (triple){
      .before = cycle.at[(index + cycle.count - 1) % cycle.count],
      .at = cycle.at[index],
      .after = cycle.at[(index + 1) % cycle.count],
  };
}

// The parabola through the three, a fraction of a sample from the middle one.
static double between(triple samples, double offset) {
  const double slope = (samples.after - samples.before) / 2;
  const double curve = (samples.after + samples.before) / 2 - samples.at;
  return samples.at + offset * (slope + offset * curve);
}

static double summit_offset(triple samples) {
  return (samples.after - samples.before) / (2 * (2 * samples.at - samples.before - samples.after));
}

static void find_fastest_moment(fb_run *run, leaves_stroke_results *found) {
  const fb_values sideways = fb_column(run, "card_cycle", "sideways");
  size_t peak = 0;
  for (size_t i = 1; i < sideways.count; i++)
    if (fabs(sideways.at[i]) > fabs(sideways.at[peak])) peak = i;

  const double offset = summit_offset(around(sideways, peak));
  found->card_peak = fabs(between(around(sideways, peak), offset));
  found->card_peak_attack = between(around(fb_column(run, "card_cycle", "attack"), peak), offset);

  // The angle jumps by whole turns where the cycle joins up.
  triple angle = around(fb_column(run, "card_cycle", "angle"), peak);
  angle.before = angle.at + remainder(angle.before - angle.at, 360);
  angle.after = angle.at + remainder(angle.after - angle.at, 360);
  found->card_peak_tilt = fabs(remainder(between(angle, offset), 180));
}

void leaves_measure_stroke(fb_run *run, leaves_stroke_results *found) {
  const fb_values sideways = fb_column(run, "card_cycle", "sideways");
  const fb_values descent = fb_column(run, "card_cycle", "descent");
  const size_t count = sideways.count;
  if (count == 0) return;

  double *speed = fb_alloc(run, count, sizeof *speed);
  int reversals = 0;
  int climbing = 0;
  for (size_t i = 0; i < count; i++) {
    const triple slip = around(sideways, i);
    speed[i] = hypot(slip.at, descent.at[i]);
    if ((slip.at < 0) != (slip.after < 0)) reversals++;
    if (descent.at[i] < 0) climbing++;
  }

  found->card_reversals = reversals;
  found->card_climbing = climbing / (double)count;
  found->card_knifing = fb_pearson((fb_values){.at = speed, .count = count}, fb_column(run, "card_cycle", "attack"));
  find_fastest_moment(run, found);
}

// The gap is in their speeds and angles, against the first gap.
void leaves_card_twins(fb_run *run, fb_table *table) {
  card_flight *one = release(run);
  card_flight *other = card_release(run, inertia_of(run), RELEASE_ANGLE + NUDGE);

  for (int t = 0; t <= SHORT_FLIGHT; t++) {
    const double *a = card_fly(one, t);
    const double *b = card_fly(other, t);

    double squares = 0;
    for (int k = 0; k <= CARD_ANGLE; k++) squares += (a[k] - b[k]) * (a[k] - b[k]);
    fb_add_row(table, (leaves_card_twin_row){.t = t, .gap = sqrt(squares) / NUDGE});
  }
}

void leaves_measure_twins(fb_run *run, leaves_twin_results *found) {
  found->card_divergence = fb_most(fb_column(run, "card_twins", "gap"));
}

// A fluttering card never gets round, however long it falls.
static bool tumbles(fb_run *run, double inertia) {
  card_flight *flight = card_release(run, inertia, RELEASE_ANGLE);
  const double earlier = card_fly(flight, 150)[CARD_ANGLE];
  const double later = card_fly(flight, 250)[CARD_ANGLE];
  return fabs(later - earlier) > FB_TAU;
}

void leaves_find_transition(fb_run *run, leaves_transition_results *found) {
  double light = 1;
  double heavy = 1.4;
  if (tumbles(run, light) || !tumbles(run, heavy)) return;

  while (heavy - light > 2e-6) {
    const double middle = (light + heavy) / 2;
    if (tumbles(run, middle)) heavy = middle;
    else light = middle;
  }
  found->card_transition = (light + heavy) / 2;
}
