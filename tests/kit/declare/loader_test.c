// A study's YAML file becomes an fb_study, or an error with its location and cause.
#include "tests/kit/declare/loading.h"

#define TABLE "tables:\n  d: {file: d.csv, columns: \"t (s), x (m)\"}\n"
#define SWEEPABLE "parameters: {a: 1, b: 2}\nmeasures: {m: a * b}\n" TABLE

TEST(every_key_of_a_command_reaches_the_study) {
  test_write("models/in.lj", "variable T equal {T}\nrun ${steps} {unknown}\n");
  const fb_project *project =
      load_project("\xef\xbb\xbf"
                   "summary: Ünicode\r\n"
                   "command: [run, \"{project}/a b\", 010, \"{{{mode}}}\", \"{dt}{duration}\"]\r\n"
                   "templates: models/in.lj\n"
                   "inputs: [data, more]\n"
                   "trace: false\n"
                   "environment: {THREADS: \"{cores}\", TITLE: \"{title}{count}{verbose}\"}\n"
                   "timeout: 2 min\n"
                   "cores: 4\n"
                   "parameters:\n"
                   "  T: &range {default: 1e-3, min: 0, max: 2, unit: K}\n"
                   "  mode: {default: on, choices: [off, on]}\n"
                   "  count: {<<: *range, default: 2, type: integer}\n"
                   "  title: no\n"
                   "  verbose: true\n"
                   "  dt: {default: 0.5, unit: fs}\n"
                   "  duration: 100\n"
                   "controls:\n"
                   "  calm: {mode: off, title: \"a, b\", help: no wind}\n"
                   "tables:\n"
                   "  log: {file: \"-\", columns: [t (fs), E (eV)]}\n"
                   "  lab: {data: lab.csv, columns: E}\n"
                   "measures:\n"
                   "  power: = drift / 2\n"
                   "  drift: slope(log.E, log.t)\n"
                   "  E: {table: log}\n");
  const fb_study *study = project->studies[0];
  const fb_command_def *command = study->command;
  assert_null(project->studies[1]);
  assert_string_equal(study->summary, "Ünicode");
  assert_string_equal(command->arguments[2], "010");
  assert_string_equal(command->templates[0].name, "in.lj");
  assert_string_equal(command->inputs[1], "more");
  assert_string_equal(command->environment[0], "THREADS={cores}");
  assert_true(command->untraced && command->cores == 4);
  assert_near(command->timeout, 120, 1e-9);
  assert_string_equal(study->tables[0].output, "-");
  assert_string_equal(study->tables[1].csv, "lab.csv");
  assert_string_equal(study->measures[0].unit, "eV/fs");
  assert_string_equal(study->measures[2].unit, "eV");

  g_autoptr(fb_spec) spec = fb_spec_new(study);
  assert_true(fb_spec_duration(spec) == 100 && fb_spec_value(spec, "mode") == 1 && fb_spec_value(spec, "verbose") == 1);
  assert_false(fb_spec_set(spec, "count", "1.5", nullptr) || fb_spec_set(spec, "count", "3", nullptr));
  assert_true(fb_spec_control(spec, "calm", nullptr) && fb_spec_value(spec, "mode") == 0);
  assert_string_equal(fb_param_typed(&fb_spec_rows(spec)[3], spec->params).text, "a, b");
}

typedef struct {
  const char *yaml, *location, *message;
} mistake;

static void assert_mistakes(const mistake *mistakes, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const char *message = get_load_error(mistakes[i].yaml);
    assert_contains(message, mistakes[i].message);
    assert_contains(message, test_format("studies/trial.yaml:%s: ", mistakes[i].location));
  }
}

TEST(a_mistake_in_the_yaml_is_reported_with_its_location) {
  static const mistake mistakes[] = {
      {"# nothing\n", "1:1", "the file is empty"},
      {"summary: a\n---\nsummary: b\n", "2:1", "a second starts here"},
      {"summary: a\nparamters: {}\n", "2:1", "unknown key 'paramters'; did you mean 'parameters'?"},
      {"parameters:\n  é: {defualt: 1}\n", "2:7", "did you mean 'default'?"},
      {"summary: a\nsummary: b\n", "2:1", "duplicate key 'summary'; the first is on line 1"},
      {"tables:\n\td: 1\n", "2:1", "indent with spaces"},
      {"summary: a\nhelp: é\x01\n", "2:8", "control characters"},
      {"summary: note: this\n", "1:14", "quote a value that has \": \""},
      {"figures:\n  f: {y: m[a=1,2]}\n", "2:11", "quote a value that has brackets"},
      {"tables:\n  d: {file: d.csv, columns: t (s), x (m)}\n", "2:36", "quote a value that has a comma"},
      {"figures:\n  f: {y: m, vary: a=1,2,3}\n", "2:23", "quote a value that has a comma"},
      {"controls:\n  c: {help: one, two}\n", "2:18", "quote a value that has a comma"},
      {"figures:\n  f: {y: m, vary: {a: [1, 2]}}\n", "2:19", "write it as \"noise=0.1:1:10"},
      {"tables:\n  d:\n    file: -\n", "3:11", "quote a dash"},
      {"tables:\n  d: d.csv\n", "2:6", "write {file: PATH, columns:"},
      {"parameters:\n  a: [1, 2]\n", "2:6", "sweep it with \"vary\""},
      {"command: [run, {noise}]\n", "1:16", "quote the placeholder, as \"{noise}\""},
      {"command: python3 model.py\n", "1:10", "there is no shell"},
      {"command: [a]\ntrace: off\n", "2:8", "\"trace\" must be true or false, not 'off'"},
      {"command: [a]\ncores: 0\n", "2:8", "\"cores\" is 0, below its minimum of 1"},
      {"measures:\n", "1:10", "\"measures\" has no value"},
      {"summary: *other\n", "1:10", "has no anchor"},
      {"summary: &loop [*loop]\n", "1:17", "has no anchor"},
      {"summary: !!python/object x\n", "1:10", "tags are not supported"},
  };
  assert_mistakes(mistakes, FB_COUNT(mistakes));
}

TEST(a_mistake_in_the_study_is_reported_with_its_location) {
  static const mistake mistakes[] = {
      {"command: [a, \"{nosie}\"]\nparameters: {noise: 1}\n", "1:14", "placeholder 'nosie'; did you mean 'noise'?"},
      {"command: [a, \"{dt}\"]\n", "1:14", "unknown placeholder 'dt'"},
      {"command: [awk, \"{ print\"]\n", "1:16", "unmatched '{'"},
      {"command: [a]\nparameters: {noise: 1}\n", "2:14", "parameter \"noise\" has no effect"},
      {"command: [a]\nparameters: {noise: 1}\ntemplates: studies/trial.yaml # ${noise}\n", "2:14", "has no effect"},
      {"command: [a]\ntemplates: [missing.in]\n", "2:13", "missing.in is not a file"},
      {"command: [a]\ntemplates: {../up: studies/trial.yaml}\n", "2:13", "outside the run's directory"},
      {"command: [a]\ntimeout: 3 m\n", "2:10", "must be a time"},
      {"command: [a]\nenvironment: [A B]\n", "2:15", "NAME or NAME=VALUE"},
      {"command: [a]\ntables: {d: {file: /tmp/d, columns: x}}\n", "2:20", "outside the run's directory"},
      {"command: [a, <, input]\n", "1:14", "no shell to interpret '<'"},
      {"command: [a, \"|\", b]\n", "1:14", "no shell to interpret '|'"},
      {"command: [~/bin/a]\n", "1:11", "write the full path"},
      {"command: [a]\nenvironment: {PATH: \"/opt/bin:$PATH\"}\n", "2:21", "write the whole value"},
      {"command: [python3 model.py]\n", "1:11", "is one item"},
      {"command: [./model -n 3]\n", "1:11", "is one item"},
      {"parameters:\n  a: 2 m\n", "2:6", "'2 m', is not a number"},
      {"parameters:\n  a: -0,5\n", "2:6", "'-0,5', is not a number"},
      {"parameters:\n  a: {default: 10_000, unit: m}\n", "2:16", "'10_000', is not a number"},
      {"timeout: 3\n", "1:10", "needs a \"command\""},
      {"parameters: {a: {default: 3, max: 2, min: 0}}\n", "1:27", "a must be a number from 0 to 2, not '3'"},
      {"parameters: {a: {default: x, choices: [y, z]}}\n", "1:27", "unknown value of a 'x'"},
      {"parameters: {seed: 1}\n", "1:14", "every run has a {seed}"},
      {"parameters: {T: 1, t: 2}\n", "1:20", "names ignore letter case"},
      {"parameters: {dt: {default: 1, max: 2}}\ncommand: [a]\n", "1:36", "takes no \"max\""},
      {"parameters: {duration: 1}\n", "1:14", "needs a \"command\""},
      {"parameters: {a: 1}\ncontrols: {c: {b: 0}}\n", "2:16", "unknown parameter 'b'"},
      {"parameters: {a: 1}\ncontrols: {c: {a: 1}}\n", "2:15", "changes nothing"},
      {TABLE "measures: {m: mean(d.y)}\n", "3:15", "unknown column 'y'"},
      {TABLE "measures: {m: d.x}\n", "3:15", "is a list"},
      {TABLE "measures: {m: {formula: mean(d.x), unit: s}}\n", "3:25", "the measure's unit is 's'"},
      {"measures: {a: b + 1, b: a + 1}\n", "1:25", "depends on itself"},
      {SWEEPABLE "figures: {f: {y: m}}\n", "5:18", "m is one number; give it a range"},
      {SWEEPABLE "figures: {f: {y: m, vary: \"c=1,2\"}}\n", "5:27", "unknown parameter 'c'"},
      {SWEEPABLE "figures: {f: {y: sd(d.x), vary: \"a=1,2\"}}\n", "5:18", "declare it as a measure"},
      {SWEEPABLE "figures: {f: {z: m, vary: \"a=1,2\"}}\n", "5:18", "a map needs two ranges"},
      {SWEEPABLE "figures: {f: {y: d.x, bins: 3}}\n", "5:29", "takes no \"bins\""},
      {SWEEPABLE "figures: {f: {y: d.x, control: calm}}\n", "5:32", "unknown control 'calm'"},
      {SWEEPABLE "figures: {../f: {y: d.x}}\n", "5:11", "needs a name"},
      {SWEEPABLE "results: {r: {columns: d.x}}\n", "5:24", "a cell is one number"},
  };
  assert_mistakes(mistakes, FB_COUNT(mistakes));
}

TEST(text_that_resembles_a_number_or_shell_syntax_is_accepted) {
  const fb_project *project = load_project("command: [sh, -c, \"a < in | b\", \"--test=<\", \"{grid}{mesh}\"]\n"
                                           "environment: {LD_LIBRARY_PATH: $ORIGIN/lib}\n"
                                           "parameters: {grid: \"4x4\", mesh: {default: 2d, type: text}}\n");
  assert_string_equal(project->studies[0]->model->params[0].text, "4x4");
  assert_string_equal(project->studies[0]->model->params[1].text, "2d");
  assert_non_null(load_project("command: [\"{project}/my model\"]\n"));
}

TEST(a_file_past_a_limit_is_refused) {
  g_autofree char *brackets = g_strnfill(500000, '[');
  assert_contains(get_load_error(brackets), "nest at most 32 deep");

  g_autofree char *spaces = g_strnfill((1 << 20) + 1, ' ');
  assert_contains(get_load_error(spaces), "above the limit of 1048576");

  g_autoptr(GString) list = g_string_new("command:\n");
  for (int i = 0; i <= 1000; i++) g_string_append(list, "- a\n");
  assert_contains(get_load_error(list->str), "at most 1000 entries");

  g_autoptr(GString) aliases = g_string_new("a0: &a0 [x, x]\n");
  for (int i = 1; i < 60; i++) g_string_append_printf(aliases, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
  assert_contains(get_load_error(aliases->str), "with its aliases expanded");
}

TEST(a_file_beside_a_c_study_extends_it) {
  test_write("studies/pendulum.c", "");
  test_write("studies/pendulum.yml", "measures: {frequency: 1 / period}\n");
  const fb_project *project = load_project(TABLE);
  const fb_study *extended = fb_study_find(project, "pendulum", nullptr);
  assert_ptr_equal(extended->base, fb_study_find(test_project(), "pendulum", nullptr));
  assert_string_equal(extended->measures->name, extended->base->measures->name);
  assert_string_equal(FB_FIND(extended->measures, "", "frequency", nullptr)->unit, "1/s");
  assert_non_null(fb_study_find(project, "trial", nullptr));

  test_write("studies/pendulum.yml", "parameters: {a: 1}\n");
  assert_contains(get_load_error(TABLE), "extends the C study pendulum, so it takes no \"parameters\"");

  test_write("studies/pendulum.yml", "summary: a\n");
  test_write("studies/trial.c", "");
  assert_contains(get_load_error(TABLE), "a C study that this program was not built from");
}

RUN_TESTS(CASE(every_key_of_a_command_reaches_the_study), CASE(a_mistake_in_the_yaml_is_reported_with_its_location),
          CASE(a_mistake_in_the_study_is_reported_with_its_location),
          CASE(text_that_resembles_a_number_or_shell_syntax_is_accepted), CASE(a_file_past_a_limit_is_refused),
          CASE(a_file_beside_a_c_study_extends_it))
