// Tables: a block for each cell, linked to the heading that gives its column's unit.
#include "kit/claims/latex/reader.h"

FB_PATTERN(bracketed_unit, G_REGEX_RAW, "[])%] *+$")
FB_PATTERN(bare_unit, G_REGEX_RAW | G_REGEX_ANCHORED, "(?:[a-z°µ]|[A-Z][a-z]?[A-Z]?[a-z]?$|\\\\(?:si|unit|mathrm)\\{)")
FB_PATTERN(unit_scale, G_REGEX_RAW,
           "(?<![\\d ]) *+[(\\[/] *+(?:\xc3\x97|\\\\times)? *+(10\\^(?:\\{(?:[-+]|\xe2\x88\x92)?\\d++\\}|\\d))")

enum { MAX_HEAD_ROWS = 4, MAX_COLUMNS = 1000 };

typedef struct {
  fb_notebook *notebook; // the rows may come from another file than the heading
  size_t block;
  size_t row, column, column_count;
} cell;

struct fb_tex_table {
  GArray *cells;
  size_t head_row_count; // the rows above the first rule that follows one; 0 until then
};

static cell *get_last_cell(const fb_tex_table *table) {
  return &g_array_index(table->cells, cell, table->cells->len - 1);
}

static void start_cell(fb_tex_reader *self, fb_tex_table *table, cell position, size_t offset) {
  fb_tex_start_block(self, offset);
  position.notebook = self->input->notebook;
  position.block = position.notebook->blocks->len - 1;
  position.column_count = 1;
  fb_notebook_block(position.notebook, position.block)->paragraph = false;
  g_array_append_val(table->cells, position);
}

fb_tex_table *fb_tex_begin_table(fb_tex_reader *self, size_t offset) {
  fb_tex_table *table = g_new(fb_tex_table, 1);
  *table = (fb_tex_table){.cells = g_array_new(FALSE, FALSE, sizeof(cell))};
  start_cell(self, table, (cell){0}, offset);
  return table;
}

void fb_tex_resume_cell(fb_tex_reader *self, size_t offset) {
  fb_tex_table *table = fb_tex_get_frame(self)->table;
  if (table) start_cell(self, table, *get_last_cell(table), offset);
  else fb_tex_start_block(self, offset);
}

// Rows and cells.

void fb_tex_end_cell(fb_tex_reader *self, fb_tex_token ampersand) {
  fb_tex_table *table = fb_tex_get_frame(self)->table;
  if (!table) {
    fb_tex_emit_space(self, ampersand.offset);
    return;
  }

  const cell *last = get_last_cell(table);
  start_cell(self, table, (cell){.row = last->row, .column = last->column + last->column_count}, ampersand.offset);
}

void fb_tex_end_row(fb_tex_reader *self, fb_tex_token command) {
  fb_tex_accept_character(self, '*');
  fb_tex_skip_row_spacing(self);

  fb_tex_table *table = fb_tex_get_frame(self)->table;
  if (table) start_cell(self, table, (cell){.row = get_last_cell(table)->row + 1}, command.offset);
  else if (fb_tex_get_mode(self).is_maths) fb_tex_start_block(self, command.offset);
  else fb_tex_emit_space(self, command.offset);
}

void fb_tex_read_rule(fb_tex_reader *self, fb_tex_token) {
  fb_tex_skip_row_spacing(self);

  fb_tex_table *table = fb_tex_get_frame(self)->table;
  if (!table || table->head_row_count) return;

  // A row of one cell, such as a longtable's caption, is no heading yet.
  FB_EACH_IN(each, cell, table->cells)
    if (each->column > 0) table->head_row_count = get_last_cell(table)->row;
}

void fb_tex_read_multicolumn(fb_tex_reader *self, fb_tex_token) {
  g_autofree char *count = fb_tex_take_name(self);
  fb_tex_skip_argument(self);

  const fb_tex_table *table = fb_tex_get_frame(self)->table;
  if (table) get_last_cell(table)->column_count = CLAMP(g_ascii_strtoull(count, NULL, 10), 1, MAX_COLUMNS);
}

// AASTeX's \tablehead holds the heading's rows, and \startdata ends the last.
void fb_tex_read_table_head(fb_tex_reader *self, fb_tex_token command) {
  g_autoptr(GArray) tokens = fb_tex_take_argument(self);
  const fb_tex_token row_end = {
      .text = "\\\\", .length = 2, .offset = command.offset, .kind = FB_TEX_COMMAND, .expansion_depth = 1};
  g_array_append_val(tokens, row_end);
  fb_tex_resume_cell(self, command.offset);
  fb_tex_push_tokens(self, tokens);
}

// Headings.

static char *get_cell_text(const cell *self) {
  const fb_block *block = fb_notebook_block(self->notebook, self->block);
  return g_strstrip(g_strndup(self->notebook->plain->str + block->start, block->end - block->start));
}

static bool has_match(const GRegex *pattern, const char *text) {
  return fb_find_match(pattern, text, 0, strlen(text), NULL);
}

// A heading may take several rows: a name over "(ms)" or "ms", or "Lag (ms)" over "mean". The result is one line that
// ends in the unit, if any row gives one. The caller frees it.
static char *join_heading(const fb_tex_table *table, size_t head_row_count, size_t column) {
  g_autofree char *lowest = g_strdup("");
  g_autofree char *with_unit = NULL;
  FB_EACH_IN(each, cell, table->cells) {
    if (each->row >= head_row_count) break;
    if (column < each->column || column >= each->column + each->column_count) continue;

    g_autofree char *text = get_cell_text(each);
    if (!*text) continue;

    const size_t start = fb_notebook_block(each->notebook, each->block)->start;
    const bool is_variable = each->notebook->roles->data[start] == FB_MATHS && *text != '\\';
    const bool is_bare_unit = *lowest && !is_variable && has_match(bare_unit(), text);
    const bool is_bracketed = has_match(bracketed_unit(), text);
    char *line = *lowest && (is_bare_unit || is_bracketed) ? g_strjoin(is_bracketed ? " " : ", ", lowest, text, NULL)
                                                           : g_strdup(text);
    g_free(lowest);
    lowest = line;
    if (is_bracketed) g_free(g_steal_pointer(&with_unit));
    if (is_bracketed) with_unit = g_strdup(line);
  }
  return with_unit ? g_steal_pointer(&with_unit) : g_steal_pointer(&lowest);
}

static bool holds_claim(const cell *self) {
  const fb_block *block = fb_notebook_block(self->notebook, self->block);
  return memchr(self->notebook->roles->data + block->start, FB_CLAIMED, block->end - block->start);
}

// The power of ten in a heading such as "Distance (10^{-2} m)" belongs to the unit, and states no quantity.
static void mark_unit_scale(const cell *self) {
  const fb_block *block = fb_notebook_block(self->notebook, self->block);
  fb_match match;
  if (holds_claim(self) ||
      !fb_find_match(unit_scale(), self->notebook->plain->str + block->start, 0, block->end - block->start, &match))
    return;

  const fb_span scale = match.groups[1];
  memset(self->notebook->roles->data + block->start + scale.start, FB_CODE, scale.end - scale.start);
}

// With no rule under it, the heading is the first row, unless that holds claims itself.
static size_t count_head_rows(const fb_tex_table *table) {
  const size_t row_count = get_last_cell(table)->row + (get_last_cell(table)->column > 0);
  const size_t ruled_count = table->head_row_count;
  if (ruled_count && ruled_count <= MAX_HEAD_ROWS && ruled_count < row_count) return ruled_count;

  FB_EACH_IN(each, cell, table->cells)
    if (each->row == 0 && holds_claim(each)) return 0;
  return 1;
}

// The headings become consecutive blocks, as in Markdown, since the judge tells a row by their order.
void fb_tex_end_table(fb_tex_table *table) {
  const size_t head_row_count = count_head_rows(table);
  size_t column_count = 0;
  FB_EACH_IN(each, cell, table->cells) column_count = MAX(column_count, MIN(each->column + 1, MAX_COLUMNS));

  const fb_notebook *notebook = NULL;
  size_t first_heading = 0; // among that notebook's blocks
  FB_EACH_IN(each, cell, table->cells) {
    if (each->row < head_row_count) mark_unit_scale(each);
    if (each->row < head_row_count || each->column >= MAX_COLUMNS) continue;

    if (each->notebook != notebook) {
      notebook = each->notebook;
      first_heading = notebook->blocks->len;
      for (size_t column = 0; column < column_count; column++) {
        g_autofree char *heading = join_heading(table, head_row_count, column);
        fb_tex_add_code_block(each->notebook, heading);
      }
    }
    fb_notebook_block(notebook, each->block)->column_head = first_heading + each->column;
  }

  g_array_unref(table->cells);
  g_free(table);
}
