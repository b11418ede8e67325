// Finds the study in the front matter, and the places of the fields that a reader sees.
#include "kit/claims/markdown/reading.h"

#define BOM "\xef\xbb\xbf"

// A document may also open with a rule, so the first line must look like YAML.
FB_PATTERN(front_matter, FB_SYNTAX | G_REGEX_DOTALL,
           "---[ \\t]*\\n(?=[\\w#\"'-]|\\s+[\\w-]+:\\s).*?(?<=\\n)(?:---|\\.\\.\\.)[ \\t]*$")

FB_PATTERN(study_field, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, "^study[ \\t]*:[ \\t]*[\"']?([^\"'#\\n]*)")

FB_PATTERN(language_field, G_REGEX_RAW | G_REGEX_MULTILINE, "^lang[ \\t]*:[ \\t]*[\"']?([\\w-]+)")

// A value runs on over the lines that are indented or empty.
FB_PATTERN(shown_field, G_REGEX_RAW | G_REGEX_MULTILINE,
           "^[\"']?(?:title|subtitle|abstract|description|thanks)[\"']?[ \\t]*:(?:[ \\t]|\\n(?=[ \\t]))*+"
           "(.*+(?:\\n(?:[ \\t].*+|$))*+)")

enum { QUOTED = 1 };
FB_PATTERN(quoted_value, FB_SYNTAX | G_REGEX_DOTALL, "(?|\"((?:[^\"\\\\]++|\\\\.)*+)\"|'((?:[^']++|'')*+)')")
FB_PATTERN(bare_value, FB_SYNTAX, "(?:[^ \\t#]++|[ \\t](?!#)|(?<![ \\t])#)*+")

// Turns the first byte of each escaped quote or backslash into a space, which changes no claim's meaning.
static void undo_escapes(const fb_reading *self, fb_span value, char quote) {
  const char escape = quote == '"' ? '\\' : '\'';
  for (size_t at = value.start; at + 1 < value.end; at++) {
    const char next = self->source[at + 1];
    if (self->source[at] != escape || (next != quote && next != escape)) continue;

    self->source[at] = ' ';
    self->shadow[at] = ' ';
    at++;
  }
}

static fb_span markdown_of(const fb_reading *self, fb_span value) {
  const char first = self->source[value.start];
  fb_match match = {.start = value.start, .end = value.end};

  if (first == '|' || first == '>') {
    const size_t header = strcspn(self->source + value.start, "\n");
    return (fb_span){.start = value.start + header, .end = value.end};
  }

  if (fb_find_match(quoted_value(), self->source, value.start, value.end, &match)) {
    undo_escapes(self, match.groups[QUOTED], first);
    return match.groups[QUOTED];
  }

  fb_find_match(bare_value(), self->source, value.start, value.end, &match);
  return (fb_span){.start = match.start, .end = match.end};
}

static void read_study(const fb_reading *self, size_t start) {
  fb_notebook *notebook = self->notebook;
  fb_match match;
  if (!fb_find_match(study_field(), self->source, start, notebook->body, &match)) return;

  g_autofree char *name = fb_span_text(self->source, match.groups[1]);
  notebook->study = g_strstrip(g_utf8_normalize(name, -1, G_NORMALIZE_NFKC));
  notebook->study_offset = match.groups[1].start;
}

static void read_language(const fb_reading *self, size_t start) {
  fb_match match;
  if (!fb_find_match(language_field(), self->source, start, self->notebook->body, &match)) return;

  g_autofree char *tag = fb_span_text(self->source, match.groups[1]);
  self->notebook->decimal_comma = fb_language_has_decimal_comma(tag);
}

void fb_read_front_matter(fb_reading *self) {
  const size_t start = g_str_has_prefix(self->source, BOM) ? strlen(BOM) : 0;
  fb_match matter;
  self->notebook->body = start;
  if (!fb_find_match(front_matter(), self->source, start, self->size, &matter)) return;

  self->notebook->body = matter.end;
  read_study(self, start);
  read_language(self, start);

  g_autoptr(GArray) fields = fb_find_matches(shown_field(), self->source, start, matter.end);
  FB_EACH_IN(field, fb_match, fields) {
    const fb_span markdown = markdown_of(self, field->groups[1]);
    g_array_append_val(self->fields, markdown);
  }
}
