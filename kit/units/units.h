// Units as studies declare them: what they convert to, and how they multiply. Safe from any thread.
#pragma once

#include "kit/host/text.h"

enum { FB_MOST_UNIT_FACTORS = 8 };

typedef struct fb_unit_word fb_unit_word;

typedef struct {
  const fb_unit_word *word;
  double power;
} fb_word_power;

// A product of powers of words, such as km·h⁻¹. It is a plain value, and all zeros is a pure number.
typedef struct {
  fb_word_power factors[FB_MOST_UNIT_FACTORS];
  size_t count;
  bool difference; // of two temperatures, which converts with no offset
} fb_unit;

// One step of a run, which is what the word "tick" means.
typedef struct {
  double length;
  fb_unit unit;
} fb_tick_size;

typedef struct {
  double scale, shift;
} fb_conversion;

FB_INLINE double fb_converted(fb_conversion conversion, double value) {
  return value * conversion.scale + conversion.shift;
}

// The first use of a unit reads UDUNITS-2's database. This says whether that worked; if not, no word is known.
bool fb_units_load(GError **error);

// Any text is a unit. A word that the library does not know is the study's own, and converts only to itself.
fb_unit fb_unit_declared(const char *text);

// False if the two measure different things. Without a `tick`, ticks convert only to ticks.
bool fb_unit_conversion(const fb_unit *from, const fb_unit *to, const fb_tick_size *tick, fb_conversion *conversion);

// The same for two declared units, such as a file's heading and a table's column.
bool fb_units_convert(const char *from, const char *to, fb_conversion *conversion);

// The scale alone, which is what converts a difference or an uncertainty.
bool fb_unit_factor(const char *from, const char *to, double *factor);

// Multiplies `unit` by a power of `other`. False if the result would have too many factors.
bool fb_unit_multiply(fb_unit *unit, const fb_unit *other, double power);

// The power of one of the base units "meter", "radian", "kelvin" and so on.
double fb_unit_power_of(const fb_unit *unit, const char *base);

// Whether its zero is not the absence of what it measures, as with °C.
bool fb_unit_has_offset(const fb_unit *unit);

// Whether it only names things that are counted, as "beads", "million sweeps" and "turns per bead" do. A count is
// multiplied by `scale` to be in that unit.
bool fb_unit_counts(const fb_unit *unit, double *scale);

// As in "kg·m²/s". The text lasts as long as the program.
const char *fb_unit_name(const fb_unit *unit);

// A declared unit for LaTeX's text mode, to follow a number: it starts with a thin space where it takes one.
// The caller frees it.
char *fb_unit_latex(const char *declared);
