// What a formula comes to: a number or a list of them, with a unit. A comparison gives ones and zeros.
#pragma once

#include "kit/formula/shape.h"
#include "kit/units/units.h"

// A unit, with what the arithmetic that led to it has left open.
typedef struct {
  fb_unit unit;
  bool bare;               // a constant, which takes the unit of whatever it is added to or compared with
  bool loose;              // a constant is a factor, and may stand for something with a unit, as 9.81 does
  double pi_power;         // among its factors: π turns cycles into radians
  const char *scaled_unit; // such as "%", if a constant factor has turned a number in that unit into a fraction
  bool radians_free;       // an angle has been multiplied by a length, as in ωr

  const fb_tick_size *tick; // of its runs; NULL if it has none, or they differ
  bool ticks_differ;
} fb_kind;

// An element with no value, such as log(-1). It spreads to all that is computed from it, whereas a gap is passed over.
// It exists only during evaluation.
#define FB_UNDEFINED INFINITY

typedef struct {
  double *values; // owned; NaN is a gap in a measured column
  size_t count;
  fb_shape shape;
  fb_kind kind;
} fb_quantity;

void fb_quantity_init(fb_quantity *quantity, fb_shape shape, fb_kind kind); // with values of zero
void fb_quantity_clear(fb_quantity *quantity);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_quantity, fb_quantity_clear)

bool fb_has_undefined(const fb_quantity *quantity);

// The time of each element of a shape whose rows have times. The caller clears `times`.
void fb_get_row_times(const fb_shape *shape, fb_quantity *times);

// The finite values in rising order, with those that are nearly equal as one. The caller frees them.
double *fb_list_distinct(const fb_quantity *quantity, size_t *count);

// The conversion into a unit that a sentence or a parameter asks for.
bool fb_kind_conversion(const fb_kind *kind, const fb_unit *unit, fb_conversion *conversion);

// The same for a setting or a measure. A constant, or a product with one, is taken as it stands if it does not convert.
bool fb_convert_to_declared(const fb_kind *kind, const char *unit, fb_conversion *conversion);

bool fb_nearly_equal(double a, double b);

// The caller frees these.
char *fb_with_unit(double value, int digits, const char *unit);    // "0.21 s", "21%"
char *fb_quantity_text(const fb_quantity *quantity);               // the same, or "0.1 to 0.3 s" for a list
char *fb_element_place(const fb_quantity *quantity, size_t index); // " at seed=3", or ""
