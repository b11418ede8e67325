#include "kit/gl/renderer.h"

#include "kit/gl/figure.h"
#include "kit/plot/output.h"
#include "kit/scene/context.h"

#include <dlfcn.h>
#include <epoxy/egl.h>

struct fb_renderer {
  EGLDisplay display;
  EGLContext context;
  fb_gl *gl;
};

static bool is_ready(EGLDisplay display) { return display && eglInitialize(display, NULL, NULL); }

// Mesa's surfaceless platform, or failing that a GPU as a device. The display is shared by the whole
// process, so it is never terminated.
static EGLDisplay open_display(void) {
  if (!dlopen("libEGL.so.1", RTLD_LAZY)) return EGL_NO_DISPLAY; // epoxy would abort

  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (is_ready(display)) return display;
  }

  EGLDeviceEXT device = NULL;
  EGLint count = 0;
  if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) return EGL_NO_DISPLAY;
  if (!eglQueryDevicesEXT(1, &device, &count) || !count) return EGL_NO_DISPLAY;

  EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
  return is_ready(display) ? display : EGL_NO_DISPLAY;
}

static bool open_context(fb_renderer *renderer) {
  static const EGLint version[][2] = {
      {EGL_CONTEXT_MAJOR_VERSION, 3},
      {EGL_CONTEXT_MINOR_VERSION, 3},
      {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
      {EGL_NONE},
  };

  renderer->display = open_display();
  if (!renderer->display || !eglBindAPI(EGL_OPENGL_API)) return false;

  renderer->context = eglCreateContext(renderer->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, (const EGLint *)version);
  return renderer->context && eglMakeCurrent(renderer->display, EGL_NO_SURFACE, EGL_NO_SURFACE, renderer->context);
}

fb_renderer *fb_renderer_new(const fb_asset *assets, fb_renderer_kind kind, GError **error) {
  g_autoptr(fb_renderer) renderer = g_new0(fb_renderer, 1);
  if (kind != FB_RENDER_CAIRO && open_context(renderer)) renderer->gl = fb_gl_new(assets, false);
  if (renderer->gl || kind != FB_RENDER_GL) return g_steal_pointer(&renderer);

  fb_set_error(error,
               "EGL gives no OpenGL 3.3 here; install libegl-mesa0 and libgl1-mesa-dri, or use --renderer cairo");
  return NULL;
}

void fb_renderer_free(fb_renderer *renderer) {
  fb_gl_free(renderer->gl);
  if (renderer->context) {
    eglMakeCurrent(renderer->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(renderer->display, renderer->context);
  }
  g_free(renderer);
}

fb_gl *fb_renderer_gl(const fb_renderer *renderer) { return renderer->gl; }

static bool paint_image(const fb_shot *shot, fb_frame frame, cairo_surface_t *image, GError **error) {
  double across = 1;
  double down = 1;
  cairo_surface_get_device_scale(image, &across, &down);
  const fb_box whole = {
      .width = cairo_image_surface_get_width(image) / across,
      .height = cairo_image_surface_get_height(image) / down,
  };

  g_autoptr(cairo_t) cr = cairo_create(image);
  fb_shot_paint(cr, whole, shot, frame);
  cairo_surface_flush(image);
  return !cairo_status(cr) || fb_error(error, "cairo failed: %s", cairo_status_to_string(cairo_status(cr)));
}

// GL's first row is the bottom one, and cairo's the top.
static void read_pixels(const fb_frame *frame, cairo_surface_t *image) {
  const size_t rows = (size_t)cairo_image_surface_get_height(image);
  const size_t stride = (size_t)cairo_image_surface_get_stride(image);
  unsigned char *upside_down = fb_frame_scratch(frame, "fb_image", stride * rows);
  glReadPixels(0, 0, cairo_image_surface_get_width(image), (GLsizei)rows, GL_BGRA, GL_UNSIGNED_BYTE, upside_down);

  cairo_surface_flush(image);
  unsigned char *pixels = cairo_image_surface_get_data(image);
  for (size_t row = 0; row < rows; row++)
    memcpy(pixels + row * stride, upside_down + (rows - 1 - row) * stride, stride);
  cairo_surface_mark_dirty(image);
}

bool fb_render_image(fb_gl *gl, const fb_shot *shot, fb_frame frame, cairo_surface_t *image, GError **error) {
  if (cairo_surface_status(image)) return fb_error(error, "not enough memory for the picture");
  if (!gl || !shot->draw) return paint_image(shot, frame, image, error);

  const fb_texture_options size = {
      .width = cairo_image_surface_get_width(image),
      .height = cairo_image_surface_get_height(image),
  };
  fb_gl_draw_shot(gl, fb_texture_target(fb_gl_surface(gl, "fb_image", size, shot->depth)), shot, frame);
  if (gl->incomplete) return fb_error(error, "%s", gl->shader_error);

  read_pixels(&frame, image);
  const GLenum problem = glGetError();
  return problem == GL_NO_ERROR || fb_error(error, "GL failed with error 0x%04x", problem);
}

static void free_renderer(void *renderer) { fb_renderer_free(renderer); }

void fb_figure_render(fb_figure *figure, fb_box box, const fb_shot *shot, fb_run *run, double seconds) {
  const fb_frame frame = fb_figure_frame(figure, run, seconds);
  box = fb_box_snapped(box, figure->ratio);
  if (!figure->renderer)
    figure->renderer =
        fb_keep(run, fb_renderer_new(fb_store_project(fb_store_of(run))->assets, FB_RENDER_BEST, NULL), free_renderer);
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)round(box.width * figure->ratio),
                                                      (int)round(box.height * figure->ratio));
  fb_must(run, fb_render_image(fb_renderer_gl(figure->renderer), shot, frame, fb_keep(run, image, fb_release_image),
                               fb_slot(run)));
  fb_paint_image(fb_canvas(figure), image, box);
}
