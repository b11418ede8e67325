// A variant changes the settings that a claim's runs start from: "seed=3", "dt*=0.5", "cells*=2, dt/=4".
#pragma once

#include "kit/host/spec.h"

enum { FB_MAX_VARIANTS = 1000 }; // from one text

typedef enum {
  FB_CHANGE_ASSIGN,
  FB_CHANGE_MULTIPLY, // this and the next three are relative to the study's default
  FB_CHANGE_DIVIDE,
  FB_CHANGE_ADD,
  FB_CHANGE_SUBTRACT,
  FB_CHANGE_CONTROL,
  FB_CHANGE_NEXT_SEEDS, // "seeds=next" moves each list of seeds to the block after it
} fb_change_kind;

typedef struct {
  fb_change_kind kind;
  const char *name;  // interned: of the setting or the control
  const char *value; // interned: as typed after the "="; "" for a control
} fb_change;

typedef enum {
  FB_VARIANT_AUTHOR, // parsed from the user's text
  FB_VARIANT_SEED,
  FB_VARIANT_NEXT_SEEDS,
  FB_VARIANT_STEP,
  FB_VARIANT_DURATION,
  FB_VARIANT_PARAMETER, // measures sensitivity, and fails nothing
} fb_variant_kind;

typedef struct {
  char *name; // its changes, in the syntax that is parsed
  fb_variant_kind kind;
  GArray *changes;       // of fb_change
  const fb_study *study; // the only study that it changes, or NULL for each that has its settings
} fb_variant;

// An array of reference-counted fb_variant pointers. Every `variants` below is one.
GPtrArray *fb_variants_new(void);
void fb_variants_extend(GPtrArray *variants, const GPtrArray *others);

// Appends one variant for each combination of the ranges and lists in `text`:
//   dt*=0.5    cells*=2, dt/=4    damping=0.05:0.5:10    seed=1..8    dt*=0.5,0.25    dynamics-off
// `study` must accept them; if it is NULL, some study of the project must.
bool fb_parse_variants(GPtrArray *variants, const fb_project *project, const fb_study *study, const char *text,
                       GError **error);

// Eight other seeds, the next block of seeds, half the step and twice the duration.
void fb_add_default_variants(GPtrArray *variants);

// Each numeric parameter at ±10%, half and double, clamped to its range; an integer also at ±1.
void fb_add_parameter_variants(GPtrArray *variants, const fb_study *study);

// The value that an assignment or a relative change gives its setting in `spec`, as a user would type it; NULL if the
// study lacks the setting or rejects the value. The caller frees it.
char *fb_resolve_change(const fb_change *change, const fb_spec *spec, GError **error);
