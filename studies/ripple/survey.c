#include "studies/ripple/survey.h"

#include "kit/stats/regions.h"

constexpr int HALF_SIDE = 127;
constexpr int RAY_STEPS = 32;
constexpr int CLOSER_LOOKS = 8;

// The last column or row that is ever bright enough to matter at this threshold.
static int last_inked(int grid, double at_rest, double open, double threshold) {
  const float lit = (float)ripple_lit(fmax(at_rest, open), grid);
  int index = grid;

  while (index > 0 && ripple_weight((float)index, lit) < threshold / 8) index--;
  return index;
}

// In pitches. The twirl moves nothing outwards, and the squeeze only inwards.
static double furthest_ink(const ripple_params *params) {
  const double across = last_inked(params->grid_nx, params->rx_rest, params->rx_open, params->threshold);
  const double up = last_inked(params->grid_ny, params->ry_rest, params->ry_open, params->threshold);
  const double blob = params->sigma * sqrt(2 * log(2 / params->threshold));
  const double moved = params->ripple_max + params->cursor_push + params->wobble_max + 2 * params->drift_max;

  return (hypot(across, up) + blob) * (1 + params->zoom) + moved / params->pitch;
}

// An even number of steps to a pitch puts a sample on every source and every saddle between two, so the
// count at rest is exact however narrow a neck is.
ripple_survey ripple_survey_new(fb_run *run) {
  const ripple_params *params = fb_params(run);
  const double steps_a_pitch = 2 * floor(HALF_SIDE / furthest_ink(params) / 2);
  const size_t side = 2 * HALF_SIDE + 1;
  const size_t count = side * side;

  return (ripple_survey){
      .side = side,
      .count = count,
      .step = params->pitch / steps_a_pitch,
      .field = fb_alloc(run, count, sizeof(float)),
      .sources = fb_alloc(run, count, sizeof(int)),
      .ink = fb_alloc(run, count, sizeof(bool)),
      .labels = fb_alloc(run, count, sizeof(uint32_t)),
  };
}

double ripple_survey_place(const ripple_survey *survey, double index) { return (index - HALF_SIDE) * survey->step; }

void ripple_survey_take(const ripple_survey *survey, ripple_shape shape) {
  for (size_t row = 0; row < survey->side; row++) {
    const vec2 first = {.x = (float)ripple_survey_place(survey, 0),
                        .y = (float)ripple_survey_place(survey, (double)row)};
    const size_t start = row * survey->side;
    ripple_sample_row(&shape, first, (float)survey->step, (int)survey->side, survey->field + start,
                      survey->sources + start);
  }

  ripple_survey_threshold(survey, shape.threshold);
}

void ripple_survey_threshold(const ripple_survey *survey, double threshold) {
  ripple_mark_ink(survey->field, survey->count, (float)threshold, survey->ink);
}

static vec2 place_of(const ripple_survey *survey, size_t sample) {
  const size_t row = sample / survey->side;
  const size_t column = sample % survey->side;

  return vec2((float)ripple_survey_place(survey, (double)column), (float)ripple_survey_place(survey, (double)row));
}

static bool is_inked_between(const ripple_survey *survey, ripple_shape shape, size_t first, size_t second) {
  const vec2 from = place_of(survey, first);
  const vec2 way = ripple_between(from, place_of(survey, second));

  for (int look = 1; look < CLOSER_LOOKS; look++)
    if (ripple_field(shape, ripple_along(from, way, (float)look / CLOSER_LOOKS)) <= shape.threshold) return false;
  return true;
}

static bool borders_another(const ripple_survey *survey, size_t sample, int source) {
  const size_t neighbours[] = {sample - 1, sample + 1, sample - survey->side, sample + survey->side};

  for (size_t i = 0; i < FB_COUNT(neighbours); i++)
    if (survey->ink[neighbours[i]] && survey->sources[neighbours[i]] != source) return true;
  return false;
}

// Joins a sample to the one above its neighbour `beside`, by inking whichever corner touches no other blob.
static void join_slant(const ripple_survey *survey, ripple_shape shape, size_t sample, size_t beside) {
  const size_t above = sample + survey->side;
  const size_t slant = beside + survey->side;
  const bool broken = !survey->ink[beside] && !survey->ink[above] && survey->ink[slant];
  if (!broken || !is_inked_between(survey, shape, sample, slant)) return;

  const int source = survey->sources[sample];
  const size_t corner = borders_another(survey, beside, source) ? above : beside;
  survey->ink[corner] = true;
  survey->sources[corner] = source;
}

static void part_sources(const ripple_survey *survey, ripple_shape shape, size_t sample, size_t next) {
  const bool touching = survey->ink[next] && survey->sources[next] != survey->sources[sample];
  if (touching && !is_inked_between(survey, shape, sample, next)) survey->ink[next] = false;
}

// Slivers at the rim, and the gaps between them, can be thinner than a step. Where the samples alone would break
// the one or close the other, a closer look at the field decides.
void ripple_survey_mend(const ripple_survey *survey, ripple_shape shape) {
  const size_t start = survey->side + 1;
  const size_t end = survey->count - 2 * survey->side - 1;

  for (size_t sample = ripple_next_ink(survey, start); sample < end; sample = ripple_next_ink(survey, sample + 1)) {
    join_slant(survey, shape, sample, sample - 1);
    join_slant(survey, shape, sample, sample + 1);
    part_sources(survey, shape, sample, sample + 1);
    part_sources(survey, shape, sample, sample + survey->side);
  }
}

size_t ripple_survey_label(const ripple_survey *survey) {
  return fb_label_regions(survey->ink, survey->side, survey->side, survey->labels);
}

ripple_ellipse ripple_ellipse_of(ripple_moments sum) {
  const double xx = sum.xx - sum.x * sum.x / sum.count;
  const double xy = sum.xy - sum.x * sum.y / sum.count;
  const double yy = sum.yy - sum.y * sum.y / sum.count;
  const double unevenness = hypot(xx - yy, 2 * xy);

  return (ripple_ellipse){
      .scatter = xx + yy,
      .elongation = sqrt((xx + yy + unevenness) / (xx + yy - unevenness)),
      .angle = atan2(2 * xy, xx - yy) / 2,
  };
}

typedef struct {
  ripple_shape shape;
  vec2 from;
  vec2 one_pitch;
} ray;

static double excess(double distance, void *context) {
  const ray *self = context;
  const vec2 at = ripple_along(self->from, self->one_pitch, (float)distance);

  return ripple_field(self->shape, at) - self->shape.threshold;
}

double ripple_edge(ripple_shape shape, vec2 from, double angle, double reach) {
  const vec2 way = {.x = (float)cos(angle), .y = (float)sin(angle)};
  ray self = {.shape = shape, .from = from, .one_pitch = ripple_scaled(way, shape.pitch)};
  const bool starts_in_ink = excess(0, &self) > 0;
  const double stride = reach / RAY_STEPS;

  for (int step = 1; step <= RAY_STEPS; step++) {
    const bool in_ink = excess(step * stride, &self) > 0;
    if (in_ink != starts_in_ink) return fb_find_root(excess, &self, (step - 1) * stride, step * stride, 1e-7);
  }
  return NAN;
}
