// The panel's controls and parameters. Painting them also lists what the pointer can take hold of.
#include "kit/view/settings.h"

constexpr int CHIP_HEIGHT = 24;
constexpr int CHIP_GAP = 5;
constexpr int CHIP_PADDING = 9;
constexpr int FOOTER = 46;
constexpr int OUT_OF_SIGHT = -10000;
constexpr int LETTERS_IN_A_FIELD = 36;

typedef struct {
  fb_view *view;
  cairo_t *cr;
  fb_box box;
  double x, y, left, right; // the pen, and the margins
} pen;

static void offer(const pen *at, fb_target target) {
  if (target.box.y > at->box.height - FOOTER) return;

  target.box.x += at->box.x;
  target.box.y += at->box.y;
  g_array_append_val(at->view->targets, target);
}

static void chip(pen *at, const char *label, bool on, fb_colour colour, fb_target target) {
  const fb_text_style style = {
      .colour = on ? FB_PAPER : FB_INK, .size = FB_SMALL_TEXT, .limit = at->right - at->left - 2 * CHIP_PADDING};
  const double width = fb_text(at->cr, OUT_OF_SIGHT, 0, style, "%s", label).width + 2 * CHIP_PADDING;
  if (at->x + width > at->right && at->x > at->left) {
    at->x = at->left;
    at->y += CHIP_HEIGHT + CHIP_GAP;
  }

  target.box = (fb_box){.x = at->x, .y = at->y, .width = width, .height = CHIP_HEIGHT};
  fb_rounded_box(at->cr, target.box, CHIP_HEIGHT / 2.0);
  fb_ink(at->cr, on ? colour : FB_RULE, on ? 1 : 0.7);
  cairo_fill(at->cr);
  fb_text(at->cr, at->x + CHIP_PADDING, at->y + CHIP_HEIGHT / 2.0, style, "%s", label);

  offer(at, target);
  at->x += width + CHIP_GAP;
}

static void end_chips(pen *at) {
  at->x = at->left;
  at->y += CHIP_HEIGHT + 8;
}

static void reset_link(const pen *at, double right, const char *label, int index) {
  const fb_text_style style = {.colour = FB_BLUE, .size = FB_SMALL_TEXT, .align = FB_RIGHT};
  const fb_box box = fb_text(at->cr, right, at->y + 9, style, "%s", label);
  offer(at, (fb_target){.kind = FB_ON_RESET, .box = fb_inset(box, -2), .index = index});
}

static void heading(pen *at, const char *title) {
  fb_text(at->cr, at->left, at->y + 9, (fb_text_style){.bold = true}, "%s", title);
  at->y += 26;
}

static void slider(pen *at, const fb_param *row, int index, double value) {
  const double y = at->y + 7;
  fb_ink(at->cr, FB_RULE, 1);
  fb_segment(at->cr, at->left, y, at->right, y, 3);

  const double notch = fb_mix(at->left, at->right, fb_slider_share(row, row->standard));
  fb_ink(at->cr, FB_GREY, 1);
  fb_segment(at->cr, notch, y - 3, notch, y + 3, 1);

  const double knob = fb_mix(at->left, at->right, fb_slider_share(row, value));
  fb_ink(at->cr, value == row->standard ? FB_MUTED : FB_BLUE, 1);
  fb_segment(at->cr, notch, y, knob, y, 3);
  fb_dot(at->cr, knob, y, 5);

  const fb_box box = {.x = at->left, .y = y - 8, .width = at->right - at->left, .height = 18};
  offer(at, (fb_target){.kind = FB_ON_SLIDER, .box = box, .index = index});
  at->y += 20;
}

static void text_field(pen *at, int index, const char *text) {
  const bool editing = at->view->typed && at->view->typed_row == index;
  const fb_box box = {.x = at->left, .y = at->y + 2, .width = at->right - at->left, .height = CHIP_HEIGHT};
  fb_rounded_box(at->cr, box, 4);
  fb_ink(at->cr, editing ? FB_BLUE : FB_RULE, 1);
  fb_stroke(at->cr, 1);

  if (editing) {
    const char *typed = at->view->typed->str;
    const glong hidden = MAX(g_utf8_strlen(typed, -1) - LETTERS_IN_A_FIELD, 0); // keeps the end in sight
    text = g_utf8_offset_to_pointer(typed, hidden);
  }
  g_autofree char *line = g_strdelimit(g_strdup(text), "\n", ' ');
  const fb_text_style style = {.size = FB_SMALL_TEXT, .limit = box.width - 14};
  fb_text(at->cr, box.x + 7, box.y + box.height / 2, style, "%s%s", line, editing ? "|" : "");

  offer(at, (fb_target){.kind = FB_ON_TEXT, .box = box, .index = index});
  at->y += CHIP_HEIGHT + 10;
}

static void choice_chips(pen *at, const fb_param *row, int index, int chosen) {
  g_auto(GStrv) choices = fb_param_choices(row);
  for (int i = 0; choices[i]; i++)
    chip(at, choices[i], i == chosen, FB_MUTED, (fb_target){.kind = FB_ON_CHOICE, .index = index, .option = i});
  end_chips(at);
}

// The line above a parameter's slider, field or chips.
static void caption(const pen *at, const fb_param *row, int index, double value, bool changed) {
  const fb_text_style label = {.colour = FB_MUTED, .size = FB_SMALL_TEXT, .limit = 150};
  fb_text(at->cr, at->left, at->y + 9, label, "%s", row->name);

  double right = at->right;
  if (row->type == FB_NUMBER || row->type == FB_INTEGER) {
    const fb_text_style style = {.size = FB_SMALL_TEXT, .align = FB_RIGHT};
    const char *gap = *row->unit ? " " : "";
    const fb_box number = fb_text(at->cr, right, at->y + 9, style, "%s%s%s", fb_rounded(value, 4).text, gap, row->unit);
    right = number.x - 12;
  }
  if (changed) reset_link(at, right, "reset", index);
}

static void parameter(pen *at, const fb_param *row, int index) {
  const fb_view *view = at->view;
  const bool held = view->dragged.kind == FB_ON_SLIDER && view->dragged.index == index;
  const double value = held ? view->draft : fb_param_get(row, view->shown_params);
  const char *text = (const char *)view->shown_params + row->offset;
  const bool changed = row->type == FB_TEXT ? !g_str_equal(text, row->text) : value != row->standard;

  const bool visible = at->y > -40 && at->y < at->box.height;
  if (visible) caption(at, row, index, value, changed);
  at->y += row->type == FB_CHOICE ? 21 : 18;

  if (row->type == FB_TEXT) text_field(at, index, text);
  else if (row->type == FB_CHOICE) choice_chips(at, row, index, (int)value);
  else slider(at, row, index, value);
}

static const char *explanation(const fb_view *view) {
  const fb_target on = view->dragged.kind ? view->dragged : view->hovered;
  if (view->typed) return "Enter applies the text, and Esc leaves it as it was";
  if (on.kind == FB_ON_CONTROL && view->study->controls) return view->study->controls[on.index].help;
  if (on.kind == FB_ON_RESET) return "back to the default";
  return on.kind > FB_ON_CONTROL ? fb_spec_rows(view->player->opening)[on.index].help : view->study->summary;
}

static void paint_scroll_bar(const pen *at, double content_height) {
  const double room = at->box.height - FOOTER;
  if (content_height <= room) return;

  const double x = at->box.width - 5;
  const double top = room * at->view->scroll / content_height;
  const double bottom = room * (at->view->scroll + room) / content_height;
  fb_ink(at->cr, FB_GREY, 0.6);
  fb_segment(at->cr, x, top + 4, x, bottom - 4, 3);
}

static void paint_footer(const pen *at) {
  const double top = at->box.height - FOOTER;
  cairo_rectangle(at->cr, 0, top, at->box.width, FOOTER);
  fb_ink(at->cr, fb_colour_mix(FB_PAPER, FB_RULE, 0.5), 1);
  cairo_fill(at->cr);

  const fb_text_style style = {.colour = FB_MUTED, .size = FB_SMALL_TEXT, .wrap = at->right - at->left};
  fb_text(at->cr, at->left, top + 8, style, "%s", explanation(at->view));
}

static void paint_controls(pen *at) {
  const fb_control *controls = at->view->study->controls;
  if (!controls || !controls->name) return;

  heading(at, "Controls");
  FB_EACH(control, controls) {
    const fb_target target = {.kind = FB_ON_CONTROL, .index = (int)(control - controls)};
    chip(at, control->name, fb_player_has_control(at->view->player, control), FB_PURPLE, target);
  }
  end_chips(at);
}

static void paint_parameters(pen *at) {
  const fb_param *rows = fb_spec_rows(at->view->player->opening);
  if (!rows->name) return;

  at->y += 6;
  reset_link(at, at->right, "reset all", FB_EVERY_PARAMETER);
  heading(at, "Parameters");
  FB_EACH(row, rows) parameter(at, row, (int)(row - rows));
}

// Returns the height of all that there is to scroll through.
static double paint_all(fb_view *view, fb_box box) {
  g_autoptr(cairo_t) cr = fb_sheet_begin(&view->sheets[FB_SETTINGS_SHEET], box, view->ratio);
  pen at = {.view = view,
            .cr = cr,
            .box = box,
            .x = FB_PANEL_MARGIN,
            .y = 12 - view->scroll,
            .left = FB_PANEL_MARGIN,
            .right = box.width - FB_PANEL_MARGIN};
  g_array_set_size(view->targets, 0);
  paint_controls(&at);
  paint_parameters(&at);

  const double content_height = at.y + view->scroll;
  paint_scroll_bar(&at, content_height);
  paint_footer(&at);

  fb_ink(cr, FB_RULE, 1);
  cairo_rectangle(cr, 0, 0, box.width, 1);
  cairo_rectangle(cr, 0, 0, 1, box.height);
  cairo_fill(cr);
  return content_height;
}

void fb_view_paint_settings(fb_view *view, fb_box box) {
  view->scroll = fmax(round(view->scroll), 0);
  const double content_height = paint_all(view, box);

  // Only painting tells how far there is to scroll.
  const double most = fmax(ceil(content_height - box.height + FOOTER), 0);
  if (view->scroll <= most) return;

  view->scroll = most;
  paint_all(view, box);
}
