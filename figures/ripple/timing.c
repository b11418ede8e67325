// Plots against time: the bloom, the loop and the pointer.
#include "figures/ripple/figures.h"

static const fb_style this_run = {.colour = FB_RUST, .label = "this run"};

static void add_close_count(fb_figure *figure, fb_run *run) {
  const double bloom = ripple_seconds(run, 1);
  const double most = fb_measure(run, "most_blobs");
  const double unfolded = fb_measure(fb_with(run, "no-fold"), "most_blobs");
  const fb_panel_options options = {
      .title = "Blobs around full bloom",
      .row = 1,
      .x = {.label = "time (s)", .from = 0.3 * bloom, .to = 0.7 * bloom},
      .y = {.label = "count",
            .from = fmax(fmin(most, unfolded) - 1.5, -0.5),
            .to = fmax(most, unfolded) + 0.5,
            .step = 1},
  };
  fb_panel *panel = fb_add_panel(figure, options);
  const fb_style gentle = {.colour = FB_PURPLE, .label = "a gentler ripple", .width = 6, .alpha = 0.3};
  const fb_style merge = {.colour = FB_TEAL, .label = "a merge", .width = 1.9, .hollow = true};

  fb_table_line(panel, fb_with(run, "no-fold"), "census", "t", "blobs", gentle);
  fb_table_line(panel, run, "census", "t", "blobs", this_run);
  fb_table_points(panel, run, "census", "t", "blobs_at_pinch", (fb_style){.colour = FB_INK, .label = "a pinch"});
  fb_table_points(panel, run, "census", "t", "blobs_at_merge", merge);
}

void ripple_census_figure(fb_run *run, fb_figure *figure) {
  const fb_axis time = {.label = "time (s)"};

  fb_panel *count =
      fb_add_panel(figure, (fb_panel_options){.title = "Blobs", .x = time, .y = {.label = "count", .zero = true}});
  fb_table_line(count, run, "census", "t", "blobs", (fb_style){.colour = FB_RUST, .name = "blobs"});

  fb_panel *ink = fb_add_panel(
      figure, (fb_panel_options){.title = "Ink", .x = time, .y = {.label = "area (pitches²)", .zero = true}});
  fb_table_line(ink, fb_with(run, "dynamics-off"), "growth", "t", "ink",
                (fb_style){.colour = FB_PURPLE, .label = "no warp", .width = 1.2});
  fb_table_line(ink, run, "growth", "t", "ink", this_run);

  add_close_count(figure, run);
}

void ripple_loop_figure(fb_run *run, fb_figure *figure) {
  const fb_axis time = {.label = "time (s)"};
  const fb_axis differs = {.label = "share that differs", .from = -0.04, .to = 1.08, .step = 0.25};

  fb_panel *pitch = fb_add_panel(
      figure, (fb_panel_options){.title = "Spacing of the blobs", .x = time, .y = {.label = "pitch (view units)"}});
  fb_table_line(pitch, fb_with(run, "zooming"), "growth", "t", "pitch",
                (fb_style){.colour = FB_PURPLE, .label = "zooming"});
  fb_table_line(pitch, run, "growth", "t", "pitch", this_run);

  fb_panel *away =
      fb_add_panel(figure, (fb_panel_options){.title = "Against the resting picture", .x = time, .y = differs});
  fb_table_line(away, run, "departure", "t", "difference", (fb_style){.colour = FB_RUST, .name = "this run"});

  const fb_panel_options options = {
      .title = "Each full bloom against the first", .row = 1, .x = {.label = "bloom"}, .y = differs};
  const fb_style shared = {.colour = FB_PURPLE, .label = "one shared rate"};
  fb_panel *blooms = fb_add_panel(figure, options);
  fb_table_points(blooms, fb_with(run, "shared-rate"), "blooms", "bloom", "difference", shared);
  fb_table_points(blooms, run, "blooms", "bloom", "difference", this_run);
}

static void add_rates(fb_panel *panel, fb_run *run, const char *column, fb_colour colour) {
  const fb_style slow = {.colour = colour, .label = "60 Hz", .width = 6, .alpha = 0.3};
  const fb_style fast = {.colour = colour, .label = "120 Hz"};

  fb_table_line(panel, fb_with(run, "frame_ticks=2"), "follow", "t", column, slow);
  fb_table_line(panel, fb_with(run, "frame_ticks=1"), "follow", "t", column, fast);
}

static void add_visit(fb_figure *figure, fb_run *run, int row, const char *easing, fb_colour colour) {
  fb_panel_options options = {.row = row, .x = {.label = "time (s)", .from = 0, .to = 4}};

  options.title = fb_format(run, "Strength, eased %s", easing);
  options.y = (fb_axis){.label = "strength", .from = -0.05, .to = 1.05, .step = 0.5};
  add_rates(fb_add_panel(figure, options), run, "strength", colour);

  options.title = fb_format(run, "Position, eased %s", easing);
  options.y = (fb_axis){.label = "x (view units)", .from = -0.48, .to = 0.48, .step = 0.4};
  add_rates(fb_add_panel(figure, options), run, "x", colour);
}

void ripple_easing_figure(fb_run *run, fb_figure *figure) {
  add_visit(figure, fb_with(run, "easing=exponential"), 0, "by time", FB_RUST);
  add_visit(figure, fb_with(run, "per-frame-lerp"), 1, "by the frame", FB_PURPLE);
}
