// The one parallel-for. A caller works through its own loop, and idle threads join whichever loop is open,
// so loops may nest and a job may wait for another thread's answer without deadlock.
#pragma once

#include "kit/core/model.h"

enum { FB_MOST_THREADS = 256 };

// `count` includes the caller's thread; zero means one for each core. The others start when first needed.
fb_threads *fb_threads_new(int count);
int fb_threads_count(const fb_threads *threads);
void fb_threads_free(fb_threads *threads);
