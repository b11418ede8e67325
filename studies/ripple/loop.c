// How one picture differs from another: from rest, from the first bloom, and without each warp.
#include "studies/ripple/questions.h"

constexpr int FOLLOWED_BLOOMS = 3;
constexpr int STEPS_A_BLOOM = 24;

typedef struct {
  ripple_survey first;
  ripple_survey other;
} comparison;

static comparison compare_with(fb_run *run, ripple_shape first) {
  const comparison self = {.first = ripple_survey_new(run), .other = ripple_survey_new(run)};
  ripple_survey_take(&self.first, first);
  return self;
}

// Of the area that is ink in either picture, the share that is ink in only one.
static double difference(const comparison *self, ripple_shape other) {
  ripple_survey_take(&self->other, other);

  const ripple_overlap overlap = ripple_overlap_of(self->first.ink, self->other.ink, self->first.count);
  return (double)overlap.one / overlap.either;
}

void ripple_departure(fb_run *run, fb_table *table) {
  fb_run *lasting = ripple_lasting(run, FOLLOWED_BLOOMS);
  const comparison rest = compare_with(run, ripple_shape_at(lasting, 0));

  for (int step = 0; step <= FOLLOWED_BLOOMS * STEPS_A_BLOOM; step++) {
    const double blooms = (double)step / STEPS_A_BLOOM;
    const double unlike = difference(&rest, ripple_shape_at(lasting, blooms));
    fb_add_row(table, (ripple_departure_row){.t = ripple_seconds(run, blooms), .difference = unlike});
  }
}

double ripple_return_difference(fb_run *run) {
  const fb_values departure = fb_column(run, "departure", "difference");
  double worst = departure.at[0];

  for (size_t i = 0; i < departure.count; i += STEPS_A_BLOOM) worst = fmax(worst, departure.at[i]);
  return worst;
}

void ripple_blooms(fb_run *run, fb_table *table) {
  fb_run *lasting = ripple_lasting(run, RIPPLE_COMPARED_BLOOMS);
  const comparison first = compare_with(run, ripple_shape_at(lasting, 0.5));

  for (int bloom = 2; bloom <= RIPPLE_COMPARED_BLOOMS; bloom++) {
    const double unlike = difference(&first, ripple_shape_at(lasting, bloom - 0.5));
    fb_add_row(table, (ripple_bloom_row){.bloom = bloom, .difference = unlike});
  }
}

void ripple_find_repeats(fb_run *run, ripple_repeats *found) {
  const fb_values differences = fb_column(run, "blooms", "difference");

  found->bloom_difference = differences.at[0];
  found->closest_bloom = fb_least(differences);
  found->blooms_compared = (double)differences.count + 1;
}

static double effect_of(fb_run *run, const comparison *whole, const char *control) {
  return difference(whole, ripple_first_bloom(fb_with(run, "%s", control)));
}

void ripple_find_effects(fb_run *run, ripple_effects *found) {
  const comparison whole = compare_with(run, ripple_first_bloom(run));

  found->warp_effect = effect_of(run, &whole, "dynamics-off");
  found->ripple_effect = effect_of(run, &whole, "no-ripple");
  found->squeeze_effect = effect_of(run, &whole, "no-squeeze");
  found->twirl_effect = effect_of(run, &whole, "no-twirl");
  found->drift_effect = effect_of(run, &whole, "no-drift");
  found->wobble_effect = effect_of(run, &whole, "no-wobble");
}
