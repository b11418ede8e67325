// A study of measured data alone, with no model.
#include "kit/fieldbook.h"

static double last_place(fb_run *run) {
  const double offset = 1.5; // EDIT other
  const fb_values places = fb_column(run, "seen", "place");
  return places.at[places.count - 1] + offset;
}

static void points(fb_run *run, fb_figure *figure) {
  fb_panel *panel = fb_add_panel(figure, (fb_panel_options){.x = {.label = "time"}});
  fb_table_points(panel, run, "seen", "t", "place", (fb_style){0});
}

const fb_study seen_study = {
    .name = "seen",
    .summary = "What was seen",
    .tables =
        (const fb_table_def[]){{.name = "seen", .columns = "t, place", .help = "made up", .csv = "seen.csv"}, {0}},
    .measures =
        (const fb_measure_def[]){{.name = "last_place", .unit = "", .help = "at the end", .compute = last_place}, {0}},
    .figures = (const fb_figure_def[]){{.name = "points", .help = "the data", .draw = points}, {0}},
};
