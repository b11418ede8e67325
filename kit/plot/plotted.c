#include "kit/plot/plotted.h"

#include "kit/plot/output.h"
#include "kit/plot/panel.h"

enum { MOST_NAME_LETTERS = 48 };

typedef struct {
  fb_figure figure; // first, since it is what the question is given
  GPtrArray *files;
} gathering;

static const char *plain(fb_run *run, const char *label) {
  char *text = fb_keep(run, g_strdup(label), g_free);
  fb_strip_markup(text);
  return g_strstrip(g_strdelimit(text, "\n", ' '));
}

static bool shows_numbers(const fb_layer *layer) { return layer->kind != FB_NOTE && !layer->repeats; }

// A spreadsheet would run a cell that starts like a formula.
static void append_words(GString *csv, const char *words) {
  const bool like_formula = *words && strchr("=+-@", *words);
  g_autoptr(GString) cell = g_string_new(like_formula ? "'" : "");
  g_string_append(cell, words);

  const bool quoted = strpbrk(words, ",\";#");
  g_string_replace(cell, "\"", "\"\"", 0);
  g_string_append_printf(csv, quoted ? "\"%s\"" : "%s", cell->str);
}

static const char *axis_heading(const fb_panel *panel, fb_role axis) {
  if (panel->scales[axis].meaning) return plain(panel->run, panel->scales[axis].meaning);

  FB_EACH_LAYER(layer, panel)
    if (layer->headings[axis] && (axis != FB_Z || layer->kind == FB_HEAT_MAP))
      return plain(panel->run, layer->headings[axis]);
  return (const char *[]){"x", "y", "z"}[axis];
}

static const char *z_heading(const fb_panel *panel, const fb_layer *layer) {
  if (layer->kind == FB_HEAT_MAP) return axis_heading(panel, FB_Z);
  if (layer->style.name) return fb_format(panel->run, "contoured %s", plain(panel->run, layer->style.name));
  return fb_format(panel->run, "contoured %s", layer->headings[FB_Z] ? layer->headings[FB_Z] : "value");
}

// NULL if the layer has no such numbers. Each heading ends with the axis's label, and so with its unit.
static const char *heading_of(const fb_panel *panel, const fb_layer *layer, fb_role role) {
  static const struct {
    const char *prefix;
    fb_role axis;
  } roles[] = {
      [FB_X] = {.prefix = "", .axis = FB_X},
      [FB_Y] = {.prefix = "", .axis = FB_Y},
      [FB_X_END] = {.prefix = "up to ", .axis = FB_X},
      [FB_Y_END] = {.prefix = "up to ", .axis = FB_Y},
      [FB_X_MARGIN] = {.prefix = "± ", .axis = FB_X},
      [FB_Y_MARGIN] = {.prefix = "± ", .axis = FB_Y},
      [FB_DX] = {.prefix = "arrow's change in ", .axis = FB_X},
      [FB_DY] = {.prefix = "arrow's change in ", .axis = FB_Y},
  };
  if (!layer->columns[role]) return NULL;
  if (role == FB_Z) return z_heading(panel, layer);

  const char *label = axis_heading(panel, roles[role].axis);
  const bool twins = roles[role].axis == FB_Y && g_str_equal(label, axis_heading(panel, FB_X));
  return fb_format(panel->run, "%s%s%s", roles[role].prefix, twins ? "vertical " : "", label);
}

typedef struct {
  fb_role role;
  const char *heading;
} column;

static int find_column(const GArray *columns, fb_role role, const char *heading) {
  for (guint i = 0; heading && i < columns->len; i++) {
    const column *one = &g_array_index(columns, column, i);
    if (one->role == role && g_str_equal(one->heading, heading)) return (int)i;
  }
  return -1;
}

static GArray *list_columns(const fb_panel *panel) {
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(column));
  for (fb_role role = FB_X; role < FB_ROLES; role++)
    FB_EACH_LAYER(layer, panel) {
      const column one = {.role = role, .heading = shows_numbers(layer) ? heading_of(panel, layer, role) : NULL};
      if (one.heading && find_column(columns, role, one.heading) < 0) g_array_append_val(columns, one);
    }
  return columns;
}

static const char *own_name(const fb_layer *layer) {
  static const char *const kinds[] = {
      [FB_LINE] = "line",         [FB_POINTS] = "points",       [FB_BARS] = "bars",        [FB_BAND] = "band",
      [FB_HISTOGRAM] = "bins",    [FB_ERROR_BARS] = "points",   [FB_ARROWS] = "arrows",    [FB_HEAT_MAP] = "map",
      [FB_CONTOURS] = "contours", [FB_RULE_X] = "upright rule", [FB_RULE_Y] = "level rule"};

  const char *const names[] = {layer->style.name, layer->style.label, layer->source};
  for (size_t i = 0; i < FB_COUNT(names); i++)
    if (names[i] && *names[i]) return names[i];
  return kinds[layer->kind];
}

// The name itself, or with a number after it if it has been used.
static const char *unused(fb_run *run, GHashTable *used, const char *name, const char *joint) {
  const char *candidate = name;
  for (int number = 2; g_hash_table_contains(used, candidate); number++)
    candidate = fb_format(run, "%s%s%d", name, joint, number);

  g_hash_table_add(used, g_strdup(candidate));
  return candidate;
}

static bool is_on_axis(const fb_panel *panel, fb_role axis, double value) {
  const double share = fb_axis_share(&panel->scales[axis].axis, value);
  return share >= -1e-9 && share <= 1 + 1e-9;
}

// A curve that leaves by the top or the bottom is still listed, since its way there is drawn.
static bool is_plotted(const fb_panel *panel, const fb_layer *layer, size_t row) {
  const double x = layer->columns[FB_X][row];
  const double y = layer->columns[FB_Y][row];
  if (layer->kind == FB_RULE_Y) return is_on_axis(panel, FB_Y, y);

  const bool end_shown = layer->columns[FB_X_END] && is_on_axis(panel, FB_X, layer->columns[FB_X_END][row]);
  if (!is_on_axis(panel, FB_X, x) && !end_shown) return false;
  if (layer->kind == FB_RULE_X) return true;

  if (fb_is_grid(layer) || layer->kind == FB_POINTS || layer->kind == FB_ERROR_BARS) return is_on_axis(panel, FB_Y, y);
  if (layer->kind == FB_LINE) return isfinite(fb_axis_share(&panel->scales[FB_Y].axis, y));
  return isfinite(y);
}

static const char *tick_name(fb_run *run, const fb_axis *axis, double value) {
  g_auto(GStrv) names = g_strsplit(axis->names ? axis->names : "", "|", -1);
  for (size_t i = 0; names[i]; i++) {
    const bool placed = !axis->ticks.count || i < axis->ticks.count;
    if (placed && value == (axis->ticks.count ? axis->ticks.at[i] : (double)i)) return plain(run, names[i]);
  }
  return NULL;
}

static void append_cell(GString *csv, const fb_panel *panel, fb_role role, double value) {
  const bool is_named = role <= FB_Y && panel->scales[role].axis.names;
  const char *name = is_named ? tick_name(panel->run, &panel->scales[role].axis, value) : NULL;
  if (name) append_words(csv, name);
  else if (isfinite(value)) g_string_append(csv, fb_exact(value).text);
}

// Where a curve is broken there is a row with no numbers.
static void append_layer(GString *csv, const fb_panel *panel, const fb_layer *layer, const GArray *columns,
                         const char *name) {
  g_autoptr(GString) name_cell = g_string_new(NULL);
  append_words(name_cell, name);
  int places[FB_ROLES];
  for (fb_role role = FB_X; role < FB_ROLES; role++)
    places[role] = find_column(columns, role, heading_of(panel, layer, role));

  size_t next = 0;
  for (size_t row = 0; row < layer->rows; row++) {
    if (!is_plotted(panel, layer, row)) continue;

    if (next && row != next && (layer->kind == FB_LINE || layer->kind == FB_BAND)) {
      g_autofree char *commas = g_strnfill(columns->len, ',');
      g_string_append_printf(csv, "%s%s\n", name_cell->str, commas);
    }
    next = row + 1;

    g_string_append(csv, name_cell->str);
    for (guint i = 0; i < columns->len; i++) {
      const fb_role role = g_array_index(columns, column, i).role;
      g_string_append_c(csv, ',');
      if (places[role] == (int)i) append_cell(csv, panel, role, layer->columns[role][row]);
    }
    g_string_append_c(csv, '\n');
  }
}

// NULL if the panel shows nothing but reference marks. The caller frees it.
static char *panel_csv(const fb_panel *panel) {
  g_autoptr(GArray) columns = list_columns(panel);
  g_autoptr(GString) csv = g_string_new("curve");
  for (guint i = 0; i < columns->len; i++) {
    g_string_append_c(csv, ',');
    append_words(csv, g_array_index(columns, column, i).heading);
  }
  g_string_append_c(csv, '\n');

  g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  bool has_data = false;
  FB_EACH_LAYER(layer, panel) {
    if (!shows_numbers(layer)) continue;

    const size_t before = csv->len;
    append_layer(csv, panel, layer, columns, unused(panel->run, used, plain(panel->run, own_name(layer)), " "));
    if (csv->len > before && !fb_is_rule(layer)) has_data = true;
  }
  return has_data ? g_string_free(g_steal_pointer(&csv), FALSE) : NULL;
}

// Small letters and digits, with one hyphen for whatever lies between them.
static const char *file_stem(fb_run *run, const char *words) {
  g_autoptr(GString) stem = g_string_new(NULL);
  for (const char *at = words; *at && stem->len < MOST_NAME_LETTERS; at = g_utf8_find_next_char(at, NULL)) {
    const gunichar letter = g_utf8_get_char(at);
    if (g_unichar_isalnum(letter)) g_string_append_unichar(stem, g_unichar_tolower(letter));
    else if (stem->len && !g_str_has_suffix(stem->str, "-")) g_string_append_c(stem, '-');
  }

  if (g_str_has_suffix(stem->str, "-")) g_string_truncate(stem, stem->len - 1);
  return fb_format(run, "%s", stem->str);
}

static void gather(fb_run *run, void *context) {
  gathering *self = context;
  fb_figure_describe(&self->figure, run);
  const GPtrArray *panels = self->figure.panels;
  fb_fit_ranges(panels);

  g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  FB_EACH_PANEL(panel, panels) {
    char *csv = panel_csv(panel);
    if (!csv) continue;

    const char *title = panel->options.title;
    const char *label = title && *title
                            ? plain(run, title)
                            : fb_format(run, "%s against %s", axis_heading(panel, FB_Y), axis_heading(panel, FB_X));
    const char *stem = file_stem(run, fb_format(run, "%s %s", self->figure.def->name, label));

    fb_plotted_file *file = g_new(fb_plotted_file, 1);
    *file = (fb_plotted_file){
        .name = g_strconcat(unused(run, used, stem, "-"), ".csv", NULL), .label = g_strdup(label), .csv = csv};
    g_ptr_array_add(self->files, file);
  }
}

static void free_file(void *memory) {
  fb_plotted_file *file = memory;
  g_free(file->name);
  g_free(file->label);
  g_free(file->csv);
  g_free(file);
}

GPtrArray *fb_plotted_files(fb_store *store, const fb_spec *spec, const fb_figure_def *def, GError **error) {
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_file);
  g_autoptr(GPtrArray) uses = fb_uses_new();
  g_autoptr(GError) problem = NULL;
  gathering self = {.figure = {.def = def, .numbers_only = true}, .files = files};

  if (fb_figure_ask(store, spec, &self.figure, gather, uses, &problem) || self.figure.is_picture)
    return g_steal_pointer(&files);
  g_propagate_error(error, g_steal_pointer(&problem));
  return NULL;
}
