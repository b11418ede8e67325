// Divides the window, and paints the top of the panel (headline measures, running plots) and the notices.
#pragma once

#include "kit/view/state.h"

void fb_view_paint_sheets(fb_view *view);
