// The card that lists the keys.
#pragma once

#include "kit/view/state.h"

void fb_view_paint_help(fb_view *view);
