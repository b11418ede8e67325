// Notebooks as papers, through the real pandoc and TeX.
#include "tests/kit/publish/publishing.h"

static const char *words_of(const char *pdf) { return test_ok("pdftotext '%s' - | tr -s '\\n ' ' '", pdf); }

TEST(a_paper_comes_as_pdf_word_and_sources_that_build_alone) {
  write_sample();
  test_ok("pendulum paper");

  const char *pdf = words_of("build/paper/everything.pdf");
  assert_contains(pdf, "Institute of Swings");
  assert_contains(pdf, "Figure 1. A swing takes 2.0 s");
  assert_contains(pdf, "See Equation 1, (4), 3, Equation 2,");
  assert_contains(pdf, "Horologium Oscillatorium");
  assert_contains(pdf, "A note in a caption.");
  assert_contains(pdf, "\\input{secret}");
  assert_contains(pdf, "How each number was measured");
  assert_contains(pdf, "4.01461 s");
  assert_lacks(pdf, "??");
  assert_lacks(test_ok("pdffonts build/paper/everything.pdf"), " no  no ");

  assert_contains(test_read("build/paper/everything.tex"),
                  "\\fbstrike{It never moves at all, whatever one does to it}");
  assert_contains(test_read("build/paper/everything.bib"), "huygens1673");
  assert_lacks(test_read("build/paper/everything.bib"), "uncited");

  const char *word = test_ok("unzip -p build/paper/everything.docx word/document.xml");
  assert_contains(word, "<m:oMath>");
  assert_contains(word, "<w:strike");
  assert_contains(word, "<pic:pic>");
  assert_lacks(word, "#results");

  test_ok(
      "mkdir upload && cd upload && tar xf ../build/paper/everything.arxiv.tar.gz && pdflatex -halt-on-error paper.tex");
  test_ok("pendulum paper --out again && diff -r build/paper again");
}

TEST(a_journal_brings_its_template_and_its_class) {
  write_sample();
  test_write("journal/swings.cls", "\\ProvidesClass{swings}\\LoadClass[twocolumn]{article}\\RequirePackage{natbib}\n");
  test_write("journal/swings.tex",
             "\\documentclass{swings}\n$for(header-includes)$$header-includes$$endfor$\n\\begin{document}\n"
             "Sent to $venue$: $title$, by $for(author)$$author$$sep$ and $endfor$.\n\n$body$\n\\end{document}\n");
  test_ok("sed -i '2i venue: Swings & Rods\\ncite-method: natbib' notebooks-md/everything.md");
  test_ok("pendulum paper --journal journal/swings.tex --width 80mm --no-appendix --no-docx");

  const char *pdf = words_of("build/paper/everything.pdf");
  assert_contains(pdf, "Sent to Swings & Rods: A slow pendulum");
  assert_contains(pdf, "Horologium");
  assert_lacks(pdf, "How each number was measured");
  assert_contains(test_read("build/paper/everything.tex"), "\\citep[p.~3]{huygens1673}");
  assert_contains(test_ok("tar tf build/paper/everything.arxiv.tar.gz"), "swings.cls");
  assert_false(exists("build/paper/everything.docx"));
}

TEST(with_no_tex_the_other_formats_are_written) {
  write_notebook("# T\n\nIt takes [2.0 s](#t \"= period\").\n");
  test_ok("pendulum paper");
  test_ok("mkdir bin && for program in pendulum pandoc env tar gzip; do ln -s $(command -v $program) bin; done");

  const test_result result = test_shell("PATH=$PWD/bin pendulum paper");
  assert_int_equal(result.status, 0);
  assert_contains(result.err, "there is no PDF, since pdflatex is not installed; 'make setup paper'");
  assert_string_equal(test_ok("ls build/paper"), "pendulum.arxiv.tar.gz\npendulum.docx\npendulum.tex\n");
}

TEST(one_paper_leaves_the_others_and_no_edit_is_lost) {
  write_notebook("---\nlang: de\n---\n\n# Größe\n\n<img src=\"a.svg\" width=100>\n\n<video src=\"a.svg\"></video>\n");
  test_write("notebooks-md/a.svg",
             "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><circle r='4'/></svg>");
  test_write("notebooks-md/day/two.md", "# Two\n");
  assert_contains(test_shell("pendulum paper").err, "pendulum.md:9: note: a paper has no place for <video>");
  assert_true(exists("build/paper/pendulum-figures/1-a.pdf"));

  test_ok("pendulum paper day/two");
  assert_true(exists("build/paper/pendulum.pdf") && exists("build/paper/day-two.pdf"));
  assert_refused("pendulum paper three", "unknown notebook");
  assert_refused("echo % >> build/paper/pendulum.tex; pendulum paper",
                 "pendulum.tex was not written by fieldbook, or has been changed");
}

#define LONG_TITLE "--set 'title=A title that runs on and on, far past the edge of any column'"

TEST(a_figure_whose_type_had_to_shrink_is_pointed_out_each_time) {
  keep_a_store();
  write_notebook("# T\n\n![The rod](long/rod.svg)\n");
  test_ok("pendulum figures pendulum --only rod --out notebooks-md/long " LONG_TITLE);

  for (int i = 0; i < 2; i++) {
    assert_contains(test_shell("pendulum figures pendulum --only rod --out column --width 60mm " LONG_TITLE).err,
                    "note: column/rod.pdf is crowded at this width");

    const test_result result = test_shell("pendulum paper --no-docx --width 60mm");
    assert_contains(result.err, "pendulum.md:3: note: long/rod.svg is crowded at this width");
    assert_int_equal(result.status, 0);
  }
  assert_null(strstr(test_shell("pendulum paper --no-docx").err, "crowded"));
}

TEST(what_cannot_be_printed_stops_the_paper_with_its_line) {
  assert_stops("pendulum paper", "# T\n\n[9 s](#t \"= period\")\n", 3, "9 s");
  assert_stops("pendulum paper", "# T\n\nA wave is\nволна.\n", 4, "the paper's font has no 'в'");
  assert_stops("pendulum paper", "# T\n\nIn\n$x \\in \\Reals$.\n", 4, "LaTeX does not know \\Reals");
}

RUN_TESTS(CASE(a_paper_comes_as_pdf_word_and_sources_that_build_alone),
          CASE(a_journal_brings_its_template_and_its_class), CASE(with_no_tex_the_other_formats_are_written),
          CASE(one_paper_leaves_the_others_and_no_edit_is_lost),
          CASE(a_figure_whose_type_had_to_shrink_is_pointed_out_each_time),
          CASE(what_cannot_be_printed_stops_the_paper_with_its_line))
