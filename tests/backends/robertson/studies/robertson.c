// A model whose state is a library's handle.
#include "../models/kinetics.h"
#include "kit/fieldbook.h"

#include <string.h>

static void *create_state([[maybe_unused]] const fb_step *step) { return create_solver(); }
static void destroy_state(void *state) { destroy_solver(state); }
static bool advance(const fb_step *step) { return advance_solver(step->state, (double)(step->tick + 1) * step->dt); }

static size_t serialize_state(const void *state, void *buffer, size_t capacity) {
  const kinetics_point point = get_point(state);
  if (capacity >= sizeof point) memcpy(buffer, &point, sizeof point);
  return sizeof point;
}

static bool deserialize_state(void *state, const void *bytes, size_t size) {
  return size == sizeof(kinetics_point) && restart_solver(state, *(const kinetics_point *)bytes);
}

static const fb_model model = {.clock = {.unit = "s", .dt = 0.1},
                               .step = advance,
                               .create_state = create_state,
                               .destroy_state = destroy_state,
                               .serialize_state = serialize_state,
                               .deserialize_state = deserialize_state};

static double sample_a(const fb_moment *now) { return get_point(now->state).amounts[0]; }
static double sample_b(const fb_moment *now) { return get_point(now->state).amounts[1]; }
static double sample_c(const fb_moment *now) { return get_point(now->state).amounts[2]; }

static double get_a_at_33(fb_run *run) {
  const fb_moment now = fb_at(run, 33);
  return sample_a(&now);
}

static void paint(cairo_t *cr, const fb_frame *frame) {
  fb_ink(cr, FB_RUST, 1);
  fb_dot(cr, sample_a(&frame->now), sample_c(&frame->now), 5);
}

static const fb_series_def series[] = {{.name = "a", .unit = "", .help = "the reactant", .sample = sample_a},
                                       {.name = "b", .unit = "", .help = "the intermediate", .sample = sample_b},
                                       {.name = "c", .unit = "", .help = "the product", .sample = sample_c},
                                       {0}};
static const fb_measure_def measures[] = {
    {.name = "a_at_33", .unit = "", .help = "the reactant between two checkpoints", .compute = get_a_at_33}, {0}};
static const fb_shot shots[] = {
    {.name = "plane", .stage = {.left = 0, .right = 1, .bottom = 0, .top = 1}, .paint = paint}, {0}};
static const fb_scene scene = {.shots = shots};

const fb_study robertson_study = {.name = "robertson",
                                  .summary = "Stiff kinetics through CVODE",
                                  .model = &model,
                                  .duration = 40,
                                  .series = series,
                                  .measures = measures,
                                  .scene = &scene};
