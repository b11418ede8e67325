// The thermodynamic output in a LAMMPS log or on its screen, in the styles one, custom, multi and yaml. A run is a line
// of headings and the rows of that width, among which warnings and printed text may stand, up to "Loop time".
#include "kit/tables/formats/formats.h"
#include "kit/tables/formats/lammps_units.h"
#include "kit/tables/import/lines.h"

typedef struct {
  fb_import *import;
  fb_lines lines;
  char unit_style[16];
  bool is_two_dimensional;

  GString *header; // the last line that may be one
  size_t header_line;
  bool is_after_setup;
  GString *multi_values; // of the step being read in style multi, whose names are in `header`

  // The current run.
  bool is_in_run, is_bound;
  size_t width, step_index, run_row_count;
  char run_number[24];

  size_t run_count;
  double last_step;
  GArray *closest_headings; // of the run that matched most columns, for an error
  size_t closest_line;
} reader;

static bool is_numeric(const char *word) { return fb_read_cell(word).kind != FB_CELL_TEXT || fb_is_infinity(word); }

// Rows may be long and many, so their first characters decide where they can.
static bool is_row(const GPtrArray *words) {
  for (size_t i = 0; i < words->len; i++) {
    const char *word = words->pdata[i];
    if (!g_ascii_isdigit(word[*word == '-']) && !is_numeric(word)) return false;
  }
  return words->len > 0;
}

// Does nothing if the header does not fit the row in self->lines.words.
static bool begin_run(reader *self) {
  g_auto(fb_lines) names = fb_lines_open((fb_rest){});
  if (fb_split_words(&names, self->header->str, "") != self->lines.words->len) return true;

  g_autoptr(GArray) headings = fb_headings_new();
  self->step_index = SIZE_MAX;
  for (size_t i = 0; i < names.words->len; i++) {
    const char *name = names.words->pdata[i];
    if (is_numeric(name)) return true;
    if (g_str_equal(name, "Step")) self->step_index = i;
    fb_add_heading(headings, name, fb_get_lammps_unit(self->unit_style, name, self->is_two_dimensional));
  }
  if (self->step_index == SIZE_MAX && !self->is_after_setup) return true;

  self->is_in_run = true;
  self->width = headings->len;
  self->run_row_count = 0;
  g_snprintf(self->run_number, sizeof self->run_number, "%zu", ++self->run_count);
  fb_add_heading(headings, "run", nullptr);

  const size_t matched_count = fb_count_matched_columns(self->import, headings);
  self->is_bound = matched_count == self->import->table->width;
  if (!self->closest_headings || matched_count >= fb_count_matched_columns(self->import, self->closest_headings)) {
    g_clear_pointer(&self->closest_headings, g_array_unref);
    self->closest_headings = g_array_ref(headings);
    self->closest_line = self->header_line;
  }
  return !self->is_bound || fb_bind_columns(self->import, headings, self->header_line);
}

static bool repeats_last_row(const fb_import *import) {
  for (size_t column = 0; column < import->table->width; column++)
    if (import->row[column] != fb_table_values(import->table, column).at[import->table->rows - 1]) return false;
  return true;
}

static bool declares_run(const reader *self) {
  for (size_t column = 0; column < self->import->table->width; column++)
    if (self->import->bindings[column].index == self->width) return true;
  return false;
}

static bool read_row(reader *self) {
  GPtrArray *words = self->lines.words;
  const size_t line = self->lines.rest.line;
  if (!self->is_in_run && !begin_run(self)) return false;
  if (!self->is_in_run || !self->is_bound || words->len != self->width) return true;

  g_ptr_array_add(words, self->run_number);
  if (!fb_store_words(self->import, words, line)) return false;

  const bool has_step = self->step_index != SIZE_MAX;
  const double step = has_step ? fb_read_cell(words->pdata[self->step_index]).value : self->last_step;
  const bool follows_run = self->run_row_count++ == 0 && self->import->table->rows > 0 && has_step;
  if (follows_run && step < self->last_step && !declares_run(self))
    return fb_import_fail(
        self->import, line,
        "run %s restarts at step %.0f, after step %.0f; declare the column run to tell the runs apart",
        self->run_number, step, self->last_step);

  // A run starts by printing the state in which the last one ended.
  if (!follows_run || step != self->last_step || !repeats_last_row(self->import)) fb_append_row(self->import);
  self->last_step = step;
  return true;
}

// Style multi: "---- Step 10 ----- CPU = 0.1 (sec) ----", then lines of "name = value".

static bool flush_multi_step(reader *self) {
  if (!self->multi_values->len) return true;

  fb_split_words(&self->lines, self->multi_values->str, "");
  g_string_truncate(self->multi_values, 0);
  return read_row(self);
}

static bool begin_multi_step(reader *self) {
  if (!flush_multi_step(self)) return false;
  if (fb_split_words(&self->lines, self->lines.text->str, "-=") < 4) return true;

  g_string_assign(self->header, "Step CPU");
  self->header_line = self->lines.rest.line;
  g_string_printf(self->multi_values, "%s %s", (char *)self->lines.words->pdata[1],
                  (char *)self->lines.words->pdata[3]);
  return true;
}

static void read_multi_values(reader *self) {
  const size_t count = fb_split_words(&self->lines, self->lines.text->str, "");
  char **words = (char **)self->lines.words->pdata;
  for (size_t i = 0; count % 3 == 0 && i < count && g_str_equal(words[i + 1], "="); i += 3) {
    g_string_append_printf(self->header, " %s", words[i]);
    g_string_append_printf(self->multi_values, " %s", words[i + 2]);
  }
}

// Lines.

static void read_setting(reader *self, const char *text) {
  const size_t count = fb_split_words(&self->lines, text, ":");
  char **words = (char **)self->lines.words->pdata;
  if (count < 2 || *words[1] == '$') return; // a line with a variable is echoed again with its value

  if (g_str_equal(words[0], "units")) g_strlcpy(self->unit_style, words[1], sizeof self->unit_style);
  if (g_str_has_prefix(text, "Unit style") && count > 2) g_strlcpy(self->unit_style, words[2], sizeof self->unit_style);
  if (g_str_equal(words[0], "dimension")) self->is_two_dimensional = g_str_equal(words[1], "2");
  if (g_str_has_prefix(text, "Per MPI rank memory") || g_str_has_prefix(text, "Memory usage per"))
    self->is_after_setup = true;
}

// Style yaml has "keywords: ['Step', 'Temp', ]" and "- [0, 1.5, ]".
static const char *strip_yaml(char *text) {
  if (!g_str_has_suffix(text, "]") || !(g_str_has_prefix(text, "keywords: [") || g_str_has_prefix(text, "- [")))
    return text;

  text[strlen(text) - 1] = '\0';
  return g_strdelimit(strchr(text, '[') + 1, ",'", ' ');
}

static bool read_line(reader *self) {
  const fb_rest *rest = &self->lines.rest;
  const char *text = strip_yaml(self->lines.text->str);
  if (g_str_has_prefix(text, "WARNING") || g_str_equal(text, "data:")) return true;
  if (g_str_has_prefix(text, "ERROR:") || g_str_has_prefix(text, "ERROR on proc"))
    return fb_import_fail(self->import, rest->line, "LAMMPS failed: %.200s", text);
  if (g_str_has_prefix(text, "------------") && strstr(text, "- Step ")) return begin_multi_step(self);

  if (g_str_has_prefix(text, "Loop time of")) {
    const bool is_read = flush_multi_step(self);
    self->is_in_run = self->is_after_setup = false;
    g_string_truncate(self->header, 0);
    return is_read;
  }

  if ((self->is_in_run || self->multi_values->len) && rest->at == rest->end && !g_ascii_isspace(rest->end[-1]))
    return fb_import_fail(self->import, rest->line, "the log is truncated within this line");
  if (self->multi_values->len) {
    read_multi_values(self);
    return true;
  }

  fb_split_words(&self->lines, text, "");
  if (is_row(self->lines.words)) return read_row(self);
  if (self->is_in_run) return true;

  read_setting(self, text);
  g_string_assign(self->header, text);
  self->header_line = rest->line;
  return true;
}

static bool read_runs(reader *self) {
  while (fb_read_line(&self->lines))
    if (!read_line(self)) return false;
  if (!flush_multi_step(self)) return false;

  if (!self->closest_headings) return fb_import_fail(self->import, 0, "the LAMMPS log has no thermodynamic output");
  return self->import->table->rows || fb_bind_columns(self->import, self->closest_headings, self->closest_line);
}

static bool read_log(fb_import *import, fb_rest file) {
  g_autoptr(GString) header = g_string_new(nullptr);
  g_autoptr(GString) multi_values = g_string_new(nullptr);
  reader self = {.import = import, .lines = fb_lines_open(file), .header = header, .multi_values = multi_values};
  const bool is_read = read_runs(&self);

  fb_lines_close(&self.lines);
  g_clear_pointer(&self.closest_headings, g_array_unref);
  return is_read;
}

// A log that the `log` command opened has no banner.
static bool is_log(fb_rest file) {
  return fb_starts_with(file, "LAMMPS (") || fb_contains_near_start(file, "\nLAMMPS (") ||
         fb_contains_near_start(file, "\nPer MPI rank memory allocation");
}

const fb_format fb_lammps_log_format = {.matches = is_log, .read = read_log};
