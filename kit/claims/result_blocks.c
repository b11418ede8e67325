#include "kit/claims/result_blocks.h"

#include "kit/claims/latex/lexer.h"
#include "kit/claims/latex/result_table.h"
#include "kit/claims/pattern.h"
#include "kit/claims/result_markdown.h"

#define END_MARKER "<!-- end results -->"

FB_PATTERN(marker, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS,
           "^(?:\\xef\\xbb\\xbf)?[ >]*<!-- *(?:results *: *([^\\s>]+?)|end results) *-->")

FB_PATTERN(latex_marker, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS,
           "^(?:\\xef\\xbb\\xbf)?[ \\t]*% *(?:results *: *([\\w.-]++)|end results)[ \\t]*(?=\\r?$)")
FB_PATTERN(latex_table, G_REGEX_RAW | G_REGEX_DOTALL, "\\\\begin\\{tabular\\}.*?\\\\end\\{tabular\\}")

// Offsets in the file.
typedef struct {
  size_t marker_offset;
  size_t line_end; // of the first marker's line, before the line break
  char *name;
  bool is_closed;
  bool is_nested;     // in a list or a quotation, or on a line with other text
  size_t table_start; // of its first row, or zero if there is no table yet
  size_t table_end;   // of its last row, before the line break
} result_block;

static void clear_block(void *block) { g_free(((result_block *)block)->name); }

// Code reaches the plain text, and comments do not.
static bool is_in_code(const fb_notebook *notebook, size_t offset) {
  for (size_t i = 0; i < notebook->offsets->len; i++)
    if (fb_notebook_offset(notebook, i) == offset && notebook->plain->str[i] == '!') return true;
  return false;
}

static size_t find_line_end(const char *text, size_t offset) { return offset + strcspn(text + offset, "\r\n"); }

static void find_table(const char *text, result_block *block, size_t end) {
  for (size_t at = block->line_end; at < end; at = find_line_end(text, at)) {
    at += g_str_has_prefix(text + at, "\r\n") ? 2 : 1;
    const bool is_row = text[at + strspn(text + at, " ")] == '|';
    if (!is_row && block->table_start) return;
    if (!is_row) continue;

    if (!block->table_start) block->table_start = at;
    block->table_end = find_line_end(text, at);
  }
}

static void find_latex_table(const char *text, result_block *block, size_t end) {
  fb_match match;
  if (!fb_find_match(latex_table(), text, block->line_end, end, &match)) return;

  block->table_start = match.start;
  block->table_end = match.end;
}

static GArray *find_blocks(const fb_notebook *notebook) {
  const char *text = notebook->text;
  GArray *blocks = g_array_new(FALSE, FALSE, sizeof(result_block));
  g_array_set_clear_func(blocks, clear_block);
  const bool is_latex = notebook->manuscript;
  if (!is_latex && !strstr(text, "<!--")) return blocks;

  g_autoptr(GArray) matches = fb_find_matches(is_latex ? latex_marker() : marker(), text, 0, strlen(text));
  FB_EACH_IN(match, fb_match, matches) {
    const size_t offset = (size_t)(strchr(text + match->start, is_latex ? '%' : '<') - text);
    if (is_latex ? !fb_tex_starts_comment(text, offset) : offset < notebook->body || is_in_code(notebook, offset + 1))
      continue;

    result_block *last = blocks->len ? &g_array_index(blocks, result_block, blocks->len - 1) : nullptr;
    if (!fb_span_is_empty(match->groups[1])) {
      const size_t line_end = find_line_end(text, match->end);
      const result_block block = {.marker_offset = offset,
                                  .line_end = line_end,
                                  .name = fb_span_text(text, match->groups[1]),
                                  .is_nested = (!is_latex && strchr(" >", text[match->start])) ||
                                               match->end + strspn(text + match->end, " \t") < line_end};
      g_array_append_val(blocks, block);
    } else if (last && !last->is_closed) {
      last->is_closed = true;
      (is_latex ? find_latex_table : find_table)(text, last, match->start);
    }
  }
  return blocks;
}

// The name is NAME or STUDY.NAME.
static fb_result_table *compute_block(const result_block *block, const fb_study *study, fb_store *store,
                                      GError **error) {
  g_auto(GStrv) parts = g_strsplit(block->name, ".", 2);
  if (block->is_nested) fb_set_error(error, "its marker must be alone on its line, and not indented or quoted");
  else if (parts[1]) study = fb_study_find(fb_store_project(store), parts[0], error);
  else if (!study)
    fb_set_error(error, "it belongs to no study: write STUDY.%s, or put 'study: NAME' in the front matter",
                 block->name);
  if (block->is_nested || !study) return nullptr;

  const fb_result_def *def = FB_FIND(study->results, "results table", parts[parts[1] ? 1 : 0], error);
  if (!def) return nullptr;

  g_autoptr(fb_spec) spec = fb_spec_new(study);
  return fb_compute_result_table(store, spec, def, error);
}

// Why the block's table is not `table`, or NULL. The caller frees it.
static char *describe_staleness(const fb_notebook *notebook, const result_block *block, const fb_result_table *table) {
  if (!block->table_start) return g_strdup("is not written yet");

  g_autofree char *written = g_strndup(notebook->text + block->table_start, block->table_end - block->table_start);
  g_autofree char *difference =
      (notebook->manuscript ? fb_compare_booktabs_table : fb_compare_markdown_table)(table, written);
  return difference ? g_strconcat("is out of date: ", difference, nullptr) : nullptr;
}

static void withdraw_uncovered(const fb_review *review, const result_block *block) {
  for (guint i = review->findings->len; i-- > 0;) {
    const fb_finding *finding = &g_array_index(review->findings, fb_finding, i);
    const bool is_in_table = finding->offset >= block->table_start && finding->offset < block->table_end;
    if (is_in_table && g_str_equal(finding->kind, "uncovered")) g_array_remove_index(review->findings, i);
  }
}

void fb_check_result_blocks(fb_review *review, fb_store *store) {
  g_autoptr(GArray) blocks = find_blocks(review->notebook);
  FB_EACH_IN(block, result_block, blocks) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(fb_result_table) table = compute_block(block, review->study, store, &error);
    g_autofree char *staleness = table ? describe_staleness(review->notebook, block, table) : nullptr;

    char *problem = nullptr;
    if (error) problem = g_strdup_printf("cannot compute the results table %s: %s", block->name, error->message);
    else if (staleness)
      problem =
          g_strdup_printf("the results table %s %s; 'figures' or 'verify --fix' writes it", block->name, staleness);

    withdraw_uncovered(review, block);
    fb_review_add(review, block->marker_offset, "table", problem);
  }
}

// Appends the text from `*copied` to the end of the block's table, with `table` in place of that.
static void append_block(GString *updated, const fb_notebook *notebook, size_t *copied, const result_block *block,
                         const fb_result_table *table) {
  const char *text = notebook->text;
  const char *line_break = strstr(text, "\r\n") ? "\r\n" : "\n";
  g_autofree char *rows =
      (notebook->manuscript ? fb_format_booktabs_table : fb_format_markdown_table)(table, line_break);
  const size_t start = block->table_start ? block->table_start : block->line_end;
  g_string_append_len(updated, text + *copied, (gssize)(start - *copied));
  *copied = block->table_start ? block->table_end : block->line_end;
  if (block->table_start) {
    g_string_append(updated, rows);
    return;
  }

  if (notebook->manuscript) {
    g_string_append_printf(updated, "%s%s", line_break, rows);
    if (!block->is_closed) g_string_append_printf(updated, "%s%% end results", line_break);
    return;
  }

  // Blank lines keep the table apart from the comments, and from a caption.
  g_string_append_printf(updated, "%s%s%s%s", line_break, line_break, rows, line_break);
  if (!block->is_closed) g_string_append_printf(updated, "%s" END_MARKER, line_break);
}

char *fb_update_result_blocks(const fb_notebook *notebook, const fb_study *study, fb_store *store, GError **error) {
  g_autoptr(GArray) blocks = find_blocks(notebook);
  g_autoptr(GString) updated = g_string_new(nullptr);
  size_t copied = 0;
  FB_EACH_IN(block, result_block, blocks) {
    g_autoptr(fb_result_table) table = compute_block(block, study, store, error);
    if (!table) {
      g_prefix_error(error, "%s: cannot compute the results table %s: ", notebook->path, block->name);
      return nullptr;
    }

    g_autofree char *staleness = describe_staleness(notebook, block, table);
    if (staleness) append_block(updated, notebook, &copied, block, table);
  }
  return g_strconcat(updated->str, notebook->text + copied, nullptr);
}
