// A name with its brackets: the runs that it stands for, and the values that they give.
#pragma once

#include "kit/formula/names.h"
#include "kit/formula/quantity.h"

typedef struct fb_source fb_source;

// Owns all that it points to, but for what the batch found.
struct fb_source {
  fb_referent referent;
  fb_spec *spec; // of its first run
  char *choices; // with any formulas in them worked out; NULL until it is planned

  bool settled; // it has its values or its error
  fb_quantity found;
  GError *error;         // if so, it has no values
  char *failed_at;       // " at seed=3", or NULL
  char *undefined_cause; // of its first undefined value, if that is known

  fb_list_axis axes[FB_MOST_RANGES];
  fb_rows rows;
  fb_tick_size tick;
  GPtrArray *readings; // of a measure: the batch's, run by run
  GPtrArray *runs;     // of a series or a column: their specs
};

// Takes over `spec`, the run that its brackets start from.
fb_source *fb_source_new(fb_referent referent, fb_spec *spec);
void fb_source_free(fb_source *source);

// Applies its choices, and adds the measures that it needs to the batch. With no batch, its values are undefined.
bool fb_source_plan(fb_source *source, const char *choices, fb_batch *batch, GError **error);

// Finds `undefined_cause`, for a settled source.
void fb_find_undefined_cause(fb_source *source, fb_store *store);

// Works through planned sources and their batch. Every question is asked, whatever becomes of the others.
void fb_sources_settle(const GPtrArray *sources, fb_store *store, fb_batch *batch);
