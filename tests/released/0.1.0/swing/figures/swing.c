// A plot, drawn by gnuplot, and a strip of frames, painted by cairo.
#include "figures/swing.h"

static void swing(fb_run *run, fb_figure *figure) {
  fb_panel *panel = fb_add_panel(figure, (fb_panel_options){"The swing", .x = {"time (s)"}, .y = {"angle (rad)"}});
  fb_series_line(panel, fb_with(run, "dynamics-off"), "angle", (fb_style){FB_PURPLE, "dynamics off"});
  fb_error_bars(panel, fb_column(run, "measured", "t"), fb_column(run, "measured", "angle"),
                fb_column(run, "measured", "error"), (fb_style){FB_INK, "film"});
  fb_series_line(panel, run, "angle", (fb_style){.label = fb_format(run, "period %s", fb_quote(run, "period", 2))});
}

static void strip(fb_run *run, fb_figure *figure) {
  for (int i = 0; i < 4; i++) {
    const fb_box cell = fb_cell(fb_page_body(figure), 4, 1, i, 12);
    fb_figure_paint(figure, fb_titled(fb_canvas(figure), cell, "%.2f s", 0.35 * i), pendulum_scene.shots, run,
                    0.35 * i);
  }
}

const fb_figure_def pendulum_figures[] = {
    {"swing", "the angle against time", swing},
    {"strip", "the first half swing", strip, .height = 210},
    {0},
};
