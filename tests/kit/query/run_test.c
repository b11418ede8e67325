// Runs as values: stepping, seeking, remembering, and saving.
#include "kit/host/spec.h"
#include "kit/query/runfile.h"
#include "kit/query/sweep.h"

#define SCENARIOS "tests/kit/query/run.sh"
#include "tests/support/scenario.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static fb_threads *threads(void) { return fb_store_threads(test_store()); }

static uint64_t hash_at(const fb_spec *spec, int64_t tick) {
  g_autoptr(fb_sim) sim = fb_sim_new(spec, threads(), 0, NULL);
  assert_true(sim && fb_sim_seek(sim, tick, NULL));
  return fb_sim_hash(sim);
}

// Returns false if the study cannot take the input that was drawn.
static bool fill_at_random(fb_input *input, const fb_spec *spec, fb_random *random) {
  const double x = fb_random_between(random, -1, 1);
  const double pick = fb_random_between(random, 0, 1);

  if (input->kind == FB_INPUT_POINTER) {
    input->down = pick < 0.5;
    input->x = x;
    input->y = pick;
  } else if (input->kind == FB_INPUT_ACTION) {
    int actions = 0;
    FB_EACH(action, spec->model->actions) actions++;
    input->index = (int)(pick * actions);
    input->down = x < 0.5;
    return actions > 0;
  } else if (input->kind == FB_INPUT_CHANGE) {
    int rows = 0;
    FB_EACH(row, fb_spec_rows(spec)) rows++;
    input->index = (int)(pick * rows);

    const fb_param *row = fb_spec_rows(spec) + input->index;
    input->x = row->type == FB_NUMBER ? fb_clamp(row->standard * (1 + x / 50), row->least, row->most) : row->standard;
    return row->timing == FB_LIVE;
  }
  return true;
}

// Pointers, actions and changes of every live parameter, all over the run.
static fb_spec *with_random_hands(const fb_study *study, uint64_t seed) {
  fb_spec *spec = test_spec(study->name, test_format("seed=%d, duration=6", (int)seed));
  fb_random random = fb_random_stream(seed, "hands");
  for (int i = 0; i < 60; i++) {
    fb_input input = {.tick = (int64_t)fb_random_between(&random, 0, 720), .kind = (fb_input_kind)(i % 4)};
    if (fill_at_random(&input, spec, &random)) fb_spec_add_input(spec, input);
  }
  return spec;
}

TEST(the_pendulum_has_its_known_period) {
  assert_near(test_measure("pendulum", "release=0.01", "period"), FB_TAU / sqrt(9.81), 2e-4);
  assert_int_equal(test_series("pendulum", "duration=2", "angle").count, 241);
  assert_near(test_series("pendulum", "kicked", "kicks").at[120], 0, 0);
  assert_near(test_series("pendulum", "kicked", "kicks").at[121], 1, 0);
}

TEST(seeking_gives_the_same_state_as_stepping_straight_there) {
  for (const fb_study *const *study = test_project()->studies; *study; study++) {
    const fb_spec *spec = with_random_hands(*study, 1);
    g_autoptr(fb_sim) first = fb_sim_new(spec, threads(), 0, NULL);

    // Room for three checkpoints, so that they are thinned on the way.
    const size_t checkpoint_size = fb_sim_state_size(first) + (*study)->model->params_size + 300;
    g_autoptr(fb_sim) sim = fb_sim_new(spec, threads(), 3 * checkpoint_size, NULL);

    static const int64_t ticks[] = {719, 3, 480, 479, 240, 0, 700, 121};
    for (size_t i = 0; i < FB_COUNT(ticks); i++) {
      assert_true(fb_sim_seek(sim, ticks[i], NULL));
      assert_int_equal(fb_sim_hash(sim), hash_at(spec, ticks[i]));
    }
  }
}

TEST(a_saved_run_replays_to_the_same_hash) {
  for (const fb_study *const *study = test_project()->studies; *study; study++)
    for (uint64_t seed = 1; seed <= 4; seed++) {
      const fb_spec *spec = with_random_hands(*study, seed);
      assert_true(fb_runfile_write("run.json", spec, hash_at(spec, spec->ticks), NULL));

      fb_digits saved;
      g_autoptr(fb_spec) read = fb_runfile_read(test_project(), "run.json", &saved, NULL);
      assert_non_null(read);
      assert_string_equal(test_keep(fb_spec_key(read), g_free), test_keep(fb_spec_key(spec), g_free));
      assert_string_equal(fb_hash_text(hash_at(read, read->ticks)).text, saved.text);
    }
}

TEST(results_are_remembered_by_value_not_by_name) {
  assert_true(fb_spec_equal(test_spec("pendulum", "long"), test_spec("pendulum", "length=2, LENGTH = 4.0")));
  assert_true(fb_spec_equal(test_spec("pendulum", "kicked, kicked"), test_spec("pendulum", "kicked")));
  assert_false(fb_spec_equal(test_spec("pendulum", "long"), test_spec("pendulum", "long, seed=2")));

  const size_t before = fb_store_runs_stepped(test_store());
  test_measure("pendulum", "length=3", "period");
  test_measure("pendulum", "length=3", "amplitude");
  test_moment("pendulum", "length=3", 4);
  assert_int_equal(fb_store_runs_stepped(test_store()), before + 1);
}

#define RUN_FILE(rest) "{\"format\": \"fieldbook-run\", \"version\": 1, \"study\": \"pendulum\"" rest "}"

SCENARIO(a_version_1_file_opens_whole)

TEST(bad_run_files_name_the_cause) {
  static const char *const cases[][2] = {
      {"{\n\"format\": }", "run.json:2:11: not valid JSON"},
      {"[]", "expected \"format\": \"fieldbook-run\""},
      {"{\"format\": \"fieldbook-run\", \"version\": 3}", "needs a newer fieldbook"},
      {"{\"format\": \"fieldbook-run\", \"version\": 1}", "expected \"study\""},
      {RUN_FILE(", \"sede\": 2"), "did you mean 'seed'"},
      {RUN_FILE(", \"Seed\": 2"), "write the key \"Seed\" as \"seed\""},
      {RUN_FILE(", \"seed\": 1, \"seed\": 2"), "duplicate"},
      {RUN_FILE(", \"parameters\": {\"length\": 99}"), "from 0.1 to 10 m"},
      {RUN_FILE(", \"parameters\": {\"length\": \"1,5\"}"), "write decimals with a point"},
      {RUN_FILE(", \"inputs\": [{\"tick\": -1, \"action\": \"kick\"}]"), "input 1: tick must be"},
      {RUN_FILE(", \"inputs\": [{\"tick\": 1, \"set\": \"release\", \"value\": 1}]"), "cannot change during a run"},
      {RUN_FILE(", \"inputs\": [{\"tick\": 1, \"pointer\": [1]}]"), "pointer must be"},
      {RUN_FILE(", \"parameters\": {\"release\": 3}, \"inputs\": [{\"tick\": 7, \"set\": \"length\", \"value\": 10}]"),
       "at tick 7, pendulum cannot run"},
      {"{\"format\": \"caf\xe9\"}", "run.json:1: not UTF-8"},
  };
  for (size_t i = 0; i < FB_COUNT(cases); i++) {
    test_write("run.json", cases[i][0]);
    assert_refused("pendulum run run.json", cases[i][1]);
  }
  assert_refused("truncate -s 65M big.json; pendulum run big.json", "limit of 64 MiB");
}

TEST(a_run_that_blows_up_names_the_tick) {
  assert_refused("pendulum run pendulum --set blow_up=77", "stopped being finite at tick 77");
  assert_refused("pendulum measure pendulum period --vary blow_up=0:10:3",
                 "at blow_up=5: the state of pendulum stopped being finite at tick 5");
}

TEST(sweeps_give_a_row_a_run_in_a_fixed_order) {
  const char *sweep = "pendulum measure pendulum plain amplitude --vary value=0:0.3:4 --seeds 7..8 --duration 0";
  const char *csv = test_ok("%s --threads 3", sweep);
  const fb_digits first = fb_exact(test_measure("pendulum", "seed=7, duration=0", "amplitude"));
  assert_true(g_str_has_prefix(csv, test_format("value,seed,plain,amplitude\n0,7,0,%s\n0,8,0,", first.text)));
  assert_contains(csv, "\n0.1,8,0.1,");
  assert_string_equal(csv, test_ok("%s --threads 1", sweep));

  assert_refused("pendulum measure pendulum --seeds 1..1000000000", "at most 100000 runs");
  assert_refused("pendulum measure pendulum --seeds 1..1000 --vary length=1:2:1000", "at most 100000 runs");
  assert_refused("pendulum measure pendulum --seeds 5..1", "FIRST..LAST");
  assert_refused("pendulum measure pendulum --vary length=1:20:3", "from 0.1 to 10");
  assert_refused("pendulum measure pendulum --vary blow_up=0:10:4", "whole numbers");
}

static void sweep_with_seeds(fb_run *run, void *context) {
  (void)context;
  fb_sweep_result sweep;
  fb_sweep(run, "release=0.1:0.2:2, seeds=1..4", "amplitude", &sweep);

  double amplitudes[4];
  for (int i = 0; i < 4; i++) amplitudes[i] = fb_measure(fb_with(run, "release=0.2, seed=%d", i + 1), "amplitude");
  assert_near(sweep.value.at[1], fb_mean((fb_values){amplitudes, 4}), 0);
  assert_near(sweep.high.at[1] - sweep.value.at[1], fb_ci95((fb_values){amplitudes, 4}), 1e-15);

  fb_sweep_result grid;
  fb_sweep(run, "length=1,2, release=0.1:0.2:2, seeds=1..4", "amplitude", &grid);
  assert_int_equal(grid.value.count, 4);
  assert_near(grid.high.at[1], sweep.high.at[1], 0);
  assert_near(grid.x.at[2], 2, 0);
  assert_near(grid.ranges[1].at[2], 0.1, 0);
  assert_int_equal(grid.ranges[2].count, 0);

  fb_sweep(run, "length=1,2, release=0.1:0.2:2", "amplitude", &grid);
  assert_near(grid.value.at[1], amplitudes[0], 0);

  fb_measure(run, "perod");
  fail();
}

TEST(study_code_sweeps_in_one_call_and_unwinds_on_an_error) {
  g_autoptr(GError) error = NULL;
  assert_false(fb_ask(test_store(), test_spec("pendulum", ""), sweep_with_seeds, NULL, NULL, &error));
  assert_contains(error->message, "did you mean 'period'");
}

TEST(a_writer_that_is_killed_leaves_only_the_old_file) {
  test_write("here/a.md", "old");
  const pid_t writer = fork();
  if (writer == 0) {
    signal(SIGXFSZ, SIG_DFL); // the first byte written is then fatal
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0});
    _exit(fb_write_file("here/a.md", "new", 3, NULL));
  }

  int status;
  assert_true(waitpid(writer, &status, 0) == writer && WIFSIGNALED(status));
  assert_string_equal(test_ok("ls -A here; cat here/a.md"), "a.md\nold");
}

RUN_TESTS(CASE(a_writer_that_is_killed_leaves_only_the_old_file), CASE(the_pendulum_has_its_known_period),
          CASE(seeking_gives_the_same_state_as_stepping_straight_there), CASE(a_saved_run_replays_to_the_same_hash),
          CASE(results_are_remembered_by_value_not_by_name), CASE(a_version_1_file_opens_whole),
          CASE(bad_run_files_name_the_cause), CASE(a_run_that_blows_up_names_the_tick),
          CASE(sweeps_give_a_row_a_run_in_a_fixed_order), CASE(study_code_sweeps_in_one_call_and_unwinds_on_an_error))
