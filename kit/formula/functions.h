// The functions that a formula can call.
#pragma once

#include "kit/stats/stats.h"

// What a function does to the unit of its argument.
typedef enum {
  FB_KEEPS_UNIT,     // abs, mean
  FB_ADDS_UP,        // sum: keeps it too, but means nothing on a scale with an offset
  FB_SPREAD,         // sd: a difference
  FB_ROOT,           // sqrt
  FB_DROPS_UNIT,     // log: takes the number as it stands
  FB_NEEDS_PURE,     // tanh
  FB_OF_ANGLE,       // sin
  FB_TO_ANGLE,       // asin
  FB_UNIT_OF_X,      // argmax
  FB_UNIT_OF_Y,      // interpolate
  FB_UNIT_OF_Y_BY_X, // slope
  FB_FREE_OF_SCALE,  // exponent: a pure number, whatever the units, if they have no offset
} fb_unit_rule;

// What a reduction gets beside its values.
typedef enum {
  FB_X_UNUSED,
  FB_X_REQUIRED, // its second argument, or else the range or the times that it runs along
  FB_X_OPTIONAL, // the same, if there is one
  FB_X_SAMPLING, // no argument; see fb_sampling
} fb_x_usage;

// The last argument of a reduction that has a parameter.
typedef enum { FB_NO_PARAMETER, FB_PARAMETER_FRACTION, FB_PARAMETER_X, FB_PARAMETER_Y } fb_parameter_kind;

typedef enum {
  FB_SAMPLED_BY_RUN,     // each value is from a run of its own
  FB_SAMPLED_BY_ROW,     // in row order; x is each row's time, if the rows have times
  FB_SAMPLED_BY_RUN_ROW, // the rows of several runs; x is the index of each row's run
} fb_sampling;

// The values that make one result, without gaps.
typedef struct {
  fb_values x, y;
  double parameter; // in the unit of x or y
  fb_sampling sampling;
  bool has_times;
  bool is_x_monotonic;
} fb_sample;

// Where it returns NaN it may set `reason` to static text, which follows the call's text in a message.
typedef double fb_sample_function(const fb_sample *sample, const char **reason);

typedef enum { FB_NOT_A_FIT, FB_FIT_VALUE, FB_FIT_ERROR, FB_FIT_CHI2 } fb_fit_output;

// It has one or two of the forms.
typedef struct {
  const char *name;
  fb_unit_rule rule;
  double (*of_one)(double x);
  double (*of_two)(double a, double b);
  double (*of_list)(fb_values values);
  fb_sample_function *of_sample;
  fb_fit_output of_fit;

  fb_x_usage x_usage;
  fb_parameter_kind parameter;
  bool is_ordered;   // it runs along one range, which is the rows of each run unless `over` names another
  bool needs_rows;   // of a series or a table
  const char *usage; // for messages, if it has a parameter
} fb_function;

extern const fb_function fb_functions[]; // ended by one with no name
