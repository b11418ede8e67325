// fit(PARAMETER, MODEL, DATA): a least-squares search, each trial of which evaluates MODEL from another run.
#pragma once

#include "kit/formula/evaluation.h"
#include "kit/query/parameter_fit.h"

// One search, which is made when it is first evaluated.
struct fb_bound_fit {
  fb_store *store;       // NULL in a dry run
  fb_spec *spec;         // the run that it starts from; owned
  const fb_study *study; // whose names need no prefix, or NULL
  fb_parameter_list parameters;

  bool is_solved;
  fb_fit result;
  GError *error;
};

// Takes over `spec`. The caller owns the result.
fb_bound_fit *fb_bind_fit(const fb_term *call, fb_store *store, fb_spec *spec, const fb_study *study, GError **error);
void fb_bound_fit_free(void *fit);

// Equal for the calls that can share one search. The caller frees it.
char *fb_get_fit_key(const fb_term *call, const fb_bound_fit *fit);

// `arguments` are the values of the model at the run's own parameters, the data, and any errors.
bool fb_evaluate_fit(fb_evaluation *evaluation, const fb_term *call, const fb_quantity *arguments, fb_quantity *result);
