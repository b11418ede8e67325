// Leaves on a stage whose y points up, for any scene that has some. Their poses are in the stage's units, and they
// are shown in the order given.
#pragma once

#include "models/leaves/leaf.h"
#include "render/leaves/artwork.h"

// Baked sprites, under a horizontal scale that passes through zero.
void leaf_paint(cairo_t *cr, const fb_frame *frame, const leaf_pose *poses, size_t count);

// The same sprites on instanced quads, which turn in three dimensions.
void leaf_draw(fb_gl *gl, const fb_frame *frame, const leaf_pose *poses, size_t count);
