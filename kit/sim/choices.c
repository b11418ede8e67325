// Changes a spec by the words that users write: "damping=0.1", "dynamics-off", "seed=3".
#include "kit/sim/memory.h"
#include "kit/sim/spec.h"

enum { DEEPEST_CONTROL = 16 };
#define SMALLEST_STEP 1e-100
#define LONGEST_TIME 1e100

// The settings that every run has. Their rows are told apart by their offsets.
enum { SEED, DURATION, DT };

struct fb_script {
  fb_spec *spec;
};

static bool describe_run_setting(const fb_spec *spec, const char *name, fb_param *row) {
  const char *unit = fb_clock_of(spec->study).unit;
  const bool has_clock = fb_has_clock(spec->study);

  // A command has only those that it declares, since another could not change its output.
  const bool is_command = spec->study->command;
  if (is_command && fb_same_name(name, "dt") && !has_clock) return false;
  if (is_command && fb_same_name(name, "duration") && !(spec->study->duration > 0)) return false;
  const double max_duration = has_clock || is_command ? LONGEST_TIME : FB_MOST_SECONDS;

  if (fb_same_name(name, "seed")) *row = (fb_param){.name = "seed", .offset = SEED, .most = UINT32_MAX, .unit = ""};
  else if (fb_same_name(name, "duration"))
    *row = (fb_param){.name = "duration", .offset = DURATION, .most = max_duration, .unit = unit};
  else if (fb_same_name(name, "dt") && !FB_FIND(fb_spec_rows(spec), "", "dt", NULL))
    *row = (fb_param){.name = "dt", .offset = DT, .least = SMALLEST_STEP, .most = LONGEST_TIME, .unit = unit};
  else return false;
  return true;
}

const fb_param *fb_spec_setting(const fb_spec *spec, const char *name, fb_param *spare, fb_fault **error) {
  return describe_run_setting(spec, name, spare) ? spare : FB_FIND(fb_spec_rows(spec), "parameter", name, error);
}

double fb_spec_value(const fb_spec *spec, const char *name) {
  fb_param spare;
  const fb_param *row = fb_spec_setting(spec, name, &spare, NULL);
  if (row != &spare) return row ? fb_param_get(row, spec->params) : NAN;

  if (spare.offset == SEED) return (double)spec->seed;
  return spare.offset == DURATION ? fb_spec_duration(spec) : spec->dt;
}

// The duration and the inputs keep their times, and so get new ticks.
static void change_step(fb_spec *spec, double dt) {
  for (size_t i = 0; i < spec->input_count; i++)
    if (spec->inputs[i].time == 0) spec->inputs[i].time = fb_spec_time(spec, spec->inputs[i].tick);

  spec->dt = dt;
  spec->ticks = fb_spec_tick(spec, spec->asked_duration);
  for (size_t i = 0; i < spec->input_count; i++) {
    const int64_t earliest = i ? spec->inputs[i - 1].tick : 0;
    const int64_t tick = fb_spec_tick(spec, spec->inputs[i].time);
    spec->inputs[i].tick = tick > earliest ? tick : earliest;
  }
}

static bool set_run_setting(fb_spec *spec, fb_param row, const char *value, fb_fault **error) {
  const size_t which = row.offset;
  double number;
  row.offset = 0;
  if (!fb_param_parse(&row, &number, value, error)) return false;

  if (which == SEED) {
    if (number != floor(number)) return fb_error(error, "seed must be a whole number, not '%s'", value);
    spec->seed = (uint64_t)number;
  } else if (which == DURATION) {
    spec->asked_duration = number;
    spec->ticks = fb_spec_tick(spec, number);
  } else if (fb_has_clock(spec->study)) {
    change_step(spec, number);
  } else {
    return fb_error(error, "the step of %s is fixed at 1/%d s; to choose dt, give its model a .clock and read step->dt",
                    spec->study->name, FB_TICK_RATE);
  }
  return true;
}

bool fb_spec_set(fb_spec *spec, const char *name, const char *value, fb_fault **error) {
  fb_param spare;
  const fb_param *row = fb_spec_setting(spec, name, &spare, error);
  if (row == &spare) return set_run_setting(spec, spare, value, error);
  if (!row || !fb_param_parse(row, spec->params, value, error)) return false;

  fb_spec_drop_changes(spec, row);
  return true;
}

static char *unquoted(char *value) {
  const size_t length = strlen(value);
  if (length < 2 || value[0] != '"' || strchr(value + 1, '"') != value + length - 1) return value;

  value[length - 1] = '\0';
  return value + 1;
}

bool fb_spec_assign(fb_spec *spec, const char *assignment, fb_fault **error) {
  FB_OWNED char *name = fb_copy_of(assignment, strlen(assignment));
  char *equals = strchr(name, '=');
  if (!equals) return fb_error(error, "expected name=value, not '%.80s'", assignment);

  *equals = '\0';
  const char *value = unquoted(fb_trim(equals + 1));
  return fb_spec_set(spec, fb_trim(name), value, error);
}

static bool choose(fb_spec *spec, const char *choices, int depth, fb_fault **error);

static bool apply_control(fb_spec *spec, const char *name, int depth, fb_fault **error) {
  const fb_control *control = FB_FIND(spec->study->controls, "control", name, error);
  if (!control) return false;
  if (depth > DEEPEST_CONTROL) return fb_error(error, "the control %s names itself", control->name);
  if (!choose(spec, control->settings, depth + 1, error)) return false;

  if (control->script) control->script(&(fb_script){spec});
  return true;
}

static bool choose(fb_spec *spec, const char *choices, int depth, fb_fault **error) {
  char **items = fb_split(choices, ',');
  bool chosen = true;
  for (char **item = items; chosen && *item; item++)
    chosen = strchr(*item, '=') ? fb_spec_assign(spec, *item, error) : apply_control(spec, *item, depth, error);

  fb_free_list(items);
  return chosen;
}

bool fb_spec_control(fb_spec *spec, const char *name, fb_fault **error) { return apply_control(spec, name, 0, error); }

bool fb_spec_choose(fb_spec *spec, const char *choices, fb_fault **error) { return choose(spec, choices, 0, error); }

// Naming a scripted control twice must give the same run as naming it once.
static void add_scripted(fb_script *script, double time, fb_input input) {
  input.time = time;
  input.tick = fb_spec_tick(script->spec, time);
  if (fb_spec_find_input(script->spec, &input) < 0) fb_spec_add_input(script->spec, input);
}

void fb_script_pointer(fb_script *script, double time, double x, double y) {
  add_scripted(script, time, (fb_input){.kind = FB_INPUT_POINTER, .x = x, .y = y});
}

void fb_script_leave(fb_script *script, double time) { add_scripted(script, time, (fb_input){.kind = FB_INPUT_LEAVE}); }

void fb_script_action(fb_script *script, double time, int action, bool down) {
  add_scripted(script, time, (fb_input){.kind = FB_INPUT_ACTION, .index = action, .down = down});
}
