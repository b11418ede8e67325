// A scene that calls what the page's cairo lacks.
#include "plain.h"

static void paint(cairo_t *cr, __attribute__((unused)) const fb_frame *frame) {
  fb_fill_with(cr, cairo_pattern_create_mesh());
}

const fb_study mesh_study = {.name = "mesh", .summary = "A test", .duration = 1, .scene = ONE_SHOT(.paint = paint)};
