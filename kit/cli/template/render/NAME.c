// The picture of one state, in metres. This is all that the window and the live page need.
#include "render/NAME.h"
#include "models/NAME.h"

static void paint(cairo_t *cr, const fb_frame *frame) {
  const pendulum_params *params = frame->now.params;
  const pendulum *state = frame->now.state;
  const double rod = fmin(params->length, 1); // a longer one is seen from further away
  const double x = rod * sin(state->angle);
  const double y = -rod * cos(state->angle);

  fb_ink(cr, FB_GREY, 1);
  fb_segment(cr, 0, 0, x, y, 2);
  fb_ink(cr, FB_RUST, 1);
  cairo_arc(cr, x, y, 0.09 * rod / params->length, 0, FB_TAU);
  cairo_fill(cr);
}

static const fb_shot shots[] = {
    {.name = "rod", .stage = {.left = -1.15, .right = 1.15, .bottom = -1.15, .top = 1.15}, .paint = paint}, {0}};
const fb_scene pendulum_scene = {.shots = shots};
