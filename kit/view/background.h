// Takes a slow model's steps on a thread of their own, so that the window still answers.
#pragma once

#include "kit/sim/side.h"

extern const fb_background fb_on_a_thread;
