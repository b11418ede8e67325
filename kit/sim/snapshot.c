#include "kit/sim/snapshot.h"

#include "kit/sim/activity.h"
#include "kit/sim/memory.h"

_Thread_local const fb_activity *volatile fb_current_activity;

static bool reserve(fb_aligned *block, size_t size, fb_fault **error) {
  if (block->bytes && size <= block->room) return true;

  const size_t wanted = size > block->room + block->room / 2 ? size : block->room + block->room / 2;
  const size_t room = (wanted / FB_STATE_ALIGNMENT + 1) * FB_STATE_ALIGNMENT;
  unsigned char *bytes = room > wanted ? aligned_alloc(FB_STATE_ALIGNMENT, room) : NULL;
  if (!bytes) return fb_error(error, "not enough memory for a state of %zu MB", size / 1000000);

  if (block->bytes) memcpy(bytes, block->bytes, block->size);
  free(block->bytes);
  block->bytes = bytes;
  block->room = room;
  return true;
}

static void destroy_handle(fb_snapshot *snapshot) {
  if (snapshot->handle && snapshot->model->destroy_state) snapshot->model->destroy_state(snapshot->handle);
  snapshot->handle = NULL;
}

// The state's bytes: its own, or those of its handle, serialized into `buffer`. NULL if memory runs out.
static const fb_aligned *get_state_bytes(const fb_snapshot *snapshot, fb_aligned *buffer, fb_fault **error) {
  if (!snapshot->handle || !snapshot->model->serialize_state) return &snapshot->state;

  const size_t size = snapshot->model->serialize_state(snapshot->handle, NULL, 0);
  if (!reserve(buffer, size, error)) return NULL;
  memset(buffer->bytes, 0, size); // padding enters the hash
  snapshot->model->serialize_state(snapshot->handle, buffer->bytes, size);
  buffer->size = size;
  return buffer;
}

void fb_snapshot_clear(fb_snapshot *snapshot) {
  destroy_handle(snapshot);
  free(snapshot->params);
  free(snapshot->state.bytes);
  *snapshot = (fb_snapshot){0};
}

static bool fill(fb_snapshot *to, const fb_spec *spec, const void *params, const void *state, size_t size,
                 fb_fault **error) {
  destroy_handle(to);
  to->state.size = 0;
  if (!reserve(&to->state, size, error)) return false;
  if (size) memcpy(to->state.bytes, state, size);
  to->state.size = size;

  if (!to->params) to->params = fb_zeroed(spec->model->params_size);
  memcpy(to->params, params, spec->model->params_size);
  return true;
}

bool fb_snapshot_copy(fb_snapshot *to, const fb_snapshot *from, const fb_spec *spec, fb_fault **error) {
  to->tick = from->tick;
  to->next_input = from->next_input;
  to->hands = from->hands;

  fb_aligned buffer = {0};
  const fb_aligned *state = get_state_bytes(from, &buffer, error);
  const bool copied = state && fill(to, spec, from->params, state->bytes, state->size, error);
  free(buffer.bytes);
  return copied;
}

static void *get_state(const fb_snapshot *snapshot) {
  return snapshot->handle ? snapshot->handle : snapshot->state.bytes;
}

fb_moment fb_snapshot_moment(const fb_snapshot *snapshot, const fb_spec *spec) {
  return (fb_moment){.params = snapshot->params,
                     .state = get_state(snapshot),
                     .tick = snapshot->tick,
                     .seed = spec->seed,
                     .hands = snapshot->hands,
                     .t = fb_spec_time(spec, snapshot->tick),
                     .dt = spec->dt};
}

uint64_t fb_snapshot_hash(const fb_snapshot *snapshot) {
  fb_aligned buffer = {0};
  const fb_aligned *state = get_state_bytes(snapshot, &buffer, NULL);
  if (!state) abort();

  uint64_t hash = fb_scramble((uint64_t)snapshot->tick + 1) ^ state->size;
  for (size_t at = 0; at < state->size; at += sizeof hash) {
    const size_t left = state->size - at;
    uint64_t word = 0;
    memcpy(&word, state->bytes + at, left < sizeof word ? left : sizeof word);
    hash = fb_scramble(hash + word) + 1;
  }
  free(buffer.bytes);
  return hash;
}

// Before the start, the model is asked for its sizes with no state.
static bool fit_memory(fb_snapshot *now, fb_workspace *work, bool started, fb_fault **error) {
  const fb_model *model = work->spec->model;
  fb_aligned *state = &now->state;

  const void *current = started ? get_state(now) : NULL;
  const size_t size = model->live_size ? model->live_size(now->params, current) : model->state_size;
  if (!reserve(state, size, error)) return false;
  if (size > state->size) memset(state->bytes + state->size, 0, size - state->size);
  state->size = size;

  if (!model->scratch_size) return true;
  return reserve(&work->scratch, model->scratch_size(now->params, started ? get_state(now) : NULL), error);
}

static fb_step step_from(const fb_snapshot *now, const fb_workspace *work) {
  return (fb_step){.params = now->params,
                   .state = get_state(now),
                   .scratch = work->scratch.bytes,
                   .tick = now->tick,
                   .seed = work->spec->seed,
                   .hands = now->hands,
                   .threads = work->threads,
                   .t = fb_spec_time(work->spec, now->tick),
                   .dt = work->spec->dt};
}

static bool create_handle(fb_snapshot *now, const fb_workspace *work, fb_fault **error) {
  const fb_spec *spec = work->spec;
  const fb_step step = {.params = now->params, .seed = spec->seed, .threads = work->threads, .dt = spec->dt};
  now->model = spec->model;
  now->handle = spec->model->create_state(&step);
  return now->handle || fb_error(error, "create_state of %s returned NULL", spec->study->name);
}

bool fb_snapshot_restore(fb_snapshot *now, const fb_workspace *work, fb_fault **error) {
  const fb_model *model = work->spec->model;
  const char *name = work->spec->study->name;
  if (!model->create_state || now->handle) return true;
  if (!model->deserialize_state)
    return fb_error(error, "the state of %s can be read only by its series, since its model has no deserialize_state",
                    name);

  if (!create_handle(now, work, error)) return false;
  if (model->deserialize_state(now->handle, now->state.bytes, now->state.size)) return true;

  destroy_handle(now);
  return fb_error(error, "deserialize_state of %s failed at tick %lld", name, (long long)now->tick);
}

bool fb_snapshot_start(fb_snapshot *now, fb_workspace *work, fb_fault **error) {
  const fb_spec *spec = work->spec;
  const fb_activity activity = {.spec = spec, .kind = "start"};
  const fb_activity *outer = fb_enter_activity(&activity);

  const fb_snapshot empty = {.params = spec->params};
  const bool ready = fb_spec_check(spec, error) && fb_snapshot_copy(now, &empty, spec, error) &&
                     fit_memory(now, work, false, error) &&
                     (!spec->model->create_state || create_handle(now, work, error));
  if (ready && spec->model->start) {
    const fb_step step = step_from(now, work);
    spec->model->start(&step);
  }

  fb_enter_activity(outer);
  return ready;
}

static void apply_input(fb_snapshot *now, const fb_spec *spec, const fb_input *input) {
  fb_hands *hands = &now->hands;
  switch (input->kind) {
  case FB_INPUT_POINTER:
    *hands =
        (fb_hands){.x = input->x, .y = input->y, .present = true, .pressed = input->down, .actions = hands->actions};
    break;
  case FB_INPUT_LEAVE:
    hands->present = false;
    hands->pressed = false;
    break;
  case FB_INPUT_ACTION:
    hands->actions &= ~(1u << input->index);
    hands->actions |= (uint32_t)input->down << input->index;
    break;
  case FB_INPUT_CHANGE: fb_param_put(fb_spec_rows(spec) + input->index, now->params, input->x); break;
  }
}

static bool apply_inputs(fb_snapshot *now, const fb_spec *spec, fb_fault **error) {
  bool changed = false;
  for (; now->next_input < spec->input_count && spec->inputs[now->next_input].tick <= now->tick; now->next_input++) {
    apply_input(now, spec, &spec->inputs[now->next_input]);
    changed |= spec->inputs[now->next_input].kind == FB_INPUT_CHANGE;
  }
  if (!changed || fb_spec_accepts(spec, now->params, error)) return true;

  fb_prefix_error(error, "at tick %lld, ", (long long)now->tick);
  return false;
}

static bool advance_state(fb_snapshot *now, const fb_workspace *work, fb_fault **error) {
  const fb_spec *spec = work->spec;
  const fb_step step = step_from(now, work);
  if (!spec->model->step || spec->model->step(&step)) return true;

  return fb_error(error, "the state of %s stopped being finite at tick %lld (%s %s)", spec->study->name,
                  (long long)now->tick + 1, fb_rounded(fb_spec_time(spec, now->tick + 1), 6).text,
                  fb_clock_of(spec->study).unit);
}

static void end_brief_actions(fb_hands *hands, const fb_action *actions) {
  FB_EACH(action, actions)
    if (!action->held) hands->actions &= ~(1u << (action - actions));
}

bool fb_snapshot_step(fb_snapshot *now, fb_workspace *work, fb_fault **error) {
  const fb_activity activity = {.spec = work->spec, .kind = "step", .tick = now->tick + 1};
  const fb_activity *outer = fb_enter_activity(&activity);
  const bool stepped = fb_snapshot_restore(now, work, error) && apply_inputs(now, work->spec, error) &&
                       fit_memory(now, work, true, error) && advance_state(now, work, error);
  fb_enter_activity(outer);
  if (!stepped) return false;

  now->tick++;
  if (now->hands.actions) end_brief_actions(&now->hands, work->spec->model->actions);
  return true;
}

// The fields of a snapshot but its two blocks, with no padding to hold stray bytes.
typedef struct {
  int64_t tick;
  uint64_t next_input;
  uint64_t state_size;
  double x, y;
  uint32_t actions;
  uint16_t present, pressed;
} heading;

void fb_snapshot_write(const fb_snapshot *snapshot, const fb_spec *spec, fb_sink sink) {
  fb_aligned buffer = {0};
  const fb_aligned *state = get_state_bytes(snapshot, &buffer, NULL);
  if (!state) abort();

  const fb_hands *hands = &snapshot->hands;
  const heading head = {.tick = snapshot->tick,
                        .next_input = snapshot->next_input,
                        .state_size = state->size,
                        .x = hands->x,
                        .y = hands->y,
                        .actions = hands->actions,
                        .present = hands->present,
                        .pressed = hands->pressed};
  sink.write(sink.context, &head, sizeof head);
  sink.write(sink.context, snapshot->params, spec->model->params_size);
  sink.write(sink.context, state->bytes, state->size);
  free(buffer.bytes);
}

bool fb_snapshot_read(fb_snapshot *snapshot, const fb_spec *spec, const char **bytes, const char *end) {
  heading head;
  const size_t fixed_size = sizeof head + spec->model->params_size;
  if ((size_t)(end - *bytes) < fixed_size) return false;
  memcpy(&head, *bytes, sizeof head);

  const char *state = *bytes + fixed_size;
  if (head.state_size > (size_t)(end - state) || head.next_input > spec->input_count || head.tick < 0) return false;
  if (!fill(snapshot, spec, *bytes + sizeof head, state, (size_t)head.state_size, NULL)) return false;

  snapshot->tick = head.tick;
  snapshot->next_input = (size_t)head.next_input;
  snapshot->hands =
      (fb_hands){.x = head.x, .y = head.y, .present = head.present, .pressed = head.pressed, .actions = head.actions};
  *bytes = state + head.state_size;
  return true;
}
