#include "kit/claims/fix.h"

enum { CONTEXT_BYTES = 200, REACH = 8 };

typedef struct {
  const fb_notebook *notebook;
  GString *result;
  size_t copied; // how much of the file the result covers
} editor;

static bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

// What a reader would see on each side of the number, were `number` put in the correction's place; NULL if it would not
// be read as one.
static char *surroundings(const fb_notebook *notebook, const fb_correction *correction, const char *number,
                          size_t reach) {
  const char *start = notebook->plain->str + correction->start;
  const char *end = notebook->plain->str + correction->end;
  g_autofree char *before = g_utf8_make_valid(start - reach, (gssize)reach);
  g_autofree char *after = g_utf8_make_valid(end, (gssize)strnlen(end, REACH));
  g_autoptr(GString) ungrouped = g_string_new(number); // "1 243" is one number only in a link
  g_string_replace(ungrouped, " ", "", 0);
  g_autofree char *text = g_strconcat(before, ungrouped->str, after, NULL);

  const size_t last = strlen(before) + ungrouped->len - 1;
  const fb_numeral_options options = {.decimal_comma = notebook->decimal_comma, .placeholders = true};
  g_autoptr(GArray) numerals = fb_find_numerals_with(text, 0, strlen(text), options);
  FB_EACH_IN(numeral, fb_numeral, numerals)
    if (numeral->start <= last && last < numeral->end)
      return g_strdup_printf("%.*s|%s", (int)numeral->start, text, text + numeral->end);

  return reach ? surroundings(notebook, correction, number, 0) : NULL; // a letter just before it hid the number
}

// A new number can join its neighbours, as 6 does in place of −5 in ".−5".
static bool joins_neighbours(const fb_notebook *notebook, const fb_correction *correction) {
  const size_t reach = MIN(correction->start, REACH);
  g_autofree char *old = g_strndup(notebook->plain->str + correction->start, correction->end - correction->start);
  g_autofree char *before = surroundings(notebook, correction, old, reach);
  g_autofree char *after = surroundings(notebook, correction, correction->text, reach);
  return g_strcmp0(before, after) != 0;
}

// Within a word, Markdown reads ** differently before a digit, a point and a sign.
static bool upsets_emphasis(const fb_notebook *notebook, const fb_correction *correction) {
  const char old = notebook->plain->str[correction->start];
  const char fresh = *correction->text;
  if (notebook->manuscript || old == fresh || (g_ascii_isalnum(old) && g_ascii_isalnum(fresh))) return false;

  const size_t start = fb_notebook_offset(notebook, correction->start);
  size_t marks = start;
  while (marks && strchr("*_~", notebook->text[marks - 1])) marks--;
  return marks && marks < start && !strchr("[ \t\r\n", notebook->text[marks - 1]);
}

// How many bytes two texts share at each end, in whole characters. At least one byte of the old text is left.
typedef struct {
  size_t head, tail;
} overlap;

static overlap find_overlap(const char *old, size_t old_size, const char *fresh, size_t size) {
  const size_t most = MIN(old_size - 1, size);
  overlap same = {0};
  while (same.head < most && old[same.head] == fresh[same.head]) same.head++;
  while (continues_character(old[same.head])) same.head--;

  while (same.head + same.tail < most && old[old_size - 1 - same.tail] == fresh[size - 1 - same.tail]) same.tail++;
  while (same.tail && continues_character(old[old_size - same.tail])) same.tail--;
  return same;
}

static bool is_verbatim(const fb_notebook *notebook, size_t start, size_t end) {
  const size_t offset = fb_notebook_offset(notebook, start);
  for (size_t at = start; at < end; at++) {
    const size_t expected = offset + at - start;
    if (fb_notebook_offset(notebook, at) != expected || notebook->text[expected] != notebook->plain->str[at])
      return false;
  }
  return true;
}

// Only the characters that differ are replaced, so that markup in the rest of the number (an entity for its minus or
// times sign) can stay.
typedef struct {
  size_t offset, length; // in the file
  const char *text;
  size_t text_length;
} replacement;

// Fails if those characters are not in the file exactly as they read.
static bool plan_replacement(const editor *self, const fb_correction *correction, replacement *result) {
  const fb_notebook *notebook = self->notebook;
  if (joins_neighbours(notebook, correction) || upsets_emphasis(notebook, correction)) return false;

  const char *old = notebook->plain->str + correction->start;
  const size_t size = strlen(correction->text);
  const overlap same = find_overlap(old, correction->end - correction->start, correction->text, size);
  const size_t start = correction->start + same.head;
  const size_t end = correction->end - same.tail;
  *result = (replacement){.offset = fb_notebook_offset(notebook, start),
                          .length = end - start,
                          .text = correction->text + same.head,
                          .text_length = size - same.head - same.tail};
  return result->offset >= self->copied && is_verbatim(notebook, start, end);
}

static void apply_replacement(editor *self, replacement edit) {
  g_string_append_len(self->result, self->notebook->text + self->copied, (gssize)(edit.offset - self->copied));
  g_string_append_len(self->result, edit.text, (gssize)edit.text_length);
  self->copied = edit.offset + edit.length;
}

// Telling a number that has drifted from one that never held.

// The recorded value is rounded, so its neighbours are tried too.
static bool held_at(const fb_correction *correction, double recorded, double resolution) {
  for (int step = -1; step <= 1; step++)
    if (fb_statement_holds(&correction->statement, recorded + step * resolution)) return true;
  return false;
}

static bool have_same_direction(const fb_correction *correction, double first, double second) {
  return (first < 0) == (second < 0) && (!correction->is_ratio || (first < 1) == (second < 1));
}

static bool has_drifted_from(const fb_correction *correction, const fb_verdict *verdict,
                             const fb_locked_value *locked) {
  if (!g_str_equal(locked->unit, verdict->unit)) return false;
  if (correction->field == FB_MARGIN_FIELD) return held_at(correction, locked->margin, locked->resolution);

  const double max = isnan(locked->max) ? locked->value : locked->max;
  const bool min_has_drifted = held_at(correction, locked->value, locked->resolution) &&
                               have_same_direction(correction, locked->value, verdict->min);
  const bool max_has_drifted =
      held_at(correction, max, locked->resolution) && have_same_direction(correction, max, verdict->max);
  return (correction->field == FB_MAX_FIELD || min_has_drifted) &&
         (correction->field == FB_MIN_FIELD || max_has_drifted);
}

// Why a correction needs the author's consent, or NULL.
static const char *get_objection(const GPtrArray *records, const fb_finding *finding, const fb_correction *correction) {
  if (correction->is_placeholder) return NULL;
  if (correction->changes_sign) return "the sign would change";

  for (guint i = 0; i < records->len; i++) {
    const fb_lock_record *record = records->pdata[i];
    if (fb_lock_formulas_match(record->formula, finding->claim->formula) &&
        has_drifted_from(correction, &finding->verdict, &record->verified))
      return NULL;
  }
  return correction->is_ratio ? FB_LOCK_FILE " has no value of this sign, and on this side of 1, at which it held"
                              : FB_LOCK_FILE " has no value of this sign at which it held";
}

// Showing a change in its sentence.

static bool ends_sentence(const char *at) {
  return *at == '\n' || (strchr(".!?", *at) && at[1] == ' ' && !g_ascii_islower(at[2]));
}

static size_t sentence_start(const fb_notebook *notebook, size_t within) {
  const char *plain = notebook->plain->str;
  size_t at = within;
  while (!ends_sentence(plain + at - 1) && notebook->roles->data[at - 1] != FB_ALT_TEXT) {
    if (within - at >= CONTEXT_BYTES && !continues_character(plain[at])) break;
    at--;
  }
  return at + strspn(plain + at, " ");
}

static size_t sentence_end(const fb_notebook *notebook, size_t within) {
  const char *plain = notebook->plain->str;
  size_t at = within;
  while (plain[at] && !ends_sentence(plain + at)) {
    if (at - within >= CONTEXT_BYTES && !continues_character(plain[at])) break;
    at++;
  }
  return plain[at] && strchr(".!?", plain[at]) ? at + 1 : at;
}

static void append_plain(GString *text, const fb_notebook *notebook, size_t start, size_t end) {
  g_string_append_len(text, notebook->plain->str + start, (gssize)(end - start));
}

static char *describe_change(const fb_notebook *notebook, const fb_correction *correction) {
  GString *sentence = g_string_new(NULL);
  append_plain(sentence, notebook, sentence_start(notebook, correction->start), correction->start);

  g_string_append_c(sentence, '[');
  append_plain(sentence, notebook, correction->start, correction->end);
  g_string_append_printf(sentence, " → %s]", correction->text);

  append_plain(sentence, notebook, correction->end, sentence_end(notebook, correction->end));
  return g_string_free(sentence, FALSE);
}

static GPtrArray *find_records(const fb_lock *lock, const char *path) {
  GPtrArray *records = g_ptr_array_new();
  g_autofree char *file = lock ? fb_lock_get_file_key(path) : NULL;
  if (!file) return records;

  FB_EACH_IN(record, fb_lock_record, lock->records)
    if (g_str_equal(record->file, file)) g_ptr_array_add(records, record);
  return records;
}

char *fb_review_fix(const fb_review *review, fb_fix_options options, GString *messages) {
  const fb_notebook *notebook = review->notebook;
  editor self = {.notebook = notebook, .result = g_string_new(NULL)};
  g_autoptr(GPtrArray) records = find_records(options.lock, notebook->path);

  FB_EACH_IN(finding, fb_finding, review->findings) {
    for (size_t i = 0; i < finding->verdict.correction_count; i++) {
      const fb_correction *correction = &finding->verdict.corrections[i];
      replacement edit;
      if (!plan_replacement(&self, correction, &edit)) continue;

      g_autofree char *location = g_strdup_printf("%s:%zu:%zu", notebook->path, finding->line, finding->column);
      g_autofree char *sentence = describe_change(notebook, correction);
      const char *objection = get_objection(records, finding, correction);
      if (!objection || (options.confirm && options.confirm(location, sentence, objection))) {
        apply_replacement(&self, edit);
        g_string_append_printf(messages, "%s: fixed: %s\n", location, sentence);
      } else if (!options.confirm) {
        g_string_append_printf(
            messages, "%s: not fixed: %s\n  %s; to accept it, replace the number with ? or run --fix on a terminal\n",
            location, sentence, objection);
      }
    }
  }

  g_string_append(self.result, notebook->text + self.copied);
  return g_string_free(self.result, FALSE);
}
