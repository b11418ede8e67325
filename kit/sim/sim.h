// A run being stepped, with checkpoints to seek by. Figures, claims, the window and the page all advance a model
// through this.
#pragma once

#include "kit/sim/snapshot.h"

typedef struct fb_sim fb_sim;

// Starts at tick zero. `spec` and `threads` must outlive the sim. It keeps checkpoints within `checkpoint_bytes`,
// thinning them out as the run grows.
fb_sim *fb_sim_new(const fb_spec *spec, fb_threads *threads, size_t checkpoint_bytes, fb_fault **error);
void fb_sim_free(fb_sim *sim);

bool fb_sim_step(fb_sim *sim, fb_fault **error);

// Goes to the latest known state at or before `tick`; fb_sim_seek also steps the rest of the way.
bool fb_sim_approach(fb_sim *sim, int64_t tick, fb_fault **error);
bool fb_sim_seek(fb_sim *sim, int64_t tick, fb_fault **error);

// Whether the next step carries on from the present state. If not, that is a handle's checkpoint which does not restore
// exactly, and the step first repeats the run from its start.
bool fb_sim_can_resume(fb_sim *sim);

// Takes over a later snapshot of the same run, which was stepped elsewhere, and leaves `later` empty.
void fb_sim_adopt(fb_sim *sim, fb_snapshot *later);

// Keeps a checkpoint here as well, if it fits within a new allowance. For steps that have proved costly.
void fb_sim_keep_checkpoint(fb_sim *sim, size_t checkpoint_bytes);

// To be called when the spec's inputs have changed from the current tick on.
void fb_sim_forget_future(fb_sim *sim);

// Valid until the sim next moves.
fb_moment fb_sim_now(const fb_sim *sim);
const fb_snapshot *fb_sim_snapshot(const fb_sim *sim);
const fb_snapshot *fb_sim_find_snapshot(const fb_sim *sim, int64_t tick); // the present or a checkpoint; or NULL
size_t fb_sim_state_size(const fb_sim *sim);
size_t fb_sim_get_memory_size(const fb_sim *sim); // of its state and its checkpoints
uint64_t fb_sim_hash(const fb_sim *sim);

// The present, and as many checkpoints as fit in `checkpoint_bytes`, as bytes from which this very program can carry
// on. Reading gives NULL if they make no sense. It creates no handle: fb_sim_approach does.
void fb_sim_write(const fb_sim *sim, size_t checkpoint_bytes, fb_sink sink);
fb_sim *fb_sim_read(const fb_spec *spec, fb_threads *threads, size_t checkpoint_bytes, const char *bytes, size_t size);

double fb_wall_seconds(void); // by a clock that never goes back
