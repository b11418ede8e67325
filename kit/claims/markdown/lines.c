// Shadows pandoc's kinds of block. Several of them indent their text, which CommonMark would take for code.
#include "kit/claims/markdown/reading.h"

#define MARGIN "[ \\t>]*+"
#define DASHES "-{2,}+"

enum { MARKER = 1, LABEL };

FB_PATTERN(footnote, FB_SYNTAX, MARGIN "(\\[\\^([^\\] \\t]++)\\]:[ \\t]*+)")
FB_PATTERN(definition, FB_SYNTAX, MARGIN "([:~][ \\t]++)(?=.)")
FB_PATTERN(lettered_item, FB_SYNTAX,
           MARGIN "((?:\\(?(?:[a-z]|[ivx]{2,5}|#|@[\\w-]*)[.)]|\\(?[A-Z]\\)|[A-Z]\\. |\\(\\d{1,3}\\))[ \\t]++)(?=.)")
FB_PATTERN(div_fence, FB_SYNTAX, MARGIN "(:{3,}+[ \\t]*+(?:\\{.*\\}|[^ \\t]++)?[ \\t:]*+)$")
FB_PATTERN(caption_word, FB_SYNTAX, MARGIN "([Tt]able:[ \\t]*+)(?=.)")
FB_PATTERN(blank, FB_SYNTAX, "[ \\t>]*+$")
FB_PATTERN(column_rule, FB_SYNTAX, "[ \\t]*+" DASHES "(?:[ \\t]++-++)++[ \\t]*+$")
FB_PATTERN(any_rule, FB_SYNTAX, "[ \\t]*+" DASHES "[- \\t]*+$")
FB_PATTERN(narrow_rule, FB_SYNTAX,
           MARGIN "(?=.*(?<![-:])[-:]{1,2}(?![-:]))(?=.*\\|)\\|?+(?: *+:?-++:? *+(?:\\||$))++ *+$")
FB_PATTERN(table_line, FB_SYNTAX, "[^|]*+\\||[ \\t>]*+(?:\\+[-=:]|" DASHES "[ \\t]++-)")

typedef struct {
  fb_reading *reading;
  const fb_span *lines; // without their line ends
  size_t count;
  bool *in_table; // for each line: in one that is ruled with dashes
} page;

static bool line_is(const page *self, size_t line, const GRegex *pattern, fb_match *match) {
  if (line >= self->count) return false;
  return fb_find_match(pattern, self->reading->source, self->lines[line].start, self->lines[line].end, match);
}

static bool is_blank(const page *self, size_t line) {
  return line >= self->count || line_is(self, line, blank(), NULL);
}

// Tables whose columns are ruled with dashes.

// Rows may be parted by blank lines if a rule closes the table.
static size_t last_row(const page *self, size_t rule, bool may_have_gaps) {
  enum { MOST_LINES = 2000 };
  size_t line = rule;
  while (!is_blank(self, line + 1)) line++;
  if (!may_have_gaps || line == rule) return line;

  for (size_t later = line; later < MIN(self->count, line + MOST_LINES); later++)
    if (line_is(self, later, any_rule(), NULL)) return is_blank(self, later + 1) ? later : line;
  return line;
}

static size_t shadow_ruled_table(const page *self, size_t rule) {
  size_t first = rule;
  while (first > 0 && !is_blank(self, first - 1) && !self->in_table[first - 1]) first--;

  const size_t last = last_row(self, rule, line_is(self, first, any_rule(), NULL));
  if (last == rule) return rule; // only a rule across the page

  for (size_t line = first; line <= last; line++) {
    const fb_span span = self->lines[line];
    self->in_table[line] = true;
    if (is_blank(self, line)) continue;

    const size_t indent = strspn(self->reading->source + span.start, " \t");
    const bool is_rule = line_is(self, line, any_rule(), NULL);
    fb_hide_bytes(self->reading, span.start, is_rule ? span.end : span.start + indent);
  }
  return last;
}

// Tables of pipes. Some versions of md4c need three dashes under each heading, and there is no room to add them.

static void mark_cells(const page *self, size_t line, unsigned marks) {
  const fb_reading *reading = self->reading;
  const fb_span span = self->lines[line];
  const size_t first = span.start + strspn(reading->source + span.start, " \t>");

  for (size_t at = first; at < span.end; at++) {
    if (reading->source[at] != '|' || (at > first && reading->source[at - 1] == '\\')) continue;
    fb_mark_bytes(reading, at, at + 1, at == first ? FB_UNSEEN : marks);
  }
}

static bool has_pipe(const page *self, size_t line) {
  if (line >= self->count) return false;
  const fb_span span = self->lines[line];
  return memchr(self->reading->source + span.start, '|', span.end - span.start);
}

static size_t shadow_narrow_table(const page *self, size_t rule) {
  if (rule == 0 || !has_pipe(self, rule - 1)) return rule;

  mark_cells(self, rule - 1, FB_ENDS_CELL | FB_IN_HEAD);
  fb_hide_bytes(self->reading, self->lines[rule - 1].end, self->lines[rule].end);

  size_t line = rule;
  for (; has_pipe(self, line + 1); line++) mark_cells(self, line + 1, FB_ENDS_CELL);
  return line;
}

// Captions.

static bool is_table_line(const page *self, size_t line) {
  return line < self->count && (self->in_table[line] || line_is(self, line, table_line(), NULL));
}

static bool adjoins_table(const page *self, size_t line) {
  size_t before = line;
  while (before > 0 && is_blank(self, before - 1)) before--;
  if (before > 0 && is_table_line(self, before - 1)) return true;

  // Before a table, the line could as well define the term above it.
  if (before == line && line > 0) return false;
  size_t after = line;
  while (!is_blank(self, after)) after++;
  return is_table_line(self, after + 1) && is_table_line(self, after + 2);
}

// Blocks with a marker.

// A list's item is the block of CommonMark's that goes on over indented paragraphs. Pandoc indents those to the next
// tab stop, so that is where the item's text must seem to start.
static void shadow_as_item(const page *self, fb_span marker) {
  enum { TAB_STOP = 4, NARROWEST = 2 };
  char *shadow = self->reading->shadow;

  size_t indent = 0;
  while (indent < marker.start && shadow[marker.start - indent - 1] == ' ') indent++;
  const size_t width = MAX(TAB_STOP - indent % TAB_STOP, NARROWEST);

  fb_hide_bytes(self->reading, marker.start, marker.end);
  memset(shadow + marker.start, ' ', MIN(marker.end - marker.start, width));
  shadow[marker.start] = '-';
}

static void shadow_as_rule(const page *self, fb_span fence) {
  memset(self->reading->shadow + fence.start, '*', fence.end - fence.start);
}

// Returns whether the line starts an item of a lettered list.
static bool shadow_line(const page *self, size_t line, bool may_start_item) {
  fb_reading *reading = self->reading;
  fb_match match;

  if (line_is(self, line, footnote(), &match)) {
    shadow_as_item(self, match.groups[MARKER]);
    reading->marks[match.end - 1] |= FB_OPENS_FOOTNOTE;
    g_array_append_val(reading->footnotes, match.groups[LABEL]);
  } else if (line_is(self, line, div_fence(), &match)) {
    shadow_as_rule(self, match.groups[MARKER]);
  } else if (line_is(self, line, definition(), &match)) {
    // "~ 3 s" in the middle of a paragraph is only an approximation.
    const fb_span marker = match.groups[MARKER];
    const bool is_colon = reading->source[marker.start] == ':';
    if (is_colon || marker.end - marker.start > 2 || marker.start > match.start) shadow_as_item(self, marker);
    if (is_colon && adjoins_table(self, line)) reading->marks[match.end] |= FB_OPENS_CAPTION;
  } else if (line_is(self, line, caption_word(), &match) && adjoins_table(self, line)) {
    shadow_as_item(self, match.groups[MARKER]);
    reading->marks[match.end] |= FB_OPENS_CAPTION;
  } else if (may_start_item && line_is(self, line, lettered_item(), &match)) {
    shadow_as_item(self, match.groups[MARKER]);
    return true;
  }
  return false;
}

// The lines of the body, with each line of fenced code cut to nothing.
static GArray *find_lines(const fb_reading *self) {
  const fb_span body = {.start = self->notebook->body, .end = self->size};
  g_autofree bool *is_code = fb_find_code_blocks(self, body, FB_DIALECT, true);

  GArray *lines = g_array_new(FALSE, FALSE, sizeof(fb_span));
  for (size_t start = body.start; start < body.end;) {
    const size_t end = start + strcspn(self->source + start, "\n");
    const bool in_code = end > start && is_code[end - 1 - body.start];
    const fb_span line = {.start = start, .end = in_code ? start : end};
    g_array_append_val(lines, line);
    start = end + 1;
  }
  return lines;
}

void fb_shadow_lines(fb_reading *self) {
  g_autoptr(GArray) lines = find_lines(self);
  g_autofree bool *in_table = g_new0(bool, lines->len + 1);
  const page whole = {.reading = self, .lines = (void *)lines->data, .count = lines->len, .in_table = in_table};

  for (size_t line = 0; line < whole.count; line++) {
    if (line_is(&whole, line, column_rule(), NULL)) line = shadow_ruled_table(&whole, line);
    else if (line_is(&whole, line, narrow_rule(), NULL)) line = shadow_narrow_table(&whole, line);
  }

  bool may_start_item = true;
  for (size_t line = 0; line < whole.count; line++) {
    if (is_blank(&whole, line)) {
      may_start_item = true;
    } else if (!in_table[line]) {
      const bool indented = g_ascii_isspace(self->source[whole.lines[line].start]);
      const bool is_item = shadow_line(&whole, line, may_start_item);
      may_start_item = is_item || (may_start_item && indented);
    }
  }
}
