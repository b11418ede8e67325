// Lays out the window, and paints the panel's heading and the words that lie over the scene.
#include "kit/view/panel.h"

#include "kit/view/help.h"
#include "kit/view/plots.h"
#include "kit/view/settings.h"
#include "kit/view/timeline.h"

constexpr int TITLE_HEIGHT = 44;
constexpr int READINGS_HEIGHT = 70;
constexpr int NARROWEST = 520;
constexpr int LEAST_SETTINGS = 150;

static cairo_t *begin_panel_sheet(fb_view *view, int sheet, fb_box box) {
  cairo_t *cr = fb_sheet_begin(&view->sheets[sheet], box, view->ratio);
  fb_ink(cr, FB_RULE, 1);
  cairo_rectangle(cr, 0, 0, 1, box.height);
  cairo_fill(cr);
  return cr;
}

static void paint_value(cairo_t *cr, const fb_readings *readings, int index, int slot, fb_box cell) {
  const bool of_twin = slot == 1;
  fb_text_style style = {.colour = FB_INK, .size = readings->count > 2 ? 15 : 20, .bold = true, .limit = cell.width};
  if (of_twin) style = (fb_text_style){.colour = FB_PURPLE, .size = FB_SMALL_TEXT, .limit = cell.width};
  if (!readings->fresh) style.colour = FB_GREY;

  const double value = readings->values[slot][index];
  const bool awaited = isnan(value) && !readings->fresh;
  const char *unit = isfinite(value) ? readings->defs[index]->unit : "";
  fb_text(cr, cell.x, cell.y + (of_twin ? 49 : 28), style, "%s %s", awaited ? "…" : fb_rounded(value, 3).text, unit);
}

static void paint_reading(cairo_t *cr, const fb_view *view, int index, fb_box cell) {
  const fb_text_style label = {.colour = FB_MUTED, .size = FB_SMALL_TEXT, .limit = cell.width};
  fb_text(cr, cell.x, cell.y + 7, label, "%s", view->readings.defs[index]->name);

  for (int slot = 0; slot < fb_view_side_count(view); slot++) paint_value(cr, &view->readings, index, slot, cell);
}

static void paint_heading(fb_view *view, fb_box box) {
  g_autoptr(cairo_t) cr = begin_panel_sheet(view, FB_HEADING_SHEET, box);
  const fb_box row = {
      .x = FB_PANEL_MARGIN, .y = TITLE_HEIGHT, .width = box.width - 2 * FB_PANEL_MARGIN, .height = READINGS_HEIGHT};
  fb_text(cr, row.x, 24, (fb_text_style){.size = 17, .bold = true, .limit = 150}, "%s", view->study->name);

  const fb_text_style aside = {.colour = FB_MUTED, .size = FB_SMALL_TEXT, .align = FB_RIGHT};
  const char *renderer = view->window.gl ? "GL" : "cairo";
  fb_text(cr, row.x + row.width, 25, aside, "seed %" G_GUINT64_FORMAT " · %s", view->player->opening->seed, renderer);

  const int columns = MAX(view->readings.count, 2);
  for (int i = 0; i < view->readings.count; i++) paint_reading(cr, view, i, fb_cell(row, columns, 1, i, 8));
}

static void paint_plots(fb_view *view, fb_box box, int count) {
  g_autoptr(cairo_t) cr = begin_panel_sheet(view, FB_PLOTS_SHEET, box);
  fb_box cell = {.x = FB_PANEL_MARGIN, .width = box.width - 2 * FB_PANEL_MARGIN, .height = FB_PLOT_HEIGHT};
  for (int plot = 0; plot < count; plot++) {
    fb_paint_live_plot(cr, view->player, plot, cell);
    cell.y += FB_PLOT_HEIGHT;
  }
}

// Words on a rounded plate, with its top left corner at a point.
static void paint_plate(fb_view *view, int sheet, fb_box room, fb_colour colour, const char *words) {
  const fb_text_style style = {.colour = FB_PAPER, .wrap = fmax(room.width - 48, 40)};
  g_autoptr(cairo_t) ruler = fb_sheet_begin(&view->sheets[sheet], (fb_box){.width = 1, .height = 1}, view->ratio);
  const fb_box size = fb_text(ruler, 0, 0, style, "%.600s", words);

  const fb_box box = {.x = round(room.x) + 12, .y = room.y + 12, .width = size.width + 22, .height = size.height + 12};
  g_autoptr(cairo_t) cr = fb_sheet_begin(&view->sheets[sheet], box, view->ratio);
  fb_rounded_box(cr, (fb_box){.width = box.width, .height = box.height}, 7);
  fb_ink(cr, colour, 0.92);
  cairo_fill(cr);

  fb_text(cr, 11, 6, style, "%.600s", words);
}

static void mark_comparison(fb_view *view) {
  paint_plate(view, FB_LABEL_SHEET, view->scenes[0], FB_INK, "this run");
  paint_plate(view, FB_TWIN_LABEL_SHEET, view->scenes[1], FB_PURPLE, view->player->compared->name);

  const fb_box divider = {.x = round(view->scenes[1].x) - 1, .width = 2, .height = view->scenes[1].height};
  g_autoptr(cairo_t) cr = fb_sheet_begin(&view->sheets[FB_DIVIDER_SHEET], divider, view->ratio);
  fb_ink(cr, FB_RULE, 1);
  cairo_paint(cr);
}

static void paint_overlays(fb_view *view, fb_box stage) {
  const char *fault = view->window.gl ? view->window.gl->shader_error : NULL;
  const char *notice = fault ? fault : view->notice;
  if (!view->panel_stale && g_strcmp0(notice, view->shown_notice) == 0) return;

  g_free(view->shown_notice);
  view->shown_notice = g_strdup(notice);
  for (int sheet = FB_LABEL_SHEET; sheet < FB_SHEETS; sheet++) fb_sheet_clear(&view->sheets[sheet]);

  if (view->player->twin) {
    mark_comparison(view);
    stage.y += 36; // a notice goes under the labels
  }
  if (notice) paint_plate(view, FB_NOTICE_SHEET, stage, fault ? FB_RUST : FB_INK, notice);
  if (view->help_shown) fb_view_paint_help(view);
}

static fb_box band_of(fb_box panel, double top, double bottom) {
  return (fb_box){.x = panel.x, .y = top, .width = panel.width, .height = fmax(bottom - top, 1)};
}

static void paint_panel(fb_view *view, fb_box panel) {
  const double plots_top = TITLE_HEIGHT + (view->readings.count ? READINGS_HEIGHT : 0);
  const int fitting = (int)((panel.height - plots_top - LEAST_SETTINGS) / FB_PLOT_HEIGHT);
  const int plots = CLAMP(fitting, 0, view->player->run->history.plot_count);
  const double plots_bottom = plots_top + FB_PLOT_HEIGHT * plots + 4;

  paint_plots(view, band_of(panel, plots_top, plots_bottom), plots);
  if (!view->panel_stale) return;

  paint_heading(view, band_of(panel, 0, plots_top));
  fb_view_paint_settings(view, band_of(panel, plots_bottom, panel.height));
}

static void note_parameters(fb_view *view) {
  const size_t size = view->player->opening->model->params_size;
  const void *params = fb_player_params(view->player);
  view->panel_stale |= memcmp(params, view->shown_params, size) != 0;
  memcpy(view->shown_params, params, size);
}

static void place_scenes(fb_view *view, fb_box stage) {
  const double width = stage.width / fb_view_side_count(view);
  view->scenes[0] = (fb_box){.width = width, .height = stage.height};
  view->scenes[1] = (fb_box){.x = width, .width = stage.width - width, .height = stage.height};
}

void fb_view_paint_sheets(fb_view *view) {
  note_parameters(view);

  fb_box stage = {.width = view->area.width, .height = view->area.height};
  const bool has_panel = !view->panel_hidden && stage.width >= NARROWEST && stage.height > 2 * FB_TIMELINE_HEIGHT;
  if (has_panel) {
    stage.width -= FB_PANEL_WIDTH;
    stage.height -= FB_TIMELINE_HEIGHT;
    paint_panel(view, (fb_box){.x = stage.width, .width = FB_PANEL_WIDTH, .height = view->area.height});
    fb_view_paint_timeline(view, (fb_box){.y = stage.height, .width = stage.width, .height = FB_TIMELINE_HEIGHT});
  } else {
    for (int sheet = 0; sheet < FB_LABEL_SHEET; sheet++) fb_sheet_clear(&view->sheets[sheet]);
  }

  place_scenes(view, stage);
  paint_overlays(view, stage);
  view->panel_stale = false;
}
