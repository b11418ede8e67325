// Notebooks as people write them, on the site.
#include "tests/kit/publish/publishing.h"

TEST(every_part_of_a_notebook_reaches_the_page) {
  write_sample();
  test_ok(ARTICLE);
  const char *page = test_read("build/article/everything.html");

  assert_contains(page, "<title>A slow pendulum</title>");
  assert_contains(page, "Åsa Writer</a><small>Institute of Swings</small>");
  assert_contains(page, "<section class=\"abstract\"><p>A rod swings");
  assert_contains(page, "It cost $5 and the bob $12");
  assert_contains(page, "href=\"https://example.org/a_b\"");
  assert_contains(page, "<aside class=\"alert warning\">");
  assert_contains(page, "<li id=\"fb-note-1\">");
  assert_contains(page, "A second paragraph.");

  assert_contains(page, "id=\"ref-huygens1673\"");
  assert_lacks(page, "A private note");
  assert_true(strstr(page, "id=\"ref-huygens1673\"") < strstr(page, "id=\"appendix-details\""));
  assert_contains(page, "<span class=\"number\">A</span> Details</h2>");

  assert_contains(page, "\\tfrac"); // the macro, expanded in the next equation
  assert_contains(page, "href=\"#eq-energy\" class=\"reference\">Equation\u00a01</a>");
  assert_contains(page, "href=\"#eq:c\" class=\"reference\">(4)</a>");
  assert_contains(page, "href=\"#fig-rod\" class=\"reference\">Figure\u00a02</a>");
  assert_contains(page, "<b>Figure\u00a01.</b> A swing takes <a class=\"claim");
  assert_contains(page, "<b>Figure\u00a02.</b> The rod, kicked</p>");
  assert_contains(page, "<p>This is prose");
  assert_contains(page, "<b>Table\u00a01.</b> Periods.</p>");
  assert_lacks(page, "{#eq");
  assert_lacks(page, "katex.min.js");
}

TEST(a_notebook_saved_on_windows_gives_the_same_page) {
  write_sample();
  test_ok(ARTICLE " --out plain");
  test_ok("sed -i -e '1s/^/\\xef\\xbb\\xbf/' -e 's/$/\\r/' notebooks-md/everything.md notebooks-md/references.bib");
  test_ok(ARTICLE " --out windows");
  assert_string_equal(test_read("plain/everything.html"), test_read("windows/everything.html"));
}

TEST(the_language_sets_the_words_that_are_added) {
  test_write("notebooks-md/a.png", "a picture");
  const char *page =
      page_of("---\nlang: de\n---\n\n# Pendel\n\n![Ein Bild](a.png){#fig-a width=50%}\n\nSiehe @fig-a.\n");
  assert_contains(page, "<html lang=\"de\">");
  assert_contains(page, ">Abbildung\u00a01</a>");
  assert_contains(page, "style=\"width:50%\"");
}

TEST(headings_have_the_anchors_of_a_git_host) {
  const char *page = page_of("# T\n\n[a](#दोलक-की-गति) [b](#ลูกตุ้ม) [c](#2-a_b--c-1)\n\n## दोलक की गति\n\n## ลูกตุ้ม\n\n"
                             "## 2. a_b & C\n\n## 2. a_b & C\n");
  assert_contains(page, "id=\"दोलक-की-गति\"");
  assert_contains(page, "id=\"ลูกตุ้ม\"");
  assert_contains(page, "id=\"2-a_b--c-1\"");
}

TEST(a_changed_bibliography_changes_the_page) {
  keep_a_store();
  const char *text = "---\nbibliography: a.bib\n---\n\n# T\n\nAs in [@key].\n";
  test_write("notebooks-md/a.bib", "@book{key, author={First, A.}, title={T}, year=2000}\n");
  assert_contains(page_of(text), "First");
  test_write("notebooks-md/a.bib", "@book{key, author={Second, A.}, title={T}, year=2000}\n");
  assert_contains(page_of(text), "Second");
}

TEST(what_cannot_be_shown_stops_the_build_with_its_line) {
  assert_stops(ARTICLE, "# T\n\n`[@nobody]`\n\nAs in [@nobody].\n", 5, "no entry nobody");
  assert_stops(ARTICLE, "---\nbibliography: none.bib\n---\n\n[@a]\n", 2, "cannot read the bibliography");
  assert_stops(ARTICLE, "# T\n\nSee @fig-none.\n", 3, "nothing is labelled fig-none");
  assert_stops(ARTICLE, "# T\n\n$x$\n\nSee $\\eqref{eq:none}$.\n", 5, "nothing is labelled eq:none");
  assert_stops(ARTICLE, "# T\n\n```math\nx = \\frac{1}{\n```\n", 4, "will not typeset");
  assert_stops(ARTICLE, "# T\n\nand $\\nosuch x$\n", 3, "will not typeset: Undefined control sequence: \\nosuch");
  assert_stops(ARTICLE, "# T\n\n$$\\newcommand{\\a}{\\a\\a}$$\n\n$\\a y$\n", 5, "cannot be expanded");
  assert_stops(ARTICLE, "# T\n\nof $x% y$\n", 3, "hides the rest");
  assert_stops(ARTICLE, "# T\n\n## A {#sec-a}\n\n## B {#sec-a}\n", 3, "given twice");
  assert_stops(ARTICLE, "---\nauthor: A\ntitle: a: b\n---\n", 3, "not valid YAML");
}

TEST(a_notebook_runs_no_code_and_reads_no_files) {
  assert_stops(ARTICLE, "---\nfilters: [a.lua]\n---\n\n# T\n", 2, "runs no code");
  assert_stops(ARTICLE, "---\ncsl: https://example.org/a.csl\n---\n\n# T\n", 2, "nothing is fetched");
  assert_stops("pendulum paper", "---\nheader-includes: \\input{a}\n---\n\n# T\n", 2, "runs no code");
  assert_stops("pendulum paper", "# T\n\n\\input{a}\n", 3, "TeX outside maths");
  assert_stops("pendulum paper", "# T\n\n```{=latex}\n\\input{a}\n```\n", 1, "raw latex is not published");
  assert_stops("pendulum paper", "# T\n\n$\\text{\\input{a}}$\n", 3, "will not typeset");
  assert_stops("pendulum paper", "# T\n\n$\\let\\input\\alpha \\input{a}$\n", 3, "\\let cannot be used");
  assert_stops("pendulum paper", "---\npdf-engine: sh\n---\n\n# T\n", 2, "pdf-engine is");
}

TEST(the_page_shows_exactly_the_claims_that_were_checked) {
  // Of two notes with one name, pandoc keeps the last.
  assert_stops(ARTICLE, "# T\n\nSee.[^a]\n\n[^a]: [2.0 s](#t \"= period\")\n\n[^a]: Other.\n", 5,
               "was checked, but the page would not show it");

  // Only pandoc reads Markdown inside a block of HTML.
  write_notebook("# T\n\n<div>\n[9 s](#t \"= period\")\n</div>\n");
  assert_contains(test_shell(ARTICLE " --draft").err, "pendulum.md:4: error: the page would show the claim '9 s'");
  assert_contains(test_read("build/article/pendulum.html"), "class=\"claim checked failing\"");
}

TEST(linked_files_are_published_and_pages_follow_their_paths) {
  test_write("notebooks-md/day 3/README.md", "# Day\n\n[back](../pendulum.md#top-title) ![p](../img/dot.png)\n");
  test_write("notebooks-md/волна.md", "# Волна\n");
  test_write("models/rod.c", "source");
  test_ok("mkdir notebooks-md/img && cd notebooks-md/img && touch dot.png dark.png clip.mp4 'a b.csv' unused.png");

  const char *page =
      page_of("# Top title\n\n[a](<img/a b.csv>) [b](day%203/) [c](../models/rod.c) <a href=волна.md>d</a>\n\n"
              "<video src=\"img/clip.mp4\" controls></video>\n\n"
              "<picture><source srcset=\"img/dark.png 2x, img/dot.png 1x\"><img src='img/dot.png'></picture>\n");
  assert_contains(page, "href=\"day%203/README.html\"");
  assert_contains(page, "href=\"волна.html\"");
  assert_contains(page, "srcset=\"img/dark.png 2x, img/dot.png 1x\"");
  assert_contains(test_read("build/article/day 3/README.html"), "href=\"../pendulum.html#top-title\"");
  assert_contains(test_read("build/article/day 3/README.html"), "href=\"../fieldbook/site.css\"");
  assert_string_equal(test_ok("ls build/article/img"), "a b.csv\nclip.mp4\ndark.png\ndot.png\n");
  assert_string_equal(test_read("build/article/project/models/rod.c"), "source");
}

TEST(no_link_publishes_a_private_file) {
  test_write("secret.txt", "outside");
  test_write("project/.env", "hidden");
  test_write(
      "project/notebooks-md/a.md",
      "# A\n\n[a](../../secret.txt)\n\n[b](link.txt)\n\n[c](../.env)\n\n<video src=\"../../secret.txt\"></video>\n");
  test_ok("ln -s ../../secret.txt project/notebooks-md/link.txt");

  const test_result result = test_shell("cd project && " ARTICLE " --draft");
  assert_contains(result.err, "a.md:3: error: ../../secret.txt is outside the project");
  assert_contains(result.err, "a.md:5: error: link.txt is outside the project");
  assert_contains(result.err, "a.md:7: error: ../.env is hidden");
  assert_int_equal(test_shell("grep -rxE 'outside|hidden' project/build/article").status, 1);
  assert_int_equal(test_shell("cd project && " ARTICLE).status, 1);
}

RUN_TESTS(CASE(every_part_of_a_notebook_reaches_the_page), CASE(a_notebook_saved_on_windows_gives_the_same_page),
          CASE(the_language_sets_the_words_that_are_added), CASE(headings_have_the_anchors_of_a_git_host),
          CASE(a_changed_bibliography_changes_the_page), CASE(what_cannot_be_shown_stops_the_build_with_its_line),
          CASE(a_notebook_runs_no_code_and_reads_no_files), CASE(the_page_shows_exactly_the_claims_that_were_checked),
          CASE(linked_files_are_published_and_pages_follow_their_paths), CASE(no_link_publishes_a_private_file))
