// The grass study's pictures: the field, its tracked blade alone, and whole rows.
#pragma once

#include "kit/fieldbook.h"
#include "models/grass/readings.h"

enum { GRASS_FIELD_SHOT, GRASS_BLADE_SHOT, GRASS_ROWS_SHOT };
extern const fb_scene grass_scene;

typedef struct {
  double x;
  double y;
} grass_point;

// Places on the field shot's stage.
grass_point grass_project(double x, double y, double z);
grass_point grass_tracked_tip(const fb_moment *now);
grass_point grass_probe_top(const fb_moment *now);

void grass_paint_field(cairo_t *cr, const fb_frame *frame);
void grass_draw_field(fb_gl *gl, const fb_frame *frame);
void grass_paint_from_above(cairo_t *cr, const fb_frame *frame);

#define GRASS_ROWS_GROUND 0.3 // m: where the nearest row stands on the rows shot's stage

void grass_paint_rows(cairo_t *cr, const fb_frame *frame);
void grass_draw_rows(fb_gl *gl, const fb_frame *frame);

// The tracked blade is rooted at the origin of these, which work in metres.

enum { GRASS_DRAG_COLOUR = 0x837f76 };

#define GRASS_DRAG_ARROW 38.0 // m for each N
#define GRASS_WIND_ARROW 0.04 // m for each m/s

void grass_paint_ground(cairo_t *cr, fb_stage seen);
void grass_paint_chain(cairo_t *cr, const fb_moment *now, fb_colour colour);
void grass_paint_ghost(cairo_t *cr, const fb_moment *now, fb_colour colour);  // thin and pale
void grass_paint_arrows(cairo_t *cr, const fb_moment *now, double drag_gain); // of the wind and the drag
void grass_paint_blade(cairo_t *cr, const fb_frame *frame);                   // the whole shot
