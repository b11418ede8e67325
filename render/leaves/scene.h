// The leaves study's picture: the fall, in a misty wood.
#pragma once

#include "kit/fieldbook.h"
#include "models/leaves/leaves.h"
#include "render/leaves/sprites.h"

extern const fb_scene leaves_scene;

fb_backdrop leaves_paint_wood;
