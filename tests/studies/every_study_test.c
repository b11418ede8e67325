// What must hold of every shipped study, including any that is added later.
#include "kit/cli/study_check.h"
#include "kit/host/spec.h"
#include "kit/plot/plotted.h"
#include "tests/support/support.h"

#define EACH_STUDY(study) for (const fb_study *const *next = fb_this_project.studies, *study; ((study) = *next); next++)

TEST(each_is_declared_rightly_and_has_a_headline_a_control_and_a_scene) {
  g_autoptr(GError) error = NULL;
  if (!fb_check_studies(&fb_this_project, &error)) fail_msg("%s", error->message);

  EACH_STUDY(study) {
    assert_true(study->headline && *study->headline);
    assert_non_null(study->controls);
    assert_non_null(study->scene);
  }
}

TEST(figures_draw_under_the_main_control_and_for_no_time_at_all) {
  EACH_STUDY(study) {
    test_ok("fieldbook figures %s --control %s --seed 3 --verify", study->name, study->controls->name);
    test_ok("fieldbook figures %s --duration 0 && fieldbook measure %s --duration 0.05", study->name, study->name);
  }
  assert_false(g_file_test("notebooks-md", G_FILE_TEST_EXISTS));
}

// An unnamed layer is called by its table and column, or by its kind.
static void assert_readable_names(const fb_plotted_file *file) {
  const char *pattern =
      "^.*_.*$|^(\\w+: \\w+|line|points|bars|band|map|contours|arrows|level rule|upright rule)( \\d+)?,";
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (g_regex_match(regex, file->csv, 0, &match)) fail_msg("%s has '%s'", file->name, g_match_info_fetch(match, 0));
}

TEST(csv_files_name_their_curves_in_words) {
  EACH_STUDY(study) {
    FB_EACH(figure, study->figures) {
      g_autoptr(GError) error = NULL;
      g_autoptr(GPtrArray) files = fb_plotted_files(test_store(), test_spec(study->name, ""), figure, &error);
      assert_non_null(files);
      for (guint i = 0; i < files->len; i++) assert_readable_names(g_ptr_array_index(files, i));
    }
  }
}

// Ends of ranges come often, since that is where models break. Counts stay small to keep the test quick.
static void choose_at_random(fb_spec *spec, fb_random *random) {
  FB_EACH(row, fb_spec_rows(spec)) {
    const double most = row->type == FB_INTEGER ? fmin(row->most, fmax(row->least + 40, row->standard / 8)) : row->most;
    const double kind = fb_random_between(random, 0, 1);

    double value;
    if (kind < 0.15) value = row->least;
    else if (kind < 0.3) value = most;
    else value = fb_random_between(random, row->least, most);

    const bool keeps_default = row->type == FB_TEXT || kind >= 0.7;
    if (!keeps_default) fb_param_put(row, spec->params, row->type == FB_NUMBER ? value : round(value));
  }
}

static void check_finite_steps(const fb_spec *spec, int trial) {
  g_autoptr(GError) error = NULL;
  g_autoptr(fb_sim) sim = fb_sim_new(spec, fb_store_threads(test_store()), 0, &error);
  if (!sim || !fb_sim_seek(sim, spec->ticks, &error)) fail_msg("trial %d: %s", trial, error->message);
}

static void check_finite_measures(const fb_spec *spec, int trial) {
  g_autoptr(fb_store) store = fb_store_branch(test_store());
  FB_EACH(def, spec->study->measures) {
    g_autoptr(GError) error = NULL;
    double value = 0;
    if (!fb_store_measure(store, spec, def->name, &value, &error))
      assert_contains(error->message, "cannot run with these values");
    if (isinf(value)) fail_msg("%s, trial %d: %s is infinite", spec->study->name, trial, def->name);
  }
}

TEST(random_parameters_run_finite_or_are_refused) {
  enum { TRIALS = 40, MEASURED_TRIALS = 3 };
  EACH_STUDY(study) {
    fb_random random = fb_random_stream(1, study->name);
    int ran = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      fb_spec *spec = test_spec(study->name, test_format("seed=%d, duration=%g", trial, fmin(study->duration, 7)));
      choose_at_random(spec, &random);
      if (!fb_model_accepts(study, spec->params, NULL)) continue;

      check_finite_steps(spec, trial);
      if (ran < MEASURED_TRIALS) check_finite_measures(spec, trial);
      ran++;
    }
    assert_between(ran, 10, TRIALS);
  }
}

// A constant that is applied once a tick, without dt, would double its effect.
TEST(measures_converge_when_the_step_is_halved) {
  static const struct {
    const char *study, *choices, *measure;
  } cases[] = {
      {"grass", "blades=28", "lag"},
      {"grass", "blades=28", "air_share"},
      {"grass", "blades=28", "ring_frequency"},
      {"grass", "blades=28", "stroke_leaves"},
      {"grass", "blades=28", "field_lag_high"},
      {"leaves", "seed=1", "mean_descent"},
      {"leaves", "motion=card", "mean_drift"},
      {"leaves", "shared-rates", "beat"},
      {"taro", "seed=1", "merge_time"},
      {"taro", "seed=1", "pour_start"},
      {"taro", "seed=1", "pour_length"},
      {"ripple", "frame_ticks=2, per-frame-lerp", "ease_time"},
      {"ripple", "seed=1", "ring_share"},
      {"fallingwater", "cells=40, volume=24", "poured_time"},
  };

  for (size_t i = 0; i < FB_COUNT(cases); i++) {
    const double expected = test_measure(cases[i].study, cases[i].choices, cases[i].measure);
    const char *choices = test_format("%s, dt=%.17g", cases[i].choices, 1.0 / 240);
    const double refined = test_measure(cases[i].study, choices, cases[i].measure);
    if (!(fabs(refined / expected - 1) < 0.05))
      fail_msg("%s.%s is %g, but %g at half the step", cases[i].study, cases[i].measure, expected, refined);
  }
}

TEST(javascript_peers_agree_with_the_models) {
  assert_contains(test_ok("FIELDBOOK=\"$FIELDBOOK_BUILD/fieldbook\" node \"$ROOT/tests/peers/run.mjs\" check"),
                  "grass: the peer agrees");
}

RUN_TESTS(CASE(each_is_declared_rightly_and_has_a_headline_a_control_and_a_scene),
          CASE(figures_draw_under_the_main_control_and_for_no_time_at_all), CASE(csv_files_name_their_curves_in_words),
          CASE(random_parameters_run_finite_or_are_refused), CASE(measures_converge_when_the_step_is_halved),
          CASE(javascript_peers_agree_with_the_models))
