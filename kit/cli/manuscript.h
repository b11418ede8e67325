// What `figures` and `paper` do for LaTeX manuscripts.
#pragma once

#include "kit/claims/latex/manuscript.h"
#include "kit/cli/command.h"

// Draws the print figures of the project's manuscripts, and gives each one fieldbook.sty. `only` may name one study.
bool fb_prepare_manuscripts(fb_cli *cli, const fb_study *only);

// `fieldbook paper FILE.tex`. `output_directory` is NULL for the default. Returns the exit status.
int fb_publish_manuscript(fb_cli *cli, const char *path, const char *output_directory);
