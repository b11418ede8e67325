// Drawing the scene, pointing at it, and its camera. Sizes are those of one side's picture.
#include "kit/web/page.h"

// With the parameters that are about to apply, so that a slider shows at once even while paused.
static fb_frame frame_of(fb_page *page, int index) {
  fb_side *side = fb_page_side(page, index);
  fb_frame frame = {
      .now = fb_sim_now(side->sim),
      .camera = page->camera,
      .cache = page->caches[index],
      .threads = &page->threads,
  };
  frame.now.params = fb_side_params(side, frame.now.tick);
  return frame;
}

// Into the bottom left corner of the GL canvas.
FB_EXPORT(bool, draw, fb_page *page, int side, int width, int height) {
  if (!page->gl) page->gl = fb_gl_new(NULL, false);

  fb_gl_draw_shot(page->gl, (fb_gl_target){.width = width, .height = height}, fb_page_get_shot(page),
                  frame_of(page, side));
  if (page->gl->incomplete) fb_set_error(&page->fault, "%s", page->gl->shader_error);
  return fb_page_report(page);
}

FB_EXPORT(void, release_gl, fb_page *page) {
  fb_gl_free(page->gl);
  page->gl = NULL;
}

// The size is in the page's pixels, and the surface has the scale from those to its own.
FB_EXPORT(void, paint, fb_page *page, int side, cairo_surface_t *surface, double width, double height) {
  cairo_t *cr = cairo_create(surface);
  fb_shot_paint(cr, (fb_box){.width = width, .height = height}, fb_page_get_shot(page), frame_of(page, side));
  cairo_destroy(cr);
}

// The governor.

FB_EXPORT(void, govern, fb_page *page, double frame_seconds) {
  page->governor = fb_governor_after(page->governor, frame_seconds);
}

FB_EXPORT(void, govern_afresh, fb_page *page) { page->governor = fb_governor_new(); }
FB_EXPORT(bool, given_up, fb_page *page) { return page->governor.given_up; }

// A picture that stands still is drawn in full.
FB_EXPORT(double, density, fb_page *page, double pixel_ratio, bool moving) {
  return fb_governor_density(moving ? page->governor : fb_governor_new(), pixel_ratio);
}

// The pointer and the camera.

FB_EXPORT(void, point, fb_page *page, double x, double y, double width, double height, bool pressed) {
  fb_shot_locate(fb_page_get_shot(page), frame_of(page, 0), (fb_box){.width = width, .height = height}, &x, &y);
  fb_player_point(page->player, x, y, true, pressed);
}

FB_EXPORT(void, leave, fb_page *page) { fb_player_point(page->player, 0, 0, false, false); }

FB_EXPORT(int, shot, fb_page *page) { return (int)(fb_page_get_shot(page) - page->study.scene->shots); }
FB_EXPORT(void, choose_shot, fb_page *page, int shot) { page->camera.shot = shot; }

FB_EXPORT(void, turn, fb_page *page, double dx, double dy) { fb_camera_turn(&page->camera, dx, dy); }
FB_EXPORT(void, zoom, fb_page *page, double notches) { fb_camera_zoom(&page->camera, notches); }

FB_EXPORT(bool, commit_pitch, fb_page *page) {
  fb_commit_pitch(page->player, fb_page_get_shot(page), &page->camera, &page->fault);
  return fb_page_report(page);
}

FB_EXPORT(bool, reset_camera, fb_page *page) {
  fb_reset_camera(page->player, fb_page_get_shot(page), &page->camera, &page->fault);
  return fb_page_report(page);
}
