// The algebra of units, and conversions between them.
#include "kit/units/words.h"

#include "kit/core/maths.h"

// Powers such as a third do not add up exactly.
static bool is_zero(double power) { return fabs(power) < 1e-9; }

bool fb_unit_multiply(fb_unit *unit, const fb_unit *other, double power) {
  for (size_t i = 0; i < other->count; i++) {
    const fb_unit_word *word = other->factors[i].word;
    size_t at = 0;
    while (at < unit->count && unit->factors[at].word != word) at++;
    if (at == FB_MOST_UNIT_FACTORS) return false;

    if (at == unit->count) unit->factors[unit->count++] = (fb_word_power){.word = word};
    unit->factors[at].power += other->factors[i].power * power;
    if (!is_zero(unit->factors[at].power)) continue;

    unit->count--;
    memmove(&unit->factors[at], &unit->factors[at + 1], (unit->count - at) * sizeof(fb_word_power));
  }
  return true;
}

static const fb_unit_word *only_word(const fb_unit *unit) {
  return unit->count == 1 && unit->factors[0].power == 1 ? unit->factors[0].word : NULL;
}

bool fb_unit_has_offset(const fb_unit *unit) {
  const fb_unit_word *word = only_word(unit);
  return word && word->offset != 0 && !unit->difference;
}

bool fb_unit_counts(const fb_unit *unit, double *scale) {
  double size = 1;
  for (size_t i = 0; i < unit->count; i++) {
    const fb_unit_word *word = unit->factors[i].word;
    if (word->traits & FB_WORD_COUNTABLE && fabs(unit->factors[i].power) == 1) continue;
    if (word->dimension.count) return false;
    size *= pow(word->scale, unit->factors[i].power);
  }

  *scale = 1 / size;
  return true;
}

static double power_with_trait(const fb_unit *unit, fb_word_trait trait) {
  double power = 0;
  for (size_t i = 0; i < unit->count; i++)
    if (unit->factors[i].word->traits & trait) power += unit->factors[i].power;
  return power;
}

// A unit in terms of the base units.
typedef struct {
  double scale;
  fb_dimension dimension;
  bool overflowed;
} reduced;

static void gather(reduced *total, const fb_unit *unit, double power, const fb_tick_size *tick) {
  for (size_t i = 0; i < unit->count; i++) {
    const fb_unit_word *word = unit->factors[i].word;
    const double share = unit->factors[i].power * power;
    if (tick && word->traits & FB_WORD_TICK) {
      total->scale *= pow(tick->length, share);
      gather(total, &tick->unit, share, NULL);
      continue;
    }

    total->scale *= pow(word->scale, share);
    for (size_t k = 0; k < word->dimension.count; k++)
      if (!fb_dimension_add(&total->dimension, word->dimension.bases[k], word->dimension.powers[k] * share))
        total->overflowed = true;
  }
}

double fb_unit_power_of(const fb_unit *unit, const char *base) {
  reduced total = {.scale = 1};
  gather(&total, unit, 1, NULL);
  for (size_t i = 0; i < total.dimension.count; i++)
    if (g_str_equal(total.dimension.bases[i], base)) return total.dimension.powers[i];
  return 0;
}

// Beside rpm or cycles, a hertz is one turn a second. Beside rad/s it stays 1/s, and does not convert.
static void count_hertz_as_turns(reduced *ratio, const fb_unit *from, const fb_unit *to) {
  const double turns = power_with_trait(from, FB_WORD_TURN) - power_with_trait(to, FB_WORD_TURN);
  const double hertz = power_with_trait(from, FB_WORD_HERTZ) - power_with_trait(to, FB_WORD_HERTZ);
  if (turns == 0 || turns != -hertz) return;

  ratio->scale *= pow(2 * FB_PI, hertz);
  fb_dimension_add(&ratio->dimension, fb_interned("radian"), hertz);
}

// Only a lone word has an offset: in °C/s it is a difference.
static double shift_between(const fb_unit *from, const fb_unit *to) {
  const fb_unit_word *first = only_word(from);
  const fb_unit_word *second = only_word(to);
  if (!first || !second || from->difference || to->difference) return 0;
  return (first->offset - second->offset) / second->scale;
}

bool fb_unit_conversion(const fb_unit *from, const fb_unit *to, const fb_tick_size *tick, fb_conversion *conversion) {
  reduced ratio = {.scale = 1};
  gather(&ratio, from, 1, tick);
  gather(&ratio, to, -1, tick);
  count_hertz_as_turns(&ratio, from, to);

  if (ratio.overflowed || !isnormal(ratio.scale)) return false;
  for (size_t i = 0; i < ratio.dimension.count; i++)
    if (!is_zero(ratio.dimension.powers[i])) return false;

  // A unit converts to itself exactly, though its scale times its inverse may round.
  conversion->scale = fabs(ratio.scale - 1) < 1e-14 ? 1 : ratio.scale;
  conversion->shift = shift_between(from, to);
  return true;
}

bool fb_units_convert(const char *from, const char *to, fb_conversion *conversion) {
  if (g_str_equal(from, to)) {
    *conversion = (fb_conversion){.scale = 1};
    return true;
  }

  const fb_unit first = fb_unit_declared(from);
  const fb_unit second = fb_unit_declared(to);
  return fb_unit_conversion(&first, &second, NULL, conversion);
}

bool fb_unit_factor(const char *from, const char *to, double *factor) {
  fb_conversion conversion;
  if (!fb_units_convert(from, to, &conversion)) return false;

  *factor = conversion.scale;
  return true;
}
