// The studies that a program serves in the current directory: its compiled ones, and those of studies/*.yaml.
#pragma once

#include "kit/sim/study.h"

#include <glib.h>

constexpr double FB_UNBOUNDED = 1e100; // the size of a number's min or max, where the file gives none

typedef struct fb_loaded_project fb_loaded_project;

// A YAML file with the name of a compiled study extends it. Beside YAML files, the compiled studies are served only if
// the directory has the source of one of them: otherwise they belong to another project. `compiled` must outlive the
// result. An error starts with the file, line and column.
fb_loaded_project *fb_load_project(const fb_project *compiled, GError **error);
void fb_loaded_project_free(fb_loaded_project *loaded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_loaded_project, fb_loaded_project_free)

// Lasts as long as `loaded`. Compiled and extended studies come first, in the order of their `symbols`.
const fb_project *fb_get_project(const fb_loaded_project *loaded);

bool fb_has_study_files(void);
bool fb_is_built_from_here(const fb_project *compiled); // whether studies/ has the source of one of its studies
