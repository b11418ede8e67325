// How the store leaves a job in place of a step. See later.h.
#pragma once

#include "kit/query/later.h"
#include "kit/query/memory.h"

// Each returns false, and does nothing, in a store that steps. Otherwise it sets the error.
bool fb_put_off_recording(fb_entry *entry, bool all_traces, GError **error);
bool fb_put_off_moment(fb_entry *entry, int64_t tick, GError **error);
