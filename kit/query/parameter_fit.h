// The search for a run's best parameters, behind fb_fit_model and a formula's fit().
#pragma once

#include "kit/query/store.h"

// It borrows from the spec that they were found in.
typedef struct {
  const fb_param *rows[FB_MOST_FITTED];
  size_t count;
} fb_parameter_list;

bool fb_add_fitted_parameter(fb_parameter_list *list, const fb_spec *spec, const char *name, GError **error);

typedef struct {
  fb_store *store;     // a branch, which is freed after the trial
  const fb_spec *spec; // with the trial's values
  size_t part;
  double *predicted; // for every point, of which this part fills in its own
} fb_trial_run;

typedef struct {
  fb_store *store;
  const fb_spec *spec; // holds the starting values
  const fb_parameter_list *parameters;
  fb_values y;
  const double *errors; // of each y, or NULL

  size_t part_count; // 1, or one for each point; the parts of a trial run in parallel
  bool (*predict)(const fb_trial_run *trial, void *context, GError **error);
  void *context;
} fb_parameter_fit;

// Later trials may stray where the model fails. It is an error if the first one does, or if any is interrupted.
bool fb_fit_parameters(const fb_parameter_fit *problem, fb_fit *fit, GError **error);
