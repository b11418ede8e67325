// Gives each panel its place on the page. gnuplot could, but then panels would not line up, would not reflow, and
// their labels could not be kept clear of one another.
#pragma once

#include "kit/plot/page.h"
#include "kit/plot/panel.h"

// Distances within a panel, in pixels.
constexpr int FB_TEXT_LINE = 15;       // from one line of small type to the next
constexpr int FB_TITLE_LINE = 18;      // and of a title
constexpr int FB_FIRST_LINE = 10;      // from a panel's top to the middle of its first line
constexpr int FB_TICK_LABEL_GAP = 7;   // between an upright axis and its numbers
constexpr int FB_TICK_LABEL_DROP = 16; // from the x axis to the middle of its numbers
constexpr int FB_COLOUR_BAR_GAP = 10;
constexpr int FB_COLOUR_BAR_WIDTH = 9;
constexpr int FB_KEY_SAMPLE_WIDTH = 22;
constexpr int FB_KEY_LABEL_INDENT = 28;

#define FB_TITLE_STYLE ((fb_text_style){.size = FB_TITLE_TEXT, .bold = true})

// Fills in the panels' ranges, ticks and boxes. On any page but the usual one it sets the figure's height too.
void fb_lay_out_panels(fb_figure *figure);

// Sorts the panels into lines: one for each row, or more where a row's panels would be too narrow for the page.
// Returns how many lines there are.
int fb_keep_rows(const GPtrArray *panels);
int fb_break_rows(const GPtrArray *panels, double page_width);

// Breaks a panel's title into lines and places its key, once its width is known. Returns the height of both.
double fb_place_heading(fb_panel *panel);
