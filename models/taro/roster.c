// Beads at rest cannot come to touch, so only those near something that stirs are woken.
#include "models/taro/roster.h"

enum { FEW_BEADS = 64 }; // for which sorting them out costs more than it saves
// Units; along a side, with a spare at each end.
constexpr int PATCH = 16;
constexpr int PATCHES = TARO_PAGE_WIDTH / PATCH + 3;
enum { ASLEEP, AWAKE, LOOKING }; // what the beads of a cell are

typedef struct {
  taro_roster roster;
  taro_state *state;
  int32_t *cells;    // by bead
  uint8_t *alerts;   // by cell
  uint32_t *notable; // beads that stir, or are larger than mist
  uint32_t notable_count;
  bool stirred[PATCHES][PATCHES];
} survey;

size_t taro_water_scratch(size_t beads) {
  return taro_grid_size(beads) + 4 * beads * sizeof(uint32_t) + taro_grid_cells(beads);
}

static taro_roster empty_roster(void *scratch, size_t beads) {
  const taro_grid grid = taro_grid_in(scratch, beads);
  return (taro_roster){.grid = grid, .awake = grid.next + beads, .lookers = grid.next + 2 * beads};
}

static taro_roster wake_all(taro_state *state, const taro_params *params, void *scratch, float dt) {
  const taro_forces forces = taro_forces_of(&state->leaf, params, dt);
  const uint32_t count = (uint32_t)state->count;
  uint32_t *everyone = scratch;
  taro_roster roster = {.awake = everyone, .awake_count = count, .lookers = everyone};

  for (uint32_t i = 0; i < count; i++) {
    everyone[i] = i;
    if (params->dynamics) taro_roll(&state->beads[i], &forces);
    else state->beads[i].velocity = vec2(0, 0);
  }

  if (params->merge == TARO_NO_MERGE || count < 2) return roster;

  roster.grid = taro_grid_in(everyone + count, count);
  roster.looker_count = count;
  for (uint32_t i = 0; i < count; i++) taro_grid_add(&roster.grid, taro_cell_of(&roster.grid, &state->beads[i]), i);
  return roster;
}

FB_INLINE bool is_mist(const taro_bead *bead) { return bead->radius <= (float)TARO_LARGEST_MIST; }
FB_INLINE int patch_of(float place) { return 1 + (int)fb_minf(place > 0 ? place : 0, TARO_PAGE_WIDTH) / PATCH; }

// A quick test, on the bits of all six numbers at once. It takes minus zero for motion, which does no harm.
FB_INLINE bool is_plainly_still(const taro_bead *bead) {
  uint64_t velocity;
  uint64_t stretch;
  uint64_t stretching;

  memcpy(&velocity, &bead->velocity, sizeof velocity);
  memcpy(&stretch, &bead->stretch, sizeof stretch);
  memcpy(&stretching, &bead->stretching, sizeof stretching);
  return (velocity | stretch | stretching) == 0;
}

static bool is_restless(const taro_state *state, uint32_t index) {
  const taro_bead *bead = &state->beads[index];
  if (index >= state->seasoned || taro_nonzero(bead->velocity) || taro_wobbles(bead)) return true;

  return state->words.count && taro_words_distance(&state->words, bead->x, bead->y) < bead->radius + 1;
}

static void roll_and_note(survey *self, uint32_t index, const taro_forces *forces) {
  taro_bead *bead = &self->state->beads[index];
  const bool restless = is_restless(self->state, index);

  if (restless)
    for (int row = -1; row <= 1; row++) memset(&self->stirred[patch_of(bead->y) + row][patch_of(bead->x) - 1], true, 3);

  taro_roll(bead, forces);
  if (restless || !is_mist(bead) || taro_nonzero(bead->velocity)) self->notable[self->notable_count++] = index;
}

// The one pass over every bead. Returns the radius of the largest that counts as mist.
static float roll_all(survey *self, const taro_params *params, float dt) {
  const taro_state *state = self->state;
  const taro_forces forces = taro_forces_of(&state->leaf, params, dt);
  const taro_grid grid = self->roster.grid;
  const uint32_t count = (uint32_t)state->count;
  int32_t *cells = self->cells;

  // A still bead that has been here a while, and that no slope of the leaf could free, needs nothing done.
  const uint32_t settled = state->words.count ? 0 : (uint32_t)state->seasoned;
  const float always_pinned = fb_minf(forces.pinning / taro_steepest(&state->leaf), (float)TARO_LARGEST_MIST);
  float largest_mist = 0;

  for (uint32_t i = 0; i < count; i++) {
    const taro_bead *bead = &state->beads[i];
    cells[i] = taro_cell_of(&grid, bead);
    if (bead->radius > largest_mist && is_mist(bead)) largest_mist = bead->radius;

    const bool asleep = i < settled && bead->radius < always_pinned && is_plainly_still(bead);
    if (!asleep) roll_and_note(self, i, &forces);
  }
  return largest_mist;
}

// The larger beads look about if they could reach beyond a patch, or if theirs is stirred.
static bool may_look(const survey *self, const taro_bead *bead) {
  return 2 * bead->radius > PATCH || self->stirred[patch_of(bead->y)][patch_of(bead->x)];
}

static void alert(const survey *self, const taro_bead *bead, float reach, uint8_t level) {
  const taro_grid *grid = &self->roster.grid;
  const taro_cells cells = taro_cells_round(grid, bead, reach);

  for (ptrdiff_t row = cells.top; row <= cells.bottom; row++)
    memset(self->alerts + row * grid->side + cells.left, level, (size_t)(cells.right - cells.left) + 1);
}

// Mist looks only for smaller mist, so only near some that stirs. All that any looker can reach is woken.
static void alert_cells(const survey *self, float largest_mist) {
  const taro_bead *beads = self->state->beads;
  const float mist_reach = 2 * largest_mist;
  const float cell_width = 1 / self->roster.grid.cells_a_unit;

  memset(self->alerts, ASLEEP, taro_grid_cells(self->state->count));
  for (uint32_t i = 0; i < self->notable_count; i++) {
    const taro_bead *bead = &beads[self->notable[i]];
    alert(self, bead, is_mist(bead) ? 2 * mist_reach + cell_width : 2 * bead->radius, AWAKE);
  }

  for (uint32_t i = 0; i < self->notable_count; i++) {
    const taro_bead *bead = &beads[self->notable[i]];
    alert(self, bead, is_mist(bead) ? mist_reach : 0, LOOKING);
  }
}

static void call_roll(survey *self) {
  taro_roster roster = self->roster;
  const uint32_t count = (uint32_t)self->state->count;
  const int32_t *cells = self->cells;
  const uint8_t *alerts = self->alerts;

  // Without a branch, since which beads are awake cannot be predicted.
  for (uint32_t i = 0; i < count; i++) {
    roster.awake[roster.awake_count] = i;
    roster.awake_count += alerts[cells[i]] != ASLEEP;
  }

  for (uint32_t i = 0; i < roster.awake_count; i++) {
    const uint32_t index = roster.awake[i];
    taro_grid_add(&roster.grid, cells[index], index);
    if (alerts[cells[index]] == LOOKING && may_look(self, &self->state->beads[index]))
      roster.lookers[roster.looker_count++] = index;
  }
  self->roster = roster;
}

static taro_roster wake_some(taro_state *state, const taro_params *params, void *scratch, float dt) {
  const size_t count = state->count;
  survey self = {.roster = empty_roster(scratch, count), .state = state};
  self.notable = self.roster.lookers + count;
  self.cells = (int32_t *)(self.notable + count);
  self.alerts = (uint8_t *)(self.cells + count);

  const float largest_mist = roll_all(&self, params, dt);
  alert_cells(&self, largest_mist);
  call_roll(&self);

  self.roster.largest_asleep = taro_area_of(1.001 * largest_mist); // a radius is only a rounded root of the area
  return self.roster;
}

taro_roster taro_roll_beads(taro_state *state, const taro_params *params, void *scratch, float dt) {
  const bool few = state->count < FEW_BEADS || (params->merge == TARO_NO_MERGE && !params->mist);
  if (few || !params->dynamics) return wake_all(state, params, scratch, dt);
  return wake_some(state, params, scratch, dt);
}
