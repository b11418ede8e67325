// Hour ten of every study is as finite, as smooth and as small as its first minutes.
#include "kit/host/spec.h"
#include "tests/support/support.h"

constexpr int MOST_SERIES = 16;
constexpr int SPELL = 300 * FB_TICK_RATE;

typedef struct {
  double usual_step[MOST_SERIES]; // the median change of each series from tick to tick
  double moving[MOST_SERIES];     // the share of ticks on which it changes
  size_t largest_state;
} spell;

static spell watch(fb_sim *sim, const fb_study *study) {
  g_autofree double *steps = g_new0(double, (size_t)MOST_SERIES *SPELL);
  double before[MOST_SERIES] = {0};
  spell seen = {0};
  for (int tick = -1; tick < SPELL; tick++) {
    assert_true(fb_sim_step(sim, NULL));
    const fb_moment now = fb_sim_now(sim);
    seen.largest_state = MAX(seen.largest_state, fb_sim_state_size(sim));
    FB_EACH(def, study->series) {
      const ptrdiff_t i = def - study->series;
      const double value = def->sample(&now);
      assert_true(i < MOST_SERIES && !isinf(value)); // a share of nothing is rightly undefined
      if (tick >= 0) seen.moving[i] += (steps[i * SPELL + tick] = fabs(value - before[i])) > 0 ? 1.0 / SPELL : 0;
      before[i] = value;
    }
  }
  FB_EACH(def, study->series)
    seen.usual_step[def - study->series] = fb_quantile((fb_values){steps + (def - study->series) * SPELL, SPELL}, 0.5);
  return seen;
}

// A clock that had lost its precision would move in rarer, larger steps.
TEST(ten_hours_on) {
  for (const fb_study *const *study = fb_this_project.studies; *study; study++) {
    const fb_spec *spec = test_spec((*study)->name, g_str_equal((*study)->name, "grass") ? "blades=28" : "");
    g_autoptr(fb_sim) sim = fb_sim_new(spec, fb_store_threads(test_store()), 0, NULL);
    const spell first = watch(sim, *study);
    assert_true(fb_sim_seek(sim, fb_ticks(10 * 3600), NULL));
    const spell last = watch(sim, *study);
    assert_between((double)last.largest_state, 0, 2 * (double)first.largest_state);
    FB_EACH(def, (*study)->series) {
      const ptrdiff_t i = def - (*study)->series;
      if (first.moving[i] < 0.9 || !(first.usual_step[i] > 1e-6)) continue; // it moves by events, or by rounding
      test_check_between(last.moving[i], 0.9, 1.001, def->name, __FILE__, __LINE__);
      test_check_between(last.usual_step[i] / first.usual_step[i], 0.5, 2, def->name, __FILE__, __LINE__);
    }
  }
}

RUN_TESTS(CASE(ten_hours_on))
