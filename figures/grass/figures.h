// The grass article's figures. Where one compares two runs it sets the difference on both sides, or names each from
// its parameters, so that its labels stay true whichever run it is drawn for.
#pragma once

#include "render/grass/scene.h"

extern const fb_figure_def grass_figures[];

// pictures.c
fb_drawing grass_field_figure, grass_hedges_figure, grass_row_figure, grass_winds_figure;

// poses.c
fb_drawing grass_blade_figure, grass_shapes_figure;

// lag.c
fb_drawing grass_lag_figure, grass_seeds_figure, grass_probe_figure, grass_short_figure;

// wind.c
fb_drawing grass_spread_figure, grass_damping_figure, grass_gusts_figure, grass_coherence_figure, grass_stroke_figure;

// blade.c
fb_drawing grass_drag_figure, grass_joints_figure, grass_calibration_figure, grass_ringing_figure,
    grass_neighbours_figure;

// beam.c
fb_drawing grass_beam_figure;

// A stretch of time well after the start, if the run is long enough.
FB_INLINE fb_axis grass_time_window(fb_run *run, double seconds) {
  const double end = fmin(10 + seconds, fb_duration(run));
  return (fb_axis){.label = "time (s)", .from = fmax(end - seconds, 0), .to = end, .step = 1};
}

FB_INLINE const char *grass_dynamics_name(fb_run *run) {
  static const char *const names[] = {
      [GRASS_BALANCED] = "No inertia or damping",
      [GRASS_DYNAMIC] = "Inertia and damping",
      [GRASS_MASSLESS] = "Damping alone",
      [GRASS_POSED] = "Posed",
  };
  const grass_params *params = fb_params(run);
  return names[params->dynamics];
}

typedef struct {
  const char *choice;
  const char *name;
  fb_colour colour;
  fb_dash dash;
} grass_wind_kind;

static const grass_wind_kind grass_wind_kinds[] = {
    {.choice = "gusts=travelling", .name = "Travelling", .colour = FB_BLUE},
    {.choice = "gusts=dispersive", .name = "Dispersive", .colour = FB_PURPLE, .dash = FB_DASHED},
    {.choice = "gusts=jitter", .name = "Jitter", .colour = FB_GOLD, .dash = FB_DOTTED},
};
