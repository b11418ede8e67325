// The rule against poured water. They are compared by the order in which they wet the ground, so that neither's pace
// has to be matched to the other's.
#include "figures/fallingwater/runs.h"
#include "studies/fallingwater/questions.h"

#include <gsl/gsl_sort_double.h>

constexpr int OVERLAP_STEPS = 50; // of the wet share, from none to all

// For each time, the share of them all that are no later; NaN for those that are infinite.
static const double *turns_of(fb_run *run, const double *times, size_t count) {
  size_t *order = fb_alloc(run, count, sizeof *order);
  gsl_sort_index(order, times, 1, count);

  double *turns = fb_alloc(run, count, sizeof *turns);
  size_t no_later = count;
  for (size_t place = count; place > 0; place--) {
    const size_t i = order[place - 1];
    if (times[i] < times[order[no_later - 1]]) no_later = place;
    turns[i] = isinf(times[i]) ? NAN : (double)no_later / (double)count;
  }
  return turns;
}

void water_flood(fb_run *run, fb_table *table) {
  fb_run *poured = water_poured(run);
  const fb_moment end = fb_at(poured, fb_duration(poured));
  const float *flow = water_flow(&end);
  const int cells = ((const water_params *)end.params)->flow.cells;
  const int count = cells * cells;

  double *arrivals = fb_alloc(run, (size_t)count, sizeof *arrivals);
  for (int i = 0; i < count; i++) {
    const double first_wet = flow_at(flow, cells, FLOW_FIRST_WET, i % cells, i / cells);
    arrivals[i] = first_wet > 0 ? first_wet : INFINITY;
  }
  const double *turns = turns_of(run, arrivals, (size_t)count);

  for (int i = 0; i < count; i++) {
    const flood_row row = {.s = surface_cell_centre(i % cells, cells),
                           .t = surface_cell_centre(i / cells, cells),
                           .z = flow_at(flow, cells, FLOW_GROUND, i % cells, i / cells),
                           .depth = flow_at(flow, cells, FLOW_DEPTH, i % cells, i / cells),
                           .arrival = isinf(arrivals[i]) ? NAN : arrivals[i],
                           .turn = turns[i]};
    fb_add_row(table, row);
  }
}

// Of the values that are numbers and no greater than `most`.
static double share_up_to(fb_values values, double most) {
  double count = 0;
  for (size_t i = 0; i < values.count; i++) count += values.at[i] <= most;
  return count / (double)values.count;
}

void water_sum_up_flood(fb_run *run, flood_results *found) {
  const water_params *params = fb_params(run);
  fb_run *poured = water_poured(run);
  const double side = 2 * SURFACE_EDGE;

  found->flooded_share = share_up_to(fb_column(poured, "flood", "turn"), 1);
  found->volume_error = fb_mean(fb_column(poured, "flood", "depth")) * side * side / params->flow.volume - 1;
  found->ground_side = side;
  found->wet_depth = WATER_WET_DEPTH;
}

void water_turns(fb_run *run, fb_table *table) {
  const water_params *params = fb_params(run);
  fb_run *poured = water_poured(run);
  const fb_values s = fb_column(poured, "flood", "s");
  const fb_values t = fb_column(poured, "flood", "t");
  const fb_values poured_turn = fb_column(poured, "flood", "turn");

  const water_pattern rule = water_pattern_at(&(fb_moment){.params = params});
  double *arrivals = fb_alloc(run, s.count, sizeof *arrivals);
  for (size_t i = 0; i < s.count; i++)
    arrivals[i] = water_distance(rule, surface_spot_at(&params->ground, s.at[i], t.at[i])) / params->speed;
  const double *rule_turn = turns_of(run, arrivals, s.count);

  for (size_t i = 0; i < s.count; i++) {
    const turn_row row = {.s = s.at[i],
                          .t = t.at[i],
                          .arrival = arrivals[i],
                          .rule_turn = rule_turn[i],
                          .poured_turn = poured_turn.at[i],
                          .reached = poured_turn.at[i] <= params->compared_share};
    fb_add_row(table, row);
  }
}

// Undefined if the poured water never wets that share.
static double overlap_at(fb_run *run, double share) {
  const fb_values rule = fb_column(run, "turns", "rule_turn");
  const fb_values poured = fb_column(run, "turns", "poured_turn");
  if (share_up_to(poured, 1) < share) return NAN;

  double by_rule = 0;
  double by_both = 0;
  for (size_t i = 0; i < rule.count; i++) {
    by_rule += rule.at[i] <= share;
    by_both += rule.at[i] <= share && poured.at[i] <= share;
  }
  return by_rule > 0 ? by_both / by_rule : NAN;
}

void water_overlaps(fb_run *run, fb_table *table) {
  for (int step = 1; step <= OVERLAP_STEPS; step++) {
    const double share = (double)step / OVERLAP_STEPS;
    fb_add_row(table, (overlap_row){.share = share, .overlap = overlap_at(run, share)});
  }
}

// The first time at which a share is wet.
static double time_of_share(fb_values arrival, fb_values turn, double share) {
  double first = NAN;
  for (size_t i = 0; i < arrival.count; i++)
    if (turn.at[i] >= share) first = fmin(first, arrival.at[i]);
  return first;
}

void water_compare(fb_run *run, overlap_results *found) {
  const water_params *params = fb_params(run);
  const double share = params->compared_share;
  fb_run *poured = water_poured(run);

  found->overlap = overlap_at(run, share);
  found->rule_time = time_of_share(fb_column(run, "turns", "arrival"), fb_column(run, "turns", "rule_turn"), share);
  found->poured_time = time_of_share(fb_column(poured, "flood", "arrival"), fb_column(poured, "flood", "turn"), share);
}
