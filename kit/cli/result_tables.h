// Writes results tables into notebooks, for `figures` and `verify --fix`.
#pragma once

#include "kit/cli/command.h"

// `paths` and `study` choose the notebooks as they do for `verify`, and each may be NULL. `stream` gets a line for each
// notebook that changes.
bool fb_cli_write_result_tables(fb_cli *cli, char *const *paths, const fb_study *study, FILE *stream);
