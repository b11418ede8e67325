#include "kit/sim/side.h"

#include "kit/sim/memory.h"

#define SLOW_STEP 0.02 // s: a longer one would hold up a frame

static void sample_now(fb_side *side) {
  const fb_moment now = fb_sim_now(side->sim);
  fb_history_sample(&side->history, &now);
}

fb_side *fb_side_new(fb_spec *spec, fb_sim *stepped, fb_threads *threads, fb_fault **error) {
  fb_side *side = fb_zeroed(sizeof *side);
  *side = (fb_side){.spec = spec,
                    .sim = stepped ? stepped : fb_sim_new(spec, threads, FB_SIDE_CHECKPOINT_BYTES, error),
                    .history = fb_history_new(spec),
                    .params = fb_zeroed(spec->model->params_size),
                    .threads = threads,
                    .step_seconds = INFINITY}; // until one has been timed
  if (!side->sim) {
    fb_side_free(side);
    return NULL;
  }

  sample_now(side);
  return side;
}

static void abandon_step(fb_side *side) {
  if (side->under_way) side->background->release(side->under_way);
  side->under_way = NULL;
}

void fb_side_free(fb_side *side) {
  if (!side) return;
  abandon_step(side);
  fb_sim_free(side->sim);
  fb_spec_free(side->spec);
  fb_history_clear(&side->history);
  free(side->params);
  free(side);
}

int64_t fb_side_tick(const fb_side *side) { return fb_sim_snapshot(side->sim)->tick; }

// A step under way is of no use once the side has moved.
static bool approach(fb_side *side, int64_t tick, fb_fault **error) {
  const int64_t before = fb_side_tick(side);
  const bool arrived = fb_sim_approach(side->sim, tick, error);
  if (fb_side_tick(side) != before) abandon_step(side);
  return arrived;
}

static bool step_here(fb_side *side, fb_fault **error) {
  const double began = fb_wall_seconds();
  if (!fb_sim_step(side->sim, error)) {
    fb_sim_seek(side->sim, fb_side_tick(side), NULL);
    return false;
  }

  side->step_seconds = fb_wall_seconds() - began;
  sample_now(side);
  return true;
}

// Returns true, with the step still under way, if the deadline comes first.
static bool step_in_background(fb_side *side, double deadline, fb_fault **error) {
  const fb_background *background = side->background;
  if (!side->under_way) side->under_way = background->start(side->spec, fb_sim_snapshot(side->sim), side->threads);

  fb_snapshot after = {0};
  if (!background->collect(side->under_way, deadline, &after, &side->step_seconds, error)) return true;
  abandon_step(side);
  if (!after.params) return false;

  fb_sim_adopt(side->sim, &after);
  sample_now(side);
  return true;
}

bool fb_side_advance(fb_side *side, int64_t tick, double deadline, fb_fault **error) {
  bool going = approach(side, tick, error);
  while (going && fb_side_tick(side) < tick) {
    // A step in the background works on a copy, and a handle may not survive being copied exactly.
    const bool slow =
        side->background && !side->spec->model->create_state && (side->under_way || side->step_seconds > SLOW_STEP);
    going = slow ? step_in_background(side, deadline, error) : step_here(side, error);
    if (fb_wall_seconds() >= deadline) break;
  }
  return going;
}

bool fb_side_has_input(const fb_side *side, int64_t tick) {
  return fb_spec_inputs_before(side->spec, tick) < fb_spec_inputs_before(side->spec, tick + 1);
}

void fb_side_forget_after(fb_side *side, int64_t tick) {
  if (tick <= fb_side_tick(side)) abandon_step(side);
  approach(side, tick, NULL); // if this fails, so does the next advance
  fb_sim_forget_future(side->sim);
}

void fb_side_drop_inputs_after(fb_side *side, int64_t tick) {
  fb_side_forget_after(side, tick);
  side->spec->input_count = fb_spec_inputs_before(side->spec, tick + 1);
}

void fb_side_add(fb_side *side, fb_input input) {
  fb_side_forget_after(side, input.tick);

  const size_t first = fb_spec_inputs_before(side->spec, input.tick);
  for (size_t i = fb_spec_inputs_before(side->spec, input.tick + 1); i-- > first;) {
    const fb_input *old = &side->spec->inputs[i];
    if (old->kind == input.kind && old->index == input.index && old->down == input.down)
      fb_spec_remove_input(side->spec, i);
  }
  fb_spec_add_input(side->spec, input);
}

const void *fb_side_params(fb_side *side, int64_t tick) {
  const fb_spec *spec = side->spec;
  const fb_snapshot *now = fb_sim_snapshot(side->sim);
  const bool passed = now->tick > tick;
  memcpy(side->params, passed ? spec->params : now->params, spec->model->params_size);

  for (size_t i = passed ? 0 : now->next_input; i < spec->input_count && spec->inputs[i].tick <= tick; i++) {
    const fb_input *input = &spec->inputs[i];
    if (input->kind == FB_INPUT_CHANGE) fb_param_put(fb_spec_rows(spec) + input->index, side->params, input->x);
  }
  return side->params;
}

double fb_side_sample(const fb_side *side, int plot, int64_t tick) {
  const fb_moment now = fb_sim_now(side->sim);
  return tick == now.tick ? side->history.plotted[plot]->sample(&now) : fb_history_at(&side->history, plot, tick);
}
