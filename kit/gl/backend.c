// The scenes' back end on this machine: OpenGL through epoxy, and shader files on disk.
#include "kit/scene/backend.h"

#include "kit/host/files.h"

char *fb_backend_fault_text(fb_fault *fault) {
  char *message = g_strdup(fault->message);
  g_error_free(fault);
  return message;
}

const char *fb_backend_glsl_version(void) { return epoxy_is_desktop_gl() ? "330 core" : "300 es"; }

void fb_backend_upload(cairo_surface_t *image) {
  const int width = cairo_image_surface_get_width(image);
  const int height = cairo_image_surface_get_height(image);

  cairo_surface_flush(image);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, cairo_image_surface_get_stride(image) / (int)sizeof(uint32_t));
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_BGRA, GL_UNSIGNED_BYTE,
                  cairo_image_surface_get_data(image));
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

const fb_asset *fb_backend_kit_assets(void) { return fb_kit_assets; }

char *fb_backend_read_shader(const char *path) { return fb_read_text(path, NULL); }

uint64_t fb_backend_shader_stamp(const char *path) { return fb_file_stamp(path); }
