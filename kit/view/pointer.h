// The pointer: on the scene it is the user's hand or turns the camera, and elsewhere it works the panel.
#pragma once

#include "kit/view/state.h"

void fb_view_listen_to_pointer(fb_view *view);
