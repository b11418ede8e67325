// The kit's side of figures: turning one into the bytes of a file.
#pragma once

#include "kit/plot/page.h"
#include "kit/query/ask.h"

fb_file_format fb_figure_format(const fb_figure_def *def, fb_file_format wanted);
const char *fb_format_extension(fb_file_format format);

// For a message: how this project redraws its figures. The string is static.
const char *fb_get_figures_command(void);

// The same bytes each time on one machine. What the figure read is added to `uses`. The caller owns the result.
GBytes *fb_figure_make(fb_store *store, const fb_spec *spec, const fb_figure_def *def, fb_figure_options options,
                       GPtrArray *uses, GError **error);

// For other questions about a figure, of which `def` and `options` must be set. `question` is given the figure as its
// context, and calls fb_figure_describe to run the figure's own code; it is put again if that code changes the page.
bool fb_figure_ask(fb_store *store, const fb_spec *spec, fb_figure *figure, void (*question)(fb_run *, void *),
                   GPtrArray *uses, GError **error);
void fb_figure_describe(fb_figure *figure, fb_run *run);
