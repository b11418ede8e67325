#include "kit/view/window.h"

#include <cairo-xlib.h>

#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3native.h>

static const char *glfw_reason(void) {
  const char *reason = NULL;
  glfwGetError(&reason);
  return reason ? reason : "no reason given";
}

// From 3.4 GLFW prefers Wayland, where the calls to Xlib below would crash. The library may be newer than the header
// that this was built with, so the hint goes by its number.
static void ask_for_x11(void) {
  enum { PLATFORM_HINT = 0x00050003, PLATFORM_X11 = 0x00060004 };
  int major, minor;
  glfwGetVersion(&major, &minor, NULL);
  if (major > 3 || minor >= 4) glfwInitHint(PLATFORM_HINT, PLATFORM_X11);
}

bool fb_display_open(GError **error) {
  ask_for_x11();
  if (glfwInit()) return true;

  const char *advice = g_getenv("WAYLAND_DISPLAY") ? "under Wayland the window needs Xwayland, and " : "";
  return fb_error(error, "there is no display (%s); %s`%s render` draws the same picture to a file without one",
                  glfw_reason(), advice, g_get_prgname());
}

void fb_display_close(void) { glfwTerminate(); }

// Xlib's own handlers end the process on the spot, which would lose the recording.
static int ignore_error(Display *display, XErrorEvent *event) {
  (void)display, (void)event;
  return 0;
}

static int ignore_lost_display(Display *display) {
  (void)display;
  return 0;
}

static void report_lost_display(Display *display, void *context) {
  const fb_window *window = context;
  (void)display;
  window->options.on_lost_display(window->options.context);
}

static GLFWwindow *create(fb_window_options options, bool first) {
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_CLIENT_API, options.gl ? GLFW_OPENGL_API : GLFW_NO_API);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
  glfwWindowHint(GLFW_DEPTH_BITS, options.depth ? 24 : 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, first);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "fieldbook");
  return glfwCreateWindow(options.width, options.height, options.title, NULL, NULL);
}

static void start_drawing(fb_window *window) {
  const fb_window_options *options = &window->options;
  if (options->gl) {
    glfwMakeContextCurrent(window->glfw);
    glfwSwapInterval(options->vsync);
    window->gl = fb_gl_new(options->assets, options->watch_shaders);
    window->robust = epoxy_has_gl_extension("GL_ARB_robustness");
    return;
  }

  Display *display = glfwGetX11Display();
  Visual *visual = DefaultVisual(display, DefaultScreen(display));
  window->screen =
      cairo_xlib_surface_create(display, glfwGetX11Window(window->glfw), visual, options->width, options->height);
}

bool fb_window_open(fb_window *window, fb_window_options options, GError **error) {
  const bool first = !window->glfw;
  int x = 0;
  int y = 0;
  if (!first) {
    glfwGetWindowPos(window->glfw, &x, &y);
    glfwGetWindowSize(window->glfw, &options.width, &options.height);
    fb_window_close(window);
  }

  *window = (fb_window){.glfw = create(options, first),
                        .options = options,
                        .paintings = {{.name = "fb_painting"}, {.name = "fb_twin_painting"}}};
  if (!window->glfw) {
    const char *problem = options.gl ? "OpenGL 3.3 is not available" : "cannot open a window";
    return fb_error(error, "%s (%s)", problem, glfw_reason());
  }
  if (!first) glfwSetWindowPos(window->glfw, x, y);

  XSetIOErrorHandler(ignore_lost_display);
  if (options.on_lost_display) XSetIOErrorExitHandler(glfwGetX11Display(), report_lost_display, window);

  start_drawing(window);
  fb_window_look(window);
  return true;
}

void fb_window_close(fb_window *window) {
  for (size_t i = 0; i < FB_COUNT(window->paintings); i++) fb_sheet_clear(&window->paintings[i]);
  g_clear_pointer(&window->gl, fb_gl_free);
  g_clear_pointer(&window->canvas, cairo_surface_destroy);
  g_clear_pointer(&window->screen, cairo_surface_destroy);
  g_clear_pointer(&window->glfw, glfwDestroyWindow);
}

// GLFW does not notice a window that another program has unmapped or destroyed.
fb_visibility fb_window_look(fb_window *window) {
  XSetErrorHandler(ignore_error); // GLFW puts the default back after using its own
  if (glfwWindowShouldClose(window->glfw)) return FB_GONE;

  XWindowAttributes attributes;
  if (!XGetWindowAttributes(glfwGetX11Display(), glfwGetX11Window(window->glfw), &attributes)) return FB_GONE;

  float ratio;
  glfwGetWindowContentScale(window->glfw, &ratio, NULL);
  window->width = attributes.width;
  window->height = attributes.height;
  window->ratio = fb_clamp(ratio, 0.5, 8);

  const bool shown = attributes.map_state == IsViewable && !glfwGetWindowAttrib(window->glfw, GLFW_ICONIFIED);
  return shown ? FB_SHOWN : FB_HIDDEN;
}

bool fb_window_lost_gl(const fb_window *window) {
  return window->gl && window->robust && glGetGraphicsResetStatusARB() != GL_NO_ERROR;
}

fb_box fb_window_area(const fb_window *window) {
  return (fb_box){.width = window->width / window->ratio, .height = window->height / window->ratio};
}

void fb_window_present(fb_window *window) {
  if (window->gl) {
    glfwSwapBuffers(window->glfw);
    return;
  }

  cairo_xlib_surface_set_size(window->screen, window->width, window->height);
  g_autoptr(cairo_t) cr = cairo_create(window->screen);
  cairo_set_source_surface(cr, window->canvas, 0, 0);
  cairo_paint(cr);
  cairo_surface_flush(window->screen);
  XSync(glfwGetX11Display(), False);
}
