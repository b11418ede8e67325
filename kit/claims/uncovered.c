#include "kit/claims/uncovered.h"

#include "kit/claims/exempt.h"
#include "kit/claims/implied_units.h"
#include "kit/claims/numeral.h"
#include "kit/claims/pattern.h"

#define TEX_SPACE "(?:[ ~]|\\\\[,;:! ]|\\\\q?quad)"
#define UPRIGHT "\\\\(?:mathrm|text[a-z]*|rm|operatorname|mbox)"

// In maths an italic letter is a variable, so a unit must be set upright. Upright d, e and i are not units either.
FB_PATTERN(upright_unit, FB_SYNTAX,
           TEX_SPACE "*+(?:\\\\?%|\\^\\{?\\\\circ|\\xc2\\xb0|(?:\\\\mu ?)?\\{?" UPRIGHT "(?![a-z])(?! *\\{?[dei]\\b))")
FB_PATTERN(in_upright_text, G_REGEX_RAW, "(?:" UPRIGHT " *\\{)[^{}]*$")
FB_PATTERN(in_quantity_command, G_REGEX_RAW, "\\\\(?:SI|qty|ang)(?:range)?(?:\\[[^]]*\\])?\\{$")
FB_PATTERN(after_relation, G_REGEX_RAW, "(?:^|[=<>]|\\\\(?:approx|sim|simeq|equiv|[lg]eq?|pm))" TEX_SPACE "*$")
FB_PATTERN(before_nothing, FB_SYNTAX, "(?:" TEX_SPACE "*(?:\\\\[,; ]|~)[A-Za-z/]++)?[ .,]*+\\z")
FB_PATTERN(scale_opening, G_REGEX_RAW, "[^ \\d] *[(\\[/] *(?:\xc3\x97|\\\\times)? *\\z")
FB_PATTERN(unit_of_column, 0, "(?|[(\\[]([^][()]++)[)\\]]|(?:,| /) ([^ ]++)|(%)) *$")

enum {
  REACH = 200, // how many bytes of maths are looked at on each side of a number
  LONGEST_UNIT = 24,
};

typedef struct {
  fb_review *review;
  const fb_notebook *notebook;
  const char *plain;
  const fb_lexicon *lexicon;
  bool strict;
  bool is_readme;
  const fb_block *block; // of the last number
} search;

static fb_role role_at(const search *self, size_t at) {
  return at < self->notebook->plain->len ? self->notebook->roles->data[at] : FB_MARKUP;
}

// The end of the unit that follows a number; `at` itself if none does.
static size_t unit_end(const search *self, size_t at) {
  const size_t next = at + strspn(self->plain + at, " ");
  if (role_at(self, next) == FB_CODE) return at;

  const size_t limit = MIN(next + REACH, self->notebook->plain->len);
  if (role_at(self, next) == FB_MATHS && !fb_find_match(upright_unit(), self->plain, next, limit, NULL)) return at;

  // In "tends to 0 as $s$ falls" the unit cannot go on into the variable.
  size_t end = next;
  while (end < limit && role_at(self, end) != FB_MATHS) end++;
  if (end == next || end == limit || !g_ascii_isalpha(self->plain[end]) || self->plain[end - 1] != ' ')
    return at + fb_unit_in_prose(self->plain + at, self->lexicon);

  g_autofree char *prose = g_strndup(self->plain + at, end - at);
  return at + fb_unit_in_prose(prose, self->lexicon);
}

// Whether a claim in this cell would take a unit from the table's labels.
static bool has_implied_unit(const search *self) {
  const fb_claim cell = {.start = self->block->start,
                         .end = self->block->end,
                         .block = (size_t)(self->block - fb_notebook_block(self->notebook, 0))};
  g_autoptr(GArray) units = fb_find_implied_units(self->notebook, &cell, NULL, self->lexicon);
  return units->len > 0;
}

static bool column_has_unit(const search *self) {
  if (!self->block->column_head) return false;
  if (has_implied_unit(self)) return true;

  const fb_block *head = fb_notebook_block(self->notebook, self->block->column_head);
  const char *heading = self->plain + head->start;
  fb_match match;
  if (!fb_find_match(unit_of_column(), heading, 0, head->end - head->start, &match)) return false;

  g_autofree char *unit = fb_span_text(heading, match.groups[1]);
  return fb_unit_in_prose(unit, self->lexicon) == strlen(unit);
}

static void move_to(search *self, size_t at) {
  while (self->block->end <= at) self->block++;
}

static bool is_in_caption(const search *self, size_t at) {
  return self->block->caption && role_at(self, at) == FB_PROSE;
}

static void report(const search *self, size_t start, size_t end, bool is_serious) {
  const char *speaker = self->block->caption ? "caption" : "text";
  if (role_at(self, start) == FB_ALT_TEXT) speaker = "alt text";

  g_autofree char *words = g_utf8_make_valid(self->plain + start, (gssize)(end - start));
  const char *advice = "make it a claim, or mark it \"= given\"";
  if (self->notebook->manuscript) advice = "write \\claim{formula}{text} or \\given{text}";
  if (role_at(self, start) == FB_ALT_TEXT) advice = "move it to the caption, and make it a claim";
  if (role_at(self, start) == FB_MATHS && !self->notebook->manuscript)
    advice = "name it and claim its value, or put the maths in a claim's link";

  const size_t offset = fb_notebook_offset(self->notebook, start);
  fb_finding *finding = fb_review_add(self->review, offset, "uncovered", NULL);
  const bool fails = self->strict || (is_serious && !self->is_readme);
  if (fails)
    finding->verdict.problem = g_strdup_printf("%s says %s, which no claim covers; %s", speaker, words, advice);
  else finding->note = g_strdup_printf("%s says %s, which no claim covers", speaker, words);
}

// The unit of 0.299(2) follows its uncertainty. The caller frees the array.
static GArray *find_numerals(const char *text, size_t size) {
  GArray *numerals = fb_find_numerals(text, 0, size);
  FB_EACH_IN(numeral, fb_numeral, numerals)
    if (numeral->concise) numeral[-1].after = numeral->after;
  return numerals;
}

// Prose.

// As the 1 of "1/s" is.
static bool is_part_of_unit(const search *self, const fb_numeral *numeral) {
  size_t from = numeral->start;
  while (numeral->start - from < LONGEST_UNIT && from > self->block->start && !g_ascii_isdigit(self->plain[from - 1]))
    from--;
  if (!g_ascii_isdigit(self->plain[from - 1])) return false;

  return from + fb_unit_in_prose(self->plain + from, self->lexicon) >= numeral->end;
}

// As the 10³ of "Count (×10³)" is, in a table's heading or cell.
static bool is_label_scale(const search *self, const fb_numeral *numeral) {
  if (!numeral->bare || !fb_find_match(scale_opening(), self->plain, self->block->start, numeral->start, NULL))
    return false;

  const size_t index = (size_t)(self->block - fb_notebook_block(self->notebook, 0));
  FB_EACH_IN(block, fb_block, self->notebook->blocks)
    if (block->column_head == index || (block == self->block && block->column_head)) return true;
  return false;
}

static void find_in_prose(search self) {
  const size_t size = self.notebook->plain->len;
  g_autofree char *prose = fb_notebook_masked(self.notebook, 0, size, 1 << FB_PROSE | 1 << FB_ALT_TEXT);
  g_autoptr(GArray) numerals = find_numerals(prose, size);
  g_autofree guint8 *exemptions = numerals->len ? fb_find_exemptions(self.notebook, prose) : NULL;

  FB_EACH_IN(numeral, fb_numeral, numerals) {
    move_to(&self, numeral->start);
    if (numeral->concise || is_part_of_unit(&self, numeral) || is_label_scale(&self, numeral)) continue;

    const fb_exemption exemption = exemptions[numeral->end - 1];
    if (exemption == FB_EXEMPT) continue;

    // The h of "Figure 2h" belongs to the label.
    const bool has_suffix = exemption && exemptions[numeral->end] && g_ascii_isalpha(prose[numeral->end]);
    const size_t end = has_suffix ? numeral->after : unit_end(&self, numeral->after);
    if (end > numeral->after) report(&self, numeral->start, end, true);
    else if (!exemption)
      report(&self, numeral->start, numeral->end, column_has_unit(&self) || is_in_caption(&self, numeral->start));
  }
}

// Sentences are full of "two ways" and "one of", so a number in words counts only before a unit. Even then, "one day"
// may be a figure of speech.
static void find_in_words(search self) {
  const size_t size = self.notebook->plain->len;
  g_autofree char *prose = fb_notebook_masked(self.notebook, 0, size, 1 << FB_PROSE | 1 << FB_ALT_TEXT);
  g_autoptr(GArray) numerals = fb_find_number_words(prose, 0, size);

  FB_EACH_IN(numeral, fb_numeral, numerals) {
    move_to(&self, numeral->start);
    const size_t end = unit_end(&self, numeral->end);
    if (end > numeral->end) report(&self, numeral->start, end, numeral->value != 1);
  }
}

// Maths.

static fb_span maths_around(const search *self, const fb_numeral *numeral) {
  fb_span maths = {.start = numeral->start, .end = numeral->end};
  while (numeral->start - maths.start < REACH && role_at(self, maths.start - 1) == FB_MATHS) maths.start--;
  while (maths.end - numeral->end < REACH && role_at(self, maths.end) == FB_MATHS) maths.end++;
  return maths;
}

// Whole numbers are mostly the form of an equation, as in 2\pi and x^2. One counts where it is given as a value.
static bool is_stated_value(const search *self, const fb_numeral *numeral, const char *before, fb_span maths) {
  if (numeral->decimals > 0 || numeral->power_start < numeral->end) return true;
  if (g_str_has_suffix(before, "\\num{")) return true;
  if (numeral->ambiguous || fabs(numeral->value) <= 1) return false;

  return fb_find_match(after_relation(), before, 0, strlen(before), NULL) &&
         fb_find_match(before_nothing(), self->plain, numeral->end, maths.end, NULL);
}

static void check_in_maths(const search *self, const fb_numeral *numeral) {
  const fb_span maths = maths_around(self, numeral);
  g_autofree char *before = fb_span_text(self->plain, (fb_span){.start = maths.start, .end = numeral->start});
  const size_t size = strlen(before);
  const size_t after = numeral->after + strspn(self->plain + numeral->after, "}"); // \mathbf{9}\,\mathrm{s}

  size_t end = after;
  if (fb_find_match(in_upright_text(), before, 0, size, NULL))
    end += fb_unit_in_prose(self->plain + after, self->lexicon);
  if (end == after) end = unit_end(self, after);

  if (end > after) report(self, numeral->start, end, true);
  else if (fb_find_match(in_quantity_command(), before, 0, size, NULL))
    report(self, numeral->start, numeral->end, true);
  else if (is_stated_value(self, numeral, before, maths))
    report(self, numeral->start, numeral->end, column_has_unit(self));
}

static void find_in_maths(search self) {
  const size_t size = self.notebook->plain->len;
  g_autofree char *maths = fb_notebook_masked(self.notebook, 0, size, 1 << FB_MATHS);
  g_autoptr(GArray) numerals = find_numerals(maths, size);

  FB_EACH_IN(numeral, fb_numeral, numerals) {
    move_to(&self, numeral->start);
    if (!numeral->concise && !is_label_scale(&self, numeral)) check_in_maths(&self, numeral);
  }
}

// One among the notebooks is published with them, and is held to their standard.
static bool is_readme(const char *path) {
  g_autofree char *whole = g_canonicalize_filename(path, NULL);
  g_autofree char *name = g_path_get_basename(whole);
  return g_ascii_strncasecmp(name, "README.", strlen("README.")) == 0 && !strstr(whole, "/notebooks-md/");
}

void fb_find_uncovered(fb_review *review, const fb_lexicon *lexicon, bool strict) {
  const fb_notebook *notebook = review->notebook;
  const search start = {
      .review = review,
      .notebook = notebook,
      .plain = notebook->plain->str,
      .lexicon = lexicon,
      .strict = strict,
      .is_readme = is_readme(notebook->path),
      .block = fb_notebook_block(notebook, 0),
  };

  find_in_prose(start);
  find_in_words(start);
  find_in_maths(start);
}
