// A figure from the store, which draws it only if its run, its code or its data have changed.
#pragma once

#include "kit/host/files.h"
#include "kit/plot/output.h"

// What to tell the author when type_kept is under 1. It takes the figure's path, and that share as a percentage.
#define FB_CROWDED_NOTE \
  "%s is crowded at this width, so its type is %.0f%% of the size asked for; shorten its words, or lay it out with fb_tile"

// The figure's file and, unless `entry` is NULL, its entry for a manifest. The caller owns both.
GBytes *fb_stored_figure(fb_store *store, const fb_spec *spec, const fb_figure_def *def, fb_figure_options options,
                         json_t **entry, GError **error);
