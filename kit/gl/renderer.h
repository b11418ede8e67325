// Pictures of a scene with no display: through EGL where it is there, and by the cairo painting otherwise.
#pragma once

#include "kit/host/text.h"
#include "kit/scene/gl.h"
#include "kit/scene/shot.h"

typedef enum { FB_RENDER_BEST, FB_RENDER_GL, FB_RENDER_CAIRO } fb_renderer_kind;
typedef struct fb_renderer fb_renderer;

enum { FB_MOST_PIXELS_ACROSS = 8192 };

// Fails only if GL is demanded and missing. A renderer stays on the thread that made it, one to a thread.
fb_renderer *fb_renderer_new(const fb_asset *assets, fb_renderer_kind kind, GError **error);
void fb_renderer_free(fb_renderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_renderer, fb_renderer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)

fb_gl *fb_renderer_gl(const fb_renderer *renderer); // NULL if it paints with cairo

// Fills an RGB24 image. `gl` may be NULL, or any context that is current.
bool fb_render_image(fb_gl *gl, const fb_shot *shot, fb_frame frame, cairo_surface_t *image, GError **error);
