// A shader that desktop GL takes and WebGL does not.
#include "plain.h"

static void draw(fb_gl *gl, __attribute__((unused)) const fb_frame *frame) {
  fb_gl_use(gl, "render/desktop.glsl", FB_OPAQUE);
  fb_gl_fill(gl);
}

const fb_study desktop_study = {
    .name = "desktop", .summary = "A test", .duration = 1, .scene = ONE_SHOT(.paint = paint_dot, .draw = draw)};
