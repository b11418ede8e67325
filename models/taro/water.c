// One tick of the water on the leaf: beads roll, meet, keep off the words, and spill over the edge.
#include "models/taro/roster.h"

#define CREEP 12.0f // units/s, below which water is not running

typedef struct {
  taro_bead *beads;
  taro_bead *looker;
  const taro_params *params;
  float dt; // s
} meeting;

FB_INLINE void meet(void *context, uint32_t found) {
  const meeting *self = context;
  taro_bead *other = &self->beads[found];

  if (other == self->looker || !taro_within(self->looker, other, 1)) return;
  if (other->area > 0 && taro_leads(self->looker, other)) taro_touch(self->looker, other, self->params, self->dt);
}

static void meet_neighbours(taro_state *state, const taro_params *params, const taro_roster *roster, float dt) {
  for (uint32_t i = 0; i < roster->looker_count; i++) {
    taro_bead *looker = &state->beads[roster->lookers[i]];
    meeting context = {.beads = state->beads, .looker = looker, .params = params, .dt = dt};
    if (looker->area > 0) taro_grid_visit(&roster->grid, looker, 2 * looker->radius, meet, &context);
  }
}

// A quick test that spares most beads the outline, which comes nearest in the notch.
FB_INLINE bool far_from_edge(const taro_bead *bead) {
  const vec2 at = taro_to_leaf(bead->x, bead->y);
  const bool toward_notch = 2 * fabsf(at.y) < -at.x;
  const float room = (toward_notch ? TARO_CLEAR_RADIUS : TARO_BODY_RADIUS) - bead->radius;

  return room > 0 && taro_dot(at, at) < room * room;
}

// Without dynamics a bead can grow over the edge with no motion to show it, so then each is checked.
FB_INLINE void move(taro_state *state, taro_bead *bead, const taro_params *params, float dt) {
  const vec2 before = {.x = bead->x, .y = bead->y};
  const bool wobbling = taro_wobbles(bead);

  bead->x += bead->velocity.x * dt;
  bead->y += bead->velocity.y * dt;
  if (wobbling) taro_wobble(bead, dt);
  if (state->words.count) taro_push_from_words(bead, &state->words, dt);

  const bool changed = !params->dynamics || wobbling || bead->x != before.x || bead->y != before.y;
  if (changed && !far_from_edge(bead)) taro_spill(state, bead, dt);
}

// The last bead takes its place. What is past the end stays zeroed, since it is hashed.
static void remove_bead(taro_state *state, uint32_t index) {
  state->count--;
  state->beads[index] = state->beads[state->count];
  state->beads[state->count] = (taro_bead){0};
}

// Moves the bead in a place of the list, or the first to survive of those that take that place. Returns it, or NULL.
FB_INLINE const taro_bead *move_or_replace(taro_state *state, uint32_t index, const taro_params *params, float dt) {
  taro_bead *bead = &state->beads[index];

  while (index < state->count) {
    if (bead->area > 0) move(state, bead, params, dt);
    if (bead->area != 0) return bead;
    remove_bead(state, index);
  }
  return NULL;
}

static double largest_area(const taro_state *state) {
  double largest = 0;

  for (size_t i = 0; i < state->count; i++)
    if (state->beads[i].area > largest) largest = state->beads[i].area;
  return largest;
}

bool taro_water_step(taro_state *state, const taro_params *params, void *scratch, float dt) {
  const taro_roster roster = taro_roll_beads(state, params, scratch, dt);
  if (params->merge != TARO_NO_MERGE) meet_neighbours(state, params, &roster, dt);

  taro_load load = {0};
  bool finite = true;
  for (uint32_t i = 0; i < roster.awake_count; i++) {
    const taro_bead *bead = move_or_replace(state, roster.awake[i], params, dt);
    if (!bead) break;

    finite &= isfinite(bead->x + bead->y + bead->radius);
    load.pool = fb_max(load.pool, bead->area);
    if (fabsf(bead->velocity.x) + fabsf(bead->velocity.y) > CREEP) load.rolling += bead->area;
  }

  if (load.pool < roster.largest_asleep) load.pool = largest_area(state);
  state->load = load;
  state->seasoned = state->count;
  return finite;
}

double taro_area_on_leaf(const taro_state *state) {
  taro_sum sum = {0};
  for (size_t i = 0; i < state->count; i++) taro_add(&sum, state->beads[i].area);
  return taro_total(sum);
}
