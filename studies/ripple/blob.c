// The lattice at rest: the field's profile, the middle blob's shape, and when blobs join.
#include "studies/ripple/questions.h"

constexpr int SLICE_FROM = -45;
constexpr int SLICE_TO = 135;
constexpr int STEPS_A_PITCH = 30;
#define FAINTEST 0.004 // of a source's height: less than this is left out of its own slice

static vec2 on_axis(double distance) { return vec2((float)distance, 0); }
static vec2 on_diagonal(double distance) { return ripple_scaled(vec2(1, 1), (float)(distance * M_SQRT1_2)); }

// The shape's field along both lines, with its middle source moved to `source`.
static ripple_slice_row slice_at(ripple_shape shape, vec2 source, int step) {
  const double distance = (double)step / STEPS_A_PITCH;

  return (ripple_slice_row){
      .distance = distance,
      .axis = ripple_lattice(shape, ripple_between(source, on_axis(distance))),
      .diagonal = ripple_lattice(shape, ripple_between(source, on_diagonal(distance))),
  };
}

void ripple_slices(fb_run *run, fb_table *table) {
  const ripple_shape shape = ripple_shape_at(run, 0);

  for (int step = SLICE_FROM; step <= SLICE_TO; step++) {
    const ripple_slice_row row = slice_at(shape, vec2(0, 0), step);
    fb_add_row(table, row);
  }
}

static double unless_faint(double height) { return height > FAINTEST ? height : NAN; }

static void add_source(fb_table *table, ripple_shape lone, vec2 source, double height) {
  for (int step = SLICE_FROM; step <= SLICE_TO; step++) {
    ripple_slice_row row = slice_at(lone, source, step);
    row.axis = unless_faint(height * row.axis);
    row.diagonal = unless_faint(height * row.diagonal);
    if (isfinite(row.axis) || isfinite(row.diagonal)) fb_add_row(table, row);
  }

  fb_add_row(table, (ripple_slice_row){.distance = NAN, .axis = NAN, .diagonal = NAN});
}

// What each source adds to those slices, with an empty row between one source and the next.
void ripple_single_slices(fb_run *run, fb_table *table) {
  const ripple_shape shape = ripple_shape_at(run, 0);
  const ripple_shape lone = ripple_shape_at(fb_with(run, "lone-source"), 0);

  for (int row = -2; row <= 4; row++)
    for (int column = -2; column <= 5; column++) {
      const vec2 source = {.x = (float)column, .y = (float)row};
      const float height = ripple_weight(source.x, shape.lit.x) * ripple_weight(source.y, shape.lit.y);
      if (height > 0) add_source(table, lone, source, height);
    }
}

void ripple_field_map(fb_run *run, fb_table *table) {
  const ripple_shape rest = ripple_shape_at(run, 0);
  const ripple_shape bloom = ripple_first_bloom(run);

  for (int row = -36; row <= 36; row++)
    for (int column = -12; column <= 76; column++) {
      ripple_map_row point = {.x = column / 100.0, .y = row / 100.0};
      const vec2 at = {.x = (float)point.x, .y = (float)point.y};
      point.rest = ripple_field(rest, at);
      point.bloom = ripple_field(bloom, at);
      fb_add_row(table, point);
    }
}

// Ink that reaches the side of its cell has joined a neighbour, and has no radius that way.
static double middle_radius(ripple_shape shape, double angle) {
  if (ripple_field(shape, vec2(0, 0)) <= shape.threshold) return NAN;

  const bool alone = shape.grid.x + shape.grid.y == 0;
  const double to_cell_side = 0.5 / fmax(fabs(cos(angle)), fabs(sin(angle)));
  return ripple_edge(shape, vec2(0, 0), angle, alone ? 2 : to_cell_side);
}

void ripple_outline(fb_run *run, fb_table *table) {
  const ripple_shape shape = ripple_shape_at(run, 0);

  for (int degrees = 0; degrees <= 360; degrees += 3) {
    const double angle = degrees * FB_PI / 180;
    const double radius = middle_radius(shape, angle);
    fb_add_row(table, (ripple_outline_row){
                          .angle = degrees, .radius = radius, .x = radius * cos(angle), .y = radius * sin(angle)});
  }
}

void ripple_find_radii(fb_run *run, ripple_radii *found) {
  const ripple_shape shape = ripple_shape_at(run, 0);

  found->axis_radius = middle_radius(shape, 0);
  found->diagonal_radius = middle_radius(shape, FB_PI / 4);
  found->axis_excess = found->axis_radius / found->diagonal_radius - 1;
}

static ripple_survey survey_at_rest(fb_run *run) {
  const ripple_survey survey = ripple_survey_new(run);
  ripple_survey_take(&survey, ripple_shape_at(run, 0));
  return survey;
}

double ripple_blobs_at_rest(fb_run *run) {
  const ripple_survey survey = survey_at_rest(run);
  return (double)ripple_survey_label(&survey);
}

void ripple_thresholds(fb_run *run, fb_table *table) {
  const ripple_survey survey = survey_at_rest(run);

  for (int step = 60; step <= 220; step++) {
    const double threshold = step / 200.0;
    ripple_survey_threshold(&survey, threshold);

    const size_t blobs = ripple_survey_label(&survey);
    fb_add_row(table, (ripple_threshold_row){.threshold = threshold, .blobs = (double)blobs});
  }
}

typedef struct {
  ripple_survey survey;
  ripple_shape shape;
} trial;

// 1 if the middle source and the next to its right lie in one blob, and otherwise -1.
static double joined(const trial *self) {
  const ripple_survey *survey = &self->survey;
  ripple_survey_label(survey);

  const uint32_t *middle = survey->labels + survey->count / 2;
  const uint32_t *next = middle + lround(self->shape.pitch / survey->step);
  return *middle && *middle == *next ? 1 : -1;
}

static double joined_at_threshold(double threshold, void *context) {
  trial *self = context;
  ripple_survey_threshold(&self->survey, threshold);
  return joined(self);
}

static double joined_at_sigma(double sigma, void *context) {
  trial *self = context;
  ripple_set_sigma(&self->shape, sigma);
  ripple_survey_take(&self->survey, self->shape);
  return joined(self);
}

// By bisection on the labelled picture, so it owes nothing to a formula for the saddle.
static double find_merge(fb_run *run, double (*joined_at)(double, void *), double from, double to) {
  trial self = {.survey = survey_at_rest(run), .shape = ripple_shape_at(run, 0)};
  const bool has_neighbour = ripple_weight(1, self.shape.lit.x) > 0;

  return has_neighbour ? fb_find_root(joined_at, &self, from, to, 1e-7) : NAN;
}

double ripple_merge_threshold(fb_run *run) { return find_merge(run, joined_at_threshold, 1e-6, 2); }
double ripple_merge_sigma(fb_run *run) { return find_merge(run, joined_at_sigma, 0.1, 0.45); }
