// The grammar of compound units. The library's own parser is not used for it, since it knows no study's words, and
// cannot say where a unit ends and the sentence goes on.
#include "kit/units/reading.h"

#include "kit/units/typeset.h"
#include "kit/units/words.h"

#include <math.h>

enum { LONGEST_UNIT = 120, MOST_WORDS_IN_A_NAME = 3, DEEPEST_BRACKETS = 4 };

struct fb_lexicon {
  GHashTable *stems;  // of the studies' own words
  GPtrArray *phrases; // the declared units that have such words, as they are typeset
};

// A reader is copied to try something, and the copy kept if that works.
typedef struct {
  const char *at;
  const fb_lexicon *lexicon;
  bool declared; // the text is all unit, so that an unknown word is the study's own
  int depth;
} reader;

// A word or a bracket, with its power.
typedef struct {
  fb_unit unit;
  unsigned traits; // of the word
  bool raised;
} part;

static bool takes(reader *self, const char *text) {
  if (!g_str_has_prefix(self->at, text)) return false;
  self->at += strlen(text);
  return true;
}

static bool skip_spaces(reader *self) {
  const size_t count = strspn(self->at, " ");
  self->at += count;
  return count > 0;
}

static bool is_word_letter(gunichar letter) {
  return g_unichar_isalpha(letter) || (letter && g_utf8_strchr("_°%‰℃℉′″☉", -1, letter));
}

static size_t word_length(const char *text) {
  const char *end = text;
  while (is_word_letter(g_utf8_get_char(end))) end = g_utf8_find_next_char(end, NULL);
  return (size_t)(end - text);
}

static bool takes_word(reader *self, const char *word) {
  const size_t length = strlen(word);
  if (g_ascii_strncasecmp(self->at, word, length) != 0 || word_length(self->at) != length) return false;
  self->at += length;
  return true;
}

// Words.

// A name may have several words, as "light years" has. The longest wins.
static const fb_unit_word *read_known_word(reader *self) {
  char name[FB_LONGEST_UNIT_WORD + 1];
  const fb_unit_word *found = NULL;
  const char *start = self->at;
  size_t length = 0;

  for (int words = 0; words < MOST_WORDS_IN_A_NAME && word_length(start + length); words++) {
    length += word_length(start + length);
    if (length > FB_LONGEST_UNIT_WORD) break;

    g_strlcpy(name, start, length + 1);
    const fb_unit_word *word = fb_known_word(g_strdelimit(name, " -", '_'));
    if (word) {
      found = word;
      self->at = start + length;
    }

    if (start[length] != ' ' && start[length] != '-') break;
    length++;
  }
  return found;
}

static bool ends_declared_word(const char *text) {
  const gunichar letter = g_utf8_get_char(text);
  return !letter || fb_raised_digit(letter) >= 0 || g_utf8_strchr(" /*·^()⁻", -1, letter);
}

static const fb_unit_word *read_own_word(reader *self) {
  const char *end = self->at + word_length(self->at);
  while (self->declared && !ends_declared_word(end)) end = g_utf8_find_next_char(end, NULL);
  if (end == self->at) return NULL;

  g_autofree char *text = g_strndup(self->at, (size_t)(end - self->at));
  g_autofree char *stem = fb_word_stem(text);
  if (!self->declared && !(self->lexicon && g_hash_table_contains(self->lexicon->stems, stem))) return NULL;

  self->at = end;
  return fb_own_word(text);
}

static const fb_unit_word *read_word(reader *self) {
  reader known = *self;
  const fb_unit_word *word = read_known_word(&known);
  if (!word) return read_own_word(self);
  if (word->traits & FB_WORD_PROSE) return self->declared ? read_own_word(self) : NULL;

  *self = known;
  return word;
}

// Powers. Each reader leaves `power` alone if it finds none.

static bool takes_minus(reader *self) { return takes(self, "-") || takes(self, "−") || takes(self, "–"); }

static bool read_digits(reader *self, double *number) {
  size_t length = strspn(self->at, G_CSET_DIGITS);
  if (!length) return false;
  if (self->at[length] == '.' && g_ascii_isdigit(self->at[length + 1]))
    length += 1 + strspn(self->at + length + 1, G_CSET_DIGITS);

  g_autofree char *digits = g_strndup(self->at, length);
  *number = g_ascii_strtod(digits, NULL);
  self->at += length;
  return true;
}

// ^2, **2, ^-1, ^0.5, ^(1/2)
static bool read_marked_power(reader *self, double *power) {
  if (!takes(self, "^") && !takes(self, "**")) return false;

  const bool bracketed = takes(self, "(");
  const double sign = takes_minus(self) ? -1 : 1;
  double above;
  if (!read_digits(self, &above)) return false;

  double below = 1;
  if (self->at[0] == '/' && g_ascii_isdigit(self->at[1])) {
    self->at++;
    read_digits(self, &below);
  }
  if (below == 0 || (bracketed && !takes(self, ")"))) return false;

  *power = sign * above / below;
  return true;
}

static bool read_raised_power(reader *self, double *power) {
  const double sign = takes(self, "⁻") ? -1 : 1;
  if (fb_raised_digit(g_utf8_get_char(self->at)) < 0) return false;

  double size = 0;
  for (; fb_raised_digit(g_utf8_get_char(self->at)) >= 0; self->at = g_utf8_find_next_char(self->at, NULL))
    size = size * 10 + fb_raised_digit(g_utf8_get_char(self->at));
  *power = sign * size;
  return true;
}

// As data files write them: "m2", "s-1". In "1 s-2.5 s" and "20%-30%" the dash is a range's.
static bool read_plain_power(reader *self, double *power) {
  const bool after_letter = g_ascii_isalpha(self->at[-1]);
  const double sign = takes(self, "-") || takes(self, "−") ? -1 : 1;
  const char *digit = self->at;
  if (!after_letter || *digit < '1' || *digit > '4' || g_ascii_isalnum(digit[1])) return false;
  if ((digit[1] == '.' || digit[1] == ',') && g_ascii_isdigit(digit[2])) return false;

  self->at++;
  *power = sign * (*digit - '0');
  return true;
}

static bool read_spelt_power(reader *self, double *power) {
  if (!skip_spaces(self)) return false;

  if (takes_word(self, "squared")) *power = 2;
  else if (takes_word(self, "cubed")) *power = 3;
  else return false;
  return true;
}

static double read_power_after(reader *self) {
  static bool (*const forms[])(reader *, double *) = {read_marked_power, read_raised_power, read_plain_power,
                                                      read_spelt_power};
  double power = 1;
  for (size_t i = 0; i < FB_COUNT(forms); i++) {
    reader tried = *self;
    if (!forms[i](&tried, &power)) continue;
    *self = tried;
    break;
  }
  return power;
}

static double read_power_before(reader *self) {
  if (takes(self, "√")) return 0.5;
  if (takes(self, "square ") || takes(self, "sq ")) return 2;
  return takes(self, "cubic ") ? 3 : 1;
}

// Compounds.

static bool read_compound(reader *self, fb_unit *unit);

static bool read_bracket(reader *self, fb_unit *unit) {
  if (self->depth == DEEPEST_BRACKETS) return false;

  self->depth++;
  const bool closed = read_compound(self, unit) && takes(self, ")");
  self->depth--;
  return closed;
}

// 100, 1,000, 100 000 or 10⁵
static const fb_unit_word *read_power_of_ten(reader *self) {
  constexpr double max_zero_count = 12;
  reader rest = *self;
  if (!takes(&rest, "1")) return NULL;

  double zero_count = 0;
  while (takes(&rest, "0")) zero_count++;
  if (zero_count == 1) zero_count = read_power_after(&rest);
  while (takes(&rest, ",000") || takes(&rest, " 000")) zero_count += 3;

  const bool has_more_digits = g_ascii_isdigit(rest.at[*rest.at == '.' || *rest.at == ',']);
  if (has_more_digits || zero_count < 1 || zero_count > max_zero_count || zero_count != floor(zero_count)) return NULL;

  g_autofree char *digits = g_strdup_printf("1%0*d", (int)zero_count, 0);
  *self = rest;
  return fb_known_word(digits);
}

// A denominator may be a power of ten, as in "per 100,000" and "g/100 mL".
static bool read_part(reader *self, bool is_denominator, part *found) {
  double power = read_power_before(self);
  fb_unit inner = {0};
  *found = (part){0};

  if (takes(self, "(")) {
    if (!read_bracket(self, &inner)) return false;
  } else {
    const fb_unit_word *word = is_denominator && *self->at == '1' ? read_power_of_ten(self) : read_word(self);
    if (!word) return false;
    inner = (fb_unit){.factors = {{.word = word, .power = 1}}, .count = 1};
    found->traits = word->traits;
  }

  power *= read_power_after(self);
  found->raised = power != 1;
  return isfinite(power) && fb_unit_multiply(&found->unit, &inner, power);
}

typedef enum { NO_JOINT, TIMES, OVER, OVER_A_TIME, SIDE_BY_SIDE } joint;

static joint read_joint(reader *self) {
  if (takes(self, ".")) return TIMES;
  if (takes(self, "-")) return SIDE_BY_SIDE;

  const bool spaced = skip_spaces(self);
  joint found = spaced ? SIDE_BY_SIDE : NO_JOINT;
  if (takes(self, "/") || takes_word(self, "per")) found = OVER;
  else if (takes(self, "·") || takes(self, "*")) found = TIMES;
  else if (spaced && !self->declared && (takes_word(self, "a") || takes_word(self, "an"))) found = OVER_A_TIME;

  skip_spaces(self);
  return found;
}

static bool is_named(const part *word, const char *name) {
  g_autofree char *stem = word->unit.count == 1 ? fb_word_stem(word->unit.factors[0].word->text) : NULL;
  return stem && g_str_has_suffix(stem, name);
}

// "N m" and "newton metres" are one unit, but in "a 3 m bar", "a 30° turn" and "2 s in all" the sentence has gone on.
static bool stand_together(const part *last, const part *next) {
  if (next->raised || last->traits & FB_WORD_MULTIPLIER) return true;
  if (next->traits & (FB_WORD_ENGLISH | FB_WORD_WEAK | FB_WORD_COUNTABLE) || is_named(next, "bar")) return false;
  if (!(next->traits & FB_WORD_SPELT)) return !(last->traits & FB_WORD_SPELT) && !is_named(last, "%");

  return last->traits & FB_WORD_SPELT &&
         (is_named(next, "metre") || is_named(next, "meter") || is_named(next, "second") || is_named(next, "hour"));
}

static bool joins(const reader *self, joint between, const part *last, const part *next) {
  if (between == OVER_A_TIME) return next->traits & FB_WORD_SPELT && fb_unit_power_of(&next->unit, "second") == 1;
  if (between != SIDE_BY_SIDE || self->declared) return between != NO_JOINT;
  return !(last->traits & FB_WORD_MULTIPLIER && next->traits & FB_WORD_ENGLISH) && stand_together(last, next);
}

// "1/s", "/s" and "per second" have nothing above the stroke.
static bool starts_below(reader *self) {
  reader tried = *self;
  takes(&tried, "1");
  if (read_joint(&tried) != OVER) return false;

  reader named = *self;
  if (read_known_word(&named)) return false; // "per cent"
  *self = tried;
  return true;
}

// In "2 s per 100 steps" the denominator is prose, unlike that of "2 g per 100 mL". `self` is just after `next`.
static bool is_prose_denominator(reader self, const part *last, const part *next) {
  if (self.declared || last->traits & FB_WORD_COUNTABLE) return false;
  if (next->unit.count != 1 || *next->unit.factors[0].word->text != '1') return false;

  part following;
  return read_joint(&self) != SIDE_BY_SIDE || !read_part(&self, false, &following) || !stand_together(next, &following);
}

// All that follows a stroke is below it, as in W/m·K.
static bool read_compound(reader *self, fb_unit *unit) {
  const bool is_fraction = *self->at == '/' && !self->declared; // "95/100" is two numbers
  bool below = starts_below(self);
  part last;
  *unit = (fb_unit){0};
  if (!read_part(self, below && !is_fraction, &last) || !fb_unit_multiply(unit, &last.unit, below ? -1 : 1))
    return false;

  for (;;) {
    reader tried = *self;
    const joint between = read_joint(&tried);
    part next;
    if (between == NO_JOINT || !read_part(&tried, between == OVER, &next) || !joins(self, between, &last, &next))
      return true;
    if (is_prose_denominator(tried, &last, &next)) return true;

    below = below || between == OVER || between == OVER_A_TIME;
    if (!fb_unit_multiply(unit, &next.unit, below ? -1 : 1)) return false;
    last = next;
    *self = tried;
  }
}

// Declared units.

static char *typeset_declared(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return g_strstrip(fb_as_seen(g_strdelimit(valid, "\n", ' '), strlen(valid), NULL));
}

static bool is_temperature(const fb_unit *unit) { return unit->count == 1 && fb_unit_power_of(unit, "kelvin") == 1; }

fb_unit fb_unit_declared(const char *text) {
  fb_unit unit = {0};
  if (!text || !*text) return unit;

  g_autofree char *seen = typeset_declared(text);
  static const char *const no_unit[] = {"", "1", "-", "–", "dimensionless", NULL};
  if (g_strv_contains(no_unit, seen)) return unit;

  reader self = {.at = seen, .declared = true};
  const bool difference = takes(&self, "Δ");
  if (read_compound(&self, &unit) && !*self.at && (!difference || is_temperature(&unit))) {
    unit.difference = difference;
    return unit;
  }
  return (fb_unit){.factors = {{.word = fb_own_word(seen), .power = 1}}, .count = 1};
}

fb_lexicon *fb_lexicon_new(void) {
  fb_lexicon *lexicon = g_new(fb_lexicon, 1);
  lexicon->stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  lexicon->phrases = g_ptr_array_new_with_free_func(g_free);
  return lexicon;
}

void fb_lexicon_add(fb_lexicon *lexicon, const char *declared) {
  const fb_unit unit = fb_unit_declared(declared);
  bool has_own_word = false;
  for (size_t i = 0; i < unit.count; i++) {
    const fb_unit_word *word = unit.factors[i].word;
    if (!(word->traits & FB_WORD_OWN)) continue;
    has_own_word = true;

    // Of "m of water", no word but the whole is a unit.
    if (!strchr(declared, ' ') || unit.factors[i].power != 1 || strstr(declared, " per "))
      g_hash_table_add(lexicon->stems, fb_word_stem(word->text));
  }
  if (!has_own_word) return;

  g_autofree char *phrase = typeset_declared(declared);
  if (!g_ptr_array_find_with_equal_func(lexicon->phrases, phrase, g_str_equal, NULL))
    g_ptr_array_add(lexicon->phrases, g_steal_pointer(&phrase));
}

void fb_lexicon_free(fb_lexicon *lexicon) {
  if (!lexicon) return;
  g_hash_table_unref(lexicon->stems);
  g_ptr_array_unref(lexicon->phrases);
  g_free(lexicon);
}

// Sentences.

// However odd a declared unit is ("a.u.", "lattice units", "€"), it can be written as it stands, or in the singular.
static size_t phrase_length(const char *text, const char *phrase) {
  size_t length = strlen(phrase);
  if (!g_str_has_prefix(text, phrase) && length > 2 && phrase[length - 1] == 's') length--;
  return strncmp(text, phrase, length) == 0 && !word_length(text + length) ? length : 0;
}

static bool is_english(const fb_unit *unit) {
  return unit->count == 1 && unit->factors[0].power == 1 && unit->factors[0].word->traits & FB_WORD_ENGLISH;
}

size_t fb_unit_read(const char *seen, const fb_lexicon *lexicon, bool is_whole, fb_unit *unit) {
  reader self = {.at = seen, .lexicon = lexicon};
  if (!takes(&self, "-")) skip_spaces(&self); // "a 3-second gust"
  const char *start = self.at;

  const char *end = read_compound(&self, unit) ? self.at : seen;
  if (end > seen && is_english(unit) && !(is_whole && !end[strspn(end, " .")])) end = seen;

  for (guint i = 0; lexicon && i < lexicon->phrases->len; i++) {
    const size_t length = phrase_length(start, lexicon->phrases->pdata[i]);
    if (!length || start + length <= end) continue;
    end = start + length;
    *unit = fb_unit_declared(lexicon->phrases->pdata[i]);
  }
  return (size_t)(end - seen);
}

static bool is_likely_prose(const fb_unit *unit) {
  if (unit->count != 1 || unit->factors[0].power != 1) return false;

  const fb_unit_word *word = unit->factors[0].word;
  if (word->traits & FB_WORD_OWN) return false;
  if (word->traits & (FB_WORD_WEAK | FB_WORD_COUNTABLE | FB_WORD_MULTIPLIER)) return true;

  // "In 1687 Newton", but "After 5 Seconds".
  const bool capitalised = word->traits & FB_WORD_SPELT && g_ascii_isupper(*word->text);
  return capitalised && !g_str_has_suffix(word->text, "s") && !is_temperature(unit);
}

size_t fb_unit_in_prose(const char *text, const fb_lexicon *lexicon) {
  g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(size_t));
  g_autofree char *seen = fb_as_seen(text, LONGEST_UNIT, ends);

  fb_unit unit;
  const size_t length = fb_unit_read(seen, lexicon, false, &unit);
  return length && !is_likely_prose(&unit) ? g_array_index(ends, size_t, length - 1) : 0;
}
