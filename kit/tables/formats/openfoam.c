// The files of OpenFOAM's function objects that have probes, or vectors and tensors in parentheses. The others are
// ordinary delimited text. Each component is a column: forces_pressure_x, total_y, probe_0_z.
#include "kit/tables/formats/formats.h"
#include "kit/tables/import/body.h"
#include "kit/tables/import/lines.h"

// Splits at the blanks and commas that are outside parentheses.
static GPtrArray *split_groups(const char *text, size_t length) {
  GPtrArray *groups = g_ptr_array_new_with_free_func(g_free);
  size_t start = 0;
  int depth = 0;
  for (size_t i = 0; i <= length; i++) {
    if (i < length) depth += (text[i] == '(') - (text[i] == ')');
    if (i < length && (depth > 0 || !strchr(" \t,", text[i]))) continue;

    if (i > start) g_ptr_array_add(groups, g_strndup(text + start, i - start));
    start = i + 1;
  }
  return groups;
}

// The groups within the parentheses that end `text`, if it has any.
static GPtrArray *split_inner_groups(const char *text) {
  const char *opening = strchr(text, '(');
  return opening && g_str_has_suffix(text, ")") ? split_groups(opening + 1, strlen(opening) - 2) : split_groups("", 0);
}

static const char *get_component_name(size_t index, size_t count) {
  static const char *const vector[] = {"x", "y", "z"};
  static const char *const symmetric_tensor[] = {"xx", "xy", "xz", "yy", "yz", "zz"};
  static const char *const tensor[] = {"xx", "xy", "xz", "yx", "yy", "yz", "zx", "zy", "zz"};
  if (count == G_N_ELEMENTS(vector)) return vector[index];
  if (count == G_N_ELEMENTS(symmetric_tensor)) return symmetric_tensor[index];
  return count == G_N_ELEMENTS(tensor) ? tensor[index] : nullptr;
}

// Adds a heading for each number in `value`. A label such as "forces(pressure viscous)" names the parts of its value.
static bool add_headings(GArray *headings, const char *label, const char *value, int depth) {
  enum { MAX_NESTING = 3 };
  if (*value != '(') return fb_add_heading(headings, label, nullptr);

  g_autoptr(GPtrArray) parts = split_inner_groups(value);
  g_autoptr(GPtrArray) names = split_inner_groups(label);
  const bool has_names = names->len > 1 && names->len == parts->len;
  g_autofree char *prefix = g_strndup(label, has_names ? strcspn(label, "(") : strlen(label));

  for (size_t i = 0; i < parts->len; i++) {
    const char *part = parts->pdata[i];
    const char *name = has_names ? names->pdata[i] : get_component_name(i, parts->len);
    if (!name || (!has_names && *part == '(') || depth == MAX_NESTING) return false;

    g_autofree char *inner_label = g_strconcat(prefix, *prefix ? "_" : "", name, nullptr);
    if (!add_headings(headings, inner_label, part, depth + 1)) return false;
  }
  return parts->len > 0;
}

// From lines such as "# Probe 0 (0.1 0 0)". A probe outside the mesh is given -1e+300, and is left out by newer
// versions.
static GPtrArray *label_probes(const GPtrArray *comments, size_t value_count) {
  GPtrArray *labels = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) all_labels = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(labels, g_strdup("Time"));
  g_ptr_array_add(all_labels, g_strdup("Time"));

  for (size_t i = 0; i < comments->len; i++) {
    const char *probe = fb_skip_prefix(comments->pdata[i], "# Probe ");
    if (!probe || !strchr(probe, '(')) continue;

    const bool is_missing = strstr(probe, "Not Found");
    const size_t number = g_ascii_strtoull(probe, nullptr, 10);
    g_ptr_array_add(all_labels, g_strdup_printf("probe_%zu%s", number, is_missing ? " not found" : ""));
    if (!is_missing) g_ptr_array_add(labels, g_strdup_printf("probe_%zu", number));
  }

  if (labels->len == value_count) return labels;
  g_ptr_array_unref(labels);
  return g_steal_pointer(&all_labels);
}

static bool has_probes(fb_rest file) { return fb_starts_with(file, "# Probe 0 ("); }

static bool read_openfoam(fb_import *import, fb_rest file) {
  fb_layout layout = {.separator = FB_BLANKS, .ignores_parentheses = true};
  g_autoptr(GPtrArray) comments = fb_read_preamble(file, "#", &layout.body);
  g_auto(fb_lines) lines = fb_lines_open(layout.body);
  if (!fb_read_line(&lines)) return true;

  const char *header = fb_skip_prefix(comments->pdata[comments->len - 1], "#");
  g_autoptr(GPtrArray) values = split_groups(lines.text->str, lines.text->len);
  g_autoptr(GPtrArray) labels =
      has_probes(file) ? label_probes(comments, values->len) : split_groups(header, strlen(header));

  g_autoptr(GArray) headings = fb_headings_new();
  bool is_matched = labels->len == values->len;
  for (size_t i = 0; is_matched && i < labels->len; i++)
    is_matched = add_headings(headings, labels->pdata[i], values->pdata[i], 0);
  if (!is_matched)
    return fb_import_fail(import, lines.rest.line,
                          "the values in parentheses do not match the OpenFOAM headings above");

  layout.width = headings->len;
  return fb_bind_columns(import, headings, layout.body.line) && fb_read_body(import, &layout);
}

static bool is_openfoam(fb_rest file) {
  if (has_probes(file)) return true;
  if (!fb_starts_with(file, "#")) return false;

  fb_rest body;
  g_autoptr(GPtrArray) comments = fb_read_preamble(file, "#", &body);
  g_auto(fb_lines) lines = fb_lines_open(body);
  if (!fb_skip_prefix(fb_skip_prefix(comments->pdata[comments->len - 1], "#"), "Time") || !fb_read_line(&lines))
    return false;

  const char *opening = strchr(lines.text->str, '(');
  return opening && !strpbrk(lines.text->str, "#,;") && opening[1] && strchr("(-0123456789", opening[1]);
}

const fb_format fb_openfoam_format = {.matches = is_openfoam, .read = read_openfoam};
