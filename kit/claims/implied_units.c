#include "kit/claims/implied_units.h"

#include "kit/claims/numeral.h"
#include "kit/claims/pattern.h"
#include "kit/units/typeset.h"

#include <math.h>

FB_PATTERN(range_separator, G_REGEX_ANCHORED, " *(?:(–|--?|to |±|\\+/-)|(?:, )?(?:and|or|vs\\.?|versus|against) |, ) *")
FB_PATTERN(bracketed_text, 0, "(?|\\(((?:[^()]|\\([^()]*\\))+)\\)|\\[([^][]+)\\])")
FB_PATTERN(unit_separator, 0, " */ *|, +| in +| +(?=per 1)")
FB_PATTERN(count_and_percentage, G_REGEX_CASELESS, "(?:^|[ ,])(?:n|no\\.|count|number) ?\\(%\\)")
FB_PATTERN(bracketed_label, 0, "^ *[(\\[].*[)\\]] *$")
FB_PATTERN(percent_sign, 0, "(?<![\\d.]|[\\d.] )[%‰]")
FB_PATTERN(unit_column_heading, G_REGEX_CASELESS, "^ *(?:units?|einheit|unité|unidad|unità) *$")
FB_PATTERN(scale_prefix, G_REGEX_ANCHORED, " *(?:[×x·*/]|in(?: units of)?|units of)? *")

// What scales a column, if it is left over once the label has been parsed.
FB_PATTERN(
    scale_marker, G_REGEX_CASELESS,
    "(?:^|[×*/·(\\[]|\\bx|\\bin|\\bper) *(?:10(?:\\^|[⁻⁰¹²³⁴-⁹])|1(?:00|,000)+0*\\b(?! *[\\p{L}%])|1e[-+]?\\d)|000s\\b|['’]000\\b"
    "|[(\\[] *(?:k|bn|mn|mio\\.?) *[)\\]]|\\b(?:thousand|[mb]illion)s?\\b|\\bp(?:our|or|er|ro) ?(?:[czs]i?ent(?:[os]|ages?)?|mille)\\b")

typedef struct {
  const fb_notebook *notebook;
  const fb_lexicon *lexicon;
  GArray *units;
} finder;

static void clear_unit(void *unit) { g_free(((fb_implied_unit *)unit)->text); }

// Follows a chain of numbers to the unit at its end.
static void find_shared_unit(const finder *self, const char *rest) {
  const fb_numeral_options options = {.decimal_comma = self->notebook->decimal_comma, .placeholders = true};
  fb_implied_unit implied = {.origin = FB_FROM_RANGE, .scale = 1};

  for (fb_match separator; fb_find_match(range_separator(), rest, 0, strlen(rest), &separator);) {
    if (fb_span_is_empty(separator.groups[1])) implied.origin = FB_FROM_LIST;
    rest += separator.end;
    g_autoptr(GArray) numerals = fb_find_numerals_with(rest, 0, strlen(rest), options);
    if (!numerals->len || g_array_index(numerals, fb_numeral, 0).start != 0) return;

    rest += g_array_index(numerals, fb_numeral, 0).after;
    rest += *rest == ')';
    const size_t length = fb_unit_read(rest, self->lexicon, false, &implied.unit);
    if (!length) continue;

    implied.text = g_strstrip(g_strndup(rest, length));
    g_array_append_val(self->units, implied);
    return;
  }
}

// Labels.

// The length of "×10³" or "in 1000" at the start of `text`, or zero. A slash is in "count/10³", which means the same.
static size_t read_scale(const char *text, double *scale) {
  fb_match prefix = {0};
  fb_find_match(scale_prefix(), text, 0, strlen(text), &prefix);
  const char *digits = text + prefix.end;
  g_autoptr(GArray) numerals = fb_find_numerals(digits, 0, strlen(digits));
  if (!numerals->len) return 0;

  const fb_numeral *numeral = &g_array_index(numerals, fb_numeral, 0);
  const double exponent = log10(numeral->value);
  if (numeral->start || numeral->ambiguous || numeral->value == 1 || !(fabs(exponent - round(exponent)) < 1e-9))
    return 0;

  // "(10 m)" is as likely a setting, and "(×100)" a column that was multiplied.
  if (numeral->power_start == numeral->power_end) return 0;
  *scale = numeral->value;
  return prefix.end + numeral->end;
}

// Adds `text` if all of it is a unit, a power of ten, or both.
static bool add_whole_unit(const finder *self, const char *text, fb_unit_origin origin) {
  g_autofree char *trimmed = g_strstrip(g_strdup(text));
  fb_implied_unit implied = {.origin = origin, .scale = 1};
  const char *unit = trimmed + read_scale(trimmed, &implied.scale);
  if (unit == trimmed && g_str_has_prefix(unit, "in ")) unit += strlen("in ");
  if (!*trimmed || (*unit && fb_unit_read(unit, self->lexicon, true, &implied.unit) != strlen(unit))) return false;

  implied.text = g_steal_pointer(&trimmed);
  g_array_append_val(self->units, implied);
  return true;
}

// "(ms)", "[ms]" and "(mean, ms)". What is parsed is blanked in `label`.
static void parse_brackets(const finder *self, char *label, fb_unit_origin origin) {
  g_autoptr(GArray) groups = fb_find_matches(bracketed_text(), label, 0, strlen(label));
  FB_EACH_IN(group, fb_match, groups) {
    const bool is_argument = group->start && label[group->start - 1] != ' '; // as in C(t)
    g_autofree char *content = fb_span_text(label, group->groups[1]);
    g_auto(GStrv) parts = g_strsplit(content, ", ", 0);
    bool has_unit = false;
    for (char **part = parts; *part; part++)
      has_unit |= add_whole_unit(self, *part, is_argument || parts[1] ? FB_FROM_LABEL : origin);
    if (has_unit) memset(label + group->start, ' ', group->end - group->start);
  }
}

// The slash of "2 m/s" is inside a unit, unlike that of "τ/ms".
static bool splits_unit(const finder *self, const char *label, size_t slash) {
  size_t start = slash;
  while (start && label[start - 1] != ' ' && !g_ascii_isdigit(label[start - 1])) start--;

  fb_unit unit;
  return start && start + fb_unit_read(label + start, self->lexicon, true, &unit) > slash;
}

// "τ/ms", "lag, ms" and "lag in ms"
static void parse_suffix(const finder *self, char *label) {
  g_autoptr(GArray) separators = fb_find_matches(unit_separator(), label, 0, strlen(label));
  FB_EACH_IN(separator, fb_match, separators) {
    if (label[separator->start] == '/' && splits_unit(self, label, separator->start)) continue;
    if (!separator->start || !add_whole_unit(self, label + separator->end, FB_FROM_LABEL)) continue;

    label[separator->start] = '\0';
    return;
  }
}

static char *typeset_block(const fb_notebook *notebook, size_t index) {
  const fb_block *block = fb_notebook_block(notebook, index);
  return fb_as_seen(notebook->plain->str + block->start, block->end - block->start, NULL);
}

static void add_unreadable(const finder *self, const char *label) {
  const fb_implied_unit implied = {
      .origin = FB_FROM_LABEL, .text = g_strstrip(g_strdup(label)), .scale = 1, .is_unreadable = true};
  g_array_append_val(self->units, implied);
}

static void parse_label(const finder *self, size_t block, fb_unit_origin origin) {
  g_autofree char *label = typeset_block(self->notebook, block);
  g_autofree char *rest = g_strdup(label);
  const guint initial_count = self->units->len;
  parse_brackets(self, rest, origin);
  if (self->units->len == initial_count) parse_suffix(self, rest);

  fb_match percent;
  if (fb_find_match(percent_sign(), rest, 0, strlen(rest), &percent)) {
    g_autofree char *sign = fb_span_text(rest, (fb_span){.start = percent.start, .end = percent.end});
    add_whole_unit(self, sign, FB_FROM_LABEL);
  }

  // A label that is only a number, such as a step of 10⁻³, names its row or column.
  g_autoptr(GArray) numerals = fb_find_numerals(g_strstrip(rest), 0, strlen(rest));
  const fb_numeral *first = numerals->len ? &g_array_index(numerals, fb_numeral, 0) : NULL;
  const bool is_value = first && !first->start && (!rest[first->end] || origin != FB_FROM_HEADING);
  if (!is_value && g_regex_match(scale_marker(), rest, 0, NULL)) add_unreadable(self, label);
}

// Tables.

static bool has_claim(const fb_notebook *notebook, size_t index) {
  const fb_block *block = fb_notebook_block(notebook, index);
  return memchr(notebook->roles->data + block->start, FB_CLAIMED, block->end - block->start);
}

// Moves to the next cell of the row, which has a later heading, or the previous one if `step` is -1.
static bool move_in_row(const fb_notebook *notebook, size_t *cell, int step) {
  const size_t heading = fb_notebook_block(notebook, *cell)->column_head;
  for (size_t index = *cell + (size_t)step; index < notebook->blocks->len; index += (size_t)step) {
    const fb_block *block = fb_notebook_block(notebook, index);
    if (!block->column_head && !block->has_words) continue;

    *cell = index;
    return block->column_head && (step < 0 ? block->column_head < heading : block->column_head > heading);
  }
  return false;
}

static bool parse_unit_cell(const finder *self, size_t cell) {
  g_autofree char *heading = typeset_block(self->notebook, fb_notebook_block(self->notebook, cell)->column_head);
  if (!g_regex_match(unit_column_heading(), heading, 0, NULL)) return false;

  g_autofree char *text = typeset_block(self->notebook, cell);
  if (!add_whole_unit(self, text, FB_FROM_LABEL)) parse_label(self, cell, FB_FROM_LABEL);
  return true;
}

// Under "n (%)", the first number of "124 (12.4)" is the count.
static bool is_count_before_percentage(const fb_notebook *notebook, const fb_claim *claim) {
  const char *after = notebook->plain->str + claim->end;
  g_autofree char *heading = typeset_block(notebook, fb_notebook_block(notebook, claim->block)->column_head);
  return after[strspn(after, " ")] == '(' && g_regex_match(count_and_percentage(), heading, 0, NULL);
}

// A Markdown table has one row of headings, so units are also written as "(ms)" in the first row of its body.
static void parse_units_row(const finder *self, size_t cell) {
  const size_t heading = fb_notebook_block(self->notebook, cell)->column_head;
  size_t index = heading + 1;
  while (index < cell && fb_notebook_block(self->notebook, index)->column_head != heading) index++;
  if (index >= cell || has_claim(self->notebook, index)) return;

  g_autofree char *text = typeset_block(self->notebook, index);
  if (g_regex_match(bracketed_label(), text, 0, NULL)) parse_label(self, index, FB_FROM_LABEL);
}

static void find_table_units(const finder *self, const fb_claim *claim) {
  const fb_notebook *notebook = self->notebook;
  const size_t cell = claim->block;
  if (is_count_before_percentage(notebook, claim)) return;

  parse_label(self, fb_notebook_block(notebook, cell)->column_head, FB_FROM_HEADING);
  parse_units_row(self, cell);

  // Only the nearest label with a unit counts, since two tables may stand side by side.
  const guint heading_count = self->units->len;
  for (size_t index = cell; self->units->len == heading_count && move_in_row(notebook, &index, -1);) {
    if (!parse_unit_cell(self, index) && !has_claim(notebook, index)) parse_label(self, index, FB_FROM_LABEL);
  }

  for (size_t index = cell; move_in_row(notebook, &index, 1);)
    if (parse_unit_cell(self, index)) return;
}

GArray *fb_find_implied_units(const fb_notebook *notebook, const fb_claim *claim, const char *rest,
                              const fb_lexicon *lexicon) {
  const finder self = {
      .notebook = notebook, .lexicon = lexicon, .units = g_array_new(FALSE, FALSE, sizeof(fb_implied_unit))};
  g_array_set_clear_func(self.units, clear_unit);

  if (rest) find_shared_unit(&self, rest);
  if (fb_notebook_block(notebook, claim->block)->column_head) find_table_units(&self, claim);
  return self.units;
}
