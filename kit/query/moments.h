// The state of a run at a tick.
#pragma once

#include "kit/query/recording.h"

// The moment points into the result, which the caller frees with fb_free_moment.
void *fb_entry_moment(fb_entry *entry, int64_t tick, fb_moment *moment, GError **error);
