// The ripple study's one shot: the thresholded field.
#pragma once

#include "kit/fieldbook.h"
#include "models/ripple/ripple.h"

extern const fb_scene ripple_scene;
