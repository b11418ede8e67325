// Formulas inside measures and figures, in a study that is built at run time.
#include "kit/formula/in_run.h"
#include "kit/query/later.h"
#include "tests/support/support.h"

#define CART_PARAMS(P) P(NUMBER, speed, 2, 0, 100, "m/s", FB_RESTART, "")
FB_PARAM_STRUCT(cart_params, CART_PARAMS);
FB_PARAM_ROWS(cart_rows, cart_params, CART_PARAMS);

static void start_cart(const fb_step *step) { *(double *)step->state = 0; }

static bool step_cart(const fb_step *step) {
  *(double *)step->state += ((const cart_params *)step->params)->speed * step->dt;
  return true;
}

static double sample_position(const fb_moment *now) { return *(const double *)now->state; }

static void fill_path(fb_run *run, fb_table *table) {
  const cart_params *params = fb_params(run);
  for (int t = 0; t <= 4; t++) fb_row(table, t, params->speed * t + (double)fb_seed(run));
}

enum { MAX_MEASURES = 8 };

static const fb_model cart_model = {.params = cart_rows,
                                    .params_size = sizeof(cart_params),
                                    .state_size = sizeof(double),
                                    .start = start_cart,
                                    .step = step_cart,
                                    .clock = {.unit = "s", .dt = 0.25}};
static fb_measure_def measures[MAX_MEASURES];
static const fb_study cart = {
    .name = "cart",
    .model = &cart_model,
    .duration = 1,
    .controls = (const fb_control[]){{"fast", "speed=10", ""}, {0}},
    .series = (const fb_series_def[]){{"position", "m", "", sample_position}, {0}},
    .tables = (const fb_table_def[]){{"path", "t (s), x (m)", "", fill_path},
                                     {"measured", "t (s), x (m)", "", .csv = "measured.csv"},
                                     {0}},
    .measures = measures,
};
static const fb_project project = {.studies = (const fb_study *const[]){&cart, NULL}};

static void free_formula(void *formula) { fb_formula_free(formula); }
static void free_store(void *store) { fb_store_free(store); }

static const fb_formula *parse_formula(const char *text) {
  const fb_formula *formula = test_keep(fb_formula_parse(text, NULL), free_formula);
  assert_non_null(formula);
  return formula;
}

typedef struct {
  const char *name, *formula, *unit;
} declaration;

// Returns "" or "NAME: message".
#define DECLARE(...) declare_measures((const declaration[]){__VA_ARGS__, {0}})
static const char *declare_measures(const declaration *declarations) {
  memset(measures, 0, sizeof measures);
  fb_measure_def *def = measures;
  FB_EACH(item, declarations)
    *def++ = (fb_measure_def){
        .name = item->name, .unit = item->unit, .compute = fb_compute_formula, .context = parse_formula(item->formula)};

  g_autoptr(GError) error = NULL;
  size_t failed_index;
  if (fb_prepare_measures(&cart, measures, &failed_index, &error)) return "";
  return test_format("%s: %s", measures[failed_index].name, error->message);
}

static fb_store *create_store(void) {
  return test_keep(fb_store_new(&project, fb_store_threads(test_store())), free_store);
}

static fb_spec *create_spec(const char *choices) {
  fb_spec *spec = test_keep(fb_spec_new(&cart), fb_release_spec);
  assert_true(fb_spec_choose(spec, choices, NULL));
  return spec;
}

static double get_measure(const char *choices, const char *name) {
  g_autoptr(GError) error = NULL;
  double value = NAN;
  if (!fb_store_measure(create_store(), create_spec(choices), name, &value, &error)) fail_msg("%s", error->message);
  return value;
}

TEST(names_start_from_the_measured_run) {
  assert_string_equal(DECLARE({"gain", "reach[fast] - reach"}, {"reach", "max(path.x)", "cm"},
                              {"average", "mean(reach[seeds=1..3])", "m"}, {"pace", "slope(position)"},
                              {"doubled", "reach[speed=2 * pace]", "m"}, {"undefined", "log(speed - 2)"}),
                      "");
  assert_string_equal(measures[0].unit, "cm");
  assert_string_equal(measures[3].unit, "m/s");

  assert_near(get_measure("", "reach"), 900, 1e-9);
  assert_near(get_measure("speed=3, seed=5", "reach"), 1700, 1e-9);
  assert_near(get_measure("speed=3, seed=5", "gain"), 2800, 1e-9);
  assert_near(get_measure("speed=3, seed=5", "average"), 14, 1e-9);
  assert_near(get_measure("speed=3", "doubled"), 25, 1e-9);
  assert_true(isnan(get_measure("", "undefined")));
}

TEST(an_undefined_measure_is_explained) {
  assert_string_equal(DECLARE({"arrival", "crossing(path.x, 8)"}, {"latest", "max(arrival[speed=2,1])"}), "");
  g_autofree char *cause = fb_explain_undefined_measure(create_store(), create_spec(""), "latest");
  assert_string_equal(
      cause, "arrival[speed=2,1] is not finite at speed=1, since crossing(path.x, 8) never crosses that level");
}

TEST(a_measure_can_be_a_fit) {
  test_write("measured.csv", "t,x\n0.5,2.5\n1.5,5.5\n");
  assert_string_equal(DECLARE({"best", "fit(speed, path.x, measured.x)"}, {"reach", "last(path.x[speed=best])"}), "");
  assert_string_equal(measures[0].unit, "m/s");
  assert_near(get_measure("", "reach"), 13, 1e-6);
}

TEST(mistakes_are_reported_without_a_run) {
  assert_contains(DECLARE({"a", "1"}, {"b", "max(path.xx)"}), "b: unknown column");
  assert_contains(DECLARE({"a", "b"}, {"b", "sped"}), "b: unknown measure");
  assert_contains(DECLARE({"a", "speed[fats]"}), "did you mean 'fast'");
  assert_contains(DECLARE({"a", "max(path.x[speed=max(path.t)])"}), "speed is in 'm/s'");
  assert_contains(DECLARE({"a", "pendulum.period"}), "unknown study or table");
  assert_contains(DECLARE({"a", "max(path.x) + speed"}), "mixes m with m/s");
  assert_contains(DECLARE({"a", "max(path.x)", "s"}), "the measure's unit is 's'");
  assert_contains(DECLARE({"a", "path.x"}), "is a list");
  assert_contains(DECLARE({"a", "a[fast]"}), "a: measure a depends on itself");
  assert_contains(DECLARE({"a", "b"}, {"b", "speed[speed=a]"}), "b: measure b depends on itself, through a");
}

TEST(an_outline_has_the_unit_and_the_axes) {
  assert_string_equal(DECLARE({"reach", "max(path.x)"}), "");
  fb_formula_outline outline;
  assert_true(fb_outline_formula(&cart, parse_formula("mean(reach[speed=1:3:3, seeds=1..4] over seeds) / duration"),
                                 &outline, NULL));
  assert_string_equal(outline.unit, "m/s");
  assert_int_equal(outline.axis_count, 1);
  assert_string_equal(outline.axis_names[0], "speed");
  assert_false(outline.has_rows);
}

TEST(a_measure_of_a_file_takes_no_seeds) {
  test_write("measured.csv", "t,x\n0,1\n1,3\n");
  assert_string_equal(DECLARE({"top", "max(measured.x)"}, {"spread", "sd(top[seeds=1..3])"}), "");
  assert_near(get_measure("", "top"), 3, 0);

  g_autoptr(GError) error = NULL;
  double value;
  assert_false(fb_store_measure(create_store(), create_spec(""), "spread", &value, &error));
  assert_contains(error->message, "comes from a file alone");
}

static void evaluate_text(fb_run *run, void *text) {
  const fb_formula *formula = parse_formula(*(const char **)text);
  fb_evaluate_in_run(run, &formula, 1);
}

static const char *list_uses(const char *text) {
  g_autoptr(GPtrArray) uses = fb_uses_new();
  assert_true(fb_ask(create_store(), create_spec(""), evaluate_text, (void *)&text, uses, NULL));

  const char *list = "";
  for (guint i = 0; i < uses->len; i++) {
    const fb_use *use = uses->pdata[i];
    list = test_format("%s[%s|%s|%s]", list, use->with, use->kind, use->name);
  }
  return list;
}

TEST(a_figure_notes_each_read) {
  assert_string_equal(DECLARE({"reach", "max(path.x)"}), "");
  assert_string_equal(list_uses("reach[fast] / speed"), "[fast|measure|reach][|parameters|]");
  assert_string_equal(list_uses("reach[fast, seeds=1..2]"), "[|sweep|fast, seeds=1..2; reach]");
  assert_string_equal(list_uses("path.x[seeds=1,2, fast]"), "[fast, seed=1|table|path][fast, seed=2|table|path]");
  assert_contains(list_uses("position[speed=speed / 2]"), "[speed=1|series|position]");
}

TEST(deferred_stepping_collects_every_run_at_once) {
  assert_string_equal(DECLARE({"end", "max(position)"}, {"total", "end + end[fast] + mean(end[speed=3:5:3])"}), "");
  fb_store *store = create_store();
  fb_store_put_off_stepping(store);

  g_autoptr(GError) error = NULL;
  double value;
  assert_false(fb_store_measure(store, create_spec(""), "total", &value, &error));
  assert_true(fb_is_interruption(error));
  g_autoptr(GPtrArray) jobs = fb_store_jobs(store);
  assert_int_equal(jobs->len, 5);
}

RUN_TESTS(CASE(an_undefined_measure_is_explained), CASE(a_measure_can_be_a_fit),
          CASE(names_start_from_the_measured_run), CASE(mistakes_are_reported_without_a_run),
          CASE(an_outline_has_the_unit_and_the_axes), CASE(a_measure_of_a_file_takes_no_seeds),
          CASE(a_figure_notes_each_read), CASE(deferred_stepping_collects_every_run_at_once))
