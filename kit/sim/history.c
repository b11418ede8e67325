#include "kit/sim/history.h"

#include "kit/sim/memory.h"

enum { KEPT_SAMPLES = 1 << 16, SAMPLES_A_WINDOW = 180, LEAST_WINDOW = 30 };
#define WINDOW_SECONDS 6 // of play

struct fb_history_sample {
  int64_t after_tick; // one more than the tick, so that zero is a gap
  double values[FB_MOST_PLOTS];
};

fb_history fb_history_new(const fb_spec *spec) {
  const int64_t window = fb_spec_tick(spec, WINDOW_SECONDS * fb_clock_of(spec->study).play);
  fb_history history = {.window = window > LEAST_WINDOW ? window : LEAST_WINDOW,
                        .stride = window > SAMPLES_A_WINDOW ? window / SAMPLES_A_WINDOW : 1,
                        .samples = fb_zeroed(KEPT_SAMPLES * sizeof *history.samples)};

  bool any_coloured = false;
  FB_EACH(def, spec->study->series) any_coloured |= def->colour != 0;
  FB_EACH(def, spec->study->series)
    if ((def->colour || !any_coloured) && history.plot_count < FB_MOST_PLOTS)
      history.plotted[history.plot_count++] = def;

  for (int i = 0; i < FB_MOST_PLOTS; i++) {
    history.least[i] = NAN;
    history.most[i] = NAN;
  }
  return history;
}

void fb_history_clear(fb_history *history) {
  free(history->samples);
  history->samples = NULL;
}

static struct fb_history_sample *sample_at(const fb_history *history, int64_t tick) {
  return &history->samples[tick / history->stride % KEPT_SAMPLES];
}

void fb_history_add(fb_history *history, int64_t tick, const double *values) {
  struct fb_history_sample *sample = sample_at(history, tick);
  sample->after_tick = tick + 1;
  for (int i = 0; i < history->plot_count; i++) {
    sample->values[i] = values[i];
    history->least[i] = fmin(history->least[i], values[i]);
    history->most[i] = fmax(history->most[i], values[i]);
  }
}

void fb_history_sample(fb_history *history, const fb_moment *now) {
  if (now->tick % history->stride) return;

  double values[FB_MOST_PLOTS];
  for (int i = 0; i < history->plot_count; i++) values[i] = history->plotted[i]->sample(now);
  fb_history_add(history, now->tick, values);
}

double fb_history_at(const fb_history *history, int plot, int64_t tick) {
  if (tick < 0) return NAN;
  const struct fb_history_sample *sample = sample_at(history, tick);
  return sample->after_tick == tick + 1 ? sample->values[plot] : NAN;
}
