// The water, on its surface and on its flat chart.
#pragma once

#include "models/fallingwater/look.h"
#include "render/surface/surface.h"

extern const fb_scene water_scene;

// sides.c. Where poured water stands against the walls round the sheet. The frame owns the triangles.
surface_overlay water_build_sides(const fb_frame *frame, surface_view view);
