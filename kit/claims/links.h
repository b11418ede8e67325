// Checks that a notebook's ordinary links lead somewhere. Addresses on the web are never visited.
#pragma once

#include "kit/claims/review.h"

// The notebooks whose headings links may name: those being verified, and any other that a link leads to.
typedef struct fb_pages fb_pages;

fb_pages *fb_pages_new(const GPtrArray *notebooks); // which must outlast it
void fb_pages_free(fb_pages *pages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_pages, fb_pages_free)

void fb_check_links(fb_review *review, fb_pages *pages);
