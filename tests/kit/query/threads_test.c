// The threaded paths, which `make test-threads` runs under ThreadSanitizer.
#include "kit/host/pool.h"
#include "kit/view/readout.h"
#include "tests/support/support.h"

enum { OUTER = 20, INNER = 50 };

typedef struct {
  fb_threads *threads;
  int visits[OUTER][INNER];
} grid;

static void visit(void *row, size_t index) { ((int *)row)[index]++; }

static void visit_row(void *context, size_t index) {
  grid *self = context;
  self->threads->each(self->threads, INNER, visit, self->visits[index]);
}

TEST(nested_loops_do_each_job_once) {
  grid self = {.threads = fb_threads_new(4)};
  for (int round = 0; round < 100; round++) self.threads->each(self.threads, OUTER, visit_row, &self);
  fb_threads_free(self.threads);

  for (int i = 0; i < OUTER * INNER; i++) assert_int_equal(self.visits[i / INNER][i % INNER], 100);
}

static void ask_period(void *store, size_t index) {
  g_autoptr(fb_spec) spec = fb_spec_new(fb_study_find(test_project(), "pendulum", NULL));
  double value;
  fb_spec_choose(spec, "duration=200", NULL);
  fb_store_measure(store, spec, index % 2 ? "period" : "amplitude", &value, NULL);
}

TEST(many_askers_share_one_pass) {
  fb_threads *threads = fb_threads_new(6);
  fb_store *store = fb_store_new(test_project(), threads);
  threads->each(threads, 60, ask_period, store);
  assert_int_equal(fb_store_runs_stepped(store), 1);
  fb_store_free(store);
  fb_threads_free(threads);
}

static void wake(void) {}

TEST(the_readout_ends_on_the_last_request) {
  const fb_spec *opening = test_spec("pendulum", "duration=30");
  fb_readout *readout = fb_readout_new(test_project(), opening->study, (fb_store_options){0}, wake);
  for (int length = 9; length >= 2; length--) {
    const fb_spec *changed = test_spec("pendulum", test_format("length=%d", length));
    fb_readout_request(readout, opening, changed->params, &opening->study->controls[1]);
  }

  // The limit is only there to end a test that would hang.
  fb_readings readings = {0};
  for (int tries = 0; tries < 30000 && !readings.fresh; tries++) {
    g_usleep(10000);
    fb_readout_take(readout, &readings);
  }
  fb_readout_free(readout);

  assert_near(readings.values[0][0], test_measure("pendulum", "length=2, duration=30", "period"), 0);
  assert_near(readings.values[1][0], test_measure("pendulum", "long, duration=30", "period"), 0);
}

TEST(commands_give_the_same_output_on_any_number_of_threads) {
  test_ok("pendulum figures --threads 1 --out one && pendulum figures --threads 4 --out four && diff -r one four");
  for (const fb_study *const *study = fb_this_project.studies; *study; study++) {
    const char *command = test_format("fieldbook measure %s --duration 6", (*study)->name);
    assert_string_equal(test_ok("%s --threads 4", command), test_ok("%s --threads 1", command));
  }
  assert_contains(test_ok("fieldbook run grass --set blades=9000 --duration 0.5 --threads 4"), "ticks 60");
}

RUN_TESTS(CASE(nested_loops_do_each_job_once), CASE(many_askers_share_one_pass),
          CASE(the_readout_ends_on_the_last_request), CASE(commands_give_the_same_output_on_any_number_of_threads))
