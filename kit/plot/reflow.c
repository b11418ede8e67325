// Which panels share a line of the page, and which of their axes then need a label.
#include "kit/plot/layout.h"

enum { COMFORTABLE_WIDTH = 225 }; // of a panel with its labels

static void join_line(const GPtrArray *members, guint from, guint to, int line) {
  for (guint i = from; i < to; i++) {
    fb_panel *panel = members->pdata[i];
    panel->line = line;
    panel->place = (int)(i - from);
    panel->line_length = (int)(to - from);
  }
}

static GPtrArray *panels_of_row(const GPtrArray *panels, int row) {
  GPtrArray *members = g_ptr_array_new();
  FB_EACH_PANEL(panel, panels)
    if (panel->options.row == row) g_ptr_array_add(members, panel);
  return members;
}

static int count_rows(const GPtrArray *panels) {
  int rows = 0;
  FB_EACH_PANEL(panel, panels) rows = MAX(rows, panel->options.row + 1);
  return rows;
}

int fb_keep_rows(const GPtrArray *panels) {
  const int rows = count_rows(panels);
  for (int row = 0; row < rows; row++) {
    g_autoptr(GPtrArray) members = panels_of_row(panels, row);
    join_line(members, 0, members->len, row);
  }

  FB_EACH_PANEL(panel, panels)
    for (int axis = 0; axis < FB_AXES; axis++) panel->scales[axis].label = panel->scales[axis].axis.label;
  return rows;
}

static bool fit_in_lines_of(const GPtrArray *members, guint length, double page_width) {
  for (guint from = 0; from < members->len; from += length) {
    double needed = 0;
    for (guint i = from; i < MIN(from + length, members->len); i++) {
      const fb_panel *panel = members->pdata[i];
      needed += fmin(0.72 * panel->usual_cell.width, COMFORTABLE_WIDTH) + 12;
    }
    if (needed > page_width) return false;
  }
  return true;
}

// As long as fits, but even: four panels make two lines of two, rather than one of three and one left over.
static guint line_length_for(const GPtrArray *members, double page_width) {
  guint length = members->len;
  while (length > 1 && !fit_in_lines_of(members, length, page_width)) length--;

  const guint lines = (members->len + length - 1) / length;
  return (members->len + lines - 1) / lines;
}

static bool is_said_nearby(const GPtrArray *panels, const fb_panel *panel, fb_role role) {
  FB_EACH_PANEL(other, panels) {
    const fb_scale *theirs = &other->scales[role];
    if (other == panel || g_strcmp0(theirs->meaning, panel->scales[role].meaning) != 0) continue;
    if (!fb_same_range(theirs, &panel->scales[role])) continue;

    const bool under = other->line == panel->line + 1 && other->line_length == panel->line_length;
    const bool beside = other->line == panel->line;
    if (role == FB_X && under && other->options.row > panel->options.row) return true;
    if (role == FB_Y && beside && other->place < panel->place) return true;
    if (role == FB_Z && beside && (other->place > panel->place || theirs->axis.label)) return true;
  }
  return false;
}

// A panel that relied on its neighbour's label needs its own once they are parted.
static void restore_labels(const GPtrArray *panels) {
  FB_EACH_PANEL(panel, panels)
    for (fb_role role = FB_X; role <= FB_Z; role++) {
      fb_scale *scale = &panel->scales[role];
      if (!scale->axis.label && !is_said_nearby(panels, panel, role)) scale->label = scale->meaning;
    }
}

int fb_break_rows(const GPtrArray *panels, double page_width) {
  const int rows = count_rows(panels);
  int lines = 0;
  bool broken = false;
  for (int row = 0; row < rows; row++) {
    g_autoptr(GPtrArray) members = panels_of_row(panels, row);
    if (!members->len) continue;

    const guint length = line_length_for(members, page_width);
    if (length < members->len) broken = true;
    for (guint from = 0; from < members->len; from += length)
      join_line(members, from, MIN(from + length, members->len), lines++);
  }
  if (!broken) return lines;

  // In a single column the author's order keeps together what stood above and below.
  if (lines == (int)panels->len)
    for (guint i = 0; i < panels->len; i++) join_line(panels, i, i + 1, (int)i);

  restore_labels(panels);
  return lines;
}
