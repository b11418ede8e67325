// Whether the water all adds up, and what each pour takes away.
#include "figures/ticks.h"
#include "studies/taro/questions.h"

void taro_find_ledger(fb_run *run, taro_ledger *found) {
  const fb_values residuals = fb_series(run, "area_residual");
  const taro_state *end = taro_state_at(run, fb_duration(run));
  const double full_pool = taro_area_of(taro_params_of(run)->capacity);

  found->area_error = fmax(fb_most(residuals), fabs(fb_least(residuals)));
  found->drops_landed = (double)end->landings.count;
  found->calm_landings = (double)end->calm_landings;
  found->most_beads = fb_most(fb_series(run, "beads"));
  found->gathered = taro_last(fb_series(run, "pool_share"));
  found->starting_water = fb_series(run, "area_on_leaf").at[0] / full_pool;
}

static double gain(fb_run *run, const char *series, size_t start, size_t end) {
  const fb_values values = fb_series(run, series);
  return values.at[end] - values.at[start];
}

static taro_pour_row pour_between(fb_run *run, size_t start, size_t end) {
  return (taro_pour_row){
      .start = count_seconds(run, (double)start),
      .length = count_seconds(run, (double)(end - start)),
      .pool = fb_series(run, "pool").at[start],
      .water = fb_series(run, "area_on_leaf").at[start] + gain(run, "area_landed", start, end),
      .removed = gain(run, "area_spilled", start, end),
      .by_tip = gain(run, "area_by_tip", start, end),
  };
}

// A pour lasts from when the stalk gives way until it starts to rise. One that the run cuts short is left out.
void taro_pours(fb_run *run, fb_table *table) {
  const fb_values bowed = fb_series(run, "pouring");
  size_t start = 0;

  for (size_t tick = 1; tick < bowed.count; tick++) {
    if (bowed.at[tick] > bowed.at[tick - 1]) start = tick - 1;
    if (bowed.at[tick] < bowed.at[tick - 1]) {
      const taro_pour_row pour = pour_between(run, start, tick);
      fb_add_row(table, pour);
    }
  }
}

static double middle_of_first_pour(fb_run *run, double start) {
  const fb_values by_tip = fb_series(run, "area_by_tip");
  size_t tick = (size_t)count_ticks(run, start);
  const double half = by_tip.at[tick] + fb_column(run, "pours", "by_tip").at[0] / 2;

  while (by_tip.at[tick] < half) tick++;
  return count_seconds(run, (double)tick);
}

void taro_find_pouring(fb_run *run, taro_pouring *found) {
  const fb_values starts = fb_column(run, "pours", "start");
  const fb_values lengths = fb_column(run, "pours", "length");
  found->pour_count = (double)starts.count;
  if (!starts.count) return;

  const double removed = fb_mean(fb_column(run, "pours", "removed"));
  found->pour_share = removed / fb_mean(fb_column(run, "pours", "water"));
  found->tip_share = fb_mean(fb_column(run, "pours", "by_tip")) / removed;
  found->pour_pool = fb_mean(fb_column(run, "pours", "pool"));
  found->pour_length = fb_mean(lengths);

  found->pour_start = starts.at[0];
  found->pour_middle = middle_of_first_pour(run, starts.at[0]);
  found->pour_end = starts.at[0] + lengths.at[0];
}
