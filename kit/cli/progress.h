// A bar on a terminal, for work that has lasted a second.
#pragma once

#include <stdbool.h>

typedef struct {
  bool on_terminal;
  double began;
  double shown_at; // zero while no bar is on the screen
} fb_bar;

fb_bar fb_bar_new(void);

// `words` say how far it has got, as "3 of 40 runs". A share of 1 ends the work and clears the bar.
void fb_bar_show(fb_bar *bar, double share, const char *words);
bool fb_bar_is_due(const fb_bar *bar, double share); // whether showing it now would do anything
void fb_bar_clear(fb_bar *bar);                      // to make way for a message
