// Shadows what pandoc reads within a line and md4c does not, or reads otherwise: maths, tildes, footnote marks,
// citations, attributes and raw TeX.
#include "kit/claims/markdown/reading.h"

#define NAME "[\\w\\x80-\\xff]"
#define VALUE "(?:\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'[^'\\n]*+'|[^ \\t\\n\"'{}]*+)"
#define ATTRIBUTE "(?:[#.]" NAME "(?:" NAME "|[-:.])*+|[A-Za-z][\\w:.-]*+=" VALUE "|-)"
#define BRACES "(\\{(?:[^{}]++|(?1))*+\\})"

// Where pandoc's reading of a span must stop: at a blank line, or at the next item, heading, row or fence.
FB_PATTERN(paragraph_end, G_REGEX_RAW | G_REGEX_MULTILINE,
           "\\n[ \\t>]*+(?:$|[-+*][ \\t]|\\d{1,9}[.)][ \\t]|#{1,6}[ \\t]|\\||```|~~~)")
FB_PATTERN(blank_line, G_REGEX_RAW | G_REGEX_MULTILINE, "\\n[ \\t>]*+$")

// An opening dollar has no space after it. The next dollar closes, unless a space comes before it or a digit after.
FB_PATTERN(inline_maths, FB_SYNTAX | G_REGEX_DOTALL,
           "\\$(?![ \\t\\n$])(?:[^$\\\\]++|\\\\text" BRACES "|\\\\.)++(?<![^\\\\][ \\t\\n])\\$(?![0-9])")
FB_PATTERN(environment, FB_SYNTAX | G_REGEX_DOTALL,
           "\\\\begin\\{((?:equation|align|alignat|gather|multline|eqnarray|displaymath|math)\\*?)\\}"
           "(?:[^\\\\]++|\\\\(?!(?:begin|end)\\{\\1\\}))*+\\\\end\\{\\1\\}")
FB_PATTERN(macro, FB_SYNTAX,
           "\\\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def)\\*?(?![A-Za-z])"
           "(?:\\\\[A-Za-z]++|\\[[^\\]\\n]*+\\]|#\\d|" BRACES ")++")
FB_PATTERN(tex_reference, FB_SYNTAX, "\\\\(?:(?:eq|auto|[cC])?ref|label|cite[a-z]*)\\{[^{}\\n]*+\\}")
FB_PATTERN(tex_label, G_REGEX_RAW, "\\\\label\\{([^{}\\n]++)\\}")

FB_PATTERN(footnote_mark, FB_SYNTAX, "\\[\\^([^\\][ \\t\\n]++)\\]")
FB_PATTERN(reference_definition, FB_SYNTAX,
           "(?<![^ >\\n])\\[[^\\][\\n]++\\]:[ \\t]*+[^ \\t\\n]++[ \\t]*+(?:[\"'(].*[\"')][ \\t]*+)?$")
FB_PATTERN(citation, FB_SYNTAX,
           "(?<![\\w.])@(?|\\{([^{} \\t\\n]++)\\}|(\\d*+[A-Za-z_\\x80-\\xff]" NAME "*+(?:[-:.#$%&+?/]" NAME "++)*+))"
           "(?:,? \\d++(?:(?:-{1,2}|\\xe2\\x80\\x93)\\d++)?(?=[;\\]]))?")
FB_PATTERN(autolink, FB_SYNTAX, "<[A-Za-z][\\w+.-]*+[:@][^<> \\t\\n]*+>")
FB_PATTERN(tag, FB_SYNTAX,
           "</?[A-Za-z][\\w-]*+(?:[ \\t\\n]++[\\w:.-]++(?:=(?:\"[^\"]*+\"|'[^']*+'|[^ \\t\\n<>]++))?)*+[ \\t\\n/]*+>")
FB_PATTERN(superscript, FB_SYNTAX, "\\^[^ \\t\\n^$`*~<\\][]{1,20}+\\^")
FB_PATTERN(subscript, FB_SYNTAX, "(?<=[A-Za-z])~[A-Za-z0-9]{1,20}+~(?!~)")

// Attributes touch what they describe, or else end a line.
FB_PATTERN(attributes, FB_SYNTAX,
           "(?:(?<=[)\\]`$])|(?=\\{[ \\t]*+[#.-][^{}\\n]*+\\}[ \\t:#]*+$))\\{[ \\t]*+(?:" ATTRIBUTE "[ \\t\\n]*+)++\\}")
FB_PATTERN(attribute_id, G_REGEX_RAW, "=" VALUE "(*SKIP)(*FAIL)|#((?:" NAME "|[-:.])++)")
FB_PATTERN(attribute_words, G_REGEX_RAW, "[{ \\t\\n](?:title|alt|fig-alt|fig-cap|tbl-cap)=(?|\"([^\"]*+)\"|'([^']*+)')")

typedef struct {
  fb_reading *reading;
  const char *text;
  fb_span part;
  size_t paragraph_end;
  size_t chunk_end;    // the next blank line
  size_t open_tildes;  // just past a ~~ that waits for its partner, or 0
  bool comments_close; // false once it is known that no "-->" is left
} scan;

static bool is_at(const scan *self, size_t at, const GRegex *pattern, fb_match *match) {
  return fb_find_match(pattern, self->text, at, self->paragraph_end, match);
}

static size_t next_match(const scan *self, size_t at, const GRegex *pattern) {
  fb_match match;
  return fb_find_match(pattern, self->text, at, self->part.end, &match) ? match.start : self->part.end;
}

// The place of `wanted` in [from, to), or 0.
static size_t find_text(const scan *self, size_t from, size_t to, const char *wanted) {
  const char *found = from < to ? memmem(self->text + from, to - from, wanted, strlen(wanted)) : NULL;
  return found ? (size_t)(found - self->text) : 0;
}

// Each take_ function is given the place of a mark, and returns the place from which to carry on.

// Maths.

static size_t shadow_maths(const scan *self, fb_span whole, size_t delimiter) {
  fb_reading *reading = self->reading;
  for (size_t at = whole.start; at < whole.end; at++) {
    const char byte = self->text[at];
    const bool is_letter = g_ascii_isalnum(byte) || (byte & 0x80);
    reading->shadow[at] = is_letter ? byte : FB_FILLER;
    reading->marks[at] = (reading->marks[at] & FB_OPENS_CAPTION) | FB_IN_MATHS;
  }
  fb_hide_bytes(reading, whole.start, whole.start + delimiter);
  fb_hide_bytes(reading, whole.end - delimiter, whole.end);
  return whole.end;
}

static size_t take_dollar(const scan *self, size_t at) {
  if (self->text[at + 1] == '$') {
    const size_t closer = find_text(self, at + 3, self->chunk_end, "$$");
    return closer ? shadow_maths(self, (fb_span){.start = at, .end = closer + 2}, 2) : at + 2;
  }

  fb_match match;
  if (!is_at(self, at, inline_maths(), &match)) return at + 1;

  const bool has_backticks = match.end - at > 4 && self->text[at + 1] == '`' && self->text[match.end - 2] == '`';
  return shadow_maths(self, (fb_span){.start = at, .end = match.end}, has_backticks ? 2 : 1);
}

static size_t take_backslash(const scan *self, size_t at) {
  if (!g_ascii_isalpha(self->text[at + 1])) return at + 1 + g_ascii_ispunct(self->text[at + 1]);

  fb_match match;
  if (fb_find_match(environment(), self->text, at, self->chunk_end, &match) || is_at(self, at, macro(), &match))
    return shadow_maths(self, (fb_span){.start = at, .end = match.end}, 0);

  if (!is_at(self, at, tex_reference(), &match)) return at + 1;
  fb_mark_bytes(self->reading, at, match.end, FB_IN_NAME);
  return match.end;
}

// Tildes. md4c would strike out all that lies between any two.

static void drop_open_tildes(scan *self) {
  if (self->open_tildes) memset(self->reading->shadow + self->open_tildes - 2, FB_FILLER, 2);
  self->open_tildes = 0;
}

static size_t take_tildes(scan *self, size_t at) {
  const size_t count = strspn(self->text + at, "~");
  const size_t end = at + count;
  fb_match match;

  if (is_at(self, at, subscript(), &match)) {
    fb_hide_bytes(self->reading, at, at + 1);
    fb_hide_bytes(self->reading, match.end - 1, match.end);
    return match.end;
  }

  if (count > 2) return end; // a fence, or only text
  if (count == 2 && self->open_tildes && !g_ascii_isspace(self->text[at - 1])) {
    self->open_tildes = 0;
  } else if (count == 2 && !g_ascii_isspace(self->text[end])) {
    drop_open_tildes(self);
    self->open_tildes = end;
  } else {
    memset(self->reading->shadow + at, FB_FILLER, count);
  }
  return end;
}

// What md4c reads for itself, in which no mark counts.

static size_t take_backticks(const scan *self, size_t at) {
  const size_t count = strspn(self->text + at, "`");
  const size_t end = at + count;
  const bool is_fence = count >= 3 && self->text[end + strcspn(self->text + end, "`\n")] != '`';
  if (is_fence) return end;

  for (size_t next = find_text(self, end, self->paragraph_end, "`"); next;) {
    const size_t length = strspn(self->text + next, "`");
    if (length == count) return next + length;
    next = find_text(self, next + length, self->paragraph_end, "`");
  }
  return end;
}

static size_t take_angle(scan *self, size_t at) {
  if (self->comments_close && g_str_has_prefix(self->text + at, "<!--")) {
    const size_t closer = find_text(self, at + 2, self->part.end, "-->");
    self->comments_close = closer != 0;
    if (closer) return closer + 3;
  }

  fb_match match;
  if (is_at(self, at, autolink(), &match)) {
    fb_mark_bytes(self->reading, at, match.end, FB_IN_NAME);
    return match.end;
  }
  return is_at(self, at, tag(), &match) ? match.end : at + 1;
}

static size_t take_closing_bracket(const scan *self, size_t at) {
  fb_match tail;
  return fb_find_link_tail(self->text, at + 1, self->chunk_end, &tail) ? tail.end : at + 1;
}

// Pandoc's own marks.

static size_t take_opening_bracket(const scan *self, size_t at) {
  fb_match match;
  if (!is_at(self, at, footnote_mark(), &match))
    return is_at(self, at, reference_definition(), &match) ? match.end : at + 1;

  fb_hide_bytes(self->reading, at, match.end);
  g_array_append_val(self->reading->footnote_marks, match.groups[1]);
  return match.end;
}

static size_t take_citation(const scan *self, size_t at) {
  fb_match match;
  if (!is_at(self, at, citation(), &match)) return at + 1;

  fb_mark_bytes(self->reading, at, match.end, FB_IN_NAME);
  fb_add_anchor(self->reading, "ref-", match.groups[1]);
  return match.end;
}

// "10^3^" then reads as "10^3".
static size_t take_caret(const scan *self, size_t at) {
  fb_match match;
  if (!is_at(self, at, superscript(), &match)) return at + 1;

  fb_hide_bytes(self->reading, match.end - 1, match.end);
  return match.end;
}

// The brackets of "[9]{.smallcaps} s" must not part the number from its unit.
static void hide_span_brackets(const scan *self, size_t closer) {
  size_t opener = closer;
  while (opener > self->part.start && !strchr("[]\n", self->text[opener - 1])) opener--;
  if (opener == self->part.start || self->text[opener - 1] != '[') return;

  opener--;
  const bool is_label = opener > 0 && self->text[opener - 1] == ']';
  if (is_label) return;
  fb_mark_bytes(self->reading, opener, opener + 1, FB_UNSEEN);
  fb_mark_bytes(self->reading, closer, closer + 1, FB_UNSEEN);
}

static size_t take_brace(const scan *self, size_t at) {
  fb_reading *reading = self->reading;
  fb_match match;
  if (!is_at(self, at, attributes(), &match)) return at + 1;

  g_autoptr(GArray) ids = fb_find_matches(attribute_id(), self->text, at, match.end);
  FB_EACH_IN(id, fb_match, ids) fb_add_anchor(reading, "", id->groups[1]);

  g_autoptr(GArray) words = fb_find_matches(attribute_words(), self->text, at, match.end);
  FB_EACH_IN(value, fb_match, words) g_array_append_val(reading->tooltips, value->groups[1]);

  if (at > 0 && self->text[at - 1] == ']') hide_span_brackets(self, at - 1);
  if (reading->shadow[at] == '{') fb_hide_bytes(reading, at, match.end); // a div's are already part of its rule
  return match.end;
}

static size_t take_mark(scan *self, size_t at) {
  switch (self->text[at]) {
  case '$': return take_dollar(self, at);
  case '\\': return take_backslash(self, at);
  case '~': return take_tildes(self, at);
  case '`': return take_backticks(self, at);
  case '<': return take_angle(self, at);
  case '[': return take_opening_bracket(self, at);
  case ']': return take_closing_bracket(self, at);
  case '@': return take_citation(self, at);
  case '^': return take_caret(self, at);
  case '{': return take_brace(self, at);
  default: return at + 1;
  }
}

static void find_limits(scan *self, size_t at) {
  if (at >= self->chunk_end) {
    drop_open_tildes(self);
    self->chunk_end = next_match(self, at + 1, blank_line());
  }
  if (at >= self->paragraph_end) {
    drop_open_tildes(self);
    self->paragraph_end = next_match(self, at + 1, paragraph_end());
  }
}

void fb_shadow_spans(fb_reading *reading, fb_span part, unsigned dialect) {
  g_autofree bool *is_code = fb_find_code_blocks(reading, part, dialect, false);
  scan self = {.reading = reading, .text = reading->source, .part = part, .comments_close = true};

  for (size_t at = part.start; at < part.end;) {
    find_limits(&self, at);
    const bool is_taken = is_code[at - part.start] || (reading->marks[at] & FB_UNSEEN);
    at = is_taken ? at + 1 : take_mark(&self, at);
  }
  drop_open_tildes(&self);

  g_autoptr(GArray) labels = fb_find_matches(tex_label(), reading->source, part.start, part.end);
  FB_EACH_IN(label, fb_match, labels) fb_add_anchor(reading, "", label->groups[1]);
}
