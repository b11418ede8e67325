// The native side of kit/sim: automatic cleanup for its objects, and a run's key.
#pragma once

#include "kit/host/text.h"
#include "kit/sim/player.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_spec, fb_spec_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_sim, fb_sim_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_player, fb_player_free)

void fb_release_spec(void *spec); // fb_spec_free, for GLib's containers

// A digest that is equal for equal runs, however they were arrived at. The caller frees it.
char *fb_spec_key(const fb_spec *spec);

// The study, and the settings that differ from its defaults: "swing length=2, seed=1". The caller frees it.
char *fb_describe_spec(const fb_spec *spec);
