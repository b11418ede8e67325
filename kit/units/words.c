#include "kit/units/words.h"

#include "kit/units/amendments.h"

#include <locale.h>
#include <math.h>
#include <udunits2.h>

// UDUNITS-2 keeps its state in globals and is not thread-safe, so the one lock covers it and the words found in it.
static struct {
  GMutex lock;
  bool tried;
  ut_system *system;
  locale_t plain_locale;        // the library reads its numbers with strtod
  GHashTable *symbols, *names;  // the amendments; a refused word has a NULL one
  GHashTable *known, *invented; // words, by their text
  GHashTable *misses;
  GStringChunk *texts;
} library;

bool fb_dimension_add(fb_dimension *dimension, const char *base, double power) {
  size_t at = 0;
  while (at < dimension->count && dimension->bases[at] != base) at++;
  if (at == FB_MOST_BASES) return false;

  if (at == dimension->count) {
    dimension->bases[at] = base;
    dimension->powers[at] = 0;
    dimension->count++;
  }
  dimension->powers[at] += power;
  return true;
}

char *fb_word_stem(const char *text) {
  static const struct {
    const char *plural, *singular;
  } endings[] = {{"ies", "y"}, {"ie", "y"},    {"ches", "ch"}, {"che", "ch"}, {"shes", "sh"},
                 {"xes", "x"}, {"sses", "ss"}, {"ss", "ss"},   {"s", ""}};
  if (g_utf8_strlen(text, -1) <= 2) return g_strdup(text);

  g_autofree char *lower = g_utf8_strdown(text, -1);
  for (size_t i = 0; i < FB_COUNT(endings); i++) {
    if (!g_str_has_suffix(lower, endings[i].plural)) continue;
    const int kept = (int)(strlen(lower) - strlen(endings[i].plural));
    return g_strdup_printf("%.*s%s", kept, lower, endings[i].singular);
  }
  return g_steal_pointer(&lower);
}

static bool is_listed(const char *list, const char *word) {
  const size_t length = strlen(word);
  for (const char *at = strstr(list, word); length && at; at = strstr(at + 1, word))
    if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' ')) return true;
  return false;
}

static char *name_key(const char *name) {
  g_autofree char *lower = g_utf8_strdown(name, -1);
  return fb_word_stem(lower);
}

static void index_amendment(const char *symbols, const char *names, const fb_amendment *amendment) {
  const size_t place = amendment ? (size_t)(amendment - fb_amendments) + 1 : 0;
  g_auto(GStrv) each_symbol = fb_split(symbols, ' ');
  g_auto(GStrv) each_name = fb_split(names, ' ');

  for (char **symbol = each_symbol; *symbol; symbol++)
    g_hash_table_insert(library.symbols, g_strdup(*symbol), GSIZE_TO_POINTER(place));
  for (char **name = each_name; *name; name++)
    g_hash_table_insert(library.names, name_key(*name), GSIZE_TO_POINTER(place));
}

static void load(void) {
  library.tried = true;
  library.symbols = g_hash_table_new(g_str_hash, g_str_equal);
  library.names = g_hash_table_new(g_str_hash, g_str_equal);
  library.known = g_hash_table_new(g_str_hash, g_str_equal);
  library.invented = g_hash_table_new(g_str_hash, g_str_equal);
  library.misses = g_hash_table_new(g_str_hash, g_str_equal);
  library.texts = g_string_chunk_new(1024);

  index_amendment(fb_refused_symbols, fb_refused_names, NULL);
  for (const fb_amendment *amendment = fb_amendments; amendment->definition; amendment++)
    index_amendment(amendment->symbols, amendment->names, amendment);

  ut_set_error_message_handler(ut_ignore);
  library.system = ut_read_xml(NULL);
}

// Returns the caller's locale, for leave_library.
static locale_t enter_library(void) {
  g_mutex_lock(&library.lock);
  if (!library.tried) library.plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);

  const locale_t callers = uselocale(library.plain_locale);
  if (!library.tried) load();
  return callers;
}

static void leave_library(locale_t callers) {
  uselocale(callers);
  g_mutex_unlock(&library.lock);
}

// GLib's own table of such strings leaks as it grows.
static const char *interned(const char *text) { return g_string_chunk_insert_const(library.texts, text); }

const char *fb_interned(const char *text) {
  const locale_t callers = enter_library();
  const char *kept = interned(text);
  leave_library(callers);
  return kept;
}

bool fb_units_load(GError **error) {
  const locale_t callers = enter_library();
  if (!library.system) {
    ut_status source;
    fb_set_error(error, "cannot read the database of units, %s; install UDUNITS-2's data, or set UDUNITS2_XML_PATH",
                 ut_get_path_xml(NULL, &source));
  }
  leave_library(callers);
  return library.system;
}

// Taking one of the library's units apart.

static const ut_visitor word_visitor;

static ut_status visit_product(const ut_unit *unit, int count, const ut_unit *const *bases, const int *powers,
                               void *context) {
  (void)unit;
  fb_unit_word *word = context;
  for (int i = 0; i < count; i++)
    fb_dimension_add(&word->dimension, interned(ut_get_name(bases[i], UT_ASCII)), powers[i]);
  return UT_SUCCESS;
}

static ut_status visit_basic(const ut_unit *unit, void *context) {
  return visit_product(unit, 1, &unit, (const int[]){1}, context);
}

static ut_status visit_scaled(const ut_unit *unit, double scale, const ut_unit *underlying, double offset,
                              void *context) {
  (void)unit;
  fb_unit_word *word = context;
  word->scale = scale;
  word->offset = offset * scale;
  // "Degrees west" are negative, which would turn the sign of a number that a sentence gives as positive.
  return scale > 0 ? ut_accept_visitor(underlying, &word_visitor, context) : UT_MEANINGLESS;
}

static ut_status refuse_timestamp(const ut_unit *unit, const ut_unit *time, double origin, void *context) {
  (void)unit, (void)time, (void)origin, (void)context;
  return UT_MEANINGLESS;
}

static ut_status refuse_logarithm(const ut_unit *unit, double base, const ut_unit *reference, void *context) {
  (void)unit, (void)base, (void)reference, (void)context;
  return UT_MEANINGLESS;
}

static const ut_visitor word_visitor = {.visit_basic = visit_basic,
                                        .visit_product = visit_product,
                                        .visit_galilean = visit_scaled,
                                        .visit_timestamp = refuse_timestamp,
                                        .visit_logarithmic = refuse_logarithm};

// Takes over `unit`, which may be NULL.
static bool take_apart(ut_unit *unit, fb_unit_word *word) {
  if (!unit) return false;

  *word = (fb_unit_word){.scale = 1};
  const bool plain = ut_accept_visitor(unit, &word_visitor, word) == UT_SUCCESS;
  ut_free(unit);
  return plain;
}

// Looking a word up.

static bool define(const fb_amendment *amendment, fb_unit_word *word) {
  if (!take_apart(ut_parse(library.system, amendment->definition, UT_UTF8), word)) return false;

  if (amendment->base) fb_dimension_add(&word->dimension, interned(amendment->base), 1);
  word->traits = amendment->traits;
  return true;
}

static bool find_symbol(const char *text, fb_unit_word *word) {
  void *place;
  if (g_hash_table_lookup_extended(library.symbols, text, NULL, &place))
    return place && define(&fb_amendments[GPOINTER_TO_SIZE(place) - 1], word);
  return take_apart(ut_get_unit_by_symbol(library.system, text), word);
}

static bool find_name(const char *text, fb_unit_word *word) {
  g_autofree char *key = name_key(text);
  void *place;
  const bool found = g_hash_table_lookup_extended(library.names, key, NULL, &place)
                         ? place && define(&fb_amendments[GPOINTER_TO_SIZE(place) - 1], word)
                         : take_apart(ut_get_unit_by_name(library.system, text), word);
  word->traits |= FB_WORD_SPELT;
  return found;
}

// The library has no call that looks a prefix up, so it is tried on the kelvin. Zero if it is not one.
static double prefix_value(const char *prefix, bool spelt) {
  for (const char *at = prefix; *at; at = g_utf8_find_next_char(at, NULL))
    if (!g_unichar_isalpha(g_utf8_get_char(at))) return 0;

  g_autofree char *probe = g_strconcat(prefix, spelt ? "kelvin" : "K", NULL);
  fb_unit_word word;
  const bool parsed = take_apart(ut_parse(library.system, probe, UT_UTF8), &word);
  return parsed && word.dimension.count == 1 && word.scale != 1 ? word.scale : 0;
}

static bool find_prefixed(const char *text, fb_unit_word *word) {
  enum { SHORTEST_SPELT_PREFIX = 3, LONGEST_SPELT_PREFIX = 5 };
  const char *rest = text;
  for (int letters = 1; letters <= LONGEST_SPELT_PREFIX && *rest; letters++) {
    rest = g_utf8_find_next_char(rest, NULL);
    const bool spelt = letters >= SHORTEST_SPELT_PREFIX;
    if (letters == 2 && !g_str_has_prefix(text, "da")) continue;

    const bool found =
        spelt ? find_name(rest, word) : is_listed(fb_prefixable_symbols, rest) && find_symbol(rest, word);
    if (!found || word->offset != 0) continue;

    g_autofree char *prefix = g_strndup(text, (size_t)(rest - text));
    word->scale *= prefix_value(prefix, spelt);
    word->traits &= ~(unsigned)FB_WORD_COUNTABLE;
    if (word->scale > 0) return true;
  }
  return false;
}

static const fb_unit_word *remember(GHashTable *words, const char *text, const fb_unit_word *word) {
  fb_unit_word *kept = g_memdup2(word, sizeof *word);
  char *key = g_strdup(text);
  kept->text = key;
  g_hash_table_insert(words, key, kept);
  return kept;
}

// The digits of a denominator, as in "per 100000".
static bool find_power_of_ten(const char *text, fb_unit_word *word) {
  if (*text != '1' || !text[1] || text[1 + strspn(text + 1, "0")]) return false;

  *word = (fb_unit_word){.scale = g_ascii_strtod(text, NULL), .traits = FB_WORD_MULTIPLIER};
  return true;
}

static const fb_unit_word *look_up(const char *text) {
  fb_unit_word word = {0};
  if (!library.system || is_listed(fb_refused_symbols, text)) return NULL;
  if (!find_power_of_ten(text, &word) && !find_symbol(text, &word) && !find_name(text, &word) &&
      !find_prefixed(text, &word))
    return NULL;

  if (is_listed(fb_english_symbols, text)) word.traits |= FB_WORD_ENGLISH;
  if (is_listed(fb_weak_symbols, text)) word.traits |= FB_WORD_WEAK;
  return remember(library.known, text, &word);
}

// Prose asks about the same few words again and again, so a miss is remembered too.
static const fb_unit_word *recall(const char *text) {
  enum { MOST_MISSES = 10000 };
  const fb_unit_word *word = g_hash_table_lookup(library.known, text);
  if (word || g_hash_table_contains(library.misses, text)) return word;

  word = look_up(text);
  if (!word && g_hash_table_size(library.misses) < MOST_MISSES) g_hash_table_add(library.misses, g_strdup(text));
  return word;
}

const fb_unit_word *fb_known_word(const char *text) {
  const locale_t callers = enter_library();
  const fb_unit_word *word = recall(text);
  leave_library(callers);
  return word;
}

static const fb_unit_word *invent(const char *text) {
  g_autofree char *stem = fb_word_stem(text);
  g_autofree char *base = g_strconcat("own ", stem, NULL);
  fb_unit_word word = {.scale = 1, .traits = FB_WORD_OWN | FB_WORD_COUNTABLE};
  fb_dimension_add(&word.dimension, interned(base), 1);
  return remember(library.invented, text, &word);
}

const fb_unit_word *fb_own_word(const char *text) {
  const locale_t callers = enter_library();
  const fb_unit_word *word = g_hash_table_lookup(library.invented, text);
  if (!word) word = invent(text);
  leave_library(callers);
  return word;
}
