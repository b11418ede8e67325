// What the site adds to a notebook: evidence, data, controls and scenes.
#include "tests/kit/publish/publishing.h"

#define FIGURE(title) "![A plot](figures/pendulum/swing.svg" title ")\n\n"
#define PERIOD(text) "It takes [" text "](#t \"= period\").\n"

// What `make web` would leave.
static void pretend_live(void) { test_ok("mkdir web && cd web && touch live.js live.css pendulum.js"); }

TEST(each_claim_has_evidence_of_its_own) {
  const char *page = page_of(
      "# T\n\n[4.0 s](#t \"= period[long, seed=2, title=a<b]\") and [2.0 s](#t \"= period\"), [7](#t \"= given\")\n");
  assert_contains(page, "aria-describedby=\"fb-evidence-1\" data-unbroken>4.0 s</a>");
  assert_contains(
      page,
      "<dl id=\"fb-evidence-1\"><dt>Formula</dt><dd><code>period[long, seed=2, title=a&lt;b]</code></dd><dt>Measured</dt><dd>4.01");
  assert_contains(page,
                  "<dl id=\"fb-evidence-2\"><dt>Formula</dt><dd><code>period</code></dd><dt>Measured</dt><dd>2.00");
  assert_contains(page, "<dl id=\"fb-evidence-3\"><dt>Given");
  assert_contains(page, "pendulum measure pendulum ");
  assert_contains(page, "underlined with dots");
}

TEST(a_figure_has_its_data_and_its_control_run) {
  test_ok("pendulum figures");
  const char *page = page_of("# T\n\n" FIGURE(" \"control: long\"") PERIOD("2.0 s"));
  assert_contains(page, "<b>Control run: long.</b>");
  assert_contains(page, "<td>4.01\u00a0s</td><td>2.01\u00a0s</td>");
  assert_contains(page, "pendulum figures pendulum --only swing --control long");
  assert_contains(page, "srcset=\"fieldbook/figures/pendulum/swing.long.narrow.svg\"");
  assert_contains(page, "\" download>Swing</a> (CSV");
  test_ok("sh \"$ROOT/tests/kit/publish/addresses.sh\" build/article");

  // With the dynamics off there is no period, so the figure of it would be nonsense.
  assert_lacks(page_of("# T\n\n" FIGURE("") PERIOD("2.0 s")), "Control run");
  assert_contains(page_of("---\ncontrol: long\n---\n\n# T\n\n" FIGURE("") "Caption.\n"), "Control run: long");
  assert_contains(page_of("---\ncontrol: long\n---\n\n# T\n\n![A kicked rod](figures/pendulum/rod.svg)\n\nCaption.\n"),
                  "Control run: long");
  assert_lacks(page_of("---\ncontrol: long\n---\n\n# T\n\n" FIGURE(" \"control: none\"") "Caption.\n"), "Control run");
}

TEST(a_live_scene_gets_its_run_shot_and_sliders) {
  pretend_live();
  test_ok("pendulum figures");
  write_notebook("---\nsliders: release\n---\n\n# T\n\n" FIGURE(
      " \"live: run=long, seed=3; shot=rod; sliders=length, release; still=Keep\"") "One.\n\n"
                                                                                    "![The rod](figures/pendulum/rod.svg)\n\nTwo.\n");
  test_ok("pendulum article --live web --source https://example.org/code");

  const char *page = test_read("build/article/pendulum.html");
  assert_contains(page, "<figure id=\"fb-scene\" class=\"live\" data-study=\"pendulum\" data-sliders=\"release\"><img");
  assert_contains(
      page,
      "class=\"live\" data-study=\"pendulum\" data-run=\"long, seed=3\" data-shot=\"rod\" data-sliders=\"length, release\" data-still=\"keep\">");
  assert_contains(page, test_format("data-hash=\"%s\"", fb_hash_text(test_hash("pendulum", "kicked")).text));
  assert_contains(page, "<script defer src=\"fieldbook/live/pendulum.js\">");
  assert_contains(page, "<a href=\"https://example.org/code\">its source</a>");
  assert_lacks(page, "<video");
  test_ok("sh \"$ROOT/tests/kit/publish/addresses.sh\" build/article");
}

TEST(a_mistaken_live_scene_stops_the_build) {
  test_ok("pendulum figures");
  assert_stops(ARTICLE, "# T\n\n" FIGURE(" \"live: run=short\""), 3, "unknown control");
  assert_stops(ARTICLE, "# T\n\n" FIGURE(" \"live: shot=bob\""), 3, "unknown shot");
  assert_stops(ARTICLE, "# T\n\n" FIGURE(" \"live: sliders=lenght\""), 3, "unknown parameter");
  assert_stops(ARTICLE, "# T\n\n" FIGURE(" \"live: slider=length\""), 3,
               "takes run=, shot=, sliders=, time= and still=");
  assert_stops(ARTICLE, "# T\n\n" FIGURE(" \"live: still=drop\""), 3, "takes keep or replace");
  assert_stops(ARTICLE, "# T\n\n" FIGURE(" \"live: time=soon\""), 3, "time= takes a number");
  assert_stops(ARTICLE, "---\nsliders: mass\n---\n\n# T\n", 2, "unknown parameter");
}

TEST(a_scene_that_is_not_live_has_a_film_or_says_why_not) {
  test_write("web/pendulum.why", "its model calls GSL\n");
  write_notebook("# T\n");
  assert_contains(test_shell("pendulum article --live web").err,
                  "pendulum is not live on its page: its model calls GSL");
  assert_contains(test_read("build/article/pendulum.html"), "<video src=\"fieldbook/scenes/pendulum.");

  test_write("bin/ffmpeg", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 1\n");
  const test_result result =
      test_shell("chmod +x bin/ffmpeg && rm -rf build/store && PATH=$PWD/bin:$PATH pendulum article");
  assert_int_equal(result.status, 0);
  assert_contains(result.err, "still");
  assert_lacks(test_read("build/article/pendulum.html"), "<video");
}

TEST(a_failing_claim_stops_the_build_unless_it_is_a_draft) {
  assert_stops(ARTICLE, "# T\n\n" PERIOD("9.0 s"), 3, "9.0 s");
  test_ok(ARTICLE " --draft");
  assert_contains(test_read("build/article/pendulum.html"), "class=\"claim checked failing\"");
  assert_contains(test_read("build/article/pendulum.html"), "<li>Line 3: ");
  assert_lacks(test_read("build/article/pendulum.html"), "was checked against");
}

TEST(a_stale_figure_is_never_published_unmarked) {
  test_ok("pendulum figures && echo >> notebooks-md/figures/pendulum/swing.svg");
  assert_stops(ARTICLE, "# T\n\n[The plot](figures/pendulum/swing.svg)\n", 3, "is stale");
  assert_stops(ARTICLE, "# T\n\n" FIGURE("") "Caption.\n", 3, "is stale");
  assert_stops("pendulum paper", "# T\n\n" FIGURE("") "Caption.\n", 3, "is stale");

  test_ok(ARTICLE " --draft");
  assert_contains(test_read("build/article/pendulum.html"), "This figure is stale");
}

TEST(an_edit_of_prose_runs_pandoc_alone) {
  keep_a_store();
  test_write("bin/spy", "#!/bin/sh\nname=${0##*/}\necho $name >> started\nPATH=${PATH#*:} exec $name \"$@\"\n");
  test_ok("cd bin && chmod +x spy && for name in pandoc node gnuplot cwebp; do ln -s spy $name; done");
  const char *build = "export PATH=$PWD/bin:$PATH; : > started; fieldbook figures grass --only lag > log && "
                      "fieldbook article --no-films > log && sort -u started";

  test_write("notebooks-md/grass.md", "# T\n\n$x$\n\n![A plot](figures/grass/lag.svg \"control: jitter\")\n\n"
                                      "The tip [trails](#t \"= lag > 0\").\n");
  assert_string_equal(test_ok("%s", build), "cwebp\ngnuplot\nnode\npandoc\n");
  assert_string_equal(test_ok("%s", build), "");

  test_ok("printf '\\nMore words.\\n' >> notebooks-md/grass.md");
  assert_string_equal(test_ok("%s", build), "pandoc\n");
  assert_contains(test_read("build/article/grass.html"), "More words.");
  test_ok("fieldbook article --no-films --fresh --out fresh && diff -r fresh build/article");
}

TEST(a_missing_tool_is_named_with_its_remedy) {
  write_notebook("# T\n\n$x$\n");
  assert_refused("FIELDBOOK_KATEX=/none " ARTICLE, "make setup article");
  assert_refused("program=$(command -v pendulum); PATH=/none $program article",
                 "pandoc is not installed; 'make setup article'");
}

RUN_TESTS(CASE(each_claim_has_evidence_of_its_own), CASE(a_figure_has_its_data_and_its_control_run),
          CASE(a_live_scene_gets_its_run_shot_and_sliders), CASE(a_mistaken_live_scene_stops_the_build),
          CASE(a_scene_that_is_not_live_has_a_film_or_says_why_not),
          CASE(a_failing_claim_stops_the_build_unless_it_is_a_draft), CASE(a_stale_figure_is_never_published_unmarked),
          CASE(an_edit_of_prose_runs_pandoc_alone), CASE(a_missing_tool_is_named_with_its_remedy))
