// gnuplot, through a pipe. Starting it takes longer than most plots do, so each one that is started is kept.
#pragma once

#include "kit/host/text.h"

// The gnuplots of one command. Any thread may use them, and they end when they are freed.
typedef struct fb_plotters fb_plotters;

fb_plotters *fb_plotters_new(void);
void fb_plotters_free(fb_plotters *plotters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_plotters, fb_plotters_free)

// Runs a script, which finds the file of its numbers under the name `data` and draws to `picture`. Any complaint is a
// failure. `plotters` may be NULL. The caller owns what was drawn.
GString *fb_gnuplot_run(fb_plotters *plotters, const GString *script, const GByteArray *data, GError **error);
