// What is recorded while a run is stepped.
#pragma once

#include "kit/fieldbook.h"
#include "models/leaves/leaves.h"

enum { LEAVES_TRACED = 3 * LEAF_PACK }; // the most that a trace holds

extern const fb_series_def leaves_series[];
extern const fb_trace_def leaves_traces[];
