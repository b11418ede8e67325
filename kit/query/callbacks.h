// What a study's code may do in this process, where its measures, tables, figures and scenes run whatever its backend.
#pragma once

#include "kit/query/memory.h"

// Whether what it computes follows from what it asks of its run. Otherwise it is computed again each time.
bool fb_is_cacheable_code(const fb_code *code);
bool fb_has_uncacheable_measures(fb_entry *entry);

// Before a callback, such as the measure "period": fails if it could see only this process's copy of a worker's
// globals.
bool fb_prepare_callback(fb_entry *entry, const fb_code *code, const char *kind, const char *name, GError **error);

// After a measure or a table that asked nothing of its run: fails if it seems to have asked the model's code instead.
bool fb_check_unread_run(fb_entry *entry, const fb_code *code, const char *kind, const char *name, GError **error);

// Before a study's first run in this process: two runs in turn, on scratch memory that differs, must agree.
bool fb_check_repeatable(fb_entry *entry, GError **error);
