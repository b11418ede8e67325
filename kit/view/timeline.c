// The strip under the scene: the button that plays, the time, and the bar that scrubs.
#include "kit/view/timeline.h"

constexpr int BAR_LEFT = 216;
constexpr int BAR_RIGHT = 84;
constexpr int TIME_END = 156;
constexpr int MARGIN = 14;
constexpr int ROOMY = 400;
constexpr int MOST_MARKS = 400;
#define READABLE_STEP 0.1 // s: a model that is slower has every tick shown

// Doubles as the run outgrows it, so that the bar does not creep under the pointer.
int64_t fb_timeline_span(const fb_view *view) {
  if (view->dragged.kind == FB_ON_TIMELINE) return view->dragged_span;

  int64_t span = MAX(view->player->opening->ticks, fb_view_second(view));
  while (span < MAX(view->player->furthest, view->player->target)) span *= 2;
  return span;
}

// A narrow strip gives up its asides to the bar.
static fb_box bar_of(fb_box strip) {
  const bool roomy = strip.width >= ROOMY;
  const double left = roomy ? BAR_LEFT : TIME_END;
  const double right = roomy ? BAR_RIGHT : MARGIN;
  return (fb_box){.x = strip.x + left, .y = strip.y, .width = strip.width - left - right, .height = strip.height};
}

fb_target fb_timeline_target(const fb_view *view, double x, double y) {
  const fb_box strip = view->sheets[FB_TIMELINE_SHEET].box;
  if (!fb_box_holds(strip, x, y)) return (fb_target){.kind = FB_NOTHING};
  if (x < strip.x + strip.height) return (fb_target){.kind = FB_ON_PLAY};

  const fb_box bar = bar_of(strip);
  if (fb_box_holds(fb_inset(bar, -10), x, y)) return (fb_target){.kind = FB_ON_TIMELINE, .box = bar};
  return (fb_target){.kind = FB_NOTHING};
}

static void paint_button(cairo_t *cr, double x, double y, bool paused) {
  fb_ink(cr, FB_INK, 1);
  if (paused) {
    cairo_move_to(cr, x - 5, y - 7);
    cairo_line_to(cr, x + 7, y);
    cairo_line_to(cr, x - 5, y + 7);
  } else {
    cairo_rectangle(cr, x - 5, y - 6, 4, 12);
    cairo_rectangle(cr, x + 2, y - 6, 4, 12);
  }
  cairo_fill(cr);
}

// Actions and changes of parameters, the latest first.
static void paint_marks(cairo_t *cr, const fb_spec *spec, fb_box bar, double span) {
  int marks = 0;
  for (size_t i = spec->input_count; i-- > 0 && marks < MOST_MARKS;) {
    const fb_input *input = fb_spec_input(spec, i);
    if (input->kind != FB_INPUT_CHANGE && !(input->kind == FB_INPUT_ACTION && input->down)) continue;

    fb_ink(cr, input->kind == FB_INPUT_CHANGE ? FB_PURPLE : FB_BLUE, 1);
    cairo_rectangle(cr, round(bar.x + bar.width * (double)input->tick / span), bar.height / 2 - 13, 1, 5);
    cairo_fill(cr);
    marks++;
  }
}

// Waiting for the next step of a slow model is no seek.
static const char *state_word(const fb_player *player) {
  const int64_t tick = fb_side_tick(player->run);
  if (llabs(player->target - tick) > 1) return "seeking";
  return !player->paused && tick < player->furthest ? "replay" : NULL;
}

static void paint_asides(cairo_t *cr, const fb_player *player, double width, double middle) {
  const fb_text_style aside = {.colour = FB_MUTED, .size = FB_SMALL_TEXT, .align = FB_RIGHT};
  const double before_bar = BAR_LEFT - MARGIN;
  const char *state = state_word(player);
  if (player->speed < 1) fb_text(cr, before_bar, middle, aside, "1/%g ×", 1 / player->speed);
  else if (player->speed > 1) fb_text(cr, before_bar, middle, aside, "%g ×", player->speed);
  else if (state) fb_text(cr, before_bar, middle, aside, "%s", state);

  fb_text(cr, width - MARGIN, middle, aside, "? for keys");
}

static double place_on(fb_box bar, int64_t tick, int64_t span) {
  return bar.x + bar.width * fmin((double)tick / (double)span, 1);
}

// Three lines over one another: the whole span, what has happened, and the way to now.
static void paint_bar(cairo_t *cr, const fb_player *player, fb_box bar, int64_t span) {
  const double middle = bar.height / 2;
  fb_ink(cr, FB_RULE, 1);
  fb_segment(cr, bar.x, middle, bar.x + bar.width, middle, 3);

  fb_ink(cr, fb_colour_mix(FB_RULE, FB_GREY, 0.55), 1);
  fb_segment(cr, bar.x, middle, place_on(bar, player->furthest, span), middle, 3);

  fb_ink(cr, FB_INK, 1);
  fb_segment(cr, bar.x, middle, place_on(bar, fb_side_tick(player->run), span), middle, 3);
  fb_dot(cr, place_on(bar, player->target, span), middle, 6);

  paint_marks(cr, player->run->spec, bar, (double)span);
}

void fb_view_paint_timeline(fb_view *view, fb_box box) {
  const fb_player *player = view->player;
  const double middle = box.height / 2;
  g_autoptr(cairo_t) cr = fb_sheet_begin(&view->sheets[FB_TIMELINE_SHEET], box, view->ratio);
  paint_button(cr, 22, middle, player->paused);

  const double step_seconds = player->run->step_seconds;
  const bool crawls = isfinite(step_seconds) && step_seconds > READABLE_STEP;
  const fb_time_grain grain = player->paused || crawls ? FB_TO_THE_TICK : FB_FOR_THE_EYE;
  g_autofree char *time = fb_time_text(player->opening, fb_side_tick(player->run), grain);
  fb_text(cr, 46, middle, (fb_text_style){.limit = TIME_END - 46}, "%s", time);

  if (box.width >= ROOMY) paint_asides(cr, player, box.width, middle);
  paint_bar(cr, player, bar_of((fb_box){.width = box.width, .height = box.height}), fb_timeline_span(view));
}
