// The player's time, its user's hands, and its twin.
#include "kit/sim/player.h"

#include "kit/sim/memory.h"

#define STALL 0.25 // s: a longer gap is taken for one frame, so that the run never jumps
#define FRAME (1.0 / 60)

static int64_t later(int64_t a, int64_t b) { return a > b ? a : b; }
static int64_t sooner(int64_t a, int64_t b) { return a < b ? a : b; }

fb_player *fb_player_of(fb_side *run, bool replay) {
  const fb_spec *spec = run->spec;
  const int64_t past_inputs = spec->input_count ? spec->inputs[spec->input_count - 1].tick + 1 : 0;
  const int64_t end = replay ? spec->ticks : 0;

  fb_player *player = fb_zeroed(sizeof *player);
  *player = (fb_player){.threads = run->threads,
                        .opening = fb_spec_copy(spec),
                        .configured = fb_spec_copy(spec),
                        .run = run,
                        .target = fb_side_tick(run),
                        .furthest = later(later(end, past_inputs), fb_side_tick(run)),
                        .stop_at = end,
                        .speed = 1};
  return player;
}

fb_player *fb_player_new(const fb_spec *spec, fb_threads *threads, bool replay, fb_fault **error) {
  fb_side *run = fb_side_new(fb_spec_copy(spec), NULL, threads, error);
  return run ? fb_player_of(run, replay) : NULL;
}

void fb_player_free(fb_player *player) {
  if (!player) return;
  fb_side_free(player->run);
  fb_side_free(player->twin);
  fb_spec_free(player->opening);
  fb_spec_free(player->configured);
  free(player);
}

double fb_player_rate(const fb_player *player) {
  return fb_clock_of(player->opening->study).play * (1 / player->opening->dt);
}

bool fb_player_seeking(const fb_player *player) {
  return fb_side_tick(player->run) != player->target || (player->twin && fb_side_tick(player->twin) != player->target);
}

void fb_player_seek(fb_player *player, int64_t tick) {
  player->target = sooner(later(tick, 0), fb_spec_last_tick(player->opening));
  player->owed = 0;
}

const void *fb_player_params(fb_player *player) { return fb_side_params(player->run, player->target); }

// The two sides go tick for tick, so the twin keeps the run's step whatever the control says.
static fb_spec *twin_spec(const fb_player *player, const fb_control *control, fb_fault **error) {
  fb_spec *spec = fb_spec_copy(player->run->spec);
  const bool chosen = fb_spec_control(spec, control->name, error);
  if (chosen && spec->dt == player->opening->dt) return spec;

  if (chosen) fb_set_error(error, "%s changes dt, so it cannot play beside this run", control->name);
  fb_spec_free(spec);
  return NULL;
}

bool fb_player_compare(fb_player *player, const fb_control *control, fb_fault **error) {
  fb_side_free(player->twin);
  fb_spec *spec = control ? twin_spec(player, control, error) : NULL;
  player->twin = spec ? fb_side_new(spec, NULL, player->threads, error) : NULL;
  player->compared = player->twin ? control : NULL;
  return player->compared == control;
}

// The two sides share their past, so only the twin's inputs from now on need replacing.
static void refresh_twin(fb_player *player) {
  fb_spec *spec = twin_spec(player, player->compared, NULL);
  if (!spec) return;

  fb_side_forget_after(player->twin, player->target);
  fb_spec_copy_inputs(player->twin->spec, spec);
  fb_spec_free(spec);
}

// Removes the changes of the parameter with this index that come after the target tick.
static void drop_later_changes(fb_player *player, int index) {
  fb_spec *spec = player->run->spec;
  fb_side_forget_after(player->run, player->target);

  for (size_t i = spec->input_count; i > 0 && spec->inputs[i - 1].tick > player->target; i--)
    if (spec->inputs[i - 1].kind == FB_INPUT_CHANGE && spec->inputs[i - 1].index == index)
      fb_spec_remove_input(spec, i - 1);
}

// At the tick that is wanted, so that what is done during a seek is what would be done after it.
void fb_player_add_input(fb_player *player, fb_input input) {
  const bool rewound = player->target < player->furthest;
  input.tick = player->target;
  if (input.kind == FB_INPUT_CHANGE) drop_later_changes(player, input.index);
  else if (rewound) fb_side_drop_inputs_after(player->run, input.tick);
  fb_side_add(player->run, input);

  // The inputs that a change leaves are still to be replayed.
  const fb_spec *spec = player->run->spec;
  const int64_t last_tick = spec->inputs[spec->input_count - 1].tick;
  player->furthest = last_tick > player->target ? last_tick + 1 : player->target;
  if (!player->twin) return;

  // A control overrides changes, and its script has the last word within a tick.
  if (rewound || input.kind == FB_INPUT_CHANGE || fb_side_has_input(player->twin, input.tick)) refresh_twin(player);
  else fb_side_add(player->twin, input);
}

static void add_pointer(fb_player *player) {
  const fb_hands *hands = &player->hands;
  const fb_input here = {.kind = FB_INPUT_POINTER, .down = hands->pressed, .x = hands->x, .y = hands->y};
  fb_player_add_input(player, hands->present ? here : (fb_input){.kind = FB_INPUT_LEAVE});
}

// Five digits are finer than a pixel at any scale, and keep run files short.
static double tidy(double place) { return strtod(fb_rounded(place, 5).text, NULL) + 0.0; }

void fb_player_point(fb_player *player, double x, double y, bool present, bool pressed) {
  fb_hands *hands = &player->hands;
  const bool newly_pressed = present && pressed && !hands->pressed;
  hands->x = tidy(x);
  hands->y = tidy(y);
  hands->present = present && isfinite(x + y);
  hands->pressed = present && pressed;

  if (newly_pressed && hands->present) add_pointer(player);
}

void fb_player_act(fb_player *player, int action, bool down) {
  if (player->opening->model->actions[action].held) {
    player->hands.actions &= ~(1u << action);
    player->hands.actions |= (uint32_t)down << action;
  }
  if (down) fb_player_add_input(player, (fb_input){.kind = FB_INPUT_ACTION, .index = action, .down = true});
}

static bool pointer_differs(const fb_hands *a, const fb_hands *b) {
  if (a->present != b->present) return true;
  return a->present && (a->x != b->x || a->y != b->y || a->pressed != b->pressed);
}

// Brings the run's hands up to the user's. What the run has not yet seen pressed cannot be released, so a tap
// shorter than a frame still lasts a tick.
static void follow_hands(fb_player *player) {
  const fb_hands seen = fb_sim_snapshot(player->run->sim)->hands;
  const fb_spec *spec = player->run->spec;
  const fb_input *last = fb_spec_input(spec, spec->input_count - 1);
  const bool pressing = last && last->tick == player->target && last->kind == FB_INPUT_POINTER && last->down;
  if (pointer_differs(&seen, &player->hands) && !pressing) add_pointer(player);

  for (int action = 0; action < 32; action++)
    if (fb_acting(&seen, action) && !fb_acting(&player->hands, action))
      fb_player_add_input(player, (fb_input){.kind = FB_INPUT_ACTION, .index = action});
}

static void let_time_pass(fb_player *player, double elapsed, int64_t stop) {
  player->owed += (elapsed > STALL ? FRAME : elapsed) * player->speed * fb_player_rate(player);
  const int64_t due = (int64_t)fmin(player->owed, FB_MOST_TICKS);
  if (due && player->target >= player->furthest) follow_hands(player);

  player->owed = fb_fract(player->owed);
  player->target = sooner(player->target + due, stop);
}

static bool advance_side(const fb_player *player, fb_side *side, double budget, fb_fault **error) {
  side->background = player->background;
  return fb_side_advance(side, player->target, fb_wall_seconds() + budget, error);
}

bool fb_player_advance(fb_player *player, double elapsed, double budget, fb_fault **error) {
  const bool playing = !player->paused && !fb_player_seeking(player);
  const int64_t stop = player->stop_at > player->target ? player->stop_at : fb_spec_last_tick(player->opening);
  if (playing) let_time_pass(player, elapsed, stop);

  // A model too slow for real time runs as fast as it can, rather than falling ever further behind.
  bool stepped = advance_side(player, player->run, budget, error);
  if (playing || !stepped)
    player->target = sooner(player->target, fb_side_tick(player->run) + !!player->run->under_way);

  if (stepped && player->twin && !advance_side(player, player->twin, budget, error)) {
    fb_prefix_error(error, "under %s, ", player->compared->name);
    fb_player_compare(player, NULL, NULL);
    stepped = false;
  }

  player->furthest = later(player->furthest, fb_side_tick(player->run));
  player->paused |= !stepped || (playing && player->target == stop);
  return stepped;
}

bool fb_player_settle(fb_player *player, double budget, fb_fault **error) {
  return !fb_player_seeking(player) || fb_player_advance(player, 0, budget, error);
}

fb_spec *fb_player_recording(const fb_player *player) {
  fb_spec *spec = fb_spec_copy(player->run->spec);
  fb_spec_end_at(spec, fb_side_tick(player->run));
  return spec;
}
