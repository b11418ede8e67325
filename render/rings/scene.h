// The rings, on their surface and on its flat chart.
#pragma once

#include "models/rings/rings.h"
#include "render/surface/surface.h"

extern const fb_scene rings_scene;
