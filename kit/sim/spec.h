// A run as a value: study, parameters, seed, step, duration, and inputs stamped with their tick.
#pragma once

#include "kit/sim/camera.h"
#include "kit/sim/params.h"
#include "kit/sim/study.h"

constexpr int FB_DEFAULT_SEED = 1;
constexpr int FB_MOST_SECONDS = 86400;
constexpr int FB_MOST_TICKS = 1000000000;

typedef enum { FB_INPUT_POINTER, FB_INPUT_LEAVE, FB_INPUT_ACTION, FB_INPUT_CHANGE } fb_input_kind;

// Applied just before the step that starts from its tick.
typedef struct {
  int64_t tick;
  fb_input_kind kind;
  int index;   // of the action, or of the parameter's row
  bool down;   // the pointer's button, or the action
  double x, y; // the pointer; x is also a parameter's new value
  double time; // when it was meant to happen, if that is known better than its tick: another dt stamps it afresh
} fb_input;

typedef struct {
  const fb_study *study;
  const fb_model *model;       // the study's, or an empty one
  struct fb_shared_rows *rows; // see fb_spec_rows
  void *params;
  uint64_t seed;

  // Change these through fb_spec_set or fb_spec_end_at, which keep them in step.
  double dt;
  double asked_duration; // before it is rounded to ticks
  int64_t ticks;

  fb_input *inputs; // in order of tick
  size_t input_count;
  size_t input_room;

  fb_camera camera; // saved with the run, but no part of what it is
} fb_spec;

const fb_study *fb_study_find(const fb_project *project, const char *name, fb_fault **error);
const fb_model *fb_model_of(const fb_study *study); // never NULL

// The model's clock with its blanks filled in. With none declared, that is seconds at FB_DT, played in real time.
fb_clock fb_clock_of(const fb_study *study);
bool fb_has_clock(const fb_study *study);

// The caller owns a spec, and the spec owns all that it points to but the study.
fb_spec *fb_spec_new(const fb_study *study);
fb_spec *fb_spec_copy(const fb_spec *spec);
void fb_spec_free(fb_spec *spec);

const fb_param *fb_spec_rows(const fb_spec *spec); // the model's parameter table, with its groups spliced in

// Between ticks and the model's time. The nearest tick is held to the limit, either way.
double fb_spec_time(const fb_spec *spec, int64_t tick);
int64_t fb_spec_tick(const fb_spec *spec, double time);
double fb_spec_duration(const fb_spec *spec);
int64_t fb_spec_last_tick(const fb_spec *spec); // the limit
void fb_spec_end_at(fb_spec *spec, int64_t tick);

// Whether it can run: its duration is neither lost in rounding nor past the limit, and the model takes its values.
bool fb_spec_check(const fb_spec *spec, fb_fault **error);
bool fb_spec_accepts(const fb_spec *spec, const void *params, fb_fault **error); // these values, at its step
bool fb_model_accepts(const fb_study *study, const void *params, fb_fault **error);

bool fb_spec_equal(const fb_spec *a, const fb_spec *b); // however they were arrived at; the camera does not count
bool fb_spec_is_default(const fb_spec *spec);           // the study's default run, seen from the default camera

// Inputs.

const fb_input *fb_spec_input(const fb_spec *spec, size_t index); // NULL past the last
size_t fb_spec_inputs_before(const fb_spec *spec, int64_t tick);
long fb_spec_find_input(const fb_spec *spec, const fb_input *input); // its index, or -1
void fb_spec_add_input(fb_spec *spec, fb_input input);               // after any others at its tick
void fb_spec_remove_input(fb_spec *spec, size_t index);
void fb_spec_copy_inputs(fb_spec *to, const fb_spec *from);
void fb_spec_drop_changes(fb_spec *spec, const fb_param *row);

// Choices, as users write them. See choices.c.

// Something that can be set or read by name: a parameter, or the run's seed, duration or dt. A parameter has a row in
// the spec's table; the others are described in `spare`. Returns NULL for an unknown name.
const fb_param *fb_spec_setting(const fb_spec *spec, const char *name, fb_param *spare, fb_fault **error);
double fb_spec_value(const fb_spec *spec, const char *name); // a choice's index; NaN for text or an unknown name

// Sets one for the whole run: timed changes of that parameter are dropped.
bool fb_spec_set(fb_spec *spec, const char *name, const char *value, fb_fault **error);
bool fb_spec_assign(fb_spec *spec, const char *assignment, fb_fault **error); // "name=value"
bool fb_spec_control(fb_spec *spec, const char *name, fb_fault **error);

// Controls and assignments with commas between them; later ones win.
bool fb_spec_choose(fb_spec *spec, const char *choices, fb_fault **error);
