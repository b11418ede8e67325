// All that a scene needs from where it runs, beyond libc and cairo's drawing calls. kit/gl supplies it with epoxy and
// Pango, and kit/web with WebGL 2 and the browser's canvas.
#pragma once

#include "kit/scene/canvas.h"
#include "kit/sim/error.h"
#include "kit/sim/study.h"

// The GL calls are those that OpenGL 3.3 and WebGL 2 share. The page has a header of this name that declares them.
#include <epoxy/gl.h>

// A texture's channels lie as cairo's do, so that an upload is a plain copy. WebGL has only the one order.
#ifdef GL_BGRA
#define FB_GL_PIXEL_ORDER GL_BGRA
#else
#define FB_GL_PIXEL_ORDER GL_RGBA
#endif

// Frees a fault, and gives its message for the caller to free.
char *fb_backend_fault_text(fb_fault *fault);

// "330 core" or "300 es", for the current context.
const char *fb_backend_glsl_version(void);

// Fills the bound texture, which has the image's size, with its premultiplied pixels.
void fb_backend_upload(cairo_surface_t *image);

// The kit's own embedded files, its shaders among them.
const fb_asset *fb_backend_kit_assets(void);

// A shader file as it is on disk, which the caller frees, and a number that changes when it is saved. They are NULL
// and zero where there is no such file.
char *fb_backend_read_shader(const char *path);
uint64_t fb_backend_shader_stamp(const char *path);

// Text that has been laid out, in the units of cr's user space. The style's size is set.
typedef struct fb_typeset fb_typeset;
fb_typeset *fb_backend_typeset(cairo_t *cr, const fb_text_style *style, const char *text, int *width, int *height);

// Shows the text with its top left corner at (x, y), in the current colour, and frees it.
void fb_backend_show_text(cairo_t *cr, fb_typeset *text, double x, double y);
