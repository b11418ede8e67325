// A model that crashes, or stops being finite, once it has run for a while.
#include "plain.h"

#include <stdlib.h>

#define FRAGILE_PARAMS(P) P(CHOICE, end, 0, "crash|blow-up", FB_RESTART, "how it ends")
FB_PARAM_STRUCT(fragile_params, FRAGILE_PARAMS);
FB_PARAM_ROWS(fragile_rows, fragile_params, FRAGILE_PARAMS);

static bool advance(const fb_step *step) {
  const fragile_params *params = step->params;
  if (step->tick < 300) return true;
  if (params->end == 0) abort();
  return false;
}

static const fb_model model = {.params = fragile_rows, .params_size = sizeof(fragile_params), .step = advance};
PLAIN_STUDY(fragile, &model);
