// A plot, drawn by gnuplot, and a strip of frames, painted by cairo.
#include "figures/NAME.h"

static void swing(fb_run *run, fb_figure *figure) {
  const fb_panel_options options = {.title = "The swing", .x = {.label = "time (s)"}, .y = {.label = "angle (rad)"}};
  fb_panel *panel = fb_add_panel(figure, options);
  fb_run *held = fb_with(run, "dynamics-off");
  fb_series_line(panel, held, "angle", (fb_style){.colour = FB_PURPLE, .label = "dynamics off", .dashed = true});
  fb_series_line(panel, run, "angle", (fb_style){.label = fb_format(run, "period %s", fb_quote(run, "period", 2))});
}

static void strip(fb_run *run, fb_figure *figure) {
  const fb_tiles tiles = {.columns = 4, .gap = 12};
  for (int i = 0; i < tiles.columns; i++) {
    const double time = 0.35 * i;
    const fb_box box = fb_tile(figure, tiles, i, fb_format(run, "%.2f s", time), NULL);
    fb_figure_paint(figure, box, pendulum_scene.shots, run, time);
  }
}

const fb_figure_def pendulum_figures[] = {
    {.name = "swing", .help = "the angle against time", .draw = swing},
    {.name = "strip", .help = "the first half swing", .draw = strip, .height = 210},
    {0},
};
