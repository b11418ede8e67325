// The chain against a continuous beam, and its step against a better integrator.
#include "figures/grass/figures.h"

// The continuous beam's equation, solved separately with SciPy.
typedef struct {
  double cauchy;
  double drag_ratio;
  fb_colour colour;
} reference;

static const reference beams[] = {
    {.cauchy = 1, .drag_ratio = 0.97483, .colour = FB_GOLD},
    {.cauchy = 10, .drag_ratio = 0.52361, .colour = FB_TEAL},
    {.cauchy = 100, .drag_ratio = 0.19179, .colour = FB_INK},
};

enum { BEAMS = FB_COUNT(beams) };

#define STRONG_WIND_DRAG 0.89 // times the speed to the power of 4/3, from the same solution

static void add_shapes(fb_figure *figure, fb_run *run) {
  const fb_panel_options options = {
      .title = "A uniform beam",
      .x = {.label = "downwind (lengths)", .from = -0.03, .to = 1.25},
      .y = {.label = "up (lengths)", .from = 0, .to = 1.1},
      .square = true,
  };
  fb_panel *panel = fb_add_panel(figure, options);

  for (int i = 0; i < BEAMS; i++) {
    fb_run *loaded = fb_with(run, "cauchy=%g", beams[i].cauchy);
    const fb_values x = fb_column(loaded, "beam_shape", "x");
    const fb_values y = fb_column(loaded, "beam_shape", "y");
    if (x.count == 0) continue;

    const char *name = fb_format(run, "Ca %g", beams[i].cauchy);
    const fb_text_style text = {.colour = fb_colour_mix(beams[i].colour, FB_INK, 0.2), .dx = 6, .dy = -6};
    fb_line(panel, x, y, (fb_style){.colour = beams[i].colour, .width = 2.4, .name = name});
    fb_note(panel, x.at[x.count - 1], y.at[y.count - 1], text, name);
  }
}

static void add_power_law(fb_panel *panel, fb_axis x, double factor, double power, fb_style style) {
  fb_line(panel, FB_VALUES(x.from, x.to), FB_VALUES(factor * pow(x.from, power), factor * pow(x.to, power)), style);
}

static void add_drag_law(fb_figure *figure, fb_run *run) {
  const fb_panel_options options = {
      .title = "Its drag",
      .x = {.label = "wind speed (√Ca)", .from = 0.3, .to = 32, .log = true},
      .y = {.label = "drag (EI/L²)", .from = 0.08, .to = 200, .log = true},
  };
  fb_panel *panel = fb_add_panel(figure, options);

  const fb_style rigid = {.colour = FB_GREY, .label = "rigid", .width = 1};
  const fb_style bent = {.colour = FB_MUTED, .label = FB_ITALIC("U") FB_SUP("4/3"), .width = 1, .dashed = true};
  add_power_law(panel, options.x, 1, 2, rigid);
  add_power_law(panel, options.x, STRONG_WIND_DRAG, 4 / 3., bent);
  fb_table_line(panel, run, "drag_law", "speed", "drag", (fb_style){.colour = FB_RUST, .label = "chain", .width = 2.2});

  double *speeds = fb_alloc(run, BEAMS, sizeof *speeds);
  double *drags = fb_alloc(run, BEAMS, sizeof *drags);
  for (int i = 0; i < BEAMS; i++) {
    speeds[i] = sqrt(beams[i].cauchy);
    drags[i] = beams[i].cauchy * beams[i].drag_ratio;
  }
  const fb_style rings = {.colour = FB_INK, .label = "beam", .width = 1.3, .hollow = true};
  fb_points(panel, (fb_values){.at = speeds, .count = BEAMS}, (fb_values){.at = drags, .count = BEAMS}, rings);
}

static void add_segment_errors(fb_figure *figure, fb_run *run) {
  const fb_panel_options options = {
      .title = "Error in the drag",
      .row = 1,
      .x = {.label = "segments", .from = 2, .to = 34, .step = 8},
      .y.label = "error (%)",
  };
  fb_panel *panel = fb_add_panel(figure, options);
  const fb_style band = {.colour = FB_GREY, .label = "±1%", .alpha = 0.25};
  fb_band(panel, FB_VALUES(options.x.from, options.x.to), FB_VALUES(-1, -1), FB_VALUES(1, 1), band);

  for (int i = 0; i < BEAMS; i++) {
    fb_sweep_result ratios;
    fb_sweep(fb_with(run, "cauchy=%g", beams[i].cauchy), "segments=5:32:10", "beam_drag_ratio", &ratios);

    const fb_sweep_result errors = fb_sweep_scaled(run, ratios, 100 / beams[i].drag_ratio, -100);
    fb_sweep_line(panel, errors,
                  (fb_style){.colour = beams[i].colour, .label = fb_format(run, "Ca %g", beams[i].cauchy)});
  }
}

static void add_step_errors(fb_figure *figure, fb_run *run) {
  const fb_panel_options options = {
      .title = "Error in the motion",
      .row = 1,
      .x = {.label = "time step (ms)", .log = true},
      .y = {.label = "error in the bends (rad)", .log = true},
  };
  const char *slope = fb_format(run, "slope %s", fb_quote(run, "integrator_order", 2));
  const fb_style style = {.colour = FB_RUST, .label = slope, .marker = FB_CIRCLE};
  fb_table_line(fb_add_panel(figure, options), run, "integrator", "step", "error", style);
}

void grass_beam_figure(fb_run *run, fb_figure *figure) {
  fb_run *fine = fb_with(run, "segments=32");
  add_shapes(figure, fine);
  add_drag_law(figure, fine);
  add_segment_errors(figure, run);
  add_step_errors(figure, run);
}
