// The options that say how figures are laid out: --format, --width, --font-size, --white and --letters.
#pragma once

#include "kit/cli/command.h"

// As they were typed. Declare it with g_auto and {0}.
typedef struct {
  char *format, *width, *font_size;
  gboolean white, letters;
} fb_figure_words;

void fb_figure_words_clear(fb_figure_words *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_figure_words, fb_figure_words_clear)

// Rows for a command's list of options.
#define FB_FIGURE_OPTIONS(words)                                                                                   \
  FB_OPTION("format", &(words).format, "svg|png|pdf", "Write every figure in this format"),                        \
      FB_OPTION("width", &(words).width, "LENGTH", "Lay out for print (86mm, 3.4in) or for a screen (360px)"),     \
      FB_OPTION("font-size", &(words).font_size, "LENGTH", "Of the smallest type (8pt in print, 12px on screen)"), \
      FB_FLAG("white", &(words).white, "Draw on white, as print always is"),                                       \
      FB_FLAG("letters", &(words).letters, "Letter the panels (a), (b)")

// Reads them, once the command line is parsed.
bool fb_cli_figure_options(fb_cli *cli, const fb_figure_words *words, fb_figure_options *options);

// A folder's name for a layout, such as "86mm+letters"; empty for the article's own. The caller frees it.
char *fb_layout_name(fb_figure_options options);
