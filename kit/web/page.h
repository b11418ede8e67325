// One live figure, as the page's script drives it. Ticks cross over as doubles, which hold them exactly.
#pragma once

#include "kit/scene/context.h"
#include "kit/scene/format.h"
#include "kit/scene/governor.h"
#include "kit/scene/settings.h"
#include "kit/scene/shot.h"

// Defines a function that the script calls by this name.
#define FB_EXPORT(type, name, ...)                                   \
  __attribute__((export_name(#name))) type page_##name(__VA_ARGS__); \
  type page_##name(__VA_ARGS__)

typedef struct {
  fb_study study; // only what a page needs of it
  fb_threads threads;
  fb_spec *draft;    // the run that is being put together
  fb_player *player; // NULL until one is opened
  fb_camera camera;

  fb_cache *caches[2]; // of the run and its twin
  fb_gl *gl;
  fb_governor governor;

  fb_fault *fault; // of the call under way
  char *answer;    // the text that was last handed to the script
} fb_page;

// See study.c, which is compiled once for each study.
fb_study fb_page_study(void);

// Hands the page's fault to the script, if there is one. Returns whether there was none.
bool fb_page_report(fb_page *page);

// Takes over a text, and keeps it until the next.
const char *fb_page_answer(fb_page *page, char *text);

// The run is side 0 and its twin side 1, or NULL.
FB_INLINE fb_side *fb_page_side(const fb_page *page, int side) { return side ? page->player->twin : page->player->run; }

FB_INLINE const fb_param *fb_page_row(const fb_page *page, int index) {
  return fb_spec_rows(page->player->opening) + index;
}

FB_INLINE const fb_shot *fb_page_get_shot(const fb_page *page) {
  return fb_scene_shot(page->study.scene, page->camera.shot);
}

// What the script supplies, besides cairo and GL. See script/machine.js.

void script_complain(const char *message);
void script_study(const char *summary, const char *time_unit);
void script_parameter(const char *name, const char *unit, const char *help, fb_param_type type, bool live, double least,
                      double most, bool affects_scene);
void script_option(const char *name); // of the last parameter
void script_control(const char *name, const char *help);
void script_key(const char *name, const char *help, bool acts);
void script_shot(const char *name, bool orbits, bool draws);
void script_plot(const char *name, const char *unit, const char *help, uint32_t colour);

void script_upload(cairo_surface_t *image);
fb_typeset *script_typeset(const char *text, double size, bool bold, double wrap, double limit, int *width,
                           int *height);
void script_show_text(cairo_t *cr, fb_typeset *text, double x, double y);
