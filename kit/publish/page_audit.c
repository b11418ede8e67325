// The audit's part of a claim's card: its range, and a dot plot with a row for each kind of variant.
#include "kit/audit/range.h"
#include "kit/publish/page.h"

constexpr int AXIS_LEFT = 104;
constexpr int AXIS_RIGHT = 282;
enum { PLOT_WIDTH = 290, ROW_HEIGHT = 15, TOP_MARGIN = 3, LABEL_HEIGHT = 17 };

// Indexed by fb_variant_kind.
static const char *const row_labels[] = {"author’s variants", "other seeds", "next seeds", "half the step",
                                         "double duration"};

static double get_x(const fb_audit_summary *summary, double value) {
  return AXIS_LEFT + (AXIS_RIGHT - AXIS_LEFT) * (value - summary->min) / (summary->max - summary->min);
}

// A dot is a segment of no length with round caps, and a list of values is one that spans them.
static void append_mark(GString *path, const fb_audit_summary *summary, const fb_outcome *outcome, int y) {
  g_string_append_printf(path, "M%.0f %dH%.0f", get_x(summary, outcome->min), y, get_x(summary, outcome->max));
}

static void append_path(GString *html, const char *class_name, const GString *path) {
  if (path->len) fb_html(html, "<path class=\"%s\" d=\"%s\"/>", class_name, path->str);
}

static void append_plot(GString *html, const fb_varied_claim *claim, const fb_audit_summary *summary) {
  g_autoptr(GString) labels = g_string_new(NULL);
  g_autoptr(GString) grid = g_string_new(NULL);
  g_autoptr(GString) original = g_string_new(NULL);
  g_autoptr(GString) holding = g_string_new(NULL);
  g_autoptr(GString) reversing = g_string_new(NULL);

  int y = TOP_MARGIN + ROW_HEIGHT / 2;
  append_mark(original, summary, &claim->original, y);
  fb_html(labels, "<text y=\"%d\">as published</text>", y + 4);
  g_string_append_printf(grid, "M%d %dH%d", AXIS_LEFT, y, AXIS_RIGHT);

  for (size_t kind = 0; kind < FB_COUNT(row_labels); kind++) {
    const size_t previous_length = holding->len + reversing->len;
    FB_EACH_IN(outcome, fb_outcome, claim->outcomes)
      if (outcome->variant->kind == kind && !isnan(outcome->min))
        append_mark(fb_outcome_reverses(outcome) ? reversing : holding, summary, outcome, y + ROW_HEIGHT);
    if (holding->len + reversing->len == previous_length) continue;

    y += ROW_HEIGHT;
    fb_html(labels, "<text y=\"%d\">%s</text>", y + 4, row_labels[kind]);
    g_string_append_printf(grid, "M%d %dH%d", AXIS_LEFT, y, AXIS_RIGHT);
  }

  g_autofree char *range = fb_format_range(summary->min, summary->max, claim->stated.unit);
  g_auto(GStrv) limits = g_strsplit(range, " to ", 2);
  g_string_append_printf(grid, "M%.0f %dV%d", get_x(summary, claim->original.min), TOP_MARGIN, y + ROW_HEIGHT / 2);
  fb_html(html, "<svg class=\"audit-plot\" width=\"%d\" viewBox=\"0 0 %d %d\" aria-hidden=\"true\">", PLOT_WIDTH,
          PLOT_WIDTH, y + LABEL_HEIGHT + TOP_MARGIN);
  g_string_append(html, labels->str);
  fb_html(html, "<text x=\"%d\" y=\"%d\">%s</text><text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>", AXIS_LEFT - 4,
          y + LABEL_HEIGHT, limits[0], AXIS_RIGHT + 4, y + LABEL_HEIGHT, limits[1]);
  append_path(html, "grid", grid);
  append_path(html, "holds", holding);
  append_path(html, "reverses", reversing);
  append_path(html, "original", original);
  g_string_append(html, "</svg>");
}

void fb_page_append_audit(const fb_varied_claim *claim, GString *html) {
  g_autofree char *description = fb_describe_audit_range(claim);
  if (!description) return;

  const fb_audit_summary summary = fb_summarize_audit(claim);
  g_autofree char *range = fb_format_range(summary.min, summary.max, "");
  fb_html(html, "<dt>Audit</dt><dd>%s", description);
  if (strstr(range, " to ")) append_plot(html, claim, &summary);
  g_string_append(html, "</dd>");
}
