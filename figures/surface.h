// What the figures of both patterned surfaces share.
#pragma once

#include "kit/fieldbook.h"
#include "render/surface/surface.h"

// The surfaces that the articles set side by side.
enum { SHOWN_SURFACES = 2 };
static const char *const surface_titles[SHOWN_SURFACES] = {"Windmill", "Qubert"};

FB_INLINE fb_run *on_surface(fb_run *run, int index) { return fb_with(run, "surface=%s", surface_titles[index]); }

// A panel over the whole chart, whose s and t may have a unit, written as " (m)".
FB_INLINE fb_panel *add_chart_panel(fb_run *run, fb_figure *figure, const char *title, const char *unit, fb_axis z) {
  const fb_axis s = {.label = fb_format(run, "s%s", unit), .from = -SURFACE_EDGE, .to = SURFACE_EDGE, .step = 2.5};
  const fb_axis t = {.label = fb_format(run, "t%s", unit), .from = -SURFACE_EDGE, .to = SURFACE_EDGE, .step = 2.5};
  return fb_add_panel(figure, (fb_panel_options){.title = title, .x = s, .y = t, .z = z, .square = true});
}

// A picture of a surface on the canvas, and what it takes to point at a place in it.
typedef struct {
  cairo_t *cr;
  const surface_params *surface;
  surface_view view;
  cairo_matrix_t to_page; // from the stage
} surface_picture;

// Makes a stage hold a point, with room round it.
FB_INLINE void stage_widen(fb_stage *stage, vec2 at, double room) {
  stage->left = fmin(stage->left, at.x - room);
  stage->right = fmax(stage->right, at.x + room);
  stage->bottom = fmin(stage->bottom, at.y - room);
  stage->top = fmax(stage->top, at.y + room);
}

// The part of the stage that the sheet and its shadow fill.
FB_INLINE fb_stage stage_round(const surface_params *surface, surface_view view) {
  enum { SIDE = 24 };
  const double room = 0.15;
  const double shadow_room = 0.5;
  fb_stage stage = {.left = INFINITY, .right = -INFINITY, .bottom = INFINITY, .top = -INFINITY};

  for (int j = 0; j <= SIDE; j++)
    for (int i = 0; i <= SIDE; i++) {
      const double s = i * surface_cell_width(SIDE) - SURFACE_EDGE;
      const double t = j * surface_cell_width(SIDE) - SURFACE_EDGE;
      const vec3 at = surface_project(surface, view, s, t);
      stage_widen(&stage, vec2(at.x, at.y), room);
    }

  stage.bottom -= shadow_room;
  return stage;
}

// One that is not painted, whose page is the stage itself.
FB_INLINE surface_picture picture_of(fb_figure *figure, fb_run *run, double time) {
  const fb_frame frame = fb_figure_frame(figure, run, time);
  const surface_params *surface = frame.now.params;
  return (surface_picture){.cr = fb_canvas(figure),
                           .surface = surface,
                           .view = surface_view_of(surface, SURFACE_SHOT, frame.camera, 1),
                           .to_page = {.xx = 1, .yy = 1}};
}

// Paints a part of the stage as large as the box allows.
FB_INLINE surface_picture paint_part(fb_figure *figure, fb_box box, fb_stage stage, fb_run *run, double time) {
  fb_figure_crop(figure, box, &fb_study_of(run)->scene->shots[SURFACE_SHOT], stage, run, time);

  surface_picture picture = picture_of(figure, run, time);
  const double scale = fmin(box.width / (stage.right - stage.left), box.height / (stage.top - stage.bottom));
  cairo_matrix_init_translate(&picture.to_page, box.x + box.width / 2, box.y + box.height / 2);
  cairo_matrix_scale(&picture.to_page, scale, -scale);
  cairo_matrix_translate(&picture.to_page, -(stage.left + stage.right) / 2, -(stage.bottom + stage.top) / 2);
  return picture;
}

FB_INLINE surface_picture paint_surface(fb_figure *figure, fb_box box, fb_run *run, double time) {
  const surface_picture whole = picture_of(figure, run, time);
  return paint_part(figure, box, stage_round(whole.surface, whole.view), run, time);
}

// Where the point (s, t) lies on the page.
FB_INLINE vec2 picture_place(const surface_picture *picture, double s, double t) {
  const vec3 at = surface_project(picture->surface, picture->view, s, t);
  double x = at.x;
  double y = at.y;
  cairo_matrix_transform_point(&picture->to_page, &x, &y);
  return vec2((float)x, (float)y);
}

// Strokes the current path in rust, on a pale line that keeps it clear of any background.
FB_INLINE void stroke_pointer(cairo_t *cr, double pixels) {
  cairo_path_t *path = cairo_copy_path(cr);
  fb_ink(cr, FB_PAPER, 0.9);
  fb_stroke(cr, pixels + 2.6);

  cairo_append_path(cr, path);
  cairo_path_destroy(path);
  fb_ink(cr, FB_RUST, 1);
  fb_stroke(cr, pixels);
}

// Words just above a point of the page.
FB_INLINE void label_above(cairo_t *cr, double x, double y, const char *words) {
  const fb_text_style style = {.colour = FB_RUST, .align = FB_CENTRE, .bold = true, .plate = true, .dy = -13};
  fb_text(cr, x, y, style, "%s", words);
}
