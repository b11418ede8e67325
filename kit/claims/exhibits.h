// Checks the pictures that notebooks show or link to: each must exist, and one that fieldbook drew must be current.
#pragma once

#include "kit/claims/review.h"

typedef struct fb_exhibits fb_exhibits;

fb_exhibits *fb_exhibits_new(fb_store *store, fb_batch *batch);
void fb_exhibits_free(fb_exhibits *exhibits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_exhibits, fb_exhibits_free)

// Adds to the batch the runs that a notebook's figures need. The review must stay where it is until the check.
void fb_exhibits_plan(fb_exhibits *exhibits, fb_review *review);

// Once the batch has run, adds a finding for each generated figure to its review.
void fb_exhibits_check(fb_exhibits *exhibits);
