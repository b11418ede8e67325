// Fits a model's own parameters to a table of measurements:
//
//   const fb_fit fit = fb_fit_model(run, (fb_model_fit){.parameters = "friction", .table = "measured",
//                                                       .series = "angle", .error = "error"});
//   found->best_friction = fit.best[0].value;
//   found->best_friction_error = fit.best[0].error;
#pragma once

#include "kit/query/run.h"

// Give a series or a measure. The table's columns are converted to the model's units.
typedef struct {
  const char *parameters; // "friction, release"; the estimates come back in this order
  const char *table;

  const char *series;  // is compared with each row at that row's time, so that one run serves all the rows
  const char *measure; // is compared with each row in a run of its own, with the parameter `against` set by the row

  const char *against; // the column of times, "t" by default; with a measure, a column named after a parameter
  const char *column;  // of what was measured, if it is not named after the series or the measure
  const char *error;   // the column of standard errors, if there is one
} fb_model_fit;

// The search starts from the run's own values and keeps to the parameters' ranges. It finds the nearest minimum.
// A fit that cannot be found is undefined, and says why in `failure`.
fb_fit fb_fit_model(fb_run *run, fb_model_fit options);
