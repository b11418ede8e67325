// What the commands print, and how they refuse.
#include "tests/support/support.h"

TEST(every_command_has_help) {
  assert_string_equal(test_ok("fieldbook --version"), "fieldbook " FB_VERSION "\n");
  assert_string_equal(
      test_ok(
          "for c in $(fieldbook --help | awk '/^  [a-z]/ { print $1 }'); do fieldbook $c --help | grep -c -- --threads; done | uniq -c | xargs"),
      "15 1\n");
}

TEST(results_are_printed_for_people_and_for_programs) {
  assert_string_equal(test_ok("pendulum measure pendulum seconds period --control dynamics-off"),
                      "seconds                0.2083 s\nperiod                 undefined\n");
  assert_string_equal(test_ok("pendulum measure pendulum seconds --json"),
                      "{\n  \"seconds\": {\"value\": 0.2083, \"unit\": \"s\"}\n}\n");
  assert_string_equal(test_ok("pendulum measure pendulum seconds --latex --set value=-1.5e-7"),
                      "\\newcommand{\\pendulumSecondsValueMinusOnePointFiveEMinusSeven}"
                      "{\\ensuremath{-1.5\\times10^{-7}}\\,\\textup{s}}\n");
  assert_contains(test_ok("fieldbook measure grass beam_tip_angle --latex"), "\\newcommand{\\grassBeamTipAngle}");
  const char *csv = test_ok("pendulum export pendulum kicks angle --duration 1");
  assert_true(g_str_has_prefix(csv, "t,kicks,angle\n0,0,"));
  assert_true(g_ascii_strtod(strrchr(csv, ',') + 1, NULL) == test_series("pendulum", "", "angle").at[120]);
  assert_contains(test_ok("pendulum list pendulum"), "0.1 to 10 m");
  assert_contains(test_ok("pendulum list pendulum --json"), "\"choices\": [\"off\", \"on\"]");
  assert_contains(test_ok("pendulum bench --duration 1"), "ticks a second");
}

TEST(later_choices_win) {
  assert_string_equal(test_ok("pendulum run pendulum --set length=2 --control long"),
                      test_ok("pendulum run Pendulum --set LENGTH=4"));
  assert_string_equal(test_ok("pendulum run pendulum --control long --set length=1"), test_ok("pendulum run pendulum"));
}

TEST(every_reader_of_a_run_file_notices_a_changed_hash) {
  test_ok("pendulum run pendulum --seed 2 --save a.json && sed -i 's/\"seed\": 2/\"seed\": 3/' a.json");
  static const char *const commands[] = {"run a.json", "measure a.json", "export a.json angle", "figures a.json"};
  for (size_t i = 0; i < FB_COUNT(commands); i++)
    assert_contains(test_shell("pendulum %s", commands[i]).err, "was saved with hash");
}

TEST(bad_input_is_refused_with_the_valid_choices) {
  static const char *const cases[][2] = {
      {"mesure", "did you mean 'measure'"},
      {"run pendulim", "did you mean 'pendulum'"},
      {"run", "too few arguments"},
      {"run pendulum --nope", "--nope"},
      {"run pendulum --control off", "(choose from dynamics-off, long, kicked)"},
      {"run pendulum --set lenght=1", "did you mean 'length'"},
      {"run pendulum --set length", "NAME=VALUE"},
      {"run pendulum --set length=0", "from 0.1 to 10 m, not '0'"},
      {"run pendulum --set length=nan", "from 0.1 to 10"},
      {"run pendulum --set length=1,5", "decimals with a point"},
      {"run pendulum --set dynamics=maybe", "(choose from off, on)"},
      {"run pendulum --set blow_up=1.5", "whole number"},
      {"run pendulum --seed -1", "from 0 to 4294967295"},
      {"run pendulum --duration 1e9", "from 0 to 86400 s"},
      {"run pendulum --threads 0", "from 1 to 256"},
      {"run pendulum --set length=10 --set release=3", "hit the ceiling"},
      {"measure pendulum --vary title=0:1:2", "not text"},
      {"measure pendulum --vary dynamics=0:1:2", "takes no range"},
      {"export pendulum angel", "did you mean 'angle'"},
      {"export pendulum angle crossings", "on its own"},
      {"figures --format jpg", "(choose from svg, png, pdf)"},
      {"figures --control heavy", "no study takes"},
      {"view pendulum", "`pendulum render`"},
      {"list > /dev/full", "No space left"},
      {"list >&-", "cannot write the output"},
  };
  for (size_t i = 0; i < FB_COUNT(cases); i++) assert_refused(test_format("pendulum %s", cases[i][0]), cases[i][1]);
  assert_string_equal(test_shell("pendulum export pendulum angle --duration 600 | head -1").err, "");
}

TEST(work_past_the_limits_is_refused_within_a_gigabyte) {
  // A sanitiser reserves far more address space than that.
  const char *cap = strstr(g_getenv("FIELDBOOK_BUILD"), "sanitized") ? "" : "ulimit -v 1000000; ";
  assert_refused(test_format("%sfieldbook run grass --set blades=1e9", cap), "from 1 to 4000000");
  assert_refused(test_format("%sfieldbook measure grass row_spread --duration 86400", cap), "limit of 1 GiB");
  if (*cap)
    assert_refused(test_format("%sfieldbook run grass --set blades=4e6 --set segments=32", cap), "not enough memory");
}

TEST(the_layers_check_fails_on_a_wrong_include_and_on_libm) {
  test_ok("mkdir -p kit/core kit/sim studies figures render models && \"$ROOT/tools/check-layers\"");
  test_write("models/a.c",
             "#include \"kit/query/run.h\"\n#include <glib.h>\n// sin(x)\nfloat a = fb_sinf(1) + expf(2);\n");
  test_write("kit/sim/b.c", "#include \"kit/plot/chart.h\"\n");
  const test_result result = test_shell("\"$ROOT/tools/check-layers\" 2>&1 | cut -d' ' -f1 | sort | xargs");
  assert_string_equal(result.out, "kit/sim/b.c:1: models/a.c:1: models/a.c:2: models/a.c:4:\n");
}

TEST(setup_installs_only_what_is_missing) {
  test_write("bin/apt-get", "#!/bin/sh\necho apt-get \"$@\"\n");
  test_write("bin/sudo", "#!/bin/sh\nexec \"$@\"\n");
  assert_string_equal(test_ok("chmod +x bin/*; PATH=$PWD/bin:$PATH \"$ROOT/kit/setup/packages\" install build check"),
                      "");
  test_write("bin/dpkg-query", "#!/bin/sh\nshift 3; printf 'installed %s\\n' \"$@\" | grep -v libgsl-dev\n");
  assert_contains(test_ok("chmod +x bin/*; PATH=$PWD/bin:$PATH \"$ROOT/kit/setup/packages\" install build"),
                  "--no-install-recommends libgsl-dev\n");
  assert_contains(test_shell("PATH=$PWD/bin:$PATH \"$ROOT/kit/setup/packages\" require build").err,
                  "sudo apt-get install libgsl-dev\n");
}

RUN_TESTS(CASE(every_reader_of_a_run_file_notices_a_changed_hash), CASE(every_command_has_help),
          CASE(results_are_printed_for_people_and_for_programs), CASE(later_choices_win),
          CASE(bad_input_is_refused_with_the_valid_choices), CASE(work_past_the_limits_is_refused_within_a_gigabyte),
          CASE(the_layers_check_fails_on_a_wrong_include_and_on_libm), CASE(setup_installs_only_what_is_missing))
