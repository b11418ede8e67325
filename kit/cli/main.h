// The whole program. The build rules generate a main() that calls this with the studies that they found.
#pragma once

#include "kit/sim/study.h"

#define FB_VERSION "0.3.0"

// What the build rules found.
extern const fb_project fb_this_project;

int fb_main(int argc, char **argv, const fb_project *project);
