// What the portable layers ask of their host: faults, and the scenes' back end.
#include "kit/scene/markup.h"
#include "kit/sim/memory.h"
#include "kit/web/page.h"

extern const fb_asset fb_page_shaders[];

struct _GError { // NOLINT(bugprone-reserved-identifier): see kit/sim/error.h
  char *message;
};

void fb_set_error(fb_fault **error, const char *format, ...) {
  if (!error || *error) return;

  va_list arguments;
  va_start(arguments, format);
  *error = fb_zeroed(sizeof **error);
  (*error)->message = fb_vformatted(format, arguments);
  va_end(arguments);
}

void fb_prefix_error(fb_fault **error, const char *format, ...) {
  if (!error || !*error) return;

  va_list arguments;
  va_start(arguments, format);
  FB_OWNED char *prefix = fb_vformatted(format, arguments);
  va_end(arguments);

  FB_OWNED char *rest = (*error)->message;
  (*error)->message = fb_formatted("%s%s", prefix, rest);
}

char *fb_backend_fault_text(fb_fault *fault) {
  char *message = fault->message;
  free(fault);
  return message;
}

bool fb_page_report(fb_page *page) {
  if (!page->fault) return true;

  FB_OWNED char *message = fb_backend_fault_text(page->fault);
  page->fault = NULL;
  script_complain(message);
  return false;
}

const char *fb_page_answer(fb_page *page, char *text) {
  free(page->answer);
  page->answer = text;
  return text;
}

const char *fb_backend_glsl_version(void) { return "300 es"; }

void fb_backend_upload(cairo_surface_t *image) { script_upload(image); }

const fb_asset *fb_backend_kit_assets(void) { return fb_page_shaders; }

char *fb_backend_read_shader(__attribute__((unused)) const char *path) { return NULL; }

uint64_t fb_backend_shader_stamp(__attribute__((unused)) const char *path) { return 0; }

fb_typeset *fb_backend_typeset(__attribute__((unused)) cairo_t *cr, const fb_text_style *style, const char *text,
                               int *width, int *height) {
  FB_OWNED char *plain = fb_copy_of(text, strlen(text));
  fb_strip_markup(plain);
  return script_typeset(plain, style->size, style->bold, style->wrap, style->limit, width, height);
}

void fb_backend_show_text(cairo_t *cr, fb_typeset *text, double x, double y) { script_show_text(cr, text, x, y); }
