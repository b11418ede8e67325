// Ways of looking at the picture that the questions share: as a square of samples, and along a ray.
#pragma once

#include "figures/ripple/blooms.h"

// The picture round the middle source. The run owns the arrays.
typedef struct {
  size_t side;  // samples along a row
  size_t count; // and in all
  double step;
  float *field;
  int *sources;
  bool *ink;
  uint32_t *labels;
} ripple_survey;

ripple_survey ripple_survey_new(fb_run *run); // wide enough for every blob of the run
void ripple_survey_take(const ripple_survey *survey, ripple_shape shape);
void ripple_survey_threshold(const ripple_survey *survey, double threshold);
void ripple_survey_mend(const ripple_survey *survey, ripple_shape shape); // before labelling a warped picture
size_t ripple_survey_label(const ripple_survey *survey);                  // returns the number of regions
double ripple_survey_place(const ripple_survey *survey, double index);    // x of a column, or y of a row

// The first sample from this one on that is ink, or the count of them if there is none.
FB_INLINE size_t ripple_next_ink(const ripple_survey *survey, size_t from) {
  if (from < survey->count && survey->ink[from]) return from;

  const bool *found = memchr(survey->ink + from, true, survey->count - from);
  return found ? (size_t)(found - survey->ink) : survey->count;
}

// Sums over samples, by column and row.
typedef struct {
  double count;
  double x, y;
  double xx, xy, yy;
} ripple_moments;

FB_INLINE void ripple_add_sample(ripple_moments *sum, double x, double y) {
  sum->count++;
  sum->x += x;
  sum->y += y;
  sum->xx += x * x;
  sum->xy += x * y;
  sum->yy += y * y;
}

// The ellipse with the same second moments.
typedef struct {
  double scatter;    // the summed squares of the distances from its centre
  double elongation; // length over width
  double angle;      // of its length, in rad anticlockwise from a row
} ripple_ellipse;

ripple_ellipse ripple_ellipse_of(ripple_moments sum);

// How far the first edge of the ink lies from a point, in pitches; NaN if there is none within `reach`.
double ripple_edge(ripple_shape shape, vec2 from, double angle, double reach);
