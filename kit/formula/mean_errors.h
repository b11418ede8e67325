// The uncertainty of a mean, where the samples may be correlated in time.
#pragma once

#include "kit/formula/functions.h"

fb_sample_function fb_compute_sem, fb_compute_ci95, fb_compute_mcse, fb_compute_autocorrelation_time;
