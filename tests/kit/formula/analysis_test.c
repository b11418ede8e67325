// Selections, groups, curves, errors of means and fits, on a study whose results are known in closed form.
#include "kit/formula/binding.h"
#include "kit/formula/in_run.h"
#include "tests/support/support.h"

#include <gsl/gsl_randist.h>

#define PROBE_PARAMS(P)                                                 \
  P(NUMBER, speed, 2, 0, 100, "m/s", FB_RESTART, "")                    \
  P(NUMBER, rate, 1, 0, 1e4, "1/s", FB_RESTART, "")                     \
  P(NUMBER, height, 1, 0, 10, "m", FB_RESTART, "")                      \
  P(NUMBER, phi, 0.9, -1, 1, "", FB_RESTART, "of the AR(1) process")    \
  P(INTEGER, samples, 40000, 0, 1e7, "", FB_RESTART, "of that process") \
  P(NUMBER, share, 45.2, 0, 100, "%", FB_RESTART, "")                   \
  P(NUMBER, noise, 0.1, 0, 1, "", FB_RESTART, "unused")
FB_PARAM_STRUCT(probe_params, PROBE_PARAMS);
FB_PARAM_ROWS(probe_rows, probe_params, PROBE_PARAMS);

static void start_probe(const fb_step *) {}

static bool step_probe(const fb_step *step) {
  *(double *)step->state += ((const probe_params *)step->params)->speed * step->dt;
  return true;
}

static double sample_position(const fb_moment *now) { return *(const double *)now->state; }
static double compute_reach(fb_run *run) { return pow(((const probe_params *)fb_params(run))->speed, 2); }

static double compute_remainder(fb_run *run) {
  const probe_params *params = fb_params(run);
  return params->height * exp(-params->rate * params->speed);
}

// The times are 0, 1, 4, 9..., with one row more for each seed.
static void fill_path(fb_run *run, fb_table *table) {
  const probe_params *params = fb_params(run);
  for (uint64_t i = 0; i <= 3 + fb_seed(run); i++) fb_row(table, (double)(i * i), params->speed * (double)(i * i));
}

// Printed to six digits, as a program would.
static void fill_decay(fb_run *run, fb_table *table) {
  const probe_params *params = fb_params(run);
  for (int i = 0; i <= 500; i++)
    fb_row(table, 0.01 * i, g_ascii_strtod(fb_rounded(params->height * exp(-params->rate * 0.01 * i), 6).text, NULL));
}

static void free_generator(void *generator) { gsl_rng_free(generator); }

static gsl_rng *create_generator(fb_run *run) {
  gsl_rng *generator = fb_keep(run, gsl_rng_alloc(gsl_rng_mt19937), free_generator);
  gsl_rng_set(generator, fb_seed(run));
  return generator;
}

static void fill_chain(fb_run *run, fb_table *table) {
  const probe_params *params = fb_params(run);
  gsl_rng *generator = create_generator(run);
  double x = gsl_ran_gaussian_ziggurat(generator, 1 / sqrt(1 - params->phi * params->phi));
  for (int i = 0; i < params->samples; i++) {
    x = params->phi * x + gsl_ran_gaussian_ziggurat(generator, 1);
    fb_row(table, 0.5 * i, x);
  }
}

// Metropolis sweeps of an 8 × 8 Ising lattice near its critical temperature.
static void fill_ising(fb_run *run, fb_table *table) {
  enum { SIDE = 8, SITES = SIDE * SIDE, SWEEPS = 2200 };
  gsl_rng *generator = create_generator(run);
  const double acceptance[] = {1, exp(-4 / 2.4), exp(-8 / 2.4)};
  int spins[SITES];
  int total = SITES;
  for (int i = 0; i < SITES; i++) spins[i] = 1;

  for (int sweep = 1; sweep <= SWEEPS; sweep++) {
    for (int trial = 0; trial < SITES; trial++) {
      const int i = (int)(gsl_rng_get(generator) % SITES);
      const int row = i - i % SIDE;
      const int alignment = spins[i] * (spins[row + (i + 1) % SIDE] + spins[row + (i + SIDE - 1) % SIDE] +
                                        spins[(i + SIDE) % SITES] + spins[(i + SITES - SIDE) % SITES]);
      if (alignment > 0 && gsl_rng_uniform(generator) >= acceptance[alignment / 2]) continue;
      spins[i] = -spins[i];
      total += 2 * spins[i];
    }
    fb_row(table, sweep, fabs((double)total / (double)SITES));
  }
}

static const fb_study probe = {
    .name = "probe",
    .model = &(const fb_model){.params = probe_rows,
                               .params_size = sizeof(probe_params),
                               .state_size = sizeof(double),
                               .start = start_probe,
                               .step = step_probe,
                               .clock = {.unit = "s", .dt = 0.25}},
    .duration = 2,
    .series = (const fb_series_def[]){{"position", "m", "", sample_position}, {0}},
    .tables = (const fb_table_def[]){{"path", "t (s), x (m)", "", fill_path},
                                     {"decay", "t (s), x (m)", "", fill_decay},
                                     {"chain", "t (s), x (m)", "", fill_chain},
                                     {"untimed", "label, x (m)", "", fill_chain},
                                     {"ising", "sweep, m", "", fill_ising},
                                     {"runs", "noise, size, yield (g)", "", .csv = "runs.csv"},
                                     {"film", "t (ms), x (cm), error (mm)", "", .csv = "film.csv"},
                                     {"trials", "speed (cm/s), remainder (m)", "", .csv = "trials.csv"},
                                     {0}},
    .measures =
        (const fb_measure_def[]){{"reach", "m", "", compute_reach}, {"remainder", "m", "", compute_remainder}, {0}},
};
static const fb_project project = {.studies = (const fb_study *const[]){&probe, NULL}};

typedef struct {
  double value;
  const char *text; // every element that is no gap, and the unit; or else the error
} outcome;

// Whatever evaluates must also pass validation, with the same unit.
static void check_outline(const fb_formula *formula, const fb_quantity *value) {
  g_autoptr(GError) error = NULL;
  fb_formula_outline outline;
  if (!fb_outline_formula(&probe, formula, &outline, &error)) fail_msg("%s: %s", formula->text, error->message);
  assert_string_equal(outline.unit, fb_unit_name(&value->kind.unit));
  assert_int_equal(outline.axis_count, value->shape.axis_count);
}

static outcome evaluate_text(const char *text) {
  g_autoptr(GError) error = NULL;
  g_autoptr(fb_store) store = fb_store_new(&project, fb_store_threads(test_store()));
  g_autoptr(fb_batch) batch = fb_batch_new(store);
  g_autoptr(fb_binder) binder = fb_binder_new(store, batch, NULL);
  g_autoptr(fb_formula) formula = fb_formula_parse(text, &error);
  g_auto(fb_quantity) value = {0};
  if (formula && fb_bind(binder, formula, &probe, &error)) fb_binder_run(binder);
  if (!formula || error || !fb_evaluate_whole(formula->value, &value, &error))
    return (outcome){.value = NAN, .text = test_format("error: %s", error->message)};

  check_outline(formula, &value);
  g_autoptr(GString) list = g_string_new(NULL);
  for (size_t i = 0; i < value.count; i++)
    if (!isnan(value.values[i])) g_string_append_printf(list, "%s ", fb_rounded(value.values[i], 6).text);
  g_string_append(list, fb_unit_name(&value.kind.unit));
  return (outcome){.value = value.values[0], .text = test_format("%s", g_strchomp(list->str))};
}

#define assert_gives(formula, expected) assert_string_equal(evaluate_text(formula).text, expected)
#define assert_error(formula, message) assert_contains(evaluate_text(formula).text, message)
#define assert_value(formula, expected, tolerance) assert_near(evaluate_text(formula).value, expected, tolerance)

static void write_runs(void) {
  test_write("runs.csv", "noise,size,yield\n0.3,8,4\n0.1,8,1\n0.3,16,8\n0.1,8,3\n0.2,8,NA\nNA,8,100\n0.3,16,12\n");
}

TEST(where_selects_rows) {
  write_runs();
  assert_gives("mean(position where t > 1)", "3.25 m");
  assert_gives("mean(path.x where path.t >= 4000[ms] and path.t != 9)", "20 m");
  assert_gives("mean(runs.yield where runs.noise == 0.1 + 0.2)", "8 g");
  assert_gives("count(runs.yield where not runs.noise == 0.3)", "2");
  assert_gives("path.x where path.t > 4", "18 32 m");
  assert_gives("path.x > 10 and 5 < path.t where path.t > 1", "0 1 1");
  assert_gives("min(log(path.x) where path.x > 0)", "0.693147");
  assert_gives("slope(path.x^2, path.t where path.t < 2)", "4 m²/s");
  assert_gives("count(path.x where path.t > 99)", "0");

  assert_error("mean(path.x where path.t > 99)", "has no values");
  assert_error("path.x > 0 where path.t > 99", "has no values");
  assert_error("mean(path.x where log(path.t) > 0)", "log(path.t) is not finite at row 1");
  assert_error("mean(path.x where path.t > 1[m])", "mixes s with m");
  assert_error("mean(path.x where t > 1)", "different rows");
  assert_error("mean(path.x where path.t)", "where a comparison is needed");
  assert_error("mean(path.x) where path.t > 1", "put 'where' inside the parentheses");
}

TEST(a_condition_is_read_from_the_same_runs) {
  assert_gives("min(path.x[speed=10] where path.x > 5)", "10 m");
  assert_gives("min(path.x[speed=10] where path.x[] > 5)", "40 m");
  assert_gives("min(path.x[speed=10] - path.x where path.x > 5)", "32 m");
  assert_gives("count(path.x[seeds=1..3] where path.t > 4 over rows)", "2 3 4");
  assert_gives("min(position[duration=1,4] over t where t >= duration / 2)", "1 4 m");
  assert_gives("mean(reach[speed=1:4:4] where reach > 5)", "12.5 m");
  assert_gives("mean(reach[speed=1:3:3, seeds=1..2] over seeds) where speed > 1", "4 9 m");
  assert_gives("slope(path.x[seeds=1..2], path.t over rows)", "2 2 m/s");

  assert_error("mean(path.x[seeds=1..2] where path.t > 20 over rows)", "has no values at seed=1");
  assert_error("mean(reach[speed=1,2, seeds=1..2] over seeds) where seed > 1", "varies within each value");
}

TEST(by_groups_rows) {
  write_runs();
  assert_gives("mean(runs.yield by runs.noise)", "2 8 g");
  assert_gives("count(runs.yield by runs.noise)", "2 0 3");
  assert_gives("mean(runs.yield by runs.noise, runs.size)", "2 4 10 g");
  assert_gives("max(mean(runs.yield by runs.noise, runs.size) over noise)", "4 10 g");
  assert_gives("argmax(mean(runs.yield by runs.noise))", "0.3");
  assert_gives("last(runs.yield by runs.noise where runs.size == 8)", "3 4 g");
  assert_gives("mean(runs.yield by runs.noise) * noise[noise=0.1:0.3:3]", "0.2 2.4 g");
  assert_gives("count(path.x[seeds=1..2] by path.t)", "2 2 2 2 2 1");
  assert_gives("count(path.x[seeds=1..2] by path.t over rows)", "1 1 1 1 1 0 1 1 1 1 1 1");

  assert_error("sd(runs.yield by runs.noise, runs.size)", "is not finite at noise=0.3, size=8");
  assert_error("mean(runs.yield by path.t)", "different rows");
  assert_error("mean(runs.yield by noise)", "needs a value for each row");
  assert_error("mean(runs.yield) by runs.noise", "inside a reduction");
  assert_error("abs(runs.yield by runs.noise)", "'by' has no place");
}

TEST(a_reduction_over_runs_keeps_their_rows) {
  assert_gives("mean(path.x[speed=1,3] over speed)", "0 2 8 18 32 m");
  assert_gives("last(max(path.x[seeds=1..2, speed=1,3] over speed))", "48 75 m");
  assert_gives("last(max(path.x[speed=1,3, seeds=1..2] over speed))", "48 75 m");
  assert_gives("crossing(mean(position[speed=1,3] over speed), 3)", "1.5 s");
  assert_gives("mean(interpolate(path.x[seeds=1..3], t) over seeds) where t < 1", "0 0.5 1 1.5 m");
  assert_error("mean(path.x[seeds=1..2] over seeds)", "different rows or times");
}

TEST(first_last_and_quantiles) {
  write_runs();
  assert_gives("first(path.t where path.x > 5)", "4 s");
  assert_gives("last(path.x[seeds=1..3])", "32 50 72 m");
  assert_gives("last(runs.yield where runs.noise < 0.3)", "3 g");
  assert_gives("last(reach[speed=3,1,2])", "4 m");
  assert_gives("quantile(path.x, 0.875)", "25 m");
  assert_gives("quantile(path.x, 50[%] where path.t > 0)", "13 m");
  assert_gives("quantile(path.x[seeds=1..2], 1 over rows)", "32 50 m");

  assert_error("first(path.x where path.t < 0)", "has no values");
  assert_error("last(reach[speed=1,2, seeds=1..2])", "runs over several ranges");
  assert_error("quantile(path.x, 90)", "needs a fraction from 0 to 1");
  assert_error("quantile(path.x, 0.5[m])", "needs a fraction from 0 to 1");
  assert_error("quantile(path.x)", "takes (Y, FRACTION)");
}

TEST(interpolation) {
  write_runs();
  test_write("film.csv", "t,x,error\n3000,1,1\n2000,NA,1\n1000,5,1\n");
  assert_gives("interpolate(position, 1100[ms])", "2.2 m");
  assert_gives("interpolate(path.x, 6.5)", "13 m");
  assert_gives("interpolate(path.t, path.x, 300[cm])", "1.5 s");
  assert_gives("interpolate(path.x[seeds=1..2], path.t, 16)", "32 32 m");
  assert_gives("interpolate(reach[speed=3,1,2], 2.5)", "6.5 m");
  assert_gives("interpolate(film.x, 1.5[s])", "4 cm");
  assert_gives("interpolate(path.x, film.t)", "6 4 2 m");
  assert_gives("interpolate(mean(runs.yield by runs.noise), 0.15)", "3.5 g");

  assert_error("interpolate(path.x[seeds=1..2], 20)", "beyond the ends of its curve at seed=1");
  assert_error("interpolate(path.x, -1)", "beyond the ends");
  assert_error("interpolate(path.x, 1[m])", "mixes s with m");
  assert_error("interpolate(runs.yield, runs.noise, 0.2)", "both rises and falls");
  assert_error("interpolate(runs.yield, runs.size, 12 where runs.noise == 0.3)", "several values at one x");
  assert_error("interpolate(runs.yield, 0.2)", "needs the column that it runs along");
}

TEST(crossings) {
  test_write("film.csv", "t,x,error\n0,0,1\n10,2,1\n20,NA,1\n50,-2,1\n60,3,1\n");
  assert_gives("crossing(position, 130[cm])", "0.65 s");
  assert_gives("crossing(path.x[speed=1,2], 13)", "13 6.5 s");
  assert_gives("crossing(path.t, path.x, 4)", "8 m");
  assert_gives("crossing(reach[speed=3,1,2], 6.5)", "2.5 m/s");
  assert_gives("crossing(film.x, 0)", "30 ms");
  assert_gives("upcrossing(film.x, 0)", "54 ms");
  assert_gives("downcrossing(film.x, 0.01[m])", "20 ms");
  assert_gives("crossing(film.x, 1 where film.t > 30)", "56 ms");
  assert_gives("crossing(path.x, max(path.x) / 2)", "8 s");

  assert_error("crossing(path.x[speed=2,0.1], 13)", "never crosses that level at speed=0.1");
  assert_error("downcrossing(path.x, 13)", "never falls");
  assert_error("crossing(path.x, 1[s])", "mixes m with s");
}

TEST(a_constant_beside_a_percentage_needs_a_unit) {
  assert_gives("100[%] - share", "54.8 %");
  assert_gives("share > 0", "1");
  assert_gives("2 * share < 95[%]", "1");
  assert_gives("share * height < 0.5", "1");

  assert_error("1 - share", "write 1[%], or 100[%] if it is a fraction");
  assert_error("share < 0.5", "write 0.5[%], or 50[%]");
  assert_error("max(share, 50)", "is ambiguous");
  assert_error("100 - 2 * share", "is ambiguous");
  assert_error("1 - share / 100", "is ambiguous");
  assert_error("mean(share[share=1,2]) + 1", "is ambiguous");
  assert_error("count(share[share=1,2] where share > 1)", "is ambiguous");
  assert_error("crossing(share[share=1,2], 1.5)", "is ambiguous");
  assert_error("1 - 3[ppm]", "1000000[ppm]");
}

#define NAIVE(x) "(sd(" x ") / sqrt(count(" x ")))"

// For x' = φx + noise, the error is √((1 + φ) / (1 − φ)) times that of independent samples.
TEST(errors_over_time_match_the_ar1_process) {
  assert_value("sem(chain.x) / " NAIVE("chain.x"), sqrt(19), 0.3);
  assert_value("mcse(untimed.x) / " NAIVE("chain.x"), sqrt(19), 0.3);
  assert_value("sem(chain.x[phi=0]) / " NAIVE("chain.x[phi=0]"), 1, 0.03);
  assert_value("sem(chain.x[phi=-0.5]) / " NAIVE("chain.x[phi=-0.5]"), sqrt(1 / 3.), 0.04);
  assert_value("ci95(chain.x) / sem(chain.x)", 1.961, 0.001);
  assert_value("autocorrelation_time(chain.x)", 0.5 * 19 / 2, 0.6);
  assert_value("autocorrelation_time(untimed.x)", 19 / 2., 1.2);
  assert_value("mean(autocorrelation_time(chain.x[phi=0.99, seeds=1..8]))", 0.5 * 199 / 2, 7);
  assert_value("sem(chain.x[seeds=1..4, samples=500]) / sem(mean(chain.x[seeds=1..4, samples=500] over t))", 1, 1e-12);

  assert_error("sem(untimed.x)", "write mcse(X) if the rows are in time order");
  assert_error("ci95(chain.x[phi=0.999, samples=500])", "too short for its autocorrelation");
  assert_error("sem(position[duration=100])", "too short for its autocorrelation");
  assert_error("autocorrelation_time(path.x)", "evenly spaced");
  assert_error("mcse(reach[seeds=1..4])", "needs a series or a column");
}

#define CHAINS "chain.x[samples=1000, seeds=1..400]"

TEST(an_interval_over_time_covers_the_true_mean) {
  assert_value("count(mean(" CHAINS " over t) where abs(mean(chain.x over t)) < ci95(chain.x over t)) / 400", 0.95,
               0.03);
}

TEST(rows_that_share_a_time_are_one_sample) {
  test_write("film.csv", "t,x,error\n0,1,1\n0,1,1\n1,5,1\n1,5,1\n2,3,1\n2,3,1\n");
  assert_value("sem(film.x)", 2 / sqrt(3), 1e-12);
}

#define ISING "ising.m[seeds=1..40] where ising.sweep > 200 over rows"

TEST(the_error_of_an_ising_run_matches_the_scatter_of_its_seeds) {
  const outcome ratio = evaluate_text("sd(mean(" ISING ")) / rms(sem(" ISING "))");
  assert_between(ratio.value, 0.75, 1.3);
  assert_between(evaluate_text("sem(ising.m) / " NAIVE("ising.m")).value, 3, 7);
}

// 1.5 m × exp(−0.7 t), with a gap and an outlier.
static void write_film(void) {
  g_autoptr(GString) text = g_string_new("t,x,error\n50,NA,1\n0,900,NA\n");
  for (int t = 200; t <= 4000; t += 200) g_string_append_printf(text, "%d,%.9g,1\n", t, 150 * exp(-0.0007 * t));
  test_write("film.csv", text->str);
}

TEST(a_fit_finds_parameters_and_their_errors) {
  write_film();
  assert_value("fit(rate, decay.x, film.x, film.error with height)", 0.7, 1e-5);
  assert_value("fit(height, interpolate(decay.x, film.t), film.x where film.t > 0 with rate from 0.2)", 1.5, 1e-5);
  assert_value("interpolate(decay.x[rate=fit(rate, decay.x[height=1.5], film.x, film.error)], 1)", exp(-0.7), 1e-5);
  assert_value("reduced_chi2(rate, decay.x, film.x, film.error with height)", 0, 1e-5);

  // The model is linear in the height, whose error is then σ / √Σ exp(−2 × 0.7 t).
  double squares = 0;
  for (int i = 1; i <= 20; i++) squares += exp(-1.4 * 0.2 * i);
  assert_value("fit_error(height, decay.x[rate=0.7], film.x, film.error)", 0.001 / sqrt(squares), 1e-6);

  test_write("film.csv", "t,x,error\n500,150,1\n1100,330,1\n");
  assert_gives("fit(speed, position, film.x)", "3 m/s");
}

TEST(a_fit_can_take_a_run_for_each_row) {
  test_write("trials.csv",
             test_format("speed,remainder\n200,%.9g\n100,%.9g\n200,%.9g\n", exp(-0.6), exp(-0.3), exp(-0.6)));
  assert_gives("fit(rate, interpolate(remainder[speed=trials.speed], trials.speed), trials.remainder)", "0.3 1/s");
}

TEST(a_fit_that_fails_names_the_cause) {
  write_film();
  assert_error("fit(rate from 9000, decay.x, film.x, film.error)", "try another start");
  assert_error("fit(noise, decay.x, film.x)", "fit fewer coefficients");
  assert_error("fit(rat, decay.x, film.x)", "did you mean 'rate'");
  assert_error("fit(samples, decay.x, film.x)", "does not vary smoothly");
  assert_error("fit(rate from -1, decay.x, film.x)", "from 0 to");
  assert_error("fit(rate, decay.t, film.x)", "mixes s with cm");
  assert_error("fit(rate, decay.x, film.x, 0)", "must be above zero");
  assert_error("fit(speed, position, film.x)", "beyond the ends of its curve at row 13");
  assert_error("fit(phi, untimed.x[samples=3], film.x)", "write the model as interpolate");
  assert_error("fit_error(height, decay.x / 100, film.x)", "rests on a limit");
  assert_error("fit(rate, decay.x)", "takes (PARAMETER, MODEL, DATA)");
}

RUN_TESTS(CASE(where_selects_rows), CASE(a_condition_is_read_from_the_same_runs), CASE(by_groups_rows),
          CASE(a_reduction_over_runs_keeps_their_rows), CASE(first_last_and_quantiles), CASE(interpolation),
          CASE(crossings), CASE(a_constant_beside_a_percentage_needs_a_unit),
          CASE(errors_over_time_match_the_ar1_process), CASE(an_interval_over_time_covers_the_true_mean),
          CASE(rows_that_share_a_time_are_one_sample), CASE(the_error_of_an_ising_run_matches_the_scatter_of_its_seeds),
          CASE(a_fit_finds_parameters_and_their_errors), CASE(a_fit_can_take_a_run_for_each_row),
          CASE(a_fit_that_fails_names_the_cause))
