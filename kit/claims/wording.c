#include "kit/claims/wording.h"

#include "kit/claims/flaws.h"
#include "kit/claims/pattern.h"
#include "kit/claims/vocabulary.h"
#include "kit/units/typeset.h"

#include <math.h>

enum { CONTEXT_BYTES = 120 }; // how much of the sentence is read on each side of the link

// The link and its context are typeset together. An index is in `seen`.
typedef struct {
  const fb_notebook *notebook;
  const fb_claim *claim;
  const char *formula;
  const fb_lexicon *lexicon;
  fb_wording *wording;

  size_t origin; // of `seen`, in the plain text
  char *seen;
  GArray *ends; // see fb_as_seen
  size_t link_start, link_end;
  size_t context_end; // where the next claim starts
  size_t parsed_end;  // the end of the last number's unit
} reader;

// The number of typeset bytes that come from before a position in the plain text.
static size_t get_index(const reader *self, size_t position) {
  size_t low = 0;
  for (size_t high = self->ends->len; low < high;) {
    const size_t middle = (low + high) / 2;
    if (self->origin + g_array_index(self->ends, size_t, middle) <= position) low = middle + 1;
    else high = middle;
  }
  return low;
}

static bool is_context(const fb_notebook *notebook, size_t position) {
  return position < notebook->plain->len && notebook->roles->data[position] != FB_CLAIMED &&
         notebook->plain->str[position] != '\n';
}

static void typeset_context(reader *self) {
  const fb_claim *claim = self->claim;
  const char *plain = self->notebook->plain->str;
  size_t start = claim->start;
  while (claim->start - start < CONTEXT_BYTES && is_context(self->notebook, start - 1)) start--;
  while ((plain[start] & 0xc0) == 0x80) start++;

  size_t end = claim->end;
  while (end - claim->end < CONTEXT_BYTES && is_context(self->notebook, end)) end++;

  // A line break in the link must not end it.
  const size_t length = strnlen(plain + start, claim->end + CONTEXT_BYTES - start);
  g_autofree char *text = g_strndup(plain + start, length);
  for (size_t position = claim->start; position < claim->end; position++)
    if (text[position - start] == '\n') text[position - start] = ' ';

  self->origin = start;
  self->ends = g_array_new(FALSE, FALSE, sizeof(size_t));
  self->seen = fb_as_seen(text, length, self->ends);
  self->link_start = get_index(self, claim->start);
  self->link_end = get_index(self, claim->end);
  self->context_end = get_index(self, end);
}

static char *copy_seen(const reader *self, size_t from, size_t to) {
  return g_strndup(self->seen + from, to > from ? to - from : 0);
}

static GArray *tokenize(const reader *self, size_t from, size_t to) {
  return fb_tokenize(self->seen, from, to, self->link_start, self->link_end);
}

static bool is_exactly(fb_cursor cursor, const char *phrases) {
  return fb_take_first(&cursor, phrases) && cursor.first == cursor.end;
}

static fb_mention *get_last_mention(const reader *self) {
  const GArray *mentions = self->wording->mentions;
  return mentions->len ? &g_array_index(mentions, fb_mention, mentions->len - 1) : NULL;
}

// Units.

FB_PATTERN(noun_before_denominator, G_REGEX_ANCHORED,
           " (?:(?:new|excess) )?(?!less|times)(?:[a-z]+s|people)(?= per (?:1[0, ]|thousand|million))")

// Steps over what may come between a number and its unit, in "(2.1) s", "2+ s", "0.3 of a second", "half a second" and
// "12 cases per 1,000".
static size_t find_unit_start(const reader *self, fb_mention *mention) {
  const size_t after = get_index(self, mention->numeral.after);
  const char *next = self->seen + after;
  static const char *const articles[] = {" of a ", " of an ", " a ", " an "};
  const size_t article_count = mention->numeral.is_fraction ? FB_COUNT(articles) : 2;
  for (size_t i = 0; fabs(mention->numeral.value) < 1 && i < article_count; i++) {
    fb_unit unit;
    const size_t length = strlen(articles[i]) - 1;
    if (g_str_has_prefix(next, articles[i]) && fb_unit_read(next + length, self->lexicon, false, &unit))
      return MIN(after + length, self->context_end);
  }

  fb_unit own_unit;
  fb_match noun;
  if (fb_find_match(noun_before_denominator(), next, 0, strlen(next), &noun) &&
      !fb_unit_read(next, self->lexicon, false, &own_unit))
    return MIN(after + noun.end, self->context_end);
  if (after == self->link_end) return after;

  const bool or_more = *next == '+' && (after + 1 == self->link_end || (next[1] == ' ' && !g_ascii_isdigit(next[2])));
  if (or_more) mention->phrasing.relation = FB_SAYS_AT_LEAST;

  const bool is_bracketed =
      *next == ')' && (self->notebook->plain->str[mention->numeral.start - 1] == '(' || mention->is_margin);
  return or_more || is_bracketed ? after + 1 : after;
}

// Money has its unit in front, as in "$1.2 million". Returns the length of the sign.
static size_t read_currency(const reader *self, fb_mention *mention, size_t start) {
  const char *sign = g_utf8_find_prev_char(self->seen, self->seen + start);
  if (!sign || g_unichar_type(g_utf8_get_char(sign)) != G_UNICODE_CURRENCY_SYMBOL) return 0;

  g_autofree char *symbol = g_strndup(sign, (size_t)(self->seen + start - sign));
  g_autofree char *rest = mention->unit_text;
  const fb_unit currency = fb_unit_declared(symbol);
  fb_unit_multiply(&mention->unit, &currency, 1);
  mention->unit_text = g_strjoin(" ", symbol, rest, NULL);
  return strlen(symbol);
}

// The unit is read from all that a reader sees, so that the link's end cannot hide part of it. Returns its end.
static size_t read_unit(const reader *self, fb_mention *mention) {
  const size_t start = find_unit_start(self, mention);
  g_autofree char *inner = copy_seen(self, start, MIN(self->link_end, start + CONTEXT_BYTES));
  g_autofree char *whole = copy_seen(self, start, MIN(self->context_end, start + CONTEXT_BYTES));
  const char *valid_end;
  g_utf8_validate(inner, -1, &valid_end);
  inner[valid_end - inner] = '\0';
  g_utf8_validate(whole, -1, &valid_end);
  whole[valid_end - whole] = '\0';

  const size_t inner_length = fb_unit_read(inner, self->lexicon, true, &mention->inner_unit);
  size_t length = fb_unit_read(whole, self->lexicon, false, &mention->unit);
  const char *beyond = inner_length && length > inner_length ? whole + inner_length : "";

  // "A" after a link stays prose: "[2 m] a second time".
  if (length < inner_length || g_str_has_prefix(beyond, " a ") || g_str_has_prefix(beyond, " an ")) {
    length = inner_length;
    mention->unit = mention->inner_unit;
  }

  if (!length) {
    mention->unit = (fb_unit){0};
    if (!mention->flaw) mention->flaw = fb_flaw_after_number(whole, &mention->numeral, self->wording->words);
    return start;
  }

  const size_t skipped = strspn(whole, " -");
  mention->unit_text = g_strndup(whole + skipped, length - skipped);
  mention->goes_on = g_str_has_prefix(beyond, " per ");
  if (!mention->flaw) mention->flaw = fb_flaw_after_unit(whole + length, self->wording->words);
  return start + length;
}

// Phrasing.

static fb_phrasing_context create_context(const reader *self, const fb_mention *mention) {
  double scale;
  const bool is_multiplier = mention->unit_text && fb_unit_counts(&mention->unit, &scale) && scale <= 1;
  return (fb_phrasing_context){.formula = self->formula,
                               .has_unit = mention->unit_text && !is_multiplier,
                               .is_one = mention->numeral.value == 1};
}

// The first number's lead starts before the link.
static void parse_lead(const reader *self, fb_mention *mention, fb_cursor lead, size_t unit_end) {
  g_autoptr(GArray) tokens = tokenize(self, unit_end, self->context_end);
  const fb_cursor trail = fb_get_cursor(tokens);
  fb_phrasing_context context = create_context(self, mention);
  context.follows_claim = !get_last_mention(self) && self->notebook->roles->data[self->origin - 1] == FB_CLAIMED;
  context.is_before_of = fb_has_first(trail, "of");
  context.is_before_words = trail.first < trail.end && !fb_has_first(trail, "of|.|;");
  mention->precedes_words = trail.first < trail.end && trail.first->in_link && trail.first->is_word;
  mention->phrasing.is_factor = mention->numeral.is_multiple;
  fb_parse_lead(lead, &context, &mention->phrasing);

  // "One" and "zero" are also a pronoun and an adjective, and "a third" an ordinal.
  const fb_numeral *numeral = &mention->numeral;
  const bool fills_link = lead.first == lead.end || !lead.end[-1].in_link;
  const bool precedes_noun =
      mention->precedes_words && fb_is_free_word(trail.first) && !fb_has_first(trail, "of|order*|fold");
  const bool precedes_clause = precedes_noun && trail.first + 1 < trail.end && trail.first[1].in_link;
  const bool is_pronoun = numeral->value == 1 && (mention->precedes_words || !fills_link);
  mention->is_incidental =
      numeral->spelt && !context.has_unit && !(numeral->is_multiple && !precedes_noun) &&
      (is_pronoun || precedes_clause || (precedes_noun && !fills_link) || fb_has_last(lead, FB_DEFINITE_DETERMINERS));

  g_autofree char *before = copy_seen(self, self->parsed_end, get_index(self, numeral->start));
  const bool is_subtraction = context.follows_claim && is_exactly(lead, "−|minus");
  if (!mention->flaw && !is_subtraction) mention->flaw = fb_flaw_before(before, self->wording->words);

  // "minus [about 0.21]"
  g_autofree char *outside = copy_seen(self, self->parsed_end, self->link_start);
  if (!mention->flaw && !context.follows_claim) mention->flaw = fb_flaw_before(outside, self->wording->words);
}

static void share_phrasing(fb_mention *mention, const fb_mention *partner) {
  fb_phrasing *phrasing = &mention->phrasing;
  phrasing->is_factor |= partner->phrasing.is_factor;
  phrasing->counts_orders |= partner->phrasing.counts_orders;
  phrasing->is_condition |= partner->phrasing.is_condition;
  if (!mention->unit_text && !phrasing->noun && partner->unit_text) {
    mention->unit_text = g_strdup(partner->unit_text);
    mention->unit = partner->unit;
  }
  if (phrasing->direction || !partner->phrasing.direction) return;

  phrasing->direction = partner->phrasing.direction;
  phrasing->direction_is_outside = partner->phrasing.direction_is_outside;
  phrasing->direction_word = g_strdup(partner->phrasing.direction_word);
}

// Orders the two ends of a range, which are bounds after "between".
static void order_range(fb_mention *first, fb_mention *second) {
  fb_conversion conversion = {.scale = 1};
  fb_unit_conversion(&first->unit, &second->unit, NULL, &conversion);
  const bool has_placeholder = first->numeral.is_placeholder || second->numeral.is_placeholder;
  const bool is_rising = has_placeholder || fb_converted(conversion, first->numeral.value) <= second->numeral.value;
  first->range_side = is_rising ? -1 : 1;
  second->range_side = -first->range_side;
  if (first->phrasing.relation != FB_SAYS_BETWEEN || second->phrasing.relation) return;

  first->phrasing.relation = is_rising ? FB_SAYS_AT_LEAST : FB_SAYS_AT_MOST;
  second->phrasing.relation = fb_mirror_relation(first->phrasing.relation);
}

typedef enum { UNRELATED, LISTED, RANGE, MARGIN } connection;

static connection get_connection(const fb_mention *previous, const fb_numeral *numeral, fb_cursor between) {
  if (!previous) return UNRELATED;
  if (numeral->concise || is_exactly(between, "±|+ / -|+ / −|plus or minus|( ±")) return MARGIN;
  if (is_exactly(between, "–|-|- -|to")) return RANGE;
  if (previous->phrasing.relation == FB_SAYS_BETWEEN && is_exactly(between, "and")) return RANGE;
  return is_exactly(between, "and|or|,") || fb_has_first(between, FB_MIRRORED_SIGNS) ? LISTED : UNRELATED;
}

static connection add_mention(reader *self, const fb_numeral *numeral) {
  fb_mention *previous = get_last_mention(self);
  const size_t start = get_index(self, numeral->start);
  g_autoptr(GArray) tokens = tokenize(self, self->parsed_end, start);
  fb_cursor lead = fb_get_cursor(tokens);
  const connection kind = get_connection(previous, numeral, lead);

  fb_mention mention = {.numeral = *numeral,
                        .is_margin = kind == MARGIN,
                        .flaw = fb_flaw_of_digits(self->notebook, self->claim, numeral)};
  const size_t unit_end = read_unit(self, &mention);
  if (read_currency(self, &mention, start) && lead.first < lead.end) lead.end--;

  if (previous && kind < RANGE) {
    const fb_phrasing_context context = create_context(self, previous);
    fb_parse_trail(&lead, &context, &previous->phrasing);
  }
  if (kind < RANGE) parse_lead(self, &mention, lead, unit_end);

  self->parsed_end = unit_end;
  g_array_append_val(self->wording->mentions, mention);
  return kind;
}

static void parse_last_trail(const reader *self) {
  fb_mention *last = get_last_mention(self);
  g_autoptr(GArray) tokens = tokenize(self, self->parsed_end, self->context_end);
  fb_cursor trail = fb_get_cursor(tokens);
  const bool ends_link = trail.first == trail.end || !trail.first->in_link;

  fb_phrasing_context context = create_context(self, last);
  context.is_last = true;
  fb_parse_trail(&trail, &context, last->is_margin ? &last[-1].phrasing : &last->phrasing);

  const char *rest = ends_link && !last->unit_text ? self->seen + self->parsed_end : NULL;
  self->wording->implied_units = fb_find_implied_units(self->notebook, self->claim, rest, self->lexicon);
}

static void connect_mentions(const reader *self, const GArray *connections) {
  GArray *mentions = self->wording->mentions;
  for (guint i = mentions->len - 1; i > 0; i--) {
    fb_mention *second = &g_array_index(mentions, fb_mention, i);
    fb_mention *first = second - 1;
    const connection kind = g_array_index(connections, connection, i);
    if (kind != UNRELATED) share_phrasing(first, second);
    if (kind >= RANGE) share_phrasing(second, first);
    if (kind == RANGE) order_range(first, second);
    if (kind >= RANGE) first->is_incidental = false;
  }

  FB_EACH_IN(mention, fb_mention, mentions) {
    fb_phrasing *phrasing = &mention->phrasing;
    mention->implied_units = self->wording->implied_units;
    if (fb_relation_direction(phrasing->relation) || phrasing->relation == FB_SAYS_EXACTLY || phrasing->is_factor)
      mention->is_incidental &= phrasing->relation_is_outside && !phrasing->is_factor;
    if (phrasing->relation != FB_SAYS_BETWEEN) continue;

    // "Between [62] and [70%]" gives the values of the two ends.
    phrasing->relation = FB_SAYS_ABOUT;
    FB_EACH_IN(implied, fb_implied_unit, self->wording->implied_units)
      if (implied->origin == FB_FROM_LIST) implied->origin = FB_FROM_RANGE;
  }
}

// Numbers.

static int compare_starts(const void *first, const void *second) {
  const size_t first_start = ((const fb_numeral *)first)->start;
  const size_t second_start = ((const fb_numeral *)second)->start;
  return (first_start > second_start) - (first_start < second_start);
}

FB_PATTERN(space_grouped_digits, G_REGEX_RAW, "(?<![\\w.,^])[1-9]\\d{0,2}(?: \\d{3})+(?!\\d)")

// In a link, "1 243" is one number. It is parsed as "01243", which has the same offsets.
static GArray *find_link_numerals(const char *plain, const fb_claim *claim, fb_numeral_options options) {
  g_autoptr(GArray) groups = fb_find_matches(space_grouped_digits(), plain, claim->start, claim->end);
  g_autofree char *joined = groups->len ? g_strndup(plain, claim->end) : NULL;
  FB_EACH_IN(group, fb_match, groups) {
    size_t output = group->end;
    for (size_t input = group->end; input > group->start; input--)
      if (plain[input - 1] != ' ') joined[--output] = plain[input - 1];
    memset(joined + group->start, '0', output - group->start);
  }
  return fb_find_numerals_with(joined ? joined : plain, claim->start, claim->end, options);
}

static GArray *find_numbers(const reader *self) {
  const char *plain = self->notebook->plain->str;
  const fb_numeral_options options = {.decimal_comma = self->notebook->decimal_comma, .placeholders = true};
  GArray *numerals = find_link_numerals(plain, self->claim, options);
  g_autoptr(GArray) words = fb_find_claim_words(plain, self->claim->start, self->claim->end);

  const bool has_digits = numerals->len;
  FB_EACH_IN(word, fb_numeral, words)
    if (!has_digits || g_ascii_strncasecmp(plain + word->start, "one of ", strlen("one of ")) != 0)
      g_array_append_val(numerals, *word);
  g_array_sort(numerals, compare_starts);
  return numerals;
}

static void clear_mention(void *item) {
  fb_mention *mention = item;
  fb_phrasing_clear(&mention->phrasing);
  g_free(mention->unit_text);
  g_free(mention->flaw);
}

fb_wording fb_parse_wording(const fb_notebook *notebook, const fb_claim *claim, const char *formula,
                            const fb_lexicon *lexicon) {
  fb_wording wording = {.mentions = g_array_new(FALSE, FALSE, sizeof(fb_mention))};
  g_array_set_clear_func(wording.mentions, clear_mention);
  reader self = {.notebook = notebook, .claim = claim, .formula = formula, .lexicon = lexicon, .wording = &wording};
  typeset_context(&self);
  wording.words = g_strndup(notebook->plain->str + claim->start, claim->end - claim->start);
  wording.seen = copy_seen(&self, self.link_start, self.link_end);

  // The 1 of "1/s" is part of a unit, and the digits of a siunitx option are not printed.
  g_autoptr(GArray) numerals = find_numbers(&self);
  g_autoptr(GArray) connections = g_array_new(FALSE, FALSE, sizeof(connection));
  FB_EACH_IN(numeral, fb_numeral, numerals) {
    const size_t start = get_index(&self, numeral->start);
    if (start == get_index(&self, numeral->end) || (start < self.parsed_end && !numeral->concise)) continue;

    const connection kind = add_mention(&self, numeral);
    g_array_append_val(connections, kind);
  }

  if (wording.mentions->len) {
    parse_last_trail(&self);
    connect_mentions(&self, connections);
  }
  g_free(self.seen);
  g_array_unref(self.ends);
  return wording;
}

void fb_wording_clear(fb_wording *wording) {
  g_free(wording->words);
  g_free(wording->seen);
  g_array_unref(wording->mentions);
  g_clear_pointer(&wording->implied_units, g_array_unref);
}
