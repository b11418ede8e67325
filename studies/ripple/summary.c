// What the tables of the first bloom add up to.
#include "studies/ripple/questions.h"

void ripple_find_swelling(fb_run *run, ripple_swelling *found) {
  const fb_values ink = fb_column(run, "growth", "ink");
  const fb_values pitch = fb_column(run, "growth", "pitch");

  found->ink_at_rest = ink.at[0];
  found->most_ink = fb_most(ink);
  found->pitch_at_rest = pitch.at[0];
  found->pitch_change = fmax(fb_most(pitch) / pitch.at[0] - 1, 1 - fb_least(pitch) / pitch.at[0]);
}

static double total(fb_run *run, const char *column) {
  const fb_values values = fb_column(run, "census", column);
  double sum = 0;

  for (size_t i = 0; i < values.count; i++) sum += values.at[i];
  return sum;
}

static void find_best_pinch(fb_run *run, ripple_events *found) {
  const fb_values pieces = fb_column(run, "census", "piece");
  size_t best = 0;

  for (size_t i = 0; i < pieces.count; i++)
    if (pieces.at[i] > pieces.at[best]) best = i;
  if (pieces.at[best] == 0) return;

  found->pinch_time = fb_column(run, "census", "t").at[best];
  found->pinch_x = fb_column(run, "census", "piece_x").at[best];
  found->pinch_y = fb_column(run, "census", "piece_y").at[best];
}

void ripple_find_events(fb_run *run, ripple_events *found) {
  found->most_blobs = fb_most(fb_column(run, "census", "blobs"));
  found->bridges = fb_most(fb_column(run, "census", "bridges"));
  found->most_slivers = fb_most(fb_column(run, "census", "slivers"));
  found->rim_slivers = total(run, "rim_slivers") / total(run, "slivers");
  found->merges = total(run, "merges");
  found->pinches = total(run, "pinches");
  find_best_pinch(run, found);
}
