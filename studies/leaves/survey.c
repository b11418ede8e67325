#include "studies/leaves/survey.h"

#include "figures/ticks.h"
#include "studies/leaves/recording.h"

#define WARM_UP 6.0   // s: cards start from rest, and leaves take a moment to pick up the wind
#define SHORTEST 10.0 // s
#define VANISHED 0.1  // of the full width
#define LOCKED 0.5    // the least agreement at which a mean phase means something
#define DEGREES (180 / FB_PI)

void leaves_cast(fb_run *run, fb_table *table) {
  const fb_moment start = fb_at(run, 0);
  const leaves_params *params = start.params;
  const leaves_state *state = start.state;

  for (int i = 0; i < params->leaves; i++) {
    const leaf_pose leaf = leaves_pose(&start, i);
    const leaf_pack *pack = &state->packs[i / LEAF_PACK];
    const leaves_cast_row row = {
        .x = leaf.x,
        .y = leaf.y,
        .z = leaf.z,
        .spin = leaf.spin,
        .roll = leaf.roll,
        .length = leaf.length,
        .opacity = leaf.opacity,
        .identity = pack->identity[i % LEAF_PACK],
    };
    fb_add_row(table, row);
  }
}

// A leaf is the same leaf whatever the count, so these are the run's own first ones.
static fb_run *unbroken(fb_run *run) { return fb_with(run, "recycle=off, leaves=%d", LEAVES_TRACED); }

static double turns_made(fb_values spin) {
  double turns = 0;
  for (size_t i = 1; i < spin.count; i++) turns += fabs(remainder(spin.at[i] - spin.at[i - 1], 1));
  return turns;
}

static double count_vanishings(fb_values width) {
  double count = 0;
  for (size_t i = 1; i < width.count; i++)
    if (fabs(width.at[i - 1]) >= VANISHED && fabs(width.at[i]) < VANISHED) count++;
  return count;
}

static double count_reversals(fb_values speed) {
  double count = 0;
  for (size_t i = 1; i < speed.count; i++)
    if ((speed.at[i - 1] < 0) != (speed.at[i] < 0)) count++;
  return count;
}

// What is worked out for one leaf at each tick. The arrays serve each leaf in turn.
typedef struct {
  double *speed;     // m/s, sideways
  double *pace;      // the same, unsigned
  double *breadth;   // the width, unsigned
  double *narrowing; // how fast the width falls, which is the same wave a quarter turn later
} gait;

static gait new_gait(fb_run *run, size_t ticks) {
  return (gait){
      .speed = fb_alloc(run, ticks, sizeof(double)),
      .pace = fb_alloc(run, ticks, sizeof(double)),
      .breadth = fb_alloc(run, ticks, sizeof(double)),
      .narrowing = fb_alloc(run, ticks, sizeof(double)),
  };
}

static leaves_survey_row describe_gait(fb_values width, fb_values x, gait work, double dt) {
  const size_t count = width.count - 2;
  for (size_t i = 0; i < count; i++) {
    work.speed[i] = (x.at[i + 1] - x.at[i]) / dt;
    work.pace[i] = fabs(work.speed[i]);
    work.breadth[i] = fabs(width.at[i + 1]);
    work.narrowing[i] = width.at[i] - width.at[i + 2];
  }

  const fb_values speed = {.at = work.speed, .count = count};
  const fb_values pace = {.at = work.pace, .count = count};
  const fb_values breadth = {.at = work.breadth, .count = count};
  const fb_values narrowing = {.at = work.narrowing, .count = count};

  // The phase comes from how much of the speed goes with the width, and how much with its narrowing.
  const double with_width = fb_pearson(speed, fb_slice(width, 1, count + 1));
  const double with_narrowing = fb_pearson(speed, narrowing);
  return (leaves_survey_row){
      .phase = DEGREES * atan2(with_narrowing, with_width),
      .correlation = fb_pearson(pace, breadth),
      .vanishings = count_vanishings(width),
      .reversals = count_reversals(speed),
  };
}

void leaves_survey(fb_run *run, fb_table *table) {
  if (fb_duration(run) < SHORTEST) return;

  fb_run *fall = unbroken(run);
  const fb_trace widths = fb_trace_of(fall, "widths");
  const fb_trace places = fb_trace_of(fall, "places");
  const fb_trace spins = fb_trace_of(fall, "spins");
  const gait work = new_gait(run, widths.rows);

  const fb_moment first = fb_at(fall, WARM_UP);
  const fb_moment last = fb_at(fall, INFINITY);
  const double span = last.t - first.t;

  for (size_t i = 0; i < LEAVES_TRACED; i++) {
    const fb_values width = fb_trace_column(run, widths, i, WARM_UP);
    const fb_values x = fb_trace_column(run, places, i, WARM_UP);
    leaves_survey_row row = describe_gait(width, x, work, fb_dt(run));
    row.turns = turns_made(fb_trace_column(run, spins, i, WARM_UP));

    const leaf_pose from = leaves_pose(&first, (int)i);
    const leaf_pose to = leaves_pose(&last, (int)i);
    row.drift = fabsf(to.x - from.x) / span;
    row.descent = (from.y - to.y) / span;
    fb_add_row(table, row);
  }
}

static double survey_mean(fb_run *run, const char *column) { return fb_mean(fb_column(run, "survey", column)); }

void leaves_measure_survey(fb_run *run, leaves_survey_results *found) {
  const fb_values phases = fb_column(run, "survey", "phase");
  if (phases.count == 0) return;

  // Phases are averaged as points on a circle.
  double sine = 0;
  double cosine = 0;
  for (size_t i = 0; i < phases.count; i++) {
    sine += sin(phases.at[i] / DEGREES);
    cosine += cos(phases.at[i] / DEGREES);
  }
  found->phase_lock = hypot(sine, cosine) / (double)phases.count;
  if (found->phase_lock >= LOCKED) found->slip_phase = DEGREES * atan2(sine, cosine);

  found->surveyed = (double)phases.count;
  found->slip_correlation = survey_mean(run, "correlation");
  found->mean_drift = survey_mean(run, "drift");
  found->mean_descent = survey_mean(run, "descent");

  const double turns = survey_mean(run, "turns");
  if (turns == 0) return;
  found->vanishings = survey_mean(run, "vanishings") / turns;
  found->reversals = survey_mean(run, "reversals") / turns;
}

// The next tick after `from` at which the spin has just passed zero, either way; past the end if there is none.
static size_t next_lap(fb_values spin, size_t from) {
  size_t tick = from + 1;
  while (tick < spin.count && fabs(spin.at[tick] - spin.at[tick - 1]) < 180) tick++;
  return tick;
}

// The tracked leaf's first whole turn after the warm-up.
void leaves_cycle(fb_run *run, fb_table *table) {
  fb_run *fall = unbroken(run);
  const fb_values spin = fb_series(fall, "spin");
  const fb_values sideways = fb_series(fall, "sideways");
  const fb_values descent = fb_series(fall, "descent");

  const size_t start = next_lap(spin, (size_t)count_ticks(run, WARM_UP));
  const size_t end = next_lap(spin, start);
  if (end >= spin.count) return;

  for (size_t i = start; i < end; i++)
    fb_add_row(table, (leaves_cycle_row){.angle = spin.at[i], .sideways = sideways.at[i], .descent = descent.at[i]});
}

void leaves_measure_cycle(fb_run *run, leaves_cycle_results *found) {
  const fb_values descent = fb_column(run, "cycle", "descent");
  found->descent_swing = fb_sd(descent) / fb_mean(descent);
}
