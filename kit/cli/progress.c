#include "kit/cli/progress.h"

#include "kit/sim/sim.h"

#include <stdio.h>
#include <unistd.h>

constexpr int WIDTH = 30;
#define QUIET_SECONDS 1.0
#define REDRAW_SECONDS 0.1

fb_bar fb_bar_new(void) { return (fb_bar){.on_terminal = isatty(STDERR_FILENO), .began = fb_wall_seconds()}; }

void fb_bar_clear(fb_bar *bar) {
  if (bar->shown_at > 0) fputs("\r\033[K", stderr);
  bar->shown_at = 0;
}

bool fb_bar_is_due(const fb_bar *bar, double share) {
  if (share >= 1) return bar->shown_at > 0;
  const double now = fb_wall_seconds();
  return bar->on_terminal && now - bar->began > QUIET_SECONDS && now - bar->shown_at > REDRAW_SECONDS;
}

static void print_time_left(double seconds) {
  if (seconds < 100) fprintf(stderr, ", %.0f s left", ceil(seconds));
  else if (seconds < 6000) fprintf(stderr, ", %.0f min left", seconds / 60);
  else fprintf(stderr, ", %.1f h left", seconds / 3600);
}

void fb_bar_show(fb_bar *bar, double share, const char *words) {
  if (!fb_bar_is_due(bar, share)) return;
  if (share >= 1) {
    fb_bar_clear(bar);
    return;
  }

  bar->shown_at = fb_wall_seconds();
  fputc('\r', stderr);
  for (int i = 0; i < WIDTH; i++) fputs(i < (int)(WIDTH * share) ? "█" : "░", stderr);
  fprintf(stderr, " %s", words);
  if (share > 0) print_time_left((bar->shown_at - bar->began) * (1 - share) / share);
  fputs("\033[K", stderr);
}
