#include "studies/grass/ringing.h"

#include "figures/ticks.h"
#include "studies/grass/recording.h"

#define GUST_TIME 1.0 // s

void grass_gust_script(fb_script *script) { fb_script_action(script, GUST_TIME, GRASS_GUST, true); }

// The tracked tip from the moment that the gust has passed it.
typedef struct {
  size_t start; // tick
  fb_values tip;
  double rest; // rad: its mean over the last quarter of the run
  double sway; // rad: how far it still ranges then
  double push; // rad: how far past its rest the gust took it
} aftermath;

static aftermath after_gust(fb_run *gusted) {
  const fb_values wind = fb_series(fb_with(gusted, "probe_offset=0"), "wind");
  const double steady = wind.at[wind.count - 1];
  size_t start = wind.count;
  while (start > 0 && wind.at[start - 1] == steady) start--;

  const fb_values tip = fb_series(gusted, "tip");
  const fb_values end = fb_slice(tip, tip.count * 3 / 4, tip.count);
  return (aftermath){
      .start = start,
      .tip = fb_slice(tip, start, tip.count),
      .rest = fb_mean(end),
      .sway = fb_most(end) - fb_least(end),
      .push = fb_most(tip) - fb_mean(end),
  };
}

// Each swing back ends at a trough. It counts if the tip then rises again by `least`.
static int count_troughs(fb_values tip, double least) {
  int troughs = 0;
  bool falling = true;
  double extreme = INFINITY;

  for (size_t i = 0; i < tip.count; i++) {
    extreme = falling ? fmin(extreme, tip.at[i]) : fmax(extreme, tip.at[i]);
    if (fabs(tip.at[i] - extreme) <= least) continue;

    if (falling) troughs++;
    falling = !falling;
    extreme = tip.at[i];
  }
  return troughs;
}

// Longer and longer runs, until the swings in one of them have died away.
static double count_swings(fb_run *run, const char *control) {
  for (int seconds = 12; seconds <= 324; seconds *= 3) {
    const aftermath after = after_gust(fb_with(run, "%s, duration=%d", control, seconds));
    const double crest_to_trough = 2 * GRASS_SMALLEST_SWING * after.push;
    if (after.sway <= crest_to_trough) return count_troughs(after.tip, crest_to_trough);
  }
  return NAN;
}

void grass_count_swings(fb_run *run, grass_swing_results *found) { found->swings = count_swings(run, "ring-down"); }

void grass_count_breeze_swings(fb_run *run, grass_breeze_results *found) {
  found->breeze_swings = count_swings(run, "one-gust");
}

enum { REST, COSINE, SINE, FREQUENCY, DECAY, COEFFICIENTS };

typedef struct {
  double coefficients[COEFFICIENTS];
  double residual; // over the gust's push; NaN if there is no swing to fit
} ring_fit;

static double damped_wave(double t, const double *c) {
  const double phase = FB_TAU * c[FREQUENCY] * t;
  const double wave = c[COSINE] * cos(phase) + c[SINE] * sin(phase);
  return c[REST] + exp(-c[DECAY] * t) * wave;
}

// From the deepest trough to the next crest is half a cycle. The fit then owes nothing to the blade's design.
static double guess_frequency(fb_run *run, fb_values tip) {
  size_t trough = 1;
  for (size_t i = 1; i < tip.count; i++)
    if (tip.at[i] < tip.at[trough]) trough = i;

  size_t crest = trough;
  while (crest + 1 < tip.count && tip.at[crest + 1] >= tip.at[crest]) crest++;
  return 0.5 / count_seconds(run, (double)(crest - trough) + 1);
}

static ring_fit fit_ringing(fb_run *run, aftermath after) {
  const fb_values tip = after.tip;
  const bool overshoots = after.rest - fb_least(tip) > GRASS_SMALLEST_SWING * after.push;
  if (!overshoots) return (ring_fit){.residual = NAN};

  double *times = fb_alloc(run, tip.count, sizeof *times);
  for (size_t i = 0; i < tip.count; i++) times[i] = count_seconds(run, (double)i);

  ring_fit fit = {.coefficients = {
                      [REST] = after.rest,
                      [COSINE] = tip.at[0] - after.rest,
                      [FREQUENCY] = guess_frequency(run, tip),
                      [DECAY] = 0.5,
                  }};
  const fb_values t = {.at = times, .count = tip.count};
  fit.residual = fb_fit_curve(t, tip, damped_wave, fit.coefficients, COEFFICIENTS) / after.push;
  return fit;
}

void grass_measure_ringing(fb_run *run, grass_ring_results *found) {
  const ring_fit fit = fit_ringing(run, after_gust(fb_with(run, "ring-down")));
  if (isnan(fit.residual)) return;

  found->ring_frequency = fabs(fit.coefficients[FREQUENCY]);
  found->ring_decay = fit.coefficients[DECAY];
  found->ring_residual = fit.residual;
}

void grass_ring_curve(fb_run *run, fb_table *table) {
  const aftermath after = after_gust(fb_with(run, "ring-down"));
  const ring_fit fit = fit_ringing(run, after);
  if (isnan(fit.residual)) return;

  for (size_t i = 0; i < after.tip.count; i++) {
    const double tip = damped_wave(count_seconds(run, (double)i), fit.coefficients);
    fb_add_row(table, (grass_ring_curve_row){.t = count_seconds(run, (double)(after.start + i)), .tip = tip});
  }
}

#define TALL 0.85f   // m
#define IN_VIEW 1.0f // m to either side
#define WINDOW 1.5   // s, over which neighbours are compared
#define LATER 4.0    // s

// The tips of the tall blades in the nearest row after that gust, from left to right.
typedef struct {
  fb_trace trace;
  fb_values *tips;
  size_t count;
} tall_blades;

static tall_blades read_tall_blades(fb_run *run) {
  fb_run *gusted = fb_with(run, "ring-down");
  const fb_moment start = fb_at(gusted, 0);
  const grass_columns row = grass_columns_of_row(start.params, GRASS_NEAREST_ROW);
  tall_blades tall = {.trace = fb_trace_of(gusted, "tips"), .tips = fb_alloc(run, row.count, sizeof(fb_values))};

  for (size_t column = row.first; column < row.first + row.count; column++) {
    const grass_blade blade = grass_traced(&start, column);
    if (grass_length(blade) <= TALL || fabsf(grass_x(blade)) >= IN_VIEW) continue;

    tall.tips[tall.count++] = fb_trace_column(run, tall.trace, column, 0);
  }
  return tall;
}

void grass_neighbours(fb_run *run, fb_table *table) {
  const tall_blades tall = read_tall_blades(run);
  if (tall.count < 3) return;

  const size_t middle = tall.count / 2;
  for (size_t k = 0; k < tall.trace.rows; k++) {
    const grass_neighbour_row row = {
        .t = (double)k * tall.trace.interval,
        .left = tall.tips[middle - 1].at[k],
        .middle = tall.tips[middle].at[k],
        .right = tall.tips[middle + 1].at[k],
    };
    fb_add_row(table, row);
  }
}

// In a sliding window, the mean correlation of each tall blade with the next.
void grass_agreement(fb_run *run, fb_table *table) {
  const tall_blades tall = read_tall_blades(run);
  if (tall.count < 2) return;

  const size_t window = grass_rows_in(tall.trace, WINDOW);
  for (size_t from = window; from + window <= tall.trace.rows; from += 3) {
    double sum = 0;
    for (size_t i = 1; i < tall.count; i++) {
      const fb_values left = fb_slice(tall.tips[i - 1], from, from + window);
      const fb_values right = fb_slice(tall.tips[i], from, from + window);
      sum += fb_pearson(left, right);
    }

    const double t = (double)from * tall.trace.interval + WINDOW / 2;
    fb_add_row(table, (grass_agreement_row){.t = t, .agreement = sum / (double)(tall.count - 1)});
  }
}

void grass_measure_agreement(fb_run *run, grass_agreement_results *found) {
  const fb_values times = fb_column(run, "agreement", "t");
  const fb_values agreement = fb_column(run, "agreement", "agreement");
  if (times.count == 0) return;

  found->agreement_in_gust = agreement.at[0];
  found->agreement_later = fb_interpolate(times, agreement, times.at[0] + LATER);
}
