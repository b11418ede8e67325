#include "kit/sim/spec.h"

#include "kit/sim/memory.h"

#include <stdatomic.h>

#define SECONDS_TO_PLAY_A_RUN 10

// One table serves a spec and all its copies, of which a sweep makes many.
struct fb_shared_rows {
  atomic_size_t owners;
  fb_param *rows;
};

const fb_study *fb_study_find(const fb_project *project, const char *name, fb_fault **error) {
  size_t count = 0;
  for (; project->studies[count]; count++)
    if (fb_same_name(name, project->studies[count]->name)) return project->studies[count];

  FB_OWNED const char **names = fb_zeroed(count * sizeof *names);
  for (size_t i = 0; i < count; i++) names[i] = project->studies[i]->name;
  fb_unknown_among(error, "study", name, names, count);
  return NULL;
}

const fb_model *fb_model_of(const fb_study *study) {
  static const fb_model none = {0};
  return study->model ? study->model : &none;
}

bool fb_has_clock(const fb_study *study) { return fb_model_of(study)->clock.dt > 0; }

fb_clock fb_clock_of(const fb_study *study) {
  fb_clock clock = fb_model_of(study)->clock;
  if (!fb_has_clock(study))
    return (fb_clock){.unit = study->command && clock.unit ? clock.unit : "s", .dt = FB_DT, .play = 1};

  if (!clock.unit) clock.unit = "s";
  if (!(clock.play > 0)) clock.play = fmax(study->duration / SECONDS_TO_PLAY_A_RUN, clock.dt);
  return clock;
}

fb_spec *fb_spec_new(const fb_study *study) {
  const fb_model *model = fb_model_of(study);
  struct fb_shared_rows *shared = fb_zeroed(sizeof *shared);
  shared->owners = 1;
  shared->rows = fb_params_flatten(model->params);

  fb_spec *spec = fb_zeroed(sizeof *spec);
  *spec = (fb_spec){.study = study,
                    .model = model,
                    .rows = shared,
                    .params = fb_zeroed(model->params_size),
                    .seed = FB_DEFAULT_SEED,
                    .dt = fb_clock_of(study).dt,
                    .asked_duration = study->duration};
  spec->ticks = fb_spec_tick(spec, study->duration);
  FB_EACH(row, shared->rows) fb_param_reset(row, spec->params);
  return spec;
}

fb_spec *fb_spec_copy(const fb_spec *spec) {
  fb_spec *copy = fb_copy_of(spec, sizeof *spec);
  copy->rows->owners++;
  copy->params = fb_copy_of(spec->params, spec->model->params_size);
  copy->inputs = NULL;
  fb_spec_copy_inputs(copy, spec);
  return copy;
}

void fb_spec_free(fb_spec *spec) {
  if (!spec) return;
  if (--spec->rows->owners == 0) {
    free(spec->rows->rows);
    free(spec->rows);
  }
  free(spec->inputs);
  free(spec->params);
  free(spec);
}

const fb_param *fb_spec_rows(const fb_spec *spec) { return spec->rows->rows; }

// Dividing by the rate, a whole number for most steps, gives the times that a user types: 0.3, not 0.30000000000000004.
double fb_spec_time(const fb_spec *spec, int64_t tick) {
  const double rate = 1 / spec->dt;
  const bool whole_rate = rate > 1 && fabs(rate - round(rate)) < 1e-12 * rate;
  return whole_rate ? (double)tick / round(rate) : (double)tick * spec->dt;
}

int64_t fb_spec_last_tick(const fb_spec *spec) {
  return fb_has_clock(spec->study) ? FB_MOST_TICKS : (int64_t)FB_MOST_SECONDS * FB_TICK_RATE;
}

static double nearest_tick(const fb_spec *spec, double time) { return floor(time * (1 / spec->dt) + 0.5); }

// A command has no ticks, and receives its duration unrounded.
int64_t fb_spec_tick(const fb_spec *spec, double time) {
  if (spec->study->command) return 0;
  return time > 0 ? (int64_t)fmin(nearest_tick(spec, time), (double)fb_spec_last_tick(spec)) : 0;
}

double fb_spec_duration(const fb_spec *spec) {
  return spec->study->command ? spec->asked_duration : fb_spec_time(spec, spec->ticks);
}

void fb_spec_end_at(fb_spec *spec, int64_t tick) {
  spec->ticks = tick;
  spec->asked_duration = fb_spec_duration(spec);
}

bool fb_model_accepts(const fb_study *study, const void *params, fb_fault **error) {
  const fb_model *model = fb_model_of(study);
  const char *reason = model->refusal ? model->refusal(params) : NULL;
  return !reason || fb_error(error, "%s cannot run with these values: %s", study->name, reason);
}

bool fb_spec_accepts(const fb_spec *spec, const void *params, fb_fault **error) {
  if (!fb_model_accepts(spec->study, params, error)) return false;

  const double longest = spec->model->longest_step ? spec->model->longest_step(params) : INFINITY;
  const char *unit = fb_clock_of(spec->study).unit;
  return !(spec->dt > longest) ||
         fb_error(error, "%s cannot run with these values: it needs a step of at most %g %s, and dt is %g %s",
                  spec->study->name, longest, unit, spec->dt, unit);
}

bool fb_spec_check(const fb_spec *spec, fb_fault **error) {
  if (spec->study->command) return true;

  const char *unit = fb_clock_of(spec->study).unit;
  const double asked = spec->asked_duration;

  if (asked > 0 && spec->ticks == 0)
    return fb_error(error, "a duration of %g %s rounds to no ticks, since %s steps by %g %s", asked, unit,
                    spec->study->name, spec->dt, unit);
  if (nearest_tick(spec, asked) > (double)fb_spec_last_tick(spec))
    return fb_error(error, "a duration of %g %s is past the limit of %lld ticks, which is %g %s at a step of %g %s",
                    asked, unit, (long long)fb_spec_last_tick(spec), fb_spec_duration(spec), unit, spec->dt, unit);

  return fb_spec_accepts(spec, spec->params, error);
}

static bool same_input(const fb_input *a, const fb_input *b) {
  return a->tick == b->tick && a->kind == b->kind && a->index == b->index && a->down == b->down && a->x == b->x &&
         a->y == b->y;
}

bool fb_spec_equal(const fb_spec *a, const fb_spec *b) {
  if (a->study != b->study || a->seed != b->seed || a->dt != b->dt || a->ticks != b->ticks) return false;
  if (fb_spec_duration(a) != fb_spec_duration(b)) return false;
  if (a->input_count != b->input_count || memcmp(a->params, b->params, a->model->params_size) != 0) return false;

  for (size_t i = 0; i < a->input_count; i++)
    if (!same_input(&a->inputs[i], &b->inputs[i])) return false;
  return true;
}

bool fb_spec_is_default(const fb_spec *spec) {
  fb_spec *standard = fb_spec_new(spec->study);
  const bool same_run = fb_spec_equal(spec, standard);
  fb_spec_free(standard);

  const fb_camera *camera = &spec->camera;
  return same_run && !camera->shot && camera->yaw == 0 && camera->pitch == 0 && camera->zoom == 0;
}

const fb_input *fb_spec_input(const fb_spec *spec, size_t index) {
  return index < spec->input_count ? &spec->inputs[index] : NULL;
}

// From the end, since inputs mostly arrive in order.
size_t fb_spec_inputs_before(const fb_spec *spec, int64_t tick) {
  size_t count = spec->input_count;
  while (count > 0 && spec->inputs[count - 1].tick >= tick) count--;
  return count;
}

long fb_spec_find_input(const fb_spec *spec, const fb_input *input) {
  for (size_t i = spec->input_count; i > 0 && spec->inputs[i - 1].tick >= input->tick; i--)
    if (same_input(&spec->inputs[i - 1], input)) return (long)i - 1;
  return -1;
}

void fb_spec_add_input(fb_spec *spec, fb_input input) {
  if (spec->input_count == spec->input_room) {
    spec->input_room = 2 * spec->input_room + 8;
    spec->inputs = fb_allocated(realloc(spec->inputs, spec->input_room * sizeof input));
  }

  const size_t place = fb_spec_inputs_before(spec, input.tick + 1);
  memmove(spec->inputs + place + 1, spec->inputs + place, (spec->input_count - place) * sizeof input);
  spec->inputs[place] = input;
  spec->input_count++;
}

void fb_spec_remove_input(fb_spec *spec, size_t index) {
  spec->input_count--;
  memmove(spec->inputs + index, spec->inputs + index + 1, (spec->input_count - index) * sizeof *spec->inputs);
}

void fb_spec_copy_inputs(fb_spec *to, const fb_spec *from) {
  free(to->inputs);
  to->inputs = from->input_count ? fb_copy_of(from->inputs, from->input_count * sizeof *from->inputs) : NULL;
  to->input_count = from->input_count;
  to->input_room = from->input_count;
}

void fb_spec_drop_changes(fb_spec *spec, const fb_param *row) {
  size_t kept = 0;
  for (size_t i = 0; i < spec->input_count; i++) {
    const fb_input input = spec->inputs[i];
    if (input.kind != FB_INPUT_CHANGE || input.index != row - fb_spec_rows(spec)) spec->inputs[kept++] = input;
  }
  spec->input_count = kept;
}
