#include "kit/publish/visibility.h"

#include "kit/host/files.h"

#include <yaml.h>

// Removed bytes are overwritten with these first, so that offsets stay valid during the scan.
enum { ERASED = 1, DEFERRED_NEWLINE = 2 };

#define UNSCANNED_NOTEBOOK "[]{.fb-unscanned}\n" // pandoc/unsupported.lua refuses it
#define UNCLOSED_ELEMENT "[]{.fb-unclosed}\n"    // and this
#define TAG_ATTRIBUTES "(?:\\s(?:\"[^\"]*+\"|'[^']*+'|[^<>\"'])*+)"
#define MARGIN "^[ \\t>]*+(?:(?:[-*+]|\\d+[.)])[ \\t]++)?"

// Code spans and escapes are tokens only so that the scan skips their contents.
static const char token_pattern[] = MARGIN
    "(?<fence>`{3,}+(?![^\\n]*`)|~{3,}+)(?<info>[^\\n]*+)(?<code>.*?)(?:^[ \\t>]*+\\k<fence>[`~]*[ \\t]*$|\\z)"
    "|" MARGIN "(?<div>:{3,}+)[ \\t]*+(?<div_attributes>[^\\n]*+)"
    "|(?<comment><!--(?! *(?:results *: *[^\\s>]+?|end results) *-->).*?-->|^\\[[^\\]\\n]*\\]:[ \\t]*(?:#|<>)[ \\t]+[(\"'][^\\n]*)"
    "|(?<ticks>`++)(?:(?!\\n\\n).)+?(?<!`)\\k<ticks>(?!`)"
    "|\\\\."
    "|(?<tag><[A-Za-z][\\w-]*+" TAG_ATTRIBUTES ">)"
    "|(?<![!\\]])(?<span>\\[(?:[^\\[\\]\\\\]++|\\\\.|(?&span))*+\\])(?<span_attributes>\\{[^{}]*+\\})";

// A footnote continues over the rest of its paragraph, and over indented lines.
static const char definition_pattern[] =
    "^ {0,3}(?<definition>(?<label>\\[(?<caret>\\^)?[^\\]\\n]+\\]):.*"
    "(?(<caret>)(?:\\n(?!\\[[^\\]\\n]+\\]:|:::|```|#)\\S.*|\\n\\s*?^(?: {2,}|\\t)\\S.*)*+))";

typedef struct {
  size_t start, end;
} text_range;

typedef struct {
  fb_visibility_options options;
  const char *source;
  char *result;
  GString *chunk_defaults; // all text that can set a chunk option for the whole notebook
  size_t div_depth;
  size_t hidden_depth;      // of the outermost open hidden div; zero if none is open
  text_range hidden_opener; // its first line
  bool has_unclosed_element;
} scanner;

static bool matches_pattern(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
}

// Each match's first group. The caller owns the array.
static GPtrArray *find_all(const char *pattern, const char *text) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  GPtrArray *groups = g_ptr_array_new_with_free_func(g_free);
  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
    g_ptr_array_add(groups, g_match_info_fetch(match, 1));
  return groups;
}

static text_range get_group_range(const GMatchInfo *match, const char *name) {
  int start = -1;
  int end = -1;
  g_match_info_fetch_named_pos(match, name, &start, &end);
  return start < 0 ? (text_range){} : (text_range){.start = (size_t)start, .end = (size_t)end};
}

static char *copy_range(const scanner *self, text_range range) {
  return g_strndup(self->source + range.start, range.end - range.start);
}

static void erase_range(const scanner *self, text_range range, char newline) {
  for (size_t i = range.start; i < range.end; i++) self->result[i] = self->source[i] == '\n' ? newline : ERASED;
}

// The targets that Quarto's format names select. Any other format, such as revealjs, selects none.
static unsigned parse_formats(const GPtrArray *names) {
  unsigned targets = 0;
  for (guint i = 0; i < names->len; i++) {
    if (matches_pattern("^html(5|:js)?$", names->pdata[i])) targets |= FB_TARGET_HTML;
    if (matches_pattern("^(pdf|latex)$", names->pdata[i])) targets |= FB_TARGET_PDF;
    if (matches_pattern("^docx$", names->pdata[i])) targets |= FB_TARGET_DOCX;
  }
  return targets;
}

// HTML's `hidden`, or a style with the same effect.
static bool has_hiding_attribute(const char *attributes) {
  return matches_pattern("(?:\"[^\"]*\"|'[^']*')(*SKIP)(*FAIL)|(?<=[\\s{])hidden(?=[\\s=/>}])", attributes) ||
         matches_pattern("\\bstyle\\s*=\\s*(?:\"[^\"]*?|'[^']*?|[^\\s\"']*?)(?<![\\w-])"
                         "(?:display\\s*:\\s*none|visibility\\s*:\\s*(?:hidden|collapse))",
                         attributes);
}

// Whether an element with these attributes is hidden from every target. A condition that is not about the format is
// left unmarked, and pandoc/unsupported.lua refuses it.
static bool apply_condition(const scanner *self, text_range range) {
  g_autofree char *attributes = copy_range(self, range);
  if (has_hiding_attribute(attributes)) return true;

  const bool hides = matches_pattern("(?:^|\\.)(?:content-)?hidden(?![\\w-])", attributes);
  if (!hides && !matches_pattern("(?:^|\\.)content-visible(?![\\w-])", attributes)) return false;
  if (matches_pattern("\\b(?:when|unless)(?!-format=[\"']?[\\w:]+[\"']?[\\s}])[\\w-]*\\s*=", attributes)) return false;

  g_autoptr(GPtrArray) when = find_all("\\bwhen-format=[\"']?([\\w:]+)", attributes);
  g_autoptr(GPtrArray) unless = find_all("\\bunless-format=[\"']?([\\w:]+)", attributes);
  const unsigned matching = (when->len ? parse_formats(when) : FB_TARGET_ALL) & ~parse_formats(unless);
  if (!((hides ? ~matching : matching) & self->options.targets)) return true;

  const char *class_name = strstr(attributes, hides ? "content-hidden" : "content-visible");
  if (self->options.marks_selected && class_name) {
    const char marker[] = "fb-selected";
    char *position = self->result + range.start + (class_name - attributes);
    memset(position, ERASED, strlen(hides ? "content-hidden" : "content-visible"));
    memcpy(position, marker, sizeof marker - 1);
  }
  return false;
}

// Quarto's manual puts macro definitions in a hidden div. They print nothing, and later equations need them.
static bool has_only_macros(const scanner *self, text_range range) {
  g_autofree char *content = copy_range(self, range);
  return matches_pattern("\\A[\\s$]*(?:\\\\(?:(?:re)?newcommand|def|DeclareMathOperator)[^\\n%]*[\\s$]*)+\\z", content);
}

static void scan_div_fence(scanner *self, text_range line, text_range attributes) {
  if (attributes.start < attributes.end) {
    self->div_depth++;
    if (self->hidden_depth || !apply_condition(self, attributes)) return;
    self->hidden_depth = self->div_depth;
    self->hidden_opener = line;
    return;
  }

  if (self->hidden_depth && self->hidden_depth == self->div_depth) {
    const text_range content = {.start = self->hidden_opener.end, .end = line.start};
    const bool keeps_content = has_only_macros(self, content);
    erase_range(self, self->hidden_opener, '\n');
    erase_range(self, (text_range){.start = keeps_content ? line.start : content.start, .end = line.end}, '\n');
    self->hidden_depth = 0;
  }
  if (self->div_depth) self->div_depth--;
}

// Only a literal true shows a chunk: `echo = show_code` cannot be evaluated.
static bool is_option_enabled(const char *name, const char *settings, bool default_value) {
  g_autofree char *pattern = g_strdup_printf("(?<![\\w.-])%s[\"']?[ \\t]*[:=]\\s*[\"']?([^\\s,\"')}]*)", name);
  g_autoptr(GPtrArray) values = find_all(pattern, settings);
  for (guint i = 0; i < values->len; i++)
    if (!matches_pattern("^(true|t|yes|fenced)$", values->pdata[i])) return false;
  return values->len || default_value;
}

static void append_matches(GString *output, const char *pattern, const char *text) {
  g_autoptr(GPtrArray) parts = find_all(pattern, text);
  for (guint i = 0; i < parts->len; i++) g_string_append_printf(output, "\n%s", (char *)parts->pdata[i]);
}

static void record_chunk_line(const scanner *self, size_t offset) {
  size_t line = 1;
  for (size_t i = 0; i < offset; i++) line += self->source[i] == '\n';
  if (self->options.chunk_lines) g_array_append_val(self->options.chunk_lines, line);
}

static void scan_code_block(const scanner *self, text_range block, const GMatchInfo *match) {
  g_autofree char *info = copy_range(self, get_group_range(match, "info"));
  g_autofree char *code = copy_range(self, get_group_range(match, "code"));
  const bool is_chunk = matches_pattern("^\\s*\\{\\s*[a-z]", info);

  g_autoptr(GString) settings = g_string_new(is_chunk ? info : "");
  if (is_chunk || matches_pattern("^\\s*(r|python|julia)\\b", info))
    append_matches(settings, "^[ \\t>]*((?:(?:#|//|--|%%?|/\\*) ?\\||:tags:).*)", code);
  const char *defaults = is_chunk ? self->chunk_defaults->str : "";
  const bool is_comment = matches_pattern("^\\s*\\{\\s*comment\\b", info); // knitr's engine for notes
  const bool is_included = !is_comment &&
                           is_option_enabled("include", settings->str, is_option_enabled("include", defaults, true)) &&
                           !matches_pattern("\\b(remove|hide)[-_]cell\\b", settings->str) &&
                           !apply_condition(self, get_group_range(match, "info"));
  const bool is_echoed = is_option_enabled("echo", settings->str, is_option_enabled("echo", defaults, true)) &&
                         !matches_pattern("\\b(remove|hide)[-_]input\\b", settings->str);

  if (!is_included || !is_echoed) erase_range(self, block, '\n');
  if (is_included && !is_echoed && !self->hidden_depth) record_chunk_line(self, block.start);
}

// The offset after the closing tag of the element `name`, whose content starts at `start`, or zero.
static size_t find_element_end(const scanner *self, const char *name, size_t start) {
  g_autofree char *pattern = g_strdup_printf("<!--.*?-->|<(/?)%s" TAG_ATTRIBUTES "?>", name);
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int depth = 1;
  for (g_regex_match_full(regex, self->source, -1, (int)start, 0, &match, NULL); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    int tag_start;
    int tag_end;
    g_match_info_fetch_pos(match, 0, &tag_start, &tag_end);
    if (self->source[tag_start + 1] != '!') depth += self->source[tag_start + 1] == '/' ? -1 : 1;
    if (!depth) return (size_t)tag_end;
  }
  return 0;
}

// Erases the element that `tag` opens, if it is hidden. Returns the offset at which the scan continues.
static size_t scan_element(scanner *self, text_range tag) {
  g_autofree char *text = copy_range(self, tag);
  if (!has_hiding_attribute(text)) return tag.start + 1;

  g_autofree char *name = g_strndup(text + 1, strcspn(text + 1, " \t\n\v\f"));
  const bool is_void = matches_pattern("^(area|br|col|embed|hr|img|input|link|meta|source|track|wbr)$", name);
  size_t end = is_void ? tag.end : find_element_end(self, name, tag.end);
  self->has_unclosed_element |= !end && !g_str_has_suffix(text, "/>");
  if (!end) end = tag.end;

  erase_range(self, (text_range){.start = tag.start, .end = end}, DEFERRED_NEWLINE);
  return end;
}

// A ```{=html} block goes to the page as it is.
static void scan_raw_html(scanner *self, const GMatchInfo *block) {
  g_autofree char *info = copy_range(self, get_group_range(block, "info"));
  if (!matches_pattern("^\\s*\\{\\s*=html", info)) return;

  const text_range code = get_group_range(block, "code");
  g_autoptr(GRegex) regex = g_regex_new("(?<tag><[A-Za-z][\\w-]*+" TAG_ATTRIBUTES ">)", G_REGEX_RAW, 0, NULL);
  for (size_t offset = code.start; offset < code.end;) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(regex, self->source, (gssize)code.end, (int)offset, 0, &match, NULL)) return;
    offset = scan_element(self, get_group_range(match, "tag"));
  }
}

// Returns the offset at which the scan continues.
static size_t scan_token(scanner *self, const GMatchInfo *match) {
  int start;
  int end;
  g_match_info_fetch_pos(match, 0, &start, &end);
  const text_range token = {.start = (size_t)start, .end = (size_t)end};

  if (get_group_range(match, "tag").end) return scan_element(self, token);
  if (get_group_range(match, "fence").end) scan_raw_html(self, match);
  if (get_group_range(match, "fence").end) scan_code_block(self, token, match);
  if (get_group_range(match, "div").end) scan_div_fence(self, token, get_group_range(match, "div_attributes"));
  if (get_group_range(match, "comment").end && self->options.removes_comments)
    erase_range(self, token, DEFERRED_NEWLINE);
  if (!get_group_range(match, "span").end) return token.end;

  if (!apply_condition(self, get_group_range(match, "span_attributes"))) return token.start + 1;
  erase_range(self, token, DEFERRED_NEWLINE);
  return token.end;
}

static GString *read_chunk_defaults(const char *path, const char *text) {
  GString *defaults = g_string_new(NULL);
  append_matches(defaults, "\\A\\W*?---[ \\t]*\\n((?s).*?)^(?:---|\\.\\.\\.)", text);
  append_matches(defaults, "opts_chunk\\$set(\\((?:[^()]++|(?1))*+\\))", text);

  static const char *const names[] = {"_quarto.yml", "_quarto.yaml", "_metadata.yml", "_metadata.yaml"};
  g_autofree char *directory = g_strconcat("./", path, NULL);
  for (char *slash; (slash = strrchr(directory, '/'));) {
    *slash = '\0';
    for (size_t i = 0; i < FB_COUNT(names); i++) {
      g_autofree char *file = g_build_filename(directory, names[i], NULL);
      g_autofree char *settings = fb_read_text(file, NULL);
      if (settings) g_string_append_printf(defaults, "\n%s", settings);
    }
  }
  return defaults;
}

// The keys that fieldbook reads: in the front matter, and in an author (see pandoc/authors.lua).
static const char document_keys[] =
    "\\A(study|title|subtitle|description|authors?|affiliations?|institute|date|keywords|thanks|abstract|lang"
    "|bibliography|csl|nocite|references|sliders|control|audit|explore|draft|private|publish|published)\\z";
static const char author_keys[] =
    "\\A(name|literal|(given|family)(-names)?|(first|last|sur)name|first|last|(non-)?dropping-particle|suffix"
    "|affiliations?|institute|email|orcid|url)\\z";

typedef struct {
  const scanner *scanner;
  const char *yaml; // a copy of the source from `offset`
  size_t offset;
  yaml_document_t document;
} front_matter;

static bool key_matches(const char *pattern, const yaml_node_t *key) {
  return key->type == YAML_SCALAR_NODE && matches_pattern(pattern, (const char *)key->data.scalar.value);
}

// libyaml counts characters.
static size_t get_source_offset(const front_matter *front, size_t index) {
  return front->offset + (size_t)(g_utf8_offset_to_pointer(front->yaml, (glong)index) - front->yaml);
}

// A # replaces each key of a block mapping, as a comment's does.
static void erase_unknown_keys(front_matter *front, const yaml_node_t *mapping, const char *known_keys) {
  if (mapping->type != YAML_MAPPING_NODE) return;

  const bool is_flow = mapping->data.mapping.style == YAML_FLOW_MAPPING_STYLE;
  size_t end_index = mapping->end_mark.index - is_flow;
  for (auto pair = mapping->data.mapping.pairs.top; pair > mapping->data.mapping.pairs.start; pair--) {
    const yaml_node_t *key = yaml_document_get_node(&front->document, pair[-1].key);
    text_range range = {.start = get_source_offset(front, key->start_mark.index),
                        .end = get_source_offset(front, end_index)};
    end_index = key->start_mark.index;
    if (key_matches(known_keys, key)) continue;

    // The next key keeps its indentation.
    while (range.end > range.start && front->scanner->source[range.end - 1] == ' ') range.end--;
    erase_range(front->scanner, range, '\n');
    if (!is_flow) front->scanner->result[range.start] = '#';
  }
}

// `authors` is one author or a sequence of them.
static void erase_unknown_author_keys(front_matter *front, const yaml_node_t *authors) {
  erase_unknown_keys(front, authors, author_keys);
  if (authors->type != YAML_SEQUENCE_NODE) return;

  for (auto item = authors->data.sequence.items.start; item < authors->data.sequence.items.top; item++)
    erase_unknown_keys(front, yaml_document_get_node(&front->document, *item), author_keys);
}

static void erase_unread_metadata(const scanner *self, const char *yaml, size_t offset) {
  front_matter front = {.scanner = self, .yaml = yaml, .offset = offset};
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, (const unsigned char *)yaml, strlen(yaml));
  const bool is_loaded = yaml_parser_load(&parser, &front.document);
  yaml_parser_delete(&parser);
  if (!is_loaded) return;

  const yaml_node_t *root = yaml_document_get_root_node(&front.document);
  if (root && root->type == YAML_MAPPING_NODE) {
    for (auto pair = root->data.mapping.pairs.start; pair < root->data.mapping.pairs.top; pair++)
      if (key_matches("\\Aauthors?\\z", yaml_document_get_node(&front.document, pair->key)))
        erase_unknown_author_keys(&front, yaml_document_get_node(&front.document, pair->value));
    erase_unknown_keys(&front, root, document_keys);
  }
  yaml_document_delete(&front.document);
}

// What lies between YAML's tokens is blank or a comment. The # stays, since pandoc reads no front matter that starts
// with a blank line.
static void erase_private_front_matter(const scanner *self) {
  const char *start = self->source + strspn(self->source, " \t\n");
  if (!g_str_has_prefix(start, "---")) return;

  g_autoptr(GPtrArray) blocks = find_all("\\A(---[ \\t]*\\n(?!\\s*?\\n)(?s:.*?))^(?:---|\\.\\.\\.)[ \\t]*$", start);
  if (!blocks->len) return;

  const char *yaml = blocks->pdata[0];
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, (const unsigned char *)yaml, strlen(yaml));
  const char *gap = yaml;
  size_t gap_index = 0; // libyaml counts characters
  for (yaml_token_t token; yaml_parser_scan(&parser, &token) && token.type; yaml_token_delete(&token)) {
    bool is_comment = false;
    for (; *gap && gap_index < token.end_mark.index; gap_index++) {
      const char *next = g_utf8_offset_to_pointer(gap, 1);
      is_comment &= *gap != '\n';
      if (is_comment) memset(self->result + (start - self->source) + (gap - yaml), ERASED, (size_t)(next - gap));
      is_comment |= *gap == '#' && gap_index < token.start_mark.index;
      gap = next;
    }
  }
  yaml_parser_delete(&parser);
  erase_unread_metadata(self, yaml, (size_t)(start - self->source));
}

static bool has_other_occurrence(const char *text, const char *label, size_t offset) {
  const char *first = strcasestr(text, label);
  return first && (first != text + offset || strcasestr(first + 1, label));
}

// A footnote or a link's definition goes with the last passage that uses it.
static void erase_orphaned_definitions(const scanner *self) {
  if (g_str_equal(self->source, self->result)) return;

  g_autoptr(GRegex) regex = g_regex_new(definition_pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(regex, self->source, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
    const text_range label_range = get_group_range(match, "label");
    g_autofree char *label = copy_range(self, label_range);
    if (has_other_occurrence(self->source, label, label_range.start) &&
        !has_other_occurrence(self->result, label, label_range.start))
      erase_range(self, get_group_range(match, "definition"), '\n');
  }
}

// A newline from inside a removed span would end its paragraph, so it is written at the next blank line.
static char *compact_text(const char *text) {
  GString *output = g_string_new(NULL);
  size_t deferred_count = 0;
  for (const char *at = text; *at; at++) {
    deferred_count += *at == DEFERRED_NEWLINE;
    if (*at == ERASED || *at == DEFERRED_NEWLINE) continue;
    const bool ends_blank_line = *at == '\n' && output->len && output->str[output->len - 1] == '\n';
    for (; ends_blank_line && deferred_count; deferred_count--) g_string_append_c(output, '\n');
    g_string_append_c(output, *at);
  }
  return g_string_free(output, FALSE);
}

char *fb_remove_hidden_content(const char *path, const char *text, fb_visibility_options options) {
  g_auto(GStrv) lines = g_regex_split_simple("\r\n?", fb_after_bom(text), G_REGEX_RAW, 0);
  g_autofree char *source = g_strjoinv("\n", lines);
  g_autofree char *result = g_strdup(source);
  g_autoptr(GString) chunk_defaults = read_chunk_defaults(path, source);
  scanner self = {.options = options, .source = source, .result = result, .chunk_defaults = chunk_defaults};

  const size_t length = strlen(source);
  g_autoptr(GRegex) tokens = g_regex_new(token_pattern, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
  for (size_t offset = 0; offset < length;) {
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GError) error = NULL;
    const bool is_found = g_regex_match_full(tokens, source, (gssize)length, (int)offset, 0, &match, &error);
    if (error) return g_strdup(UNSCANNED_NOTEBOOK); // past a limit of the matcher, nothing is known to be public
    if (!is_found) break;
    offset = scan_token(&self, match);
  }

  if (self.has_unclosed_element) return g_strdup(UNCLOSED_ELEMENT);

  // The opening fence of an unclosed div stays, so that it is reported.
  if (self.hidden_depth) erase_range(&self, (text_range){.start = self.hidden_opener.end, .end = length}, '\n');
  if (options.removes_comments) erase_private_front_matter(&self);
  erase_orphaned_definitions(&self);
  return compact_text(result);
}
