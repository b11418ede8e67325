// Fitting a model's parameters to tables that were made by another run of it, or by a closed form.
#include "kit/query/fit_model.h"
#include "tests/support/support.h"

static fb_fit fitted;

static void ask_fit(fb_run *run, void *options) { fitted = fb_fit_model(run, *(const fb_model_fit *)options); }

// The study has the pendulum's model and results, and a table with these columns. Returns the error, if there is one.
static const char *fit(const char *choices, const char *columns, fb_model_fit options) {
  fb_study study = *test_spec("pendulum", "")->study;
  const fb_table_def tables[] = {
      study.tables[0], {.name = "bench", .columns = columns, .help = "", .csv = "bench.csv"}, {0}};
  study.tables = tables;
  options.table = "bench";

  const fb_project project = {.studies = (const fb_study *const[]){&study, NULL}};
  g_autoptr(fb_store) store = fb_store_new(&project, fb_store_threads(test_store()));
  g_autoptr(fb_spec) spec = fb_spec_new(&study);
  g_autoptr(GError) error = NULL;
  assert_true(fb_spec_choose(spec, choices, NULL));
  return fb_ask(store, spec, ask_fit, &options, NULL, &error) ? "" : test_format("%s", error->message);
}

// Ten rows of a run, in other units than the model's, and one with a gap.
static void film(const char *choices) {
  const fb_values angle = test_series("pendulum", choices, "angle");
  g_autoptr(GString) text = g_string_new("t,angle,error\n100,NA,1\n");
  for (size_t tick = 30; tick <= 300; tick += 30)
    g_string_append_printf(text, "%g,%.17g,0.1\n", (double)tick * 1000 / 120, angle.at[tick] * 180 / FB_PI);
  test_write("bench.csv", text->str);
}

#define FILMED "t (ms), angle (°), error (°)"

TEST(planted_parameters_are_found) {
  film("length=1.1, release=0.3");
  const fb_model_fit options = {.parameters = "length, release", .series = "angle", .error = "error"};
  assert_string_equal(fit("duration=1", FILMED, options), "");

  assert_near(fitted.best[0].value, 1.1, 1e-6);
  assert_near(fitted.best[1].value, 0.3, 1e-6);
  assert_near(fitted.chi2, 0, 1e-8);
  assert_near(fitted.freedom, 8, 0);
}

// A small swing is in proportion to its release, so the release's error is the points' over the length of that slope.
TEST(the_error_has_its_closed_form) {
  film("release=0.01");
  assert_string_equal(fit("", FILMED, (fb_model_fit){.parameters = "release", .series = "angle", .error = "error"}),
                      "");

  const fb_values angle = test_series("pendulum", "release=0.01", "angle");
  double squares = 0;
  for (size_t tick = 30; tick <= 300; tick += 30) squares += pow(angle.at[tick] / 0.01, 2);
  assert_near(fitted.best[0].error * sqrt(squares) / (0.1 * FB_PI / 180), 1, 1e-3);
}

TEST(a_measure_is_fitted_against_a_parameter) {
  g_autoptr(GString) text = g_string_new("length,period\n");
  for (int length = 1; length <= 3; length++) {
    const double period = test_measure("pendulum", test_format("release=1, length=%d", length), "period");
    g_string_append_printf(text, "%d,%.17g\n", 100 * length, period);
  }
  test_write("bench.csv", text->str);

  const fb_model_fit options = {.parameters = "release", .measure = "period", .against = "length"};
  assert_string_equal(fit("release=0.6", "length (cm), period (s)", options), "");
  assert_near(fitted.best[0].value, 1, 1e-5);
}

TEST(a_fit_keeps_to_the_range_and_steps_round_what_the_model_refuses) {
  const fb_model_fit options = {.parameters = "release", .series = "angle"};
  test_write("bench.csv", "t,angle\n0,9\n0,9.1\n");
  assert_string_equal(fit("", "t, angle", options), "");
  assert_near(fitted.best[0].value, 3, 0);
  assert_true(fitted.best[0].at_limit);

  assert_string_equal(fit("length=9.5", "t, angle", options), "");
  assert_contains(fitted.failure, "short of a minimum");
  assert_true(isnan(fitted.best[0].value));
}

TEST(a_parameter_that_does_nothing_is_undefined) {
  film("");
  assert_string_equal(fit("dynamics-off", FILMED, (fb_model_fit){.parameters = "length", .series = "angle"}), "");
  assert_contains(fitted.failure, "fit fewer coefficients");
}

TEST(mistakes_are_named) {
  film("");
  assert_contains(fit("", FILMED, (fb_model_fit){.parameters = "lenght", .series = "angle"}), "did you mean 'length'");
  assert_contains(fit("", FILMED, (fb_model_fit){.parameters = "blow_up", .series = "angle"}),
                  "does not vary smoothly");
  assert_contains(fit("", FILMED, (fb_model_fit){.parameters = "length, length", .series = "angle"}), "twice");
  assert_contains(fit("", FILMED, (fb_model_fit){.parameters = "length"}), "either a .series or a .measure");

  const fb_model_fit options = {.parameters = "length", .series = "angle", .error = "error"};
  assert_contains(fit("", "t (s), angle (m), error (m)", options), "does not convert to the model's rad");
  assert_contains(fit("blow_up=5", FILMED, options), "finite");

  test_write("bench.csv", "t,angle,error\n1,1,1\n2,1,0\n");
  assert_contains(fit("", FILMED, options), "row 2 of bench has an error of 0");
  test_write("bench.csv", "t,angle,error\n-1,1,1\n");
  assert_contains(fit("", FILMED, options), "before the run starts");
}

RUN_TESTS(CASE(planted_parameters_are_found), CASE(the_error_has_its_closed_form),
          CASE(a_measure_is_fitted_against_a_parameter),
          CASE(a_fit_keeps_to_the_range_and_steps_round_what_the_model_refuses),
          CASE(a_parameter_that_does_nothing_is_undefined), CASE(mistakes_are_named))
