// Whether the bloom has rings, from the way that the ink's outline runs, and which way each bloom turns.
#include "studies/ripple/questions.h"

// From along a circle to straight across it; the first three reach 22.5°.
constexpr int BINS = 12;
constexpr int RING_BINS = 3;
enum { AVERAGED_BLOOMS = 24 };

typedef struct {
  double length[BINS];
  double total;
} outline;

// The piece of outline that crosses the square between four samples, of which `corner` is the first.
static void add_piece(outline *sum, const ripple_survey *survey, size_t corner) {
  const float *low = survey->field + corner;
  const float *high = low + survey->side;
  const double rise_x = low[1] - low[0] + high[1] - high[0];
  const double rise_y = high[0] - low[0] + high[1] - low[1];
  if (rise_x == 0 && rise_y == 0) return;

  const size_t row = corner / survey->side;
  const size_t column = corner % survey->side;
  const double x = ripple_survey_place(survey, (double)column + 0.5);
  const double y = ripple_survey_place(survey, (double)row + 0.5);

  // An edge that follows a circle has its gradient along the radius.
  const double angle = fb_atan2(fabs(x * rise_y - y * rise_x), fabs(x * rise_x + y * rise_y));
  const int bin = (int)fb_min(angle / (FB_PI / 2) * BINS, BINS - 1);

  // A slanting edge crosses more squares than a straight one of its length.
  const double length = sqrt(rise_x * rise_x + rise_y * rise_y) / (fabs(rise_x) + fabs(rise_y));
  sum->length[bin] += length;
  sum->total += length;
}

static void add_outline(outline *sum, const ripple_survey *survey, ripple_shape shape) {
  ripple_survey_take(survey, shape);

  // No ink reaches the survey's sides, so a square that wraps round from one row to the next is blank.
  for (size_t corner = 0; corner + survey->side + 1 < survey->count; corner++) {
    const bool *low = survey->ink + corner;
    const bool *high = low + survey->side;
    const int inked = low[0] + low[1] + high[0] + high[1];
    if (inked % 4 != 0) add_piece(sum, survey, corner);
  }
}

void ripple_bearings(fb_run *run, fb_table *table) {
  fb_run *lasting = ripple_lasting(run, AVERAGED_BLOOMS);
  const ripple_survey survey = ripple_survey_new(run);
  outline rest = {0};
  outline blooms = {0};

  add_outline(&rest, &survey, ripple_shape_at(lasting, 0));
  for (int bloom = 0; bloom < AVERAGED_BLOOMS; bloom++)
    add_outline(&blooms, &survey, ripple_shape_at(lasting, bloom + 0.5));

  for (int bin = 0; bin < BINS; bin++) {
    const ripple_bearing_row row = {
        .angle = 90 * (bin + 0.5) / BINS,
        .rest = rest.length[bin] / rest.total,
        .bloom = blooms.length[bin] / blooms.total,
    };
    fb_add_row(table, row);
  }
}

static double share_from(fb_run *run, const char *column, size_t first_bin) {
  return RING_BINS * fb_mean(fb_slice(fb_column(run, "bearings", column), first_bin, first_bin + RING_BINS));
}

void ripple_find_rings(fb_run *run, ripple_rings *found) {
  found->ring_share = share_from(run, "bloom", 0);
  found->ring_share_at_rest = share_from(run, "rest", 0);
  found->spoke_share = share_from(run, "bloom", BINS - RING_BINS);
}

// In degrees anticlockwise from a row.
static double long_axis(const ripple_survey *survey) {
  ripple_moments ink = {0};

  for (size_t row = 0; row < survey->side; row++)
    for (size_t column = 0; column < survey->side; column++)
      if (survey->ink[row * survey->side + column]) ripple_add_sample(&ink, (double)column, (double)row);
  return ripple_ellipse_of(ink).angle * 180 / FB_PI;
}

void ripple_turns(fb_run *run, fb_table *table) {
  fb_run *lasting = ripple_lasting(run, RIPPLE_COMPARED_BLOOMS);
  const ripple_survey survey = ripple_survey_new(run);

  for (int bloom = 1; bloom <= RIPPLE_COMPARED_BLOOMS; bloom++) {
    ripple_survey_take(&survey, ripple_shape_at(lasting, bloom - 0.5));
    fb_add_row(table, (ripple_turn_row){.bloom = bloom, .turn = long_axis(&survey)});
  }
}

void ripple_find_turning(fb_run *run, ripple_turning *found) {
  const fb_values turns = fb_column(run, "turns", "turn");
  if (!isfinite(fb_mean(turns))) return;

  double clockwise = 0;
  for (size_t i = 0; i < turns.count; i++) clockwise += turns.at[i] < 0;

  found->greatest_turn = fmax(fb_most(turns), -fb_least(turns));
  found->clockwise_share = clockwise / (double)turns.count;
}
