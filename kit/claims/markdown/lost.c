// Searches the file itself for whatever looks like a claim, to find those that the walk did not.
#include "kit/claims/markdown/reading.h"

enum { BLANK = '\a' }; // stands for a byte that is accounted for

#define QUOTE "(?:[\"“”„«'‘’]|&quot;)"
#define EQUALS "(?:[=＝]|&#61;|&equals;)"

// A quoted "= formula", or a link's brackets round an "=".
FB_PATTERN(stray_formula, FB_SEARCH,
           "(?<![\\p{L}\\d=<>!])" QUOTE "\\s*+" EQUALS "\\s*+[\\p{L}\\d(_.−-]"
           "|\\]\\(\\s*+" EQUALS "|\\]\\s?\\((?:[^()\\n]*[\\s\"])?=\\s*+[\\p{L}(]|\\]\\{\\s*+=\\s++[\\p{L}(]")
FB_PATTERN(undefined_reference, FB_SEARCH, "(?<![\\p{L}\\d_\\]\\\\^])\\[[^][\\n]++\\]\\[\\p{L}[^][\\n]*+\\]")
FB_PATTERN(bracketed, FB_SEARCH, "(?<!\\\\)\\[([^][]{1,999}+)\\]")
FB_PATTERN(
    claim_definition, FB_SEARCH,
    "(?<![^ \\t>\\n\\x{feff}])\\[([^][]{1,999}+)\\]:[ \\t\\n>]*+(?:<[^<>\\n]*+>|[^ \\t\\n]++)[ \\t\\n>]++[\"'(]\\s*+" EQUALS)

static bool has_mark(const fb_reading *self, size_t at, unsigned marks) { return self->marks[at] & marks; }

static const char *fault_of_typing(const char *text, const fb_match *match) {
  const char *before = g_utf8_find_prev_char(text, text + match->start);
  for (const char *at = before ? before : text; at < text + match->end; at = g_utf8_find_next_char(at, NULL)) {
    const gunichar letter = g_utf8_get_char(at);
    if (letter >= 0x2018 && letter <= 0x201e) return "its title has curly quotes; use straight ones";
    if (letter > 127 && g_unichar_isspace(letter))
      return "a non-breaking or thin space comes before its title; use a plain one";
  }
  return "write it as [text](#target \"= formula\"), and check its brackets, quotes and spaces";
}

// Why no link can stand at this place; NULL if one can.
static const char *fault_of_place(const fb_reading *self, size_t at) {
  if (has_mark(self, at, FB_IN_MATHS)) return "it lies in maths, between two $ signs";
  if (has_mark(self, at, FB_IN_HTML)) return "it lies inside HTML; put a blank line before it";
  if (has_mark(self, at, FB_SHOWN)) return NULL;
  if (at < self->notebook->body)
    return "it lies in the front matter, where only the title, subtitle, abstract, description and thanks can hold one";
  return "it lies in text that is dropped, such as a cell beyond the last of a table's columns";
}

static void add_lost(const fb_reading *self, size_t at, const char *reason) {
  fb_add_flaw(self, at, "malformed", "Markdown did not read this claim as a link: %s", reason);
}

static void blank_out(char *text, size_t start, size_t end) { memset(text + start, BLANK, end - start); }

// Returns the set of labels that are defined as claims, and blanks their definitions.
static GHashTable *check_definitions(const fb_reading *self, char *text) {
  GHashTable *labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GArray) definitions = fb_find_matches(claim_definition(), text, self->notebook->body, self->size);

  FB_EACH_IN(definition, fb_match, definitions) {
    if (has_mark(self, definition->start, FB_SHOWN | FB_UNSEEN)) continue; // it was not read as a definition

    g_autofree char *label = fb_reference_label(self, definition->groups[1]);
    if (g_hash_table_contains(labels, label))
      fb_add_flaw(self, definition->start, "malformed", "this claim's reference is defined twice");
    else if (!g_hash_table_contains(self->claim_labels, label))
      fb_add_flaw(self, definition->start, "malformed", "no link uses this reference, so its claim is not checked");

    g_hash_table_add(labels, g_steal_pointer(&label));
    blank_out(text, definition->start, definition->end);
  }
  return labels;
}

static void find_lost_references(const fb_reading *self, char *text, GHashTable *labels) {
  g_autoptr(GArray) uses = fb_find_matches(bracketed(), text, 0, self->size);
  FB_EACH_IN(use, fb_match, uses) {
    g_autofree char *label = fb_reference_label(self, use->groups[1]);
    const bool is_text_of_link = has_mark(self, use->end, FB_UNDERSTOOD) || text[use->end] == '[';
    if (!g_hash_table_contains(labels, label) || is_text_of_link || has_mark(self, use->start, FB_IN_MATHS)) continue;

    const char *fault = fault_of_place(self, use->start);
    add_lost(self, use->start, fault ? fault : "its reference is not defined in the same part of the file");
    blank_out(text, use->start, use->end);
  }

  g_autoptr(GArray) undefined = fb_find_matches(undefined_reference(), text, 0, self->size);
  FB_EACH_IN(use, fb_match, undefined)
    if (!fault_of_place(self, use->start)) add_lost(self, use->start, "its reference is not defined");
}

static bool follows_brackets(const char *text, const fb_match *match) {
  size_t line = match->start;
  while (line > 0 && text[line - 1] != '\n') line--;
  return memmem(text + line, match->end - line, "](", 2);
}

// f' = g is only maths, and a setting in the front matter may start with "=".
static bool is_innocent(const fb_reading *self, const char *text, const fb_match *match) {
  if (has_mark(self, match->start, FB_IN_MATHS)) return !memchr(text + match->start, '"', match->end - match->start);
  return match->start < self->notebook->body && !has_mark(self, match->start, FB_SHOWN) &&
         !follows_brackets(text, match);
}

static void find_stray_formulas(const fb_reading *self, const char *text) {
  g_autoptr(GArray) strays = fb_find_matches(stray_formula(), text, 0, self->size);
  FB_EACH_IN(stray, fb_match, strays) {
    if (is_innocent(self, text, stray)) continue;

    const char *fault = fault_of_place(self, stray->start);
    add_lost(self, stray->start, fault ? fault : fault_of_typing(text, stray));
  }
}

void fb_find_lost_claims(const fb_reading *self) {
  g_autofree char *text = g_strdup(self->source);
  for (size_t at = 0; at < self->size; at++)
    if (has_mark(self, at, FB_UNDERSTOOD)) text[at] = BLANK;

  g_autoptr(GHashTable) labels = check_definitions(self, text);
  find_lost_references(self, text, labels);
  find_stray_formulas(self, text);
}
