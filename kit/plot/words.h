// The words of a plot, before they are drawn. The run owns what these return.
#pragma once

#include "kit/plot/figure.h"

typedef struct {
  const char **at;
  int count;
  double width; // of the widest
} fb_lines;

#define FB_LINE_SPACING 1.25 // against the size of the type

// A copy that is valid UTF-8, with a space for each control character but a new line. NULL stays NULL.
const char *fb_clean_text(fb_run *run, const char *text);

// A guess from the theme's typeface, since an SVG leaves the measuring of text to whatever shows it.
double fb_guess_width(const char *text, fb_text_style style);

// Breaks at new lines, and at spaces where a line would be wider than `room`. NULL has no lines.
fb_lines fb_wrap(fb_run *run, const char *text, fb_text_style style, double room);
