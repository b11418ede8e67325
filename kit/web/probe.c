#include "kit/web/probe.h"

// A state may be large, and hashing it cost more than a step.
enum { TICKS_A_HASH = 16 };

static void each_in_turn(__attribute__((unused)) fb_threads *threads, size_t count, fb_job *job, void *context) {
  for (size_t i = 0; i < count; i++) job(context, i);
}

fb_threads fb_one_thread(void) { return (fb_threads){.each = each_in_turn}; }

static void add_hands(fb_spec *spec) {
  fb_spec_add_input(spec, (fb_input){.tick = 2, .kind = FB_INPUT_POINTER, .x = 0.25, .y = 0.5});
  fb_spec_add_input(spec, (fb_input){.tick = 4, .kind = FB_INPUT_POINTER, .x = -0.5, .y = -0.25, .down = true});
  fb_spec_add_input(spec, (fb_input){.tick = 8, .kind = FB_INPUT_LEAVE});

  FB_EACH(action, spec->model->actions) {
    const int index = (int)(action - spec->model->actions);
    const int64_t tick = 10 + 4 * index;
    fb_spec_add_input(spec, (fb_input){.tick = tick, .kind = FB_INPUT_ACTION, .index = index, .down = true});
    fb_spec_add_input(spec, (fb_input){.tick = tick + 2, .kind = FB_INPUT_ACTION, .index = index});
  }
}

fb_probed fb_probe(const fb_study *study, int64_t ticks, bool (*out_of_time)(void)) {
  fb_threads threads = fb_one_thread();
  fb_spec *spec = fb_spec_new(study);
  add_hands(spec);

  fb_probed found = {0};
  fb_sim *sim = fb_sim_new(spec, &threads, 0, NULL);
  while (sim && found.ticks < ticks && !(out_of_time && out_of_time())) {
    if (found.ticks % TICKS_A_HASH == 0) found.hash = fb_scramble(found.hash + fb_sim_hash(sim));
    found.ticks++;
    if (!fb_sim_step(sim, NULL)) break;
  }
  if (sim) found.hash = fb_scramble(found.hash + fb_sim_hash(sim));

  fb_sim_free(sim);
  fb_spec_free(spec);
  return found;
}
