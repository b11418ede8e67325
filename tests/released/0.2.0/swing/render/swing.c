// The picture of one state, in metres. This is all that the window and the live page need.
#include "render/swing.h"
#include "models/swing.h"

static void paint(cairo_t *cr, const fb_frame *frame) {
  const pendulum_params *params = frame->now.params;
  const pendulum *state = frame->now.state;
  const double x = params->length * sin(state->angle);
  const double y = -params->length * cos(state->angle);

  fb_ink(cr, FB_GREY, 1);
  fb_segment(cr, 0, 0, x, y, 2);

  fb_ink(cr, FB_RUST, 1);
  cairo_arc(cr, x, y, 0.09, 0, FB_TAU);
  cairo_fill(cr);
}

static const fb_shot shots[] = {
    {.name = "rod", .stage = {.left = -1.1, .right = 1.1, .bottom = -1.3, .top = 0.2}, .paint = paint}, {0}};
const fb_scene pendulum_scene = {.shots = shots};
