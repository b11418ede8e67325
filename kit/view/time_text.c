#include "kit/view/time_text.h"

enum { MOST_DECIMALS = 5, MOST_DIGITS = 9 };
#define LONGEST_IN_FULL 1e7

typedef struct {
  const char *name;
  double size; // in the clock's own unit
} shown_unit;

// Seconds take the prefix that suits the rate of play, so the unit never changes during a run.
static shown_unit unit_for(fb_clock clock) {
  static const char *const names[] = {"s", "ms", "µs", "ns", "ps", "fs"};
  shown_unit unit = {.name = clock.unit, .size = 1};
  if (!g_str_equal(clock.unit, "s")) return unit;

  for (size_t i = 1; i < FB_COUNT(names) && clock.play < 0.05 * unit.size; i++) {
    unit.name = names[i];
    unit.size /= 1000;
  }
  return unit;
}

char *fb_time_text(const fb_spec *spec, int64_t tick, fb_time_grain grain) {
  const fb_clock clock = fb_clock_of(spec->study);
  const shown_unit unit = unit_for(clock);
  const double time = fb_spec_time(spec, tick) / unit.size;
  if (grain == FB_ROUGHLY) return g_strdup_printf("%s %s", fb_rounded(time, 3).text, unit.name);

  const double finest = (grain == FB_TO_THE_TICK ? spec->dt : fmax(spec->dt, clock.play / 10)) / unit.size;
  const int decimals = (int)fmax(ceil(-log10(finest) - 1e-9), 0);
  if (decimals <= MOST_DECIMALS && time < LONGEST_IN_FULL) return g_strdup_printf("%.*f %s", decimals, time, unit.name);

  const int digits = (int)fb_clamp(floor(log10(fmax(time / finest, 10)) + 1e-9) + 1, 2, MOST_DIGITS);
  return g_strdup_printf("%.*e %s", digits - 1, time, unit.name);
}
