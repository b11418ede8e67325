// The scrolling part of the panel: a toggle for each control, and a slider or switch for each parameter.
// Painting it also lists what can be clicked.
#pragma once

#include "kit/view/state.h"

void fb_view_paint_settings(fb_view *view, fb_box box);
