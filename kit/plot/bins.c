#include "kit/plot/bins.h"

#include "kit/plot/ticks.h"

#include <gsl/gsl_interp.h>

static fb_values usable(fb_run *run, fb_values values, bool log) {
  double *kept = fb_alloc(run, values.count + 1, sizeof *kept);
  size_t count = 0;
  for (size_t i = 0; i < values.count; i++)
    if (isfinite(values.at[i]) && (!log || values.at[i] > 0)) kept[count++] = values.at[i];
  return (fb_values){.at = kept, .count = count};
}

static bool are_whole(fb_values values) {
  for (size_t i = 0; i < values.count; i++)
    if (values.at[i] != floor(values.at[i])) return false;
  return true;
}

// Bins of a round width. Whole numbers fall within them, rather than on their edges, and equally many in each.
static fb_bins round_bins(fb_values values, fb_bins bins) {
  const double least = fb_least(values);
  const double most = fb_most(values);
  double width = fb_round_step((bins.to - bins.from) / bins.count);
  double offset = 0;
  if (are_whole(values)) {
    width = fmax(width, 1);
    offset = 0.5;
  }

  bins.from = floor(least / width) * width - offset;
  bins.count = (int)fmax(ceil((most - bins.from) / width), 1);
  bins.to = fmax(bins.from + bins.count * width, most);
  bins.from = fmin(bins.from, least);
  return bins;
}

static fb_bins choose_bins(fb_values values, fb_bins bins, bool log) {
  const bool has_count = bins.count > 0;
  if (!has_count) bins.count = (int)fb_clamp(ceil(2 * cbrt((double)values.count)), 1, 100); // Rice's rule
  if (bins.from < bins.to) return bins;

  bins.from = fb_least(values);
  bins.to = fb_most(values);
  if (bins.from == bins.to) {
    const double reach = bins.from == 0 ? 0.5 : 0.05 * fabs(bins.from);
    return (fb_bins){.count = 1, .from = bins.from - reach, .to = bins.to + reach, .density = bins.density};
  }
  return has_count || log ? bins : round_bins(values, bins);
}

// To 15 digits, so that the edge after 0.2 is the 0.3 that a table holds.
static double edge(fb_bins bins, size_t index, bool log) {
  if (index == 0) return bins.from;
  if (index == (size_t)bins.count) return bins.to;

  const double share = (double)index / bins.count;
  const double at = log ? bins.from * pow(bins.to / bins.from, share) : fb_mix(bins.from, bins.to, share);
  return fb_tidied(at, log ? at : fmax(fabs(bins.from), fabs(bins.to)));
}

fb_binned fb_bin(fb_run *run, fb_values values, fb_bins bins, bool log) {
  values = usable(run, values, log);
  if (!values.count) return (fb_binned){0};

  bins = choose_bins(values, bins, log);
  const size_t count = (size_t)bins.count;
  double *edges = fb_alloc(run, count + 1, sizeof *edges);
  for (size_t i = 0; i <= count; i++) edges[i] = edge(bins, i, log);

  double *heights = fb_alloc(run, count, sizeof *heights);
  for (size_t i = 0; i < values.count; i++)
    if (values.at[i] >= bins.from && values.at[i] <= bins.to)
      heights[gsl_interp_bsearch(edges, values.at[i], 0, count)]++;

  for (size_t i = 0; bins.density && i < count; i++) heights[i] /= (double)values.count * (edges[i + 1] - edges[i]);
  return (fb_binned){.edges = {.at = edges, .count = count + 1}, .heights = {.at = heights, .count = count}};
}
