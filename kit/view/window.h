// The window, with GL or without, and the one place that knows about GLFW's X11 side. Boxes are in logical
// pixels, each of which is `ratio` real ones across.
#pragma once

#include "kit/gl/renderer.h"
#include "kit/scene/context.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

// A cairo image that lies over the window, and is painted again only when it changes.
typedef struct {
  const char *name;
  fb_box box; // with no width, it is not shown
  cairo_surface_t *image;
  uint64_t version;
  bool translucent;
} fb_sheet;

typedef struct {
  const char *title;
  int width, height;
  bool gl, depth, watch_shaders, vsync;
  const fb_asset *assets;
  void (*on_lost_display)(void *context); // must not return
  void *context;
} fb_window_options;

typedef struct {
  GLFWwindow *glfw;
  fb_window_options options;
  fb_gl *gl;               // NULL where cairo draws
  cairo_surface_t *screen; // the X window, where cairo draws
  cairo_surface_t *canvas; // what is about to be put there
  fb_sheet paintings[2];   // of the scenes that cairo paints
  int width, height;       // in real pixels
  double ratio;
  bool robust; // the context can say that it has been lost
} fb_window;

bool fb_display_open(GError **error);
void fb_display_close(void);

// Replaces any window that is open, in the same place. Fails if GL is asked for and there is none.
bool fb_window_open(fb_window *window, fb_window_options options, GError **error);
void fb_window_close(fb_window *window);

typedef enum { FB_SHOWN, FB_HIDDEN, FB_GONE } fb_visibility;

// Also brings the size and the ratio up to date.
fb_visibility fb_window_look(fb_window *window);
bool fb_window_lost_gl(const fb_window *window);
fb_box fb_window_area(const fb_window *window);

// A frame is its scenes, which have `density` pixels for each real one, then its sheets, then presenting it.
void fb_window_scene(fb_window *window, int slot, fb_box box, const fb_shot *shot, fb_frame frame, double density);
void fb_window_sheet(fb_window *window, const fb_sheet *sheet);
void fb_window_present(fb_window *window);

// Starts painting a sheet afresh, with its own corner as the origin. The caller destroys the context.
cairo_t *fb_sheet_begin(fb_sheet *sheet, fb_box box, double ratio);
void fb_sheet_clear(fb_sheet *sheet);
