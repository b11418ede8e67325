// A run's measures and tables, which its study's code works out.
#pragma once

#include "kit/query/handle.h"

// `sources` gets the bits of what each was worked out from. The store owns the table.
bool fb_entry_measure(fb_entry *entry, const char *name, double *value, unsigned *sources, GError **error);
const fb_table *fb_entry_table(fb_entry *entry, const char *name, unsigned *sources, GError **error);
