// A measured value as a LaTeX macro.
#pragma once

typedef struct {
  const char *name; // of letters alone
  const char *unit;
  double value;
  double uncertainty; // the value is rounded to it; zero gives four digits and no ±
} fb_macro_value;

// The caller frees these.

// A name of letters for a study, a measure or formula, and a run's settings: "grass row_spread dt=0.5" gives
// "grassRowSpreadDtZeroPointFive".
char *fb_make_macro_name(const char *description);

// A \newcommand that needs no package, and works in text and in maths.
char *fb_format_macro(fb_macro_value value);
