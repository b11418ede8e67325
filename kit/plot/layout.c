#include "kit/plot/layout.h"

constexpr int COLUMN_GAP = 22;
constexpr int LINE_GAP = 14;
constexpr int LEAST_NUMBER_WIDTH = 20;
constexpr int LEAST_RIGHT_MARGIN = 8;
constexpr int LEAST_PLOT_SIDE = 20;
constexpr int PASSES = 3; // ticks need the axes' lengths, which need the margins, which need the ticks

typedef struct {
  const GPtrArray *panels;
  fb_box body;
  int lines;
  double line_height; // zero where it follows from the panels' widths
  double squeeze;     // of such heights, so that a stack of panels fits a page
} sheet;

static const fb_text_style small_type = {0};

static double end_label_width(const fb_panel *panel) {
  double width = 0;
  FB_EACH_LAYER(layer, panel)
    if (fb_is_labelled_at_end(panel, layer)) width = fmax(width, 10 + fb_guess_width(layer->style.label, small_type));
  return width;
}

// Returns the width that an upright axis needs beside the plot.
static double fit_upright_axis(fb_panel *panel, fb_role role) {
  fb_scale *scale = &panel->scales[role];
  scale->ticks = fb_choose_ticks(panel->run, &scale->axis, FB_UPRIGHT, panel->plot.height);
  scale->label_lines = fb_wrap(panel->run, scale->label, small_type, panel->plot.height + 28);

  const double numbers = FB_TICK_LABEL_GAP + fmax(scale->ticks.widest, role == FB_Y ? LEAST_NUMBER_WIDTH : 0);
  return numbers + (scale->label ? 6 + scale->label_lines.count * FB_TEXT_LINE : 0);
}

// How far the labels of the x axis reach past the plot's end: 0 for its left, 1 for its right.
static double overhang(const fb_panel *panel, double end) {
  const fb_tick_list ticks = panel->scales[FB_X].ticks;
  double most = 0;
  for (int i = 0; i < ticks.count; i++) {
    const double inside = fabs(end - ticks.at[i].share) * panel->plot.width;
    most = fmax(most, fb_guess_width(ticks.at[i].label, small_type) / 2 - inside);
  }
  return most;
}

static void measure_margins(const sheet *page, fb_panel *panel) {
  panel->labels_at_ends = panel->options.labels_at_ends;
  if (end_label_width(panel) > 0.3 * page->body.width / panel->line_length) panel->labels_at_ends = false;

  panel->left = fmax(fit_upright_axis(panel, FB_Y), overhang(panel, 0));
  panel->right = fmax(fmax(end_label_width(panel), overhang(panel, 1)), LEAST_RIGHT_MARGIN);
  if (panel->scales[FB_Z].label)
    panel->right = fmax(panel->right, FB_COLOUR_BAR_GAP + FB_COLOUR_BAR_WIDTH + fit_upright_axis(panel, FB_Z));
}

// Panels above one another start at the same place, and those on one scale end at the same place too.
static void align_margins(const GPtrArray *panels) {
  FB_EACH_PANEL(panel, panels)
    FB_EACH_PANEL(other, panels) {
      const bool in_one_column = other->place == panel->place && other->line_length == panel->line_length;
      if (in_one_column || (other->place == 0 && panel->place == 0)) panel->left = fmax(panel->left, other->left);
      if (in_one_column && fb_same_range(&panel->scales[FB_X], &other->scales[FB_X]))
        panel->right = fmax(panel->right, other->right);
    }
}

// Margins come out of the line first, so that panels of equal weight get equal axes.
static void share_width(const sheet *page, const GPtrArray *line) {
  double weights = 0;
  double spare = page->body.width + COLUMN_GAP;
  FB_EACH_PANEL(panel, line) {
    weights += panel->options.weight;
    spare -= panel->left + panel->right + COLUMN_GAP;
  }

  double x = page->body.x;
  FB_EACH_PANEL(panel, line) {
    panel->plot.x = x + panel->left;
    panel->plot.width = fmax(spare * panel->options.weight / weights, LEAST_PLOT_SIDE);
    panel->cell.x = x;
    panel->cell.width = panel->left + panel->plot.width + panel->right;
    x += panel->cell.width + COLUMN_GAP;
  }
}

static double aspect_of(const fb_panel *panel) {
  const fb_axis *x = &panel->scales[FB_X].axis;
  const fb_axis *y = &panel->scales[FB_Y].axis;
  if (x->log && y->log) return fabs(log(x->to / x->from) / log(y->to / y->from));
  return fabs((x->to - x->from) / (y->to - y->from));
}

// A narrower plot loses less height than width, since its type does not shrink.
static double following_height(const sheet *page, const fb_panel *panel) {
  const fb_box usual = panel->usual_plot;
  const double page_growth = fmax(page->body.width / (FB_FIGURE_WIDTH - 2 * FB_FIGURE_MARGIN), 1);
  if (panel->options.square)
    return fmin(panel->plot.width / aspect_of(panel), usual.height * page_growth) * fmax(page->squeeze, 0.8);

  const double growth = fmin(sqrt(panel->plot.width / usual.width), sqrt(page_growth));
  const double tallest = panel->plot.width * (panel->line_length == 1 ? 0.62 : 1);
  const double height = fmax(fmin(usual.height * growth, tallest), fmin(usual.height, page->lines == 1 ? 160 : 120));
  return fmax(height * page->squeeze, fmin(usual.height, 84));
}

// Returns the height that the x axis needs under the plot.
static double fit_level_axis(fb_panel *panel, double length) {
  fb_scale *scale = &panel->scales[FB_X];
  scale->ticks = fb_choose_ticks(panel->run, &scale->axis, FB_ACROSS, length);
  scale->label_lines = fb_wrap(panel->run, scale->label, small_type, panel->cell.width);

  const int lines = scale->ticks.tiers - 1 + scale->label_lines.count;
  return FB_TICK_LABEL_DROP + lines * FB_TEXT_LINE + (scale->label ? 11 : 8);
}

// Returns the line's height.
static double lay_out_line(const sheet *page, const GPtrArray *line, double y) {
  double top = 0;
  double bottom = 0;
  double height = 0;
  share_width(page, line);
  FB_EACH_PANEL(panel, line) {
    const double square_width = panel->plot.height * aspect_of(panel);
    top = fmax(top, fb_place_heading(panel));
    bottom = fmax(bottom, fit_level_axis(panel, panel->options.square ? fmin(square_width, panel->plot.width)
                                                                      : panel->plot.width));
    if (page->line_height == 0) height = fmax(height, following_height(page, panel));
  }
  if (page->line_height > 0) height = fmax(page->line_height - top - bottom, LEAST_PLOT_SIDE);

  FB_EACH_PANEL(panel, line) {
    panel->cell.y = y;
    panel->cell.height = top + height + bottom;
    panel->plot.y = y + top;
    panel->plot.height = height;
    if (!panel->options.square) continue;

    panel->plot.width = fmax(fmin(panel->plot.width, height * aspect_of(panel)), 1);
    panel->plot.height = fb_clamp(panel->plot.width / aspect_of(panel), 1, height);
  }
  return fmax(top + height + bottom, page->line_height);
}

// Returns the height of all the lines.
static double lay_out_once(const sheet *page) {
  FB_EACH_PANEL(panel, page->panels) measure_margins(page, panel);
  align_margins(page->panels);

  double y = page->body.y;
  for (int index = 0; index < page->lines; index++) {
    g_autoptr(GPtrArray) line = g_ptr_array_new();
    FB_EACH_PANEL(panel, page->panels)
      if (panel->line == index) g_ptr_array_add(line, panel);
    y += lay_out_line(page, line, y) + LINE_GAP;
  }
  return y - LINE_GAP - page->body.y;
}

static double lay_out(const sheet *page) {
  double height = 0;
  for (int pass = 0; pass < PASSES; pass++) height = lay_out_once(page);
  return height;
}

// The layout that the author saw, from which any other takes its proportions.
static double lay_out_as_usual(const fb_figure *figure) {
  sheet page = {.panels = figure->panels, .body = fb_usual_body(figure), .lines = fb_keep_rows(figure->panels)};
  page.line_height = fmax((page.body.height + LINE_GAP) / page.lines - LINE_GAP, 1);
  FB_EACH_PANEL(panel, figure->panels) panel->plot = (fb_box){.width = page.body.width, .height = page.line_height};
  const double height = lay_out(&page);

  FB_EACH_PANEL(panel, figure->panels) {
    panel->usual_cell = panel->cell;
    panel->usual_plot = panel->plot;
  }
  return height;
}

static double lay_out_again(const fb_figure *figure) {
  sheet page = {.panels = figure->panels, .body = fb_page_body(figure), .squeeze = 1};
  page.lines = fb_break_rows(figure->panels, page.body.width);
  if (figure->height_is_chosen) page.line_height = fmax((page.body.height + LINE_GAP) / page.lines - LINE_GAP, 1);

  const double height = lay_out(&page);
  const double excess = height - fb_tallest_page(figure);
  if (excess <= 0) return height;

  double plots = 0;
  FB_EACH_PANEL(panel, figure->panels) plots += panel->plot.height / panel->line_length;
  page.squeeze = 1 - excess / plots;
  return lay_out(&page);
}

void fb_lay_out_panels(fb_figure *figure) {
  const GPtrArray *panels = figure->panels;
  fb_fit_ranges(panels);
  for (guint i = 0; i < panels->len; i++) {
    fb_panel *panel = panels->pdata[i];
    panel->title = fb_lettered(figure, panel->options.title, (int)i, (int)panels->len);
  }

  double height = lay_out_as_usual(figure);
  if (!fb_has_usual_page(figure) || figure->height_is_chosen) height = lay_out_again(figure);
  figure->height = (int)ceil(height + 2 * figure->margin - 1e-6);
}
