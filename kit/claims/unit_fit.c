#include "kit/claims/unit_fit.h"

#include "kit/units/words.h"

// A pure number may count things, as in "[34 beads]".
static bool convert_to(const fb_kind *kind, const fb_unit *unit, fb_conversion *conversion) {
  if (fb_kind_conversion(kind, unit, conversion)) return true;

  *conversion = (fb_conversion){.scale = 1};
  return !kind->unit.count && fb_unit_counts(unit, &conversion->scale);
}

// The "100" of "g per 100 mL".
static bool has_numeric_denominator(const fb_unit *unit) {
  for (size_t i = 0; i < (size_t)unit->count; i++)
    if (unit->factors[i].power < 0 && *unit->factors[i].word->text == '1') return true;
  return false;
}

static fb_unit_fit fit_own_unit(const fb_kind *kind, const fb_mention *mention) {
  fb_unit_fit fit = {.text = mention->unit_text, .unit = mention->unit};

  // "[25%] per year" and "[0.5 g] per 100 mL", but not "[2 m] per second" for a length.
  const bool is_rate = mention->goes_on && (!kind->unit.count || has_numeric_denominator(&mention->unit));
  if (!convert_to(kind, &mention->unit, &fit.conversion) &&
      !(is_rate && convert_to(kind, &mention->inner_unit, &fit.conversion)))
    fit.status = FB_UNIT_DIFFERS;
  return fit;
}

static void apply_scale(fb_conversion *conversion, double scale) {
  conversion->scale /= scale;
  conversion->shift /= scale;
}

static bool conversions_match(fb_conversion first, fb_conversion second) {
  return fb_nearly_equal(first.scale, second.scale) && fb_nearly_equal(first.shift, second.shift);
}

// All the implied units that convert must agree, but a range's comes before its table's.
static fb_unit_fit fit_implied_unit(const fb_kind *kind, const fb_mention *mention) {
  const bool is_pure = !kind->unit.count;
  fb_unit_fit fit = {.status = is_pure ? FB_UNIT_CONVERTS : FB_UNIT_IS_MISSING, .conversion = {.scale = 1}, .text = ""};
  bool is_found = false;

  FB_EACH_IN(implied, fb_implied_unit, mention->implied_units) {
    if (!implied->unit.count || (is_pure && implied->origin == FB_FROM_LIST)) continue;

    fb_conversion conversion;
    if (!convert_to(kind, &implied->unit, &conversion)) {
      const bool is_meant = implied->origin == FB_FROM_HEADING || (!is_pure && implied->origin == FB_FROM_RANGE);
      if (is_meant && !is_found)
        fit = (fb_unit_fit){.status = FB_UNIT_DIFFERS, .text = implied->text, .unit = implied->unit};
      continue;
    }

    apply_scale(&conversion, implied->scale);
    if (is_found && !conversions_match(conversion, fit.conversion))
      return (fb_unit_fit){.status = FB_UNIT_IS_AMBIGUOUS, .text = fit.text, .other_text = implied->text};
    if (fit.status == FB_UNIT_DIFFERS) return fit;

    fit = (fb_unit_fit){.conversion = conversion, .text = implied->text, .unit = implied->unit};
    is_found = true;
    if (implied->origin <= FB_FROM_LIST) break;
  }
  return fit;
}

fb_unit_fit fb_find_unit_fit(const fb_kind *kind, const fb_mention *mention) {
  fb_unit_fit fit = {.status = FB_UNIT_IS_UNKNOWN, .text = mention->phrasing.noun};
  if (mention->unit_text) fit = fit_own_unit(kind, mention);
  else if (!mention->phrasing.noun || !kind->unit.count) fit = fit_implied_unit(kind, mention);

  // A label's power of ten with no unit scales every cell.
  FB_EACH_IN(implied, fb_implied_unit, mention->implied_units) {
    if (implied->is_unreadable) fit = (fb_unit_fit){.status = FB_UNIT_IS_UNREADABLE, .text = implied->text};
    else if (!implied->unit.count) apply_scale(&fit.conversion, implied->scale);
  }

  if (fit.status != FB_UNIT_CONVERTS) fit.conversion = (fb_conversion){.scale = 1};
  return fit;
}
