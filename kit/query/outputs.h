// The files that a study's command wrote in a run. They are stored as they are, so that a change to how they are read
// runs nothing again.
#pragma once

#include "kit/query/memory.h"

// Each declared file's name to its GBytes. The store owns the table.
GHashTable *fb_get_outputs(fb_entry *entry, GError **error);

bool fb_parse_output(fb_table *table, GHashTable *files, const char *name, GError **error);

double fb_get_command_seconds(fb_entry *entry); // that its stored run took; NaN if there is none
