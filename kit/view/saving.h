// Run files and stills saved from the view.
#pragma once

#include "kit/view/state.h"

void fb_view_settle(fb_view *view); // gives a seek a moment to arrive, before the run is saved or reported
bool fb_view_save_run(fb_view *view, GError **error);
void fb_view_save_still(fb_view *view);
