#include "kit/plot/ticks.h"

#include <glib.h>
#include <stdlib.h>

enum { MOST_TICKS = 400, MOST_TIERS = 4, MOST_DIGITS = 15 };
#define SLACK 1e-9 // of an axis's length: a tick that rounding has put just past its end still counts

typedef struct {
  fb_run *run;
  const fb_axis *axis;
  fb_axis_direction direction;
  double length;
  double low, high; // the range, in rising order
} ruler;

double fb_axis_share(const fb_axis *axis, double value) {
  if (axis->log) return (log(value) - log(axis->from)) / (log(axis->to) - log(axis->from));
  return (value - axis->from) / (axis->to - axis->from);
}

double fb_round_step(double rough) {
  const double decade = pow(10, floor(log10(rough)));
  if (rough > 7 * decade) return 10 * decade;
  if (rough > 3.2 * decade) return 5 * decade;
  return rough > 1.4 * decade ? 2 * decade : decade;
}

static int power_of(double value) { return value == 0 ? 0 : (int)floor(log10(fabs(value)) + 1e-12); }

double fb_tidied(double value, double beside) {
  const int digits = MOST_DIGITS - (power_of(beside) - power_of(value));
  if (digits < 1) return 0;

  char text[40];
  g_snprintf(text, sizeof text, "%.*e", MIN(digits, MOST_DIGITS) - 1, value);
  return g_ascii_strtod(text, NULL);
}

// With a true minus sign, and without zeros at the end of its decimals.
static const char *decimal(fb_run *run, double value, int digits) {
  char text[400];
  g_snprintf(text, sizeof text, "%.*f", CLAMP(digits - 1 - power_of(value), 0, 30), fabs(value));

  size_t length = strlen(text);
  while (strchr(text, '.') && strchr("0.", text[length - 1])) text[--length] = '\0';
  return fb_format(run, "%s%s", value < 0 ? "−" : "", text);
}

static const char *times_power(fb_run *run, double value, int power, int digits, bool bare_powers) {
  if (value == 0) return "0";

  const char *mantissa = decimal(run, value / pow(10, power), digits);
  const char *exponent = decimal(run, power, MOST_DIGITS);
  if (bare_powers && g_str_equal(mantissa, "1")) return fb_format(run, "10" FB_SUP("%s"), exponent);
  return fb_format(run, "%s×10" FB_SUP("%s"), mantissa, exponent);
}

// All of an axis's numbers are written alike: as decimals, or times a power of ten, which a linear axis's share.
static const char *number_label(const ruler *self, double value, int digits) {
  const bool spans_decades = self->axis->log && self->high > 10 * self->low;
  if (spans_decades) {
    const bool plain = self->low > 1.001e-4 && self->high < 0.999e5;
    return plain ? decimal(self->run, value, digits) : times_power(self->run, value, power_of(value), digits, true);
  }

  const int power = power_of(fmax(fabs(self->low), fabs(self->high)));
  const bool needs_every_digit = power > 0 && power < MOST_DIGITS && self->high - self->low < 1000;
  const bool plain = (power >= -3 && power < 5) || needs_every_digit;
  return plain ? decimal(self->run, value, digits) : times_power(self->run, value, power, digits, false);
}

static fb_tick_list no_ticks(const ruler *self) {
  return (fb_tick_list){.at = fb_alloc(self->run, MOST_TICKS, sizeof(fb_tick)), .tiers = 1};
}

static bool is_on_axis(const ruler *self, double value) {
  const double share = fb_axis_share(self->axis, value);
  return share >= -SLACK && share <= 1 + SLACK;
}

static void add_tick(const ruler *self, fb_tick_list *ticks, double value, const char *label) {
  if (!is_on_axis(self, value) || ticks->count == MOST_TICKS) return;

  ticks->at[ticks->count++] = (fb_tick){.share = fb_axis_share(self->axis, value), .label = label};
  ticks->widest = fmax(ticks->widest, fb_guess_width(label, (fb_text_style){0}));
}

static bool touch(const ruler *self, fb_tick a, fb_tick b) {
  const double apart = fabs(a.share - b.share) * self->length;
  if (self->direction == FB_UPRIGHT) return apart < FB_SMALL_TEXT + 3;

  const double widths = fb_guess_width(a.label, (fb_text_style){0}) + fb_guess_width(b.label, (fb_text_style){0});
  return apart < widths / 2 + 8;
}

static bool are_clear(const ruler *self, fb_tick_list ticks) {
  for (int i = ticks.tiers; i < ticks.count; i++)
    if (touch(self, ticks.at[i - ticks.tiers], ticks.at[i])) return false;
  return true;
}

static fb_tick_list every(const ruler *self, double step) {
  const double largest = fmax(fabs(self->low), fabs(self->high));
  const double first = floor(self->low / step);
  const int count = (int)fmin((self->high - self->low) / step + 2, MOST_TICKS);

  fb_tick_list ticks = no_ticks(self);
  for (int i = 0; i < count; i++) {
    const double value = (first + i) * step;
    const int digits = MIN(power_of(value) - power_of(step) + 5, MOST_DIGITS - (power_of(largest) - power_of(value)));
    if (is_on_axis(self, value)) add_tick(self, &ticks, value, number_label(self, value, digits));
  }
  return ticks;
}

// An author's step is kept or, where its labels would touch, a multiple of it.
static fb_tick_list stepped_ticks(const ruler *self) {
  const double least_step = (self->high - self->low) / (MOST_TICKS - 2);
  for (double multiple = ceil(least_step / self->axis->step);; multiple *= 2) {
    const fb_tick_list ticks = every(self, multiple * self->axis->step);
    if (are_clear(self, ticks) || ticks.count < 3) return ticks;
  }
}

static fb_tick_list ends_of(fb_tick_list ticks) {
  ticks.at[1] = ticks.at[ticks.count - 1];
  ticks.count = 2;
  return ticks;
}

static fb_tick_list linear_ticks(const ruler *self) {
  const double spacing = self->direction == FB_ACROSS ? 70 : 42;
  double step = fb_round_step((self->high - self->low) / fb_clamp(self->length / spacing, 2.5, 40));

  fb_tick_list ticks = every(self, step);
  while (ticks.count < 2 && step > (self->high - self->low) / 10) {
    step = fb_round_step(0.45 * step);
    ticks = every(self, step);
  }
  while (!are_clear(self, ticks) && ticks.count > 2) {
    step = fb_round_step(2.1 * step);
    const fb_tick_list fewer = every(self, step);
    ticks = fewer.count >= 2 ? fewer : ends_of(ticks);
  }
  return ticks;
}

static fb_tick_list decades(const ruler *self, int stride, fb_values mantissas) {
  fb_tick_list ticks = no_ticks(self);
  for (int power = power_of(self->low); power <= power_of(self->high); power++)
    for (size_t i = 0; power % stride == 0 && i < mantissas.count; i++) {
      const double value = mantissas.at[i] * pow(10, power);
      if (is_on_axis(self, value)) add_tick(self, &ticks, value, number_label(self, value, 3));
    }
  return ticks;
}

// Whole decades or, over a shorter range, their ones, twos and fives or, over a shorter one still, even steps.
static fb_tick_list log_ticks(const ruler *self) {
  const double span = log10(self->high) - log10(self->low);
  const double spacing = self->direction == FB_ACROSS ? 44 : 26;
  fb_tick_list whole = {0};
  for (int stride = (int)fmax(ceil(span * spacing / self->length), 1);; stride++) {
    whole = decades(self, stride, FB_VALUES(1));
    if (are_clear(self, whole)) break;
  }
  if (span >= 2) return whole;

  const fb_tick_list fifths = decades(self, 1, FB_VALUES(1, 2, 5));
  if (fifths.count < 3) return linear_ticks(self);
  if (are_clear(self, fifths)) return fifths;

  const fb_tick_list halves = decades(self, 1, FB_VALUES(1, 3));
  return whole.count >= 2 && !are_clear(self, halves) ? whole : halves;
}

static int by_share(const void *a, const void *b) {
  const fb_tick *first = a;
  const fb_tick *second = b;
  return (first->share > second->share) - (first->share < second->share);
}

// Every chosen tick stays, but its label gives way to the one before.
static fb_tick_list chosen_ticks(const ruler *self) {
  const fb_values chosen = self->axis->ticks;
  char **names =
      fb_keep(self->run, g_strsplit(self->axis->names ? self->axis->names : "", "|", -1), (GDestroyNotify)g_strfreev);
  const size_t name_count = g_strv_length(names);

  fb_tick_list ticks = no_ticks(self);
  for (size_t i = 0; i < (chosen.count ? chosen.count : name_count); i++) {
    const double value = chosen.count ? chosen.at[i] : (double)i;
    if (!is_on_axis(self, value)) continue;
    add_tick(self, &ticks, value, i < name_count ? g_strdelimit(names[i], "\n", ' ') : number_label(self, value, 12));
  }
  qsort(ticks.at, (size_t)ticks.count, sizeof *ticks.at, by_share);

  while (name_count && self->direction == FB_ACROSS && ticks.tiers < MOST_TIERS && !are_clear(self, ticks))
    ticks.tiers++;
  for (int i = 0; i < ticks.count; i++) {
    ticks.at[i].tier = i % ticks.tiers;
    for (int earlier = i - ticks.tiers; earlier >= 0; earlier -= ticks.tiers)
      if (*ticks.at[earlier].label && touch(self, ticks.at[earlier], ticks.at[i])) ticks.at[i].label = "";
  }
  return ticks;
}

fb_tick_list fb_choose_ticks(fb_run *run, const fb_axis *axis, fb_axis_direction direction, double length) {
  const ruler self = {.run = run,
                      .axis = axis,
                      .direction = direction,
                      .length = fmax(length, 10),
                      .low = fmin(axis->from, axis->to),
                      .high = fmax(axis->from, axis->to)};

  if (axis->names || axis->ticks.count) return chosen_ticks(&self);
  if (axis->log) return log_ticks(&self);
  return axis->step > 0 && isfinite(axis->step) ? stepped_ticks(&self) : linear_ticks(&self);
}
