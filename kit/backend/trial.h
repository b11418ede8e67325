// A few ticks of a run, to see whether its results depend on anything but its spec. That takes the same short time
// however long the run is.
#pragma once

#include "kit/host/digest.h"
#include "kit/host/spec.h"

// Steps one or two copies in turn, on scratch memory that differs, and digests their states and series. The digest is
// zero if the copies disagree. A failure of the run itself is left for the run to report.
fb_digest fb_try_first_ticks(const fb_spec *spec, int copy_count, fb_threads *threads);

// Whether the ticks after the first leave all global and static variables as they are.
bool fb_are_globals_constant(const fb_spec *spec, fb_threads *threads);

// Starts and steps a run with other values, for whatever that leaves in static variables.
void fb_try_other_run(const fb_spec *spec, fb_threads *threads);
