// The part of a gnuplot script that surrounds the data: axes, titles, keys and the labels at the ends of curves.
#include "kit/plot/script.h"

constexpr int TICK_LENGTH = 4;

static const fb_style axis_line = {.colour = FB_GREY, .width = 1};
static const fb_text_style centred = {.colour = FB_MUTED, .align = FB_CENTRE};

static void say_one_line(fb_gnuplot_script *script, double x, double y, fb_text_style style, const char *words) {
  fb_say_words(script, (fb_spot){.x = x, .y = y}, style, (fb_lines){.at = &words, .count = 1});
}

static void say_x_axis(fb_gnuplot_script *script, const fb_panel *panel) {
  const fb_scale *scale = &panel->scales[FB_X];
  const fb_box plot = panel->plot;
  const double y = plot.y + plot.height;
  fb_say_segment(script, (fb_spot){.x = plot.x, .y = y}, (fb_spot){.x = plot.x + plot.width, .y = y}, axis_line);

  for (int i = 0; i < scale->ticks.count; i++) {
    const fb_tick tick = scale->ticks.at[i];
    const double x = plot.x + tick.share * plot.width;
    fb_say_segment(script, (fb_spot){.x = x, .y = y}, (fb_spot){.x = x, .y = y + TICK_LENGTH}, axis_line);
    say_one_line(script, x, y + FB_TICK_LABEL_DROP + tick.tier * FB_TEXT_LINE, centred, tick.label);
  }

  const double reach = scale->label_lines.width / 2;
  const fb_spot label = {
      .x = fmin(fmax(plot.x + plot.width / 2, panel->cell.x + reach), panel->cell.x + panel->cell.width - reach),
      .y = y + FB_TICK_LABEL_DROP + scale->ticks.tiers * FB_TEXT_LINE + 3};
  fb_say_words(script, label, centred, scale->label_lines);
}

static void say_numbers_upright(fb_gnuplot_script *script, const fb_panel *panel, fb_tick_list ticks, double x,
                                fb_align align) {
  const fb_text_style style = {.colour = FB_MUTED, .align = align};
  for (int i = 0; i < ticks.count; i++)
    say_one_line(script, x, panel->plot.y + (1 - ticks.at[i].share) * panel->plot.height, style, ticks.at[i].label);
}

// `x` is the left edge of the label's room. A single letter cannot be read on its side.
static void say_label_upright(fb_gnuplot_script *script, const fb_panel *panel, const fb_scale *scale, double x) {
  if (!scale->label) return;

  g_autofree char *plain = g_strdup(scale->label);
  fb_strip_markup(plain);
  const fb_spot at = {.x = x + FB_TEXT_LINE / 2.0, .y = panel->plot.y + panel->plot.height / 2};
  if (g_utf8_strlen(plain, -1) == 1) fb_say_words(script, at, centred, scale->label_lines);
  else fb_say_sideways(script, at, centred, scale->label_lines);
}

static void say_upright_axes(fb_gnuplot_script *script, const fb_panel *panel) {
  const fb_scale *y = &panel->scales[FB_Y];
  say_numbers_upright(script, panel, y->ticks, panel->plot.x - FB_TICK_LABEL_GAP, FB_RIGHT);
  say_label_upright(script, panel, y, panel->cell.x - 1);

  const fb_scale *z = &panel->scales[FB_Z];
  if (!z->label) return;
  const double numbers = panel->plot.x + panel->plot.width + FB_COLOUR_BAR_GAP + FB_COLOUR_BAR_WIDTH + 5;
  say_numbers_upright(script, panel, z->ticks, numbers, FB_LEFT);
  say_label_upright(script, panel, z, numbers + z->ticks.widest + 7);
}

static void say_patch_sample(fb_gnuplot_script *script, fb_style style, fb_spot at) {
  const fb_colour colour = fb_colour_mix(script->figure->paper, style.colour, style.alpha > 0 ? style.alpha : 1);
  fb_say(script, "set object rectangle from");
  fb_say_spot(script->text, script, at.x + 4, at.y - 5);
  fb_say(script, " to");
  fb_say_spot(script->text, script, at.x + FB_KEY_SAMPLE_WIDTH, at.y + 5);
  fb_say(script, " noclip fillstyle solid noborder fillcolor rgb '#%06x'\n", colour);
}

static void say_marker_sample(fb_gnuplot_script *script, fb_style style, double x, double y) {
  fb_say(script, "set label '' at");
  fb_say_spot(script->text, script, x, y);
  fb_say(script, " front point");
  fb_say_marker(script->text, script, style);
  fb_say(script, "\n");
}

static void say_key_sample(fb_gnuplot_script *script, const fb_layer *layer, fb_spot at) {
  const bool is_solid_histogram = layer->kind == FB_HISTOGRAM && !layer->style.hollow;
  if (layer->kind == FB_BARS || layer->kind == FB_BAND || layer->kind == FB_HEAT_MAP || is_solid_histogram) {
    say_patch_sample(script, layer->style, at);
    return;
  }
  if (layer->kind == FB_POINTS || layer->kind == FB_ERROR_BARS) {
    say_marker_sample(script, layer->style, at.x + FB_KEY_SAMPLE_WIDTH - 6, at.y);
    return;
  }

  fb_style style = fb_line_style(layer);
  const double cap = fmin(style.width / 2, 6); // a line's round ends reach past its points
  fb_say_segment(script, (fb_spot){.x = at.x + cap, .y = at.y},
                 (fb_spot){.x = at.x + FB_KEY_SAMPLE_WIDTH - cap, .y = at.y}, style);

  style.width = 1;
  if (style.marker) say_marker_sample(script, style, at.x + FB_KEY_SAMPLE_WIDTH / 2.0, at.y);
}

static void say_heading(fb_gnuplot_script *script, const fb_panel *panel) {
  const fb_box cell = panel->cell;
  fb_say_words(script, (fb_spot){.x = cell.x, .y = cell.y + FB_FIRST_LINE}, FB_TITLE_STYLE, panel->title_lines);

  const fb_text_style style = {.colour = FB_MUTED};
  FB_EACH_LAYER(layer, panel) {
    if (!fb_is_in_key(panel, layer)) continue;

    const fb_spot sample = {.x = layer->key_x, .y = cell.y + layer->key_y};
    say_key_sample(script, layer, sample);
    fb_say_words(script, (fb_spot){.x = sample.x + FB_KEY_LABEL_INDENT, .y = sample.y}, style, layer->key_lines);
  }
}

typedef struct {
  const fb_layer *layer;
  double y;
} end_label;

static int by_height(const void *a, const void *b) {
  const end_label *first = a;
  const end_label *second = b;
  return (first->y > second->y) - (first->y < second->y);
}

// The height on the page of the last point that is shown; NaN if there is none.
static double end_height(const fb_panel *panel, const fb_layer *layer) {
  const fb_box plot = panel->plot;
  for (size_t row = layer->rows; row-- > 0;) {
    const double y = fb_page_y(panel, layer->columns[FB_Y][row]);
    const bool past_end = fb_page_x(panel, layer->columns[FB_X][row]) > plot.x + plot.width + 0.01;
    if (isfinite(y) && !past_end) return fb_clamp(y, plot.y, plot.y + plot.height);
  }
  return NAN;
}

// Labels that would touch are pushed down, and then back up from the x axis.
static void say_end_labels(fb_gnuplot_script *script, const fb_panel *panel) {
  g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(end_label));
  FB_EACH_LAYER(layer, panel) {
    if (!fb_is_labelled_at_end(panel, layer)) continue;
    const end_label label = {.layer = layer, .y = end_height(panel, layer)};
    if (isfinite(label.y)) g_array_append_val(labels, label);
  }
  g_array_sort(labels, by_height);

  end_label *at = (end_label *)(void *)labels->data;
  for (guint i = 1; i < labels->len; i++) at[i].y = fmax(at[i].y, at[i - 1].y + FB_TEXT_LINE);

  double lowest = panel->plot.y + panel->plot.height - 4;
  for (guint i = labels->len; i-- > 0;) {
    const fb_style *style = &at[i].layer->style;
    const fb_text_style text = {.colour = fb_colour_mix(style->colour, FB_INK, 0.15)};
    const fb_spot spot = {.x = panel->plot.x + panel->plot.width + 7, .y = fmin(at[i].y, lowest)};
    fb_say_words(script, spot, text, fb_wrap(panel->run, style->label, text, INFINITY));
    lowest = spot.y - FB_TEXT_LINE;
  }
}

void fb_say_frame(fb_gnuplot_script *script, const fb_panel *panel) {
  say_heading(script, panel);
  say_x_axis(script, panel);
  say_upright_axes(script, panel);
  say_end_labels(script, panel);
}
