// The strip under the scene: play and pause, the time, and a bar to scrub along.
#pragma once

#include "kit/view/state.h"

void fb_view_paint_timeline(fb_view *view, fb_box box);
fb_target fb_timeline_target(const fb_view *view, double x, double y);
int64_t fb_timeline_span(const fb_view *view);
