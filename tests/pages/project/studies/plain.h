// The least that a study needs around its model.
#pragma once

#include "kit/fieldbook.h"

static inline void paint_dot(cairo_t *cr, __attribute__((unused)) const fb_frame *frame) {
  fb_ink(cr, FB_RUST, 1);
  fb_dot(cr, 0.5, 0.5, 20);
}

#define ONE_SHOT(...) \
  &(const fb_scene){.shots = (const fb_shot[]){{.name = "square", .stage = {.right = 1, .top = 1}, __VA_ARGS__}, {0}}}

#define PLAIN_STUDY(study, its_model) \
  const fb_study study##_study = {    \
      .name = #study, .summary = "A test", .model = (its_model), .duration = 1, .scene = ONE_SHOT(.paint = paint_dot)}
