// The verify command: its report, its JSON, its controls and its fixes.
#include "kit/claims/report.h"
#include "tests/support/support.h"

#define CLAIM(text, formula) "[" text "](#x \"= " formula "\")"

// Runs --fix on a terminal, and accepts every change.
#define FIX_AND_ACCEPT "yes | head -n 500 | script -qec 'pendulum verify pendulum.md --fix' /dev/null"

TEST(all_failures_come_in_one_pass_like_a_compilers) {
  test_write("notebooks-md/pendulum.md", "Some 3 " CLAIM("0.25 s", "seconds") "\n" CLAIM("2.0 s", "period")
                                             CLAIM("1", "given") "\n~~" CLAIM("no", "plain > 0") "~~\n");
  test_write("README.md", CLAIM("3 s", "pendulum.period") CLAIM("3 s", "period"));

  const test_result result = test_shell("pendulum verify");
  assert_int_equal(result.status, 1);
  assert_contains(
      result.err,
      "notebooks-md/pendulum.md:1:9: error: text says 0.25 s, but seconds measures 0.208 s\nnotebooks-md/pendulum.md:3:4: error: ");
  assert_contains(result.err, "README.md:1:2: error: text says 3 s, but pendulum.period measures 2.01 s");
  assert_contains(result.err, "belongs to no study");
  assert_string_equal(result.out, "2 notebooks, 5 claims (1 retracted), 0 images: 4 failed; 1 given, 1 uncovered\n");
  assert_lacks(test_shell("pendulum verify README.md --study pendulum").err, "belongs to no study");
  assert_int_equal(test_shell("pendulum figures --verify").status, 1);
  assert_refused("pendulum verify gone.md", "gone.md: No such file");
}

TEST(json_counts_each_distinct_run_once) {
  test_write("pendulum.md",
             CLAIM("2.0 s", "period") CLAIM("4.0 s", "period[long]") CLAIM("4.0 s", "period[length=4, seed=1]")
                 CLAIM("so", "amplitude[seeds=1..5] > 0") CLAIM("9 s", "mean(period[seeds=1..5])"));
  g_autoptr(json_t) json = json_loads(test_shell("pendulum verify pendulum.md --json").out, 0, NULL);

  int ok;
  int runs;
  int failed;
  int column;
  double value;
  const char *unit;
  assert_int_equal(json_unpack(json, "{sb si si s[{} {} {} {} {si sF ss}]}", "ok", &ok, "runs", &runs, "failed",
                               &failed, "findings", "column", &column, "value", &value, "unit", &unit),
                   0);

  assert_false(ok);
  assert_int_equal(failed, 1);
  assert_string_equal(unit, "s");
  assert_int_equal(runs, 6);
  const char *text = test_read("pendulum.md");
  assert_int_equal(column, strstr(text, "9 s") - text + 1);
  assert_near(value, 2.007, 0.002);
}

TEST(a_control_shows_which_sentences_depend_on_it) {
  test_write("pendulum.md",
             CLAIM("2.0 s", "period") "\n" CLAIM("1 m", "length") "\n" CLAIM("2.0 s", "period[dynamics=on]"));
  test_ok("pendulum verify pendulum.md");
  assert_string_equal(test_shell("pendulum verify pendulum.md --control dynamics-off").err,
                      "pendulum.md:1:2: error: period is not finite\n");
  assert_refused("pendulum verify pendulum.md --control dynamic-off", "did you mean 'dynamics-off'");
  assert_refused("pendulum verify pendulum.md --control long --fix", "would write a control's numbers");
}

TEST(strict_fails_the_numbers_that_are_otherwise_listed) {
  test_write("notebooks-md/pendulum.md", "With 3 bobs.\n");
  test_write("README.md", "![](https://example.org/a.png) It builds in 2 s.\n");

  const test_result usual = test_shell("pendulum verify");
  assert_int_equal(usual.status, 0);
  assert_string_equal(usual.err, "notebooks-md/pendulum.md:1:6: note: text says 3, which no claim covers\n"
                                 "README.md:1:45: note: caption says 2 s, which no claim covers\n");
  assert_contains(usual.out, "0 failed; 0 given, 2 uncovered");
  assert_contains(test_ok("pendulum verify --json"), "\"message\": \"text says 3, which no claim covers\"");

  const test_result strict = test_shell("pendulum verify --strict");
  assert_int_equal(strict.status, 1);
  assert_contains(strict.out, "2 failed; 0 given, 0 uncovered");

  test_write("notebooks-md/day 3/README.md", "It takes 2 s.\n");
  assert_contains(test_shell("pendulum verify").err, "day 3/README.md:1:10: error: text says 2 s");
}

TEST(every_kind_of_notebook_is_checked_and_no_other_file_passes) {
  test_write("notebooks-md/pendulum.qmd", CLAIM("9 s", "period"));
  test_write("notebooks-md/pendulum.Rmd", CLAIM("9 s", "period"));
  assert_contains(test_shell("pendulum verify").out, "2 notebooks, 2 claims (0 retracted), 0 images: 2 failed");

  test_write("paper/paper.rst", "It takes 9 s.");
  assert_refused("pendulum verify paper/paper.rst", "paper/paper.rst cannot hold claims");
  assert_refused("pendulum verify notebooks-md paper", "found no notebook in paper");
}

static const char *problems_of_showing(const char *markdown) {
  test_write("notebooks-md/pendulum.md", markdown);
  return test_shell("pendulum verify").err;
}

TEST(a_figure_is_checked_wherever_it_lies_and_however_it_is_shown) {
  static const char *const ways[] = {"![](img/a.svg)", "[big](img/a.svg)", "<object data=\"img/a.svg\"></object>",
                                     "<picture><source srcset=\"img/a.svg 2x\"></picture>"};
  test_ok("pendulum figures; cd notebooks-md; mkdir img; cp figures/pendulum/rod.svg img/a.svg");
  for (size_t i = 0; i < FB_COUNT(ways); i++) assert_string_equal(problems_of_showing(ways[i]), "");

  test_ok("sed -i '/\"with\": \"kicked\",$/d' notebooks-md/figures/pendulum/manifest.json");
  for (size_t i = 0; i < FB_COUNT(ways); i++)
    assert_contains(problems_of_showing(ways[i]),
                    "a.svg is stale: it is a copy of notebooks-md/figures/pendulum/rod.svg");

  test_ok("rm -r notebooks-md/figures");
  assert_contains(problems_of_showing(ways[0]), "a.svg is stale: fieldbook drew it, but no manifest");

  test_write("notebooks-md/img/a.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>");
  assert_string_equal(problems_of_showing(ways[0]), "");
}

TEST(fix_keeps_digits_unit_and_notation) {
  static const char *const cases[][3] = {
      {"0.250 s", "seconds", "0.208 s"},
      {"**300** ms", "seconds", "**208** ms"},
      {"50.0%", "plain", "20.8%"},
      {"9,999", "1234567", "1,234,567"},
      {"1.0e-3", "2.46e-15", "2.5e-15"},
      {"1.0×10⁻³", "-9.99e11", "−1.0×10¹²"},
      {"-1.5", "-2.26", "-2.3"},
      {"−1.5", "2", "2.0"},
      {"+1", "3", "+3"},
      {".5", "plain", ".2"},
      {"about **.5**", "-2", "about **−2.0**"},
      {"&minus;1.5", "-2.26", "&minus;2.3"},
      {"1.0 ± 0.5", "2 ± 0.7", "2.0 ± 0.7"},
      {"9.0 s", "period[seeds=1..3]", "2.0 s"},
      {"0.5", "0", "0.0"},
      {"$50\\%$", "0.73", "$73\\%$"},
      {"1.0&times;10⁻³", "0.0024", "2.4&times;10⁻³"},
      {"10<sup>3</sup>", "1e5", "10<sup>5</sup>"},
  };

  g_autoptr(GString) before = g_string_new(NULL);
  g_autoptr(GString) after = g_string_new(NULL);
  for (size_t i = 0; i < FB_COUNT(cases); i++) {
    g_string_append_printf(before, CLAIM("%s", "%s") "\n\n", cases[i][0], cases[i][1]);
    g_string_append_printf(after, CLAIM("%s", "%s") "\n\n", cases[i][2], cases[i][1]);
  }

  test_write("pendulum.md", before->str);
  test_ok(FIX_AND_ACCEPT);
  assert_string_equal(test_read("pendulum.md"), after->str);
}

TEST(fix_leaves_what_it_must_not_touch) {
  static const char text[] = CLAIM("0.3", "0.25") CLAIM("0.5", "0.004")
      CLAIM("over 1", "plain > 1") "~~" CLAIM("0.5", "plain") "~~" CLAIM("0.5 ± 0.1", "plain")
          CLAIM("9", "plain[value=1:2:2]") CLAIM("9 m", "seconds") CLAIM("0,5", "plain") CLAIM("**1**.5", "9")
              CLAIM("x=**0.5**", "-2") CLAIM("x**.5**", "-0.2") CLAIM("so .−5", "6")
                  CLAIM("to 1⁸", "10") " A" CLAIM("1⁸", "10");
  test_write("pendulum.md", text);
  assert_contains(test_shell(FIX_AND_ACCEPT).out, ": 13 failed");
  assert_string_equal(test_read("pendulum.md"), text);
}

TEST(fix_works_in_text_without_spaces) {
  test_write("pendulum.md", "約" CLAIM("0.5", "plain") "です");
  test_ok(FIX_AND_ACCEPT);
  assert_string_equal(test_read("pendulum.md"), "約" CLAIM("0.2", "plain") "です");
}

TEST(fix_never_breaks_a_link_whose_text_is_its_label) {
#define LABELLED(number) "[0.5] or [0.5][] or [" number "][0.5]\n\n[0.5]: #x \"= plain\"\n"
  test_write("pendulum.md", LABELLED("0.7"));
  assert_contains(test_shell(FIX_AND_ACCEPT).out, "3 claims (0 retracted), 0 images: 2 failed");
  assert_string_equal(test_read("pendulum.md"), LABELLED("0.2"));
}

static void sweep_periods(fb_run *run, void *unused) {
  (void)unused;
  fb_sweep(run, "seeds=11..14", "period", &(fb_sweep_result){0});
}

TEST(a_figures_sweep_serves_the_claims_that_follow_it) {
  g_autoptr(fb_store) store = fb_store_new(test_project(), fb_store_threads(test_store()));
  g_autoptr(GPtrArray) notebooks = g_ptr_array_new();
  g_autoptr(GPtrArray) uses = fb_uses_new();
  g_ptr_array_add(notebooks, fb_notebook_parse("pendulum.md", CLAIM("so", "amplitude[seeds=11..15] > 0")));
  g_autoptr(fb_batch) claims = fb_foresee_claims(store, notebooks);
  fb_store_expect(store, claims);
  assert_true(fb_ask(store, test_spec("pendulum", ""), sweep_periods, NULL, uses, NULL));

  g_autoptr(fb_report) report = fb_verify(store, notebooks, (fb_verify_options){0});
  assert_int_equal(fb_report_count(report, NULL, true), 0);
  assert_int_equal(fb_store_runs_stepped(store), 5);
}

TEST(a_control_run_is_shared_with_the_measure_that_compares_with_it) {
  // The frequency is measured in the control run.
  test_write("grass.md", CLAIM("so", "ring_frequency[seed=2] > 0 or row_spread[seed=2, ring-down] > -9"));
  assert_contains(test_ok("fieldbook verify grass.md --json"), "\"runs\": 1,");
}

TEST(a_figure_that_is_now_of_another_run_is_stale) {
  test_write("notebooks-md/pendulum.md", "![](figures/pendulum/rod.svg)\n");
  test_ok("pendulum figures --verify");
  assert_contains(test_shell("sed -i '/\"with\": \"kicked\",$/d' notebooks-md/*/*/manifest.json; pendulum verify").err,
                  "now drawn from another run");
}

TEST(fix_shows_the_sentence_and_keeps_the_file_as_it_was_saved) {
#define SAVED(number)                                                                       \
  "\xef\xbb\xbf---\r\nstudy: pendulum\r\n---\r\nFirst.  It takes\t" CLAIM(number "\u2009s", \
                                                                          "seconds") " in\r\nall. Last"
  test_write("mes notes/é.md", SAVED("?.??"));
  const char *out = test_ok(
      "chmod 664 mes*/é.md; ln -s 'mes notes/é.md' link.md; umask 077; LC_ALL=de_DE.UTF-8 pendulum verify link.md --fix");
  assert_contains(out, "link.md:4:19: fixed: It takes\t[?.?? → 0.21]\u2009s in all.\n");
  assert_string_equal(test_read("mes notes/é.md"), SAVED("0.21"));
  assert_string_equal(test_ok("stat -c %%a mes*/*; stat -c %%F link.md"), "664\nsymbolic link\n");
}

TEST(after_fix_random_claims_hold_and_only_numbers_have_changed) {
  static const char *const frames[] = {"%s",         "# %s\n\n", "- é %s\r\n", "> *%s*\n", "\n\n| a |\n|-|\n| %s |\n\n",
                                       " `x` %s  \n"};
  g_autoptr(GString) text = g_string_new(NULL);
  fb_random random = fb_random_stream(1, "claims");
  for (int i = 0; i < 500; i++) {
    const double sign = fb_random_between(&random, -1, 1);
    const double value = copysign(pow(10, fb_random_between(&random, 0, 6)), sign);
    const double written = fb_random_between(&random, -99, 99);
    const char *number = test_format(i % 3 ? "%.*f" : "%.*e", i % 4, written);
    const char *claim = test_format(CLAIM("%s%s", "seconds[value=%.17g]"), number, i % 2 ? " ms" : " s", value);

    g_auto(GStrv) halves = g_strsplit(frames[i % (int)FB_COUNT(frames)], "%s", 2);
    g_string_append_printf(text, "%s%s%s", halves[0], claim, halves[1]);
  }

  test_write("pendulum.md", text->str);
  assert_contains(test_ok(FIX_AND_ACCEPT), "500 claims (0 retracted), 0 images: 0 failed");

  g_autoptr(GRegex) numbers = g_regex_new("\\[[-−]?[0-9.]+(e[-+]?[0-9]+)? ", 0, 0, NULL);
  assert_string_not_equal(test_read("pendulum.md"), text->str);
  assert_string_equal(
      test_keep(g_regex_replace_literal(numbers, test_read("pendulum.md"), -1, 0, "[", 0, NULL), g_free),
      test_keep(g_regex_replace_literal(numbers, text->str, -1, 0, "[", 0, NULL), g_free));
}

RUN_TESTS(CASE(strict_fails_the_numbers_that_are_otherwise_listed),
          CASE(every_kind_of_notebook_is_checked_and_no_other_file_passes),
          CASE(a_figure_is_checked_wherever_it_lies_and_however_it_is_shown),
          CASE(a_control_run_is_shared_with_the_measure_that_compares_with_it),
          CASE(fix_never_breaks_a_link_whose_text_is_its_label), CASE(a_figures_sweep_serves_the_claims_that_follow_it),
          CASE(a_figure_that_is_now_of_another_run_is_stale), CASE(all_failures_come_in_one_pass_like_a_compilers),
          CASE(json_counts_each_distinct_run_once), CASE(a_control_shows_which_sentences_depend_on_it),
          CASE(fix_keeps_digits_unit_and_notation), CASE(fix_leaves_what_it_must_not_touch),
          CASE(fix_works_in_text_without_spaces), CASE(fix_shows_the_sentence_and_keeps_the_file_as_it_was_saved),
          CASE(after_fix_random_claims_hold_and_only_numbers_have_changed))
