// What a notebook says reaches every format, or else stops the build with its line.
#include "tests/kit/publish/publishing.h"

#define PAPER "pendulum paper --no-docx"
#define WITH_BIBLIOGRAPHY(settings) "---\nbibliography: a.bib\n" settings "---\n\n# T\n\n"

static const char *extract_pdf_text(void) { return test_ok("pdftotext build/paper/pendulum.pdf - | tr -s '\\n ' ' '"); }

static const char *repeat_text(const char *text, int count) {
  g_autoptr(GString) result = g_string_new(NULL);
  for (int i = 0; i < count; i++) g_string_append(result, text);
  return test_format("%s", result->str);
}

static void write_image(void) {
  test_write("notebooks-md/a.svg",
             "<svg xmlns='http://www.w3.org/2000/svg' width='90' height='900'><circle r='4'/></svg>");
}

TEST(tall_and_wide_tables_keep_every_cell_in_one_column_or_two) {
  const char *row = test_format("| run | %s TALLEND |\n", repeat_text("The rod came to rest in still air. ", 10));
  write_notebook(test_format("# T\n\n| Run | Remarks |\n|---|---|\n%s\n: Tall.\n\n|%s\n|%s\n|%s\n\n: Wide.\n\nAfter.\n",
                             repeat_text(row, 20), repeat_text(" integration |", 14), repeat_text("---|", 14),
                             repeat_text(" converged |", 14)));
  test_write("journal/template.tex",
             "\\documentclass[twocolumn]{article}\n$for(header-includes)$$header-includes$$endfor$\n"
             "\\begin{document}\n$body$\n\\end{document}\n");

  const char *const options[] = {"", "--journal journal/template.tex"};
  for (size_t i = 0; i < FB_COUNT(options); i++) {
    test_ok(PAPER " %s && pdftotext build/paper/pendulum.pdf text", options[i]);
    assert_string_equal(test_ok("grep -o TALLEND text | wc -l"), "20\n");
    test_ok("test $(grep -ow integration text | wc -l) -ge 14"); // each part repeats the first column
    assert_contains(extract_pdf_text(), "After.");
  }
}

TEST(what_overflows_the_page_stops_the_paper) {
  write_image();
  assert_stops(PAPER, test_format("# T\n\n$$\n%sz\n$$\n", repeat_text("x + ", 40)), 4, "this equation is");
  assert_stops(PAPER, test_format("# T\n\n![A rod](a.svg)\n\n%s\n", repeat_text("The caption runs on and on. ", 100)),
               5, "too tall for the page");
}

TEST(bibtex_entries_keep_their_public_fields_and_no_others) {
  test_write(
      "notebooks-md/a.bib",
      "% by me@example.org\n@preamble{\"\\newcommand{\\jrod}{Rod Letters}\"}\n@string{cs = \"Clocks\"}\n"
      "@ARTICLE{ads, author = {{Roe}, A.}, title = \"{Orbits}\", journal = {\\mnras}, year = 2001, month = aug}\n"
      "@article{sign, author = {Doe, C.}, title = {At 100 % humidity}, journal = cs # \" & Springs\", year = 2020,\n"
      "  doi = {10.1000/a_b}, annote = {SECRET}, file = {SECRET.pdf}, abstract = {SECRET \\unknown}}\n"
      "@online{who, author = {{World Rod Organization}}, title = {\\jrod}, date = {2020-03},\n"
      "  url = {https://example.org/a%20b}, keywords = {SECRET}}\n@book{uncited, title = {unclosed}\n");
  const char *page = page_of(WITH_BIBLIOGRAPHY("cite-method: natbib\n") "See [@ads, p. 3; @sign] and @who.\n");
  assert_contains(page, "Monthly Notices of the Royal Astronomical Society");
  assert_contains(page, "100 % Humidity");
  assert_contains(page, "Clocks &amp; Springs");
  assert_contains(page, "Rod Letters");

  test_ok(PAPER);
  assert_contains(extract_pdf_text(), "(Roe, 2001, p. 3; Doe, 2020) and World Rod Organization (2020)");
  const char *upload = test_ok("tar xzOf build/paper/pendulum.arxiv.tar.gz");
  assert_contains(upload, "doi = {10.1000/a_b}");
  assert_contains(upload, "url = {https://example.org/a%20b}");
  assert_lacks(upload, "SECRET");
}

TEST(a_csl_reference_is_exported_whole) {
  write_notebook("---\nreferences:\n- {id: a, type: article-journal, title: T, DOI: 10.1000/x, annote: SECRET,\n"
                 "   author: [{literal: Rod and Bob Society}], issued: 2020}\n---\n\n# T\n\n[@a]\n");
  test_ok(PAPER);
  assert_contains(test_read("build/paper/pendulum.bib"), "author = {{Rod and Bob Society}}");
  assert_contains(test_read("build/paper/pendulum.bib"), "doi = {10.1000/x}");
  assert_lacks(test_read("build/paper/pendulum.bib"), "SECRET");
}

TEST(an_unreadable_entry_is_reported_with_its_own_line) {
  test_write("notebooks-md/a.bib", "\n@article{a, title = {T}, journal = {\\jnone}}\n@article{b, journal = jnone}\n"
                                   "@book{c, title = {T} year 2000}\n");
  assert_stops(ARTICLE, WITH_BIBLIOGRAPHY("") "[@a]\n", 7, "a.bib:2: entry a has the undefined macro");
  assert_stops(ARTICLE, WITH_BIBLIOGRAPHY("") "[@b]\n", 7, "a.bib:3: entry b has the undefined macro");
  assert_stops(ARTICLE, WITH_BIBLIOGRAPHY("") "[@c]\n", 7, "a.bib:4: entry c is not valid BibTeX");
}

TEST(subfigures_labels_affiliations_and_videos_reach_each_format) {
  write_image();
  test_write("notebooks-md/clip.mp4", "");
  const char *page = page_of(
      "---\nauthors:\n  - {name: A. Writer, affiliation: \"2, 1\"}\naffiliations:\n  - {name: Rod College, index: 2}\n"
      "  - {name: Swing Institute, index: 1}\n---\n\n# T\n\nSee @fig-right and \\autoref{fig:one}.\n\n"
      "::: {#fig-both layout-ncol=2}\n![LEFT](a.svg)\n\n![RIGHT](a.svg){#fig-right}\n\nBoth.\n:::\n\n"
      "![One.\\label{fig:one}](a.svg)\n\n![A film](clip.mp4){#fig-film}\n");
  assert_contains(page, "<small>Rod College; Swing Institute</small>");
  assert_contains(page, "<b>(b)</b> RIGHT");
  assert_contains(page, ">Figure\u00a01b</a>");
  assert_contains(page, "<video src=\"clip.mp4\" controls");
  assert_true(exists("build/article/clip.mp4"));

  assert_contains(test_shell("pendulum paper").err, "a paper cannot play video");
  assert_contains(extract_pdf_text(), "See Figure 1b and Figure 2.");
  assert_contains(extract_pdf_text(), "(a) LEFT");
  assert_contains(test_ok("unzip -p build/paper/pendulum.docx word/document.xml | sed 's/<[^>]*>//g'"), "(b) RIGHT");
}

TEST(syntax_that_would_be_dropped_or_printed_raw_stops_the_build) {
  assert_stops(ARTICLE, "# T\n\n`{{< a >}}`\n\n{{< include a.md >}}\n", 5, "shortcode {{< include a.md >}}");
  assert_stops(ARTICLE, "# T\n\nIt is `{python} mean` long.\n", 3, "is not evaluated");
  assert_stops(ARTICLE, "---\ndate: today\n---\n\n# T\n", 2, "write the date itself");
  assert_stops(ARTICLE, "---\nWarning: this is prose.\n\n---\n\n# T\n", 1, "neither front matter nor prose");
  assert_stops(ARTICLE, "+++\ndraft = true\n+++\n\n# T\n", 1, "front matter must be YAML");
  assert_stops(ARTICLE, "---\nauthor:\n- {name: A, affiliation: 3}\n---\n\n# T\n", 3, "the index or id 3");
  assert_stops(ARTICLE, "# T\n\n| a | b |\n|---|---|\n| c | d | lost |\n", 5, "has 3 cells");
  test_write("notebooks-md/a.eps", "");
  assert_stops(ARTICLE, "# T\n\n![A plot](a.eps)\n", 3, "a browser cannot show a.eps");
  assert_contains(page_of("---\n\nBetween two rules.\n\n---\n\n# T\n"), "Between two rules.");
}

TEST(the_latex_is_what_an_author_would_write) {
  write_notebook(
      "# T\n\n[1.1e-7 m](#t \"= given\"), [−3.5 m·s⁻¹²](#t \"= given\"), $αx$, [a b]{.mark}, [c]{lang=fr}, "
      "~~[it is quick](#t \"= period < 1\")~~.\n\n\\begin{align}\na &= b \\label{eq:a} \\\\\n&= [c)\n\\end{align}\n\n"
      "| a |\n|---|\n| b |\n\n| c |\n|---|\n| d |\n");
  test_ok("pendulum paper");
  const char *tex = test_read("build/paper/pendulum.tex");
  assert_contains(tex, "$1.1 \\times 10^{-7}$~m, $-3.5$~m$\\cdot$s$^{-12}$, $\\alpha x$, \\fbmark{a b}, c,");
  assert_contains(tex, "\\begin{align}\na &= b \\label{eq:a} \\\\\n&= [c) \\notag\n\\end{align}");
  assert_contains(tex, "\\footnote{A statement that is struck through is retracted");

  // LibreOffice needs an operand before each operator, no alignment characters, and a paragraph between two tables.
  const char *word = test_ok("unzip -p build/paper/pendulum.docx word/document.xml");
  assert_contains(word, "\u200b");
  assert_lacks(word, "<m:eqArr>");
  assert_true(g_regex_match_simple("</w:tbl>\\s*<w:p ?/>", word, 0, 0));
}

TEST(only_a_pdflatex_paper_has_an_archive_for_arxiv) {
  write_notebook("---\npdf-engine: xelatex\n---\n\n# T\n");
  test_ok("mkdir bin && for program in pendulum pandoc env tar gzip; do ln -s $(command -v $program) bin; done");
  assert_contains(test_shell("PATH=$PWD/bin " PAPER).err, "there is no archive for arXiv");
  assert_string_equal(test_ok("ls build/paper"), "pendulum.tex\n");
}

RUN_TESTS(CASE(tall_and_wide_tables_keep_every_cell_in_one_column_or_two),
          CASE(what_overflows_the_page_stops_the_paper), CASE(bibtex_entries_keep_their_public_fields_and_no_others),
          CASE(a_csl_reference_is_exported_whole), CASE(an_unreadable_entry_is_reported_with_its_own_line),
          CASE(subfigures_labels_affiliations_and_videos_reach_each_format),
          CASE(syntax_that_would_be_dropped_or_printed_raw_stops_the_build),
          CASE(the_latex_is_what_an_author_would_write), CASE(only_a_pdflatex_paper_has_an_archive_for_arxiv))
