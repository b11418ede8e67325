#include "kit/sim/sim.h"

#include "kit/sim/memory.h"

#include <time.h>

enum { FIRST_CHECKPOINT_GAP = 120 }; // ticks

constexpr int64_t MIN_VERIFIED_TICKS = 16;

struct fb_sim {
  fb_workspace work;
  fb_snapshot now;
  bool broken;      // a step failed, so `now` is no state of the run
  bool is_restored; // `now` is a handle's checkpoint, and has not been stepped since
  bool is_lossy;    // a restored handle has been seen to differ from the original

  fb_snapshot *checkpoints; // in order of tick
  size_t checkpoint_count;
  int64_t gap; // one is kept at each multiple of this
  size_t allowance;
  size_t spent;
};

double fb_wall_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static fb_sim *empty_sim(const fb_spec *spec, fb_threads *threads, size_t checkpoint_bytes) {
  fb_sim *sim = fb_zeroed(sizeof *sim);
  sim->work = (fb_workspace){.spec = spec, .threads = threads};
  sim->gap = FIRST_CHECKPOINT_GAP;
  sim->allowance = checkpoint_bytes;
  return sim;
}

fb_sim *fb_sim_new(const fb_spec *spec, fb_threads *threads, size_t checkpoint_bytes, fb_fault **error) {
  fb_sim *sim = empty_sim(spec, threads, checkpoint_bytes);
  if (fb_snapshot_start(&sim->now, &sim->work, error)) return sim;

  fb_sim_free(sim);
  return NULL;
}

void fb_sim_free(fb_sim *sim) {
  if (!sim) return;
  for (size_t i = 0; i < sim->checkpoint_count; i++) fb_snapshot_clear(&sim->checkpoints[i]);
  fb_snapshot_clear(&sim->now);
  free(sim->checkpoints);
  free(sim->work.scratch.bytes);
  free(sim);
}

static size_t cost_of(const fb_sim *sim, const fb_snapshot *snapshot) {
  return sizeof *snapshot + sim->work.spec->model->params_size + snapshot->state.size;
}

static void append_checkpoint(fb_sim *sim, fb_snapshot checkpoint) {
  const size_t count = sim->checkpoint_count;
  const bool full = (count & (count - 1)) == 0; // room is made at each power of two
  if (full) sim->checkpoints = fb_allocated(realloc(sim->checkpoints, (2 * count + 1) * sizeof checkpoint));

  sim->checkpoints[count] = checkpoint;
  sim->checkpoint_count++;
  sim->spent += cost_of(sim, &checkpoint);
}

static void release_checkpoint(fb_sim *sim, size_t index) {
  sim->spent -= cost_of(sim, &sim->checkpoints[index]);
  fb_snapshot_clear(&sim->checkpoints[index]);
}

static void drop_every_other_checkpoint(fb_sim *sim) {
  size_t kept = 0;
  for (size_t i = 0; i < sim->checkpoint_count; i++) {
    if (i % 2) sim->checkpoints[kept++] = sim->checkpoints[i];
    else release_checkpoint(sim, i);
  }
  sim->checkpoint_count = kept;
  if (sim->gap < FB_MOST_TICKS) sim->gap *= 2;
}

static int64_t last_checkpoint_tick(const fb_sim *sim) {
  return sim->checkpoint_count ? sim->checkpoints[sim->checkpoint_count - 1].tick : -1;
}

static void keep_checkpoint(fb_sim *sim) {
  const fb_model *model = sim->work.spec->model;
  if (model->create_state && !model->deserialize_state) return;
  if (sim->now.tick <= last_checkpoint_tick(sim) || cost_of(sim, &sim->now) > sim->allowance) return;

  fb_snapshot saved = {0};
  if (!fb_snapshot_copy(&saved, &sim->now, sim->work.spec, NULL)) {
    fb_snapshot_clear(&saved); // seeking is only slower without it
    return;
  }

  append_checkpoint(sim, saved);
  while (sim->spent > sim->allowance) drop_every_other_checkpoint(sim);
}

void fb_sim_keep_checkpoint(fb_sim *sim, size_t checkpoint_bytes) {
  if (checkpoint_bytes > sim->allowance) sim->allowance = checkpoint_bytes;
  keep_checkpoint(sim);
}

// The latest at or before a tick, or NULL.
static const fb_snapshot *checkpoint_for(const fb_sim *sim, int64_t tick) {
  size_t low = 0;
  size_t high = sim->checkpoint_count;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if (sim->checkpoints[middle].tick <= tick) low = middle + 1;
    else high = middle;
  }
  return low ? &sim->checkpoints[low - 1] : NULL;
}

// A library often has history that it does not serialize, which may matter at one checkpoint and not at another. So a
// checkpoint is never stepped on: an earlier one is stepped up to it, and that handle goes on if their bytes agree.
bool fb_sim_can_resume(fb_sim *sim) {
  if (!sim->is_restored) return true;
  const fb_snapshot *earlier = sim->is_lossy ? NULL : checkpoint_for(sim, sim->now.tick - MIN_VERIFIED_TICKS);
  if (!earlier) return false;

  fb_snapshot trial = {0};
  bool stepped = fb_snapshot_copy(&trial, earlier, sim->work.spec, NULL);
  while (stepped && trial.tick < sim->now.tick) stepped = fb_snapshot_step(&trial, &sim->work, NULL);

  sim->is_lossy = !stepped || fb_snapshot_hash(&trial) != fb_snapshot_hash(&sim->now);
  fb_snapshot_clear(sim->is_lossy ? &trial : &sim->now);
  if (sim->is_lossy) return false;

  sim->now = trial;
  sim->is_restored = false;
  return true;
}

// Makes a restored handle fit to step on, if need be by stepping the run again from its start.
static bool resume_handle(fb_sim *sim, fb_fault **error) {
  const bool can_resume = fb_sim_can_resume(sim);
  sim->is_restored = false;
  if (can_resume) return true;

  const int64_t tick = sim->now.tick;
  bool stepped = fb_snapshot_start(&sim->now, &sim->work, error);
  while (stepped && sim->now.tick < tick) stepped = fb_snapshot_step(&sim->now, &sim->work, error);
  return stepped;
}

bool fb_sim_step(fb_sim *sim, fb_fault **error) {
  sim->broken = (sim->is_restored && !resume_handle(sim, error)) || !fb_snapshot_step(&sim->now, &sim->work, error);
  if (!sim->broken && sim->now.tick % sim->gap == 0) keep_checkpoint(sim);
  return !sim->broken;
}

void fb_sim_adopt(fb_sim *sim, fb_snapshot *later) {
  keep_checkpoint(sim);
  fb_snapshot_clear(&sim->now);
  sim->now = *later;
  sim->broken = false;
  *later = (fb_snapshot){0};
}

bool fb_sim_approach(fb_sim *sim, int64_t tick, fb_fault **error) {
  const fb_snapshot *checkpoint = checkpoint_for(sim, tick);
  if (checkpoint && checkpoint->tick < tick && sim->is_lossy) checkpoint = NULL;

  const bool already_nearer = sim->now.tick <= tick && (!checkpoint || sim->now.tick >= checkpoint->tick);
  if (!already_nearer || sim->broken) {
    sim->is_restored = checkpoint && sim->work.spec->model->create_state;
    if (checkpoint) sim->broken = !fb_snapshot_copy(&sim->now, checkpoint, sim->work.spec, error);
    else sim->broken = !fb_snapshot_start(&sim->now, &sim->work, error);
  }

  sim->broken = sim->broken || !fb_snapshot_restore(&sim->now, &sim->work, error);
  return !sim->broken;
}

bool fb_sim_seek(fb_sim *sim, int64_t tick, fb_fault **error) {
  bool going = fb_sim_approach(sim, tick, error);
  while (going && sim->now.tick < tick) going = fb_sim_step(sim, error);
  return going;
}

void fb_sim_forget_future(fb_sim *sim) {
  while (last_checkpoint_tick(sim) > sim->now.tick) {
    sim->checkpoint_count--;
    release_checkpoint(sim, sim->checkpoint_count);
  }
}

fb_moment fb_sim_now(const fb_sim *sim) { return fb_snapshot_moment(&sim->now, sim->work.spec); }
const fb_snapshot *fb_sim_snapshot(const fb_sim *sim) { return &sim->now; }

const fb_snapshot *fb_sim_find_snapshot(const fb_sim *sim, int64_t tick) {
  const fb_snapshot *nearest = sim->now.tick == tick && !sim->broken ? &sim->now : checkpoint_for(sim, tick);
  return nearest && nearest->tick == tick ? nearest : NULL;
}

size_t fb_sim_state_size(const fb_sim *sim) { return sim->now.state.size; }
size_t fb_sim_get_memory_size(const fb_sim *sim) { return sim->spent + cost_of(sim, &sim->now); }
uint64_t fb_sim_hash(const fb_sim *sim) { return fb_snapshot_hash(&sim->now); }

void fb_sim_write(const fb_sim *sim, size_t checkpoint_bytes, fb_sink sink) {
  size_t count = 0;
  while (count < sim->checkpoint_count && sim->checkpoints[count].tick < sim->now.tick) count++;
  const size_t max_count = count ? checkpoint_bytes / cost_of(sim, &sim->checkpoints[count - 1]) : 0;

  // Those that fit are evenly spread, and end with the latest.
  sink.write(sink.context, &sim->gap, sizeof sim->gap);
  const size_t stride = max_count ? (count - 1) / max_count + 1 : 1;
  for (size_t i = (count - 1) % stride; max_count && i < count; i += stride)
    fb_snapshot_write(&sim->checkpoints[i], sim->work.spec, sink);
  fb_snapshot_write(&sim->now, sim->work.spec, sink);
}

// The present is read as the last checkpoint, so that seeking away from it loses nothing.
static bool read_checkpoints(fb_sim *sim, const char *bytes, const char *end) {
  while (bytes < end) {
    fb_snapshot checkpoint = {0};
    if (!fb_snapshot_read(&checkpoint, sim->work.spec, &bytes, end) || checkpoint.tick <= last_checkpoint_tick(sim)) {
      fb_snapshot_clear(&checkpoint);
      return false;
    }
    append_checkpoint(sim, checkpoint);
  }

  if (sim->spent > sim->allowance) sim->allowance = sim->spent;
  sim->is_restored = sim->work.spec->model->create_state;
  return sim->checkpoint_count &&
         fb_snapshot_copy(&sim->now, &sim->checkpoints[sim->checkpoint_count - 1], sim->work.spec, NULL);
}

fb_sim *fb_sim_read(const fb_spec *spec, fb_threads *threads, size_t checkpoint_bytes, const char *bytes, size_t size) {
  fb_sim *sim = empty_sim(spec, threads, checkpoint_bytes);
  if (size >= sizeof sim->gap) {
    memcpy(&sim->gap, bytes, sizeof sim->gap);
    if (sim->gap > 0 && read_checkpoints(sim, bytes + sizeof sim->gap, bytes + size)) return sim;
  }

  fb_sim_free(sim);
  return NULL;
}
