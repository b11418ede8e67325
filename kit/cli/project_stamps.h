// Detects saves in the project that is the current directory.
#pragma once

#include <stdint.h>

// Each changes whenever a file of its kind is saved. A model may read any file, so all but prose is a source.
typedef struct {
  uint64_t sources, prose;
} fb_project_stamps;

fb_project_stamps fb_stamp_project(void);
