#include "kit/view/plots.h"

constexpr int SCALE_WIDTH = 40;
constexpr int LEAST_DIGITS = 2;
constexpr int MOST_DIGITS = 5;

typedef struct {
  double least, most;
} range;

static double latest(const fb_side *side, int plot) { return fb_side_sample(side, plot, fb_side_tick(side)); }

// The history holds only some ticks, so the present one may lie outside its range.
static range widened(range values, const fb_side *side, int plot) {
  const double now = latest(side, plot);
  return (range){
      .least = fmin(values.least, fmin(side->history.least[plot], now)),
      .most = fmax(values.most, fmax(side->history.most[plot], now)),
  };
}

// Enough to tell the two ends apart, where there is room: a conserved quantity hardly moves.
static int digits_for(range values) {
  for (int digits = LEAST_DIGITS; digits <= MOST_DIGITS; digits++)
    if (!g_str_equal(fb_rounded(values.least, digits).text, fb_rounded(values.most, digits).text)) return digits;
  return LEAST_DIGITS;
}

// Samples are taken at fixed ticks, so that a curve slides along rather than shimmering.
static int64_t sample_before(int64_t tick, int64_t stride) {
  const int64_t past_one = tick % stride;
  return tick - (past_one ? past_one : stride);
}

static void paint_curve(cairo_t *cr, const fb_side *side, int plot, fb_box box, range values) {
  const int64_t now = fb_side_tick(side);
  const int64_t window = side->history.window;
  const double spread = values.most - values.least;

  for (int64_t tick = now; tick >= MAX(now - window, 0); tick = sample_before(tick, side->history.stride)) {
    const double share = spread > 0 ? (fb_side_sample(side, plot, tick) - values.least) / spread : 0.5;
    const double age = (double)(now - tick) / (double)window;
    if (isfinite(share))
      cairo_line_to(cr, box.x + box.width * (1 - age), box.y + box.height * (1 - fb_clamp(share, 0, 1)));
    else cairo_new_sub_path(cr);
  }

  cairo_set_line_width(cr, 1.5);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_stroke(cr);
}

static const fb_text_style scale_style = {.colour = FB_GREY, .size = 10, .align = FB_RIGHT};

static void paint_scale(cairo_t *cr, fb_box box, range values) {
  const double right = box.x + box.width + SCALE_WIDTH;
  const int digits = digits_for(values);
  fb_text(cr, right, box.y, scale_style, "%s", fb_rounded(values.most, digits).text);
  fb_text(cr, right, box.y + box.height, scale_style, "%s", fb_rounded(values.least, digits).text);

  fb_ink(cr, FB_RULE, 1);
  cairo_rectangle(cr, box.x, box.y, box.width, 1);
  cairo_rectangle(cr, box.x, box.y + box.height, box.width, 1);
  cairo_fill(cr);
}

void fb_paint_live_plot(cairo_t *cr, const fb_player *player, int plot, fb_box cell) {
  const fb_side *run = player->run;
  const fb_series_def *def = run->history.plotted[plot];
  const fb_colour colour = def->colour ? def->colour : FB_RUST;
  const fb_box box = {.x = cell.x, .y = cell.y + 20, .width = cell.width - SCALE_WIDTH, .height = cell.height - 30};

  const fb_text_style title = {.colour = colour, .size = FB_SMALL_TEXT};
  fb_text(cr, cell.x, cell.y + 7, title, "%s   %s %s", def->name, fb_rounded(latest(run, plot), 3).text, def->unit);
  if (plot == 0) {
    g_autofree char *span = fb_time_text(run->spec, run->history.window, FB_ROUGHLY);
    fb_text(cr, box.x + box.width, cell.y + 7, scale_style, "last %s", span);
  }

  range values = widened((range){.least = NAN, .most = NAN}, run, plot);
  if (player->twin) values = widened(values, player->twin, plot);
  paint_scale(cr, box, values);

  if (player->twin) {
    fb_ink(cr, FB_PURPLE, 0.6);
    paint_curve(cr, player->twin, plot, box, values);
  }
  fb_ink(cr, colour, 1);
  paint_curve(cr, run, plot, box, values);
}
