// Figures that are frames of the picture itself. Titles say what was done to the run, never what came of it.
#include "figures/ripple/figures.h"

static const fb_tiles two_rows = {.columns = 4, .rows = 2, .gap = 12};

fb_stage ripple_stage_around(double x, double y, double reach) {
  return (fb_stage){.left = x - reach, .right = x + reach, .bottom = y - reach, .top = y + reach};
}

void ripple_paint(fb_figure *figure, fb_box box, fb_stage stage, fb_run *run, double blooms) {
  fb_run *lasting = ripple_lasting(run, fmax(ceil(blooms), 1));
  fb_figure_crop(figure, box, ripple_scene.shots, stage, lasting, ripple_seconds(run, blooms));

  cairo_t *cr = fb_canvas(figure);
  fb_ink(cr, FB_RULE, 1);
  cairo_rectangle(cr, box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1);
  fb_stroke(cr, 1);
}

static void paint_whole(fb_figure *figure, fb_box box, fb_run *run, double blooms) {
  ripple_paint(figure, box, ripple_scene.shots->stage, run, blooms);
}

void ripple_bloom_figure(fb_run *run, fb_figure *figure) {
  if (fb_figure_is_narrow(figure)) fb_figure_set_height(figure, fb_page(figure).width);
  fb_figure_paint(figure, fb_page(figure), ripple_scene.shots, ripple_lasting(run, 1), ripple_seconds(run, 0.55));
}

void ripple_strip_figure(fb_run *run, fb_figure *figure) {
  static const double moments[] = {0, 0.2, 0.2875, 0.38, 0.5, 0.625, 0.7375, 1};

  for (int i = 0; i < (int)FB_COUNT(moments); i++) {
    const char *time = fb_format(run, "%.1f s", ripple_seconds(run, moments[i]));
    paint_whole(figure, fb_tile(figure, two_rows, i, time, NULL), run, moments[i]);
  }
}

void ripple_joining_figure(fb_run *run, fb_figure *figure) {
  static const fb_stage resting = {.left = -0.68, .right = 0.68, .bottom = -0.3, .top = 0.3};
  const ripple_params *params = fb_params(run);
  const double merge = fb_measure(run, "merge_threshold");
  const double middle = isfinite(merge) ? merge : params->threshold;

  for (int i = 0; i < 3; i++) {
    const double threshold = fb_clamp(middle + 0.07 * (1 - i), 0.05, 1.2);
    const char *title = fb_format(run, "Threshold %.3f", threshold);
    const fb_box box = fb_tile(figure, (fb_tiles){.columns = 3, .gap = 12}, i, title, NULL);
    ripple_paint(figure, box, resting, fb_with(run, "threshold=%.6f", threshold), 0);
  }
}

void ripple_rings_figure(fb_run *run, fb_figure *figure) {
  static const struct {
    const char *title;
    const char *choices;
  } stages[] = {
      {.title = "No warp", .choices = "dynamics-off"},
      {.title = "Ripple", .choices = "no-squeeze, no-twirl, no-drift, no-wobble"},
      {.title = "Ripple and squeeze", .choices = "no-twirl, no-drift, no-wobble"},
      {.title = "And twirl", .choices = "no-drift, no-wobble"},
  };
  const ripple_params *params = fb_params(run);

  for (int i = 0; i < (int)FB_COUNT(stages); i++) {
    const char *title = params->dynamics ? stages[i].title : "No warp";
    const fb_box box = fb_tile(figure, (fb_tiles){.columns = 4, .gap = 12}, i, title, NULL);
    ripple_paint(figure, box, ripple_stage_around(0, 0, 0.9), fb_with(run, "%s", stages[i].choices), 0.5);
  }
}

void ripple_gallery_figure(fb_run *run, fb_figure *figure) {
  const fb_values turns = fb_column(run, "turns", "turn");

  for (int i = 0; i < two_rows.columns * two_rows.rows; i++) {
    const double turn = round(turns.at[i]);
    const char *way = turn < 0 ? "right" : "left";
    const char *remark = fabs(turn) > 0 ? fb_format(run, "%.0f° %s", fabs(turn), way) : NULL;
    paint_whole(figure, fb_tile(figure, two_rows, i, fb_format(run, "Bloom %d", i + 1), remark), run, i + 0.5);
  }
}

void ripple_without_figure(fb_run *run, fb_figure *figure) {
  static const struct {
    const char *control;
    const char *title;
    const char *effect;
  } removals[] = {
      {.control = "no-ripple", .title = "No ripple", .effect = "ripple_effect"},
      {.control = "no-squeeze", .title = "No squeeze", .effect = "squeeze_effect"},
      {.control = "no-twirl", .title = "No twirl", .effect = "twirl_effect"},
      {.control = "no-drift", .title = "No drift", .effect = "drift_effect"},
      {.control = "no-wobble", .title = "No wobble", .effect = "wobble_effect"},
  };
  const fb_tiles tiles = {.columns = 3, .rows = 2, .gap = 12};

  paint_whole(figure, fb_tile(figure, tiles, 0, "This run", NULL), run, 0.5);
  for (int i = 0; i < (int)FB_COUNT(removals); i++) {
    const double effect = fb_measure(run, removals[i].effect);
    const char *remark = isfinite(effect) ? fb_format(run, "%.0f%% differs", 100 * effect) : NULL;
    fb_run *control = fb_with(run, "%s, ink=#%06x", removals[i].control, FB_PURPLE);
    paint_whole(figure, fb_tile(figure, tiles, i + 1, removals[i].title, remark), control, 0.5);
  }
}

// With no pinch to show, it looks at the middle blob in full bloom.
void ripple_pinch_figure(fb_run *run, fb_figure *figure) {
  enum { FRAMES = 6, PINCHED = 4 };
  const double frame = 1.0 / 240; // of a bloom, as in the census
  const bool found = isfinite(fb_measure(run, "pinch_time"));
  fb_stage stage = ripple_stage_around(0, 0, 0.13);
  double pinch = 0.5;

  if (found) {
    stage = ripple_stage_around(fb_measure(run, "pinch_x"), fb_measure(run, "pinch_y"), 0.13);
    pinch = fb_measure(run, "pinch_time") / ripple_seconds(run, 1);
  }

  for (int i = 0; i < FRAMES; i++) {
    const double blooms = fmax(pinch + (i - PINCHED) * frame, 0);
    const char *time = fb_format(run, "%.2f s", ripple_seconds(run, blooms));
    const char *verdict = found ? "pinched" : "no pinch";
    const fb_box box = fb_tile(figure, (fb_tiles){.columns = FRAMES, .gap = 8}, i, time, i == PINCHED ? verdict : NULL);
    ripple_paint(figure, box, stage, run, blooms);
  }
}
