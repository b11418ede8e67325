// The LaTeX reader: what it takes for claims, quantities and layout, and where it reports them.
#include "kit/claims/latex/manuscript.h"
#include "kit/claims/report.h"
#include "kit/units/units.h"
#include "tests/support/support.h"

#define PREAMBLE "\\documentclass{article}\\usepackage[study=pendulum]{fieldbook}"

// A line "FILE:LINE:COLUMN: MESSAGE" for each failure of the manuscript main.tex.
static const char *list_failures(const char *source, bool strict) {
  assert_true(fb_units_load(NULL));
  g_autoptr(fb_manuscript) manuscript = fb_manuscript_parse("main.tex", source);
  g_autoptr(GPtrArray) notebooks = g_ptr_array_new();
  fb_manuscript_move_notebooks(manuscript, notebooks);
  g_autoptr(fb_report) report = fb_verify(test_store(), notebooks, (fb_verify_options){.strict = strict});

  GString *lines = g_string_new(NULL);
  FB_EACH_IN(review, fb_review, report->reviews)
    FB_EACH_IN(finding, fb_finding, review->findings)
      if (finding->verdict.problem)
        g_string_append_printf(lines, "%s:%zu:%zu: %s\n", review->notebook->path, finding->line, finding->column,
                               finding->verdict.problem);
  return test_keep(g_string_free(lines, FALSE), g_free);
}

// The body starts on line 2.
static const char *check_body(const char *body, bool strict) {
  return list_failures(test_format(PREAMBLE "\\begin{document}\n%s\n\\end{document}\n", body), strict);
}

// Each sentence holds with 2007 in the place of its @, and fails with 2050.
TEST(a_claim_is_checked_wherever_text_is_printed) {
  static const char *const sentences[] = {
      "\\claim{period}{@~ms}",
      "\\claim{= period} %\n {@\\,ms}",
      "\\claim{period}{$@\\,\\mathrm{ms}$}",
      "\\claim{period}{\\qty{@}{\\milli\\second}}",
      "\\claim{period}{\\SI{@ \\pm 2}{ms}}",
      "\\claim{period}{\\unit[@]{ms}}",
      "\\claim{period}{@~\\si{\\ms}}",
      "\\claim{period}{$@\\times10^{-3}$~s}",
      "\\claim{period}{@\\texttimes10\\textsuperscript{3}~$\\mu$s}",
      "\\claim{period}{\\textbf{@}\\ ms}",
      "\\claim{period}{@}\\footnote{About 7 swings.}~ms",
      "\\claim{period \\pm 0.1 * period}{@ $\\pm$ 201~ms}",
      "\\section[Short]{It takes \\claim{period}{@~ms}}",
      "\\caption{\\label{a}It takes \\claim{period}{@~ms}}",
      "Text\\footnote{It takes \\emph{\\claim{period}{@~ms}}.}",
      "\\begin{align} T &= \\claim{period}{@}\\,\\text{ms} \\\\[2mm] x &= 1 \\end{align}",
      "\\[ T = \\claim{period}{@\\,\\mathrm{ms}} \\]",
      "\\begin{itemize}\\item[\\claim{period}{@~ms}] a\\end{itemize}",
      "\\unknown{\\claim{period}{@~ms}}",
      "\\newcommand{\\msec}{\\,ms\\xspace}\\claim{period}{@\\msec}",
      "\\def\\msec{\\ifmmode\\mathrm{ms}\\else ms\\fi}\\claim{period}{@~\\msec}",
      "\\newcommand{\\twice}[2][x]{#2 and #2}\\twice{\\claim{period}{@~ms}}",
      "\\newcommand{\\result}{\\ensuremath{@}\\,\\textup{ms}}\\claim{period}{\\result}",
      "\\iffalse 9 s\\else \\claim{period}{@~ms}\\fi",
      "\\ifdraft \\claim{period}{@~ms}\\else none\\fi",
      "\\begin{tabular}{lr} Rod & Period (ms) \\\\ a & \\claim{period}{@} \\end{tabular}",
      "\\begin{tabular}{lr} Rod & $T$ ($10^{-3}$ s) \\\\ a & \\claim{period}{@} \\end{tabular}",
      "\\begin{tabular}{lr} Rod & Period [$\\times10^{-3}\\,\\mathrm{s}$] \\\\ a & \\claim{period}{@} \\end{tabular}",
      "\\begin{tabular}{lr}\\hline Rod & Period \\\\ & (10$^{-3}$ s) \\\\ \\hline a & \\claim{period}{@} \\end{tabular}",
      "\\begin{tabular}{lr} Rod & $T$ [\\si{\\ms}] \\\\ a & \\claim{period}{@} \\end{tabular}",
      "\\begin{tabular}{lr}\\hline Rod & Period \\\\ & (ms) \\\\ \\hline a & \\claim{period}{@} \\end{tabular}",
      "\\begin{tabular}{lr}\\hline Rod & Period \\\\ & ms \\\\ \\hline a & \\claim{period}{@} \\end{tabular}",
      "\\begin{tabular}{lrr}& \\multicolumn{2}{c}{T (ms)}\\\\ Rod & a & b\\\\\\midrule c & & $\\claim{period}{@}$",
      "\\begin{tabular}{lr} Period (ms) & \\claim{period}{@} \\\\ Rod & a \\end{tabular}",
      "\\begin{tabular}{lr} Name & Value \\\\ Period (ms) & \\claim{period}{@} \\end{tabular}",
      "\\begin{tabular}{lrl} Name & Value & Unit \\\\ Period & \\claim{period}{@} & ms \\end{tabular}",
      "\\begin{deluxetable}{lr}\\tablehead{\\colhead{Rod} & \\colhead{T (ms)}}\\startdata a & \\claim{period}{@}",
  };
  for (size_t i = 0; i < FB_COUNT(sentences); i++) {
    g_auto(GStrv) parts = g_strsplit(sentences[i], "@", 2);
    const char *failures = check_body(test_format("%s2007%s", parts[0], parts[1]), false);
    if (*failures) fail_msg("%s: %s", sentences[i], failures);
    assert_contains(check_body(test_format("%s2050%s", parts[0], parts[1]), false), "period measures");
  }
}

TEST(a_retraction_holds_while_its_comparison_is_false) {
  assert_string_equal(check_body("\\retracted{period[long] < period}{It is shorter.} \\given{9.81~m/s$^2$}", true), "");
  assert_contains(check_body("\\retracted{period < period[long]}{It is shorter.}", true), "main.tex:2:1: ");
}

TEST(an_uncovered_quantity_fails_at_its_own_position) {
  static const char *const cases[][2] = {
      {"é 9~s", "2:3"},
      {"a\r\n% b\r\n  9\\,s", "4:3"},
      {"$9\\,\\mathrm{s}$", "2:2"},
      {"\\qty{9}{\\second}", "2:6"},
      {"9\\%", "2:1"},
      {"9~$\\mu$m", "2:1"},
      {"$9^\\circ$", "2:2"},
      {"\\textbf{9cm}", "2:9"},
      {"\\item 9 mm", "2:7"},
      {"\\unknown{9 mm}", "2:10"},
      {"\\unknown[9 mm]", "2:10"},
      {"\\parbox{2cm}{9 s}", "2:14"},
      {"\\footnote{9 s}", "2:11"},
      {"\\caption{9 swings}", "2:10"},
      {"\\caption{2000 Monte Carlo steps}", "2:10"},
      {"\\caption{from 1500 to 2000.}", "2:15"},
      {"\\href{http://a.b/%20}{9 s}", "2:23"},
      {"\\def\\x{9 s}\n\\x", "3:1"},
      {"\\def\\x#1{}\\def\\x#1{#1}\\x{9 s}", "2:26"},
      {"\\begin{tabular}{l}T ($10^3$ s)\\\\9\\end{tabular}", "2:33"},
      {"\\unit[9]{s}", "2:7"},
      {"\\begin{tabular}{l}$T$/s\\\\9\\end{tabular}", "2:26"},
      {"\\begin{tabular}{l}$v$ (m\\,s$^{-1}$)\\\\9\\end{tabular}", "2:38"},
      {"\\begin{tabular}{ll}a & b\\\\T (s) & 9\\end{tabular}", "2:35"},
      {"\\begin{tabular}{lll}a & b & Unit\\\\T & 9 & s\\end{tabular}", "2:39"},
      {"\\verb|%| 9 s", "2:10"},
      {"\\begin{tabular}{l}T (s)\\\\9\\end{tabular}", "2:26"},
  };
  for (size_t i = 0; i < FB_COUNT(cases); i++) {
    const char *failures = check_body(cases[i][0], false);
    assert_contains(failures, test_format("main.tex:%s: ", cases[i][1]));
    assert_contains(failures, "which no claim covers");
  }
  assert_contains(check_body("\\num{5000} steps", true), "no claim covers");
  assert_string_equal(check_body("It tends to 0 as $s$ falls.", false), "");
  assert_contains(list_failures(PREAMBLE "\\title{In 9 s}\\begin{document}\\end{document}", false), "no claim covers");
}

TEST(layout_names_comments_and_code_state_no_quantity) {
  static const char *const bodies[] = {
      "\\vspace{2cm}\\hspace*{-1.5 mm}\\\\[3mm] \\rule[1pt]{2 cm}{3mm}\\setlength\\parskip{2 mm}",
      "\\vskip 2 cm plus 1 mm \\hbox to 3cm{a}\\hrule height 1 mm \\parindent=2 cm \\tabcolsep 3pt \\kern-.5em",
      "\\begin{tabular*}{8 cm}{p{3cm}@{\\hspace{1 mm}}l}\\multirow{2}{2 cm}{a}\\\\\\cline{1-2}\\cmidrule(lr){1-2}",
      "\\begin{tabular}{l}\\multicolumn{1}{p{2 cm}}{b}\\end{tabular}",
      "\\includegraphics[width=8 cm, angle=90]{example-image}\\resizebox{3 cm}{!}{a}\\scalebox{0.5}{a}",
      "\\begin{minipage}[t]{5 cm}a\\end{minipage}\\begin{wrapfigure}{r}{4 cm}\\end{wrapfigure}",
      "\\unknown{name}{2cm}\\unknown[width=2cm]{a}\\unknown{left=2cm,top=3cm}\\begin{unknown}{3cm}\\end{unknown}",
      "\\label{fig:2m}\\ref{fig:2m}\\cite[p.~3]{a2s}\\eqref{5 m}\\begin{equation}a\\tag{2.1}\\end{equation}",
      "a % 9 s \\claim{period}{9 s}\n\\begin{comment}9 s\\end{comment}\\iffalse\\ifx\\a\\b 9 s\\fi\\claim{a}{9 s}\\fi",
      "\\verb+9 s \\claim{a}{b}+\\begin{verbatim}9 s $\\end{verbatim}\\lstinline{9 s}\\texttt{9 s}{\\tt 9 s}\\url{a/9%}",
      "\\lstnewenvironment{shell}{}{}\\begin{shell}9 s $\\end{shell}\\MakeShortVerb{\\|}|9 s $|",
      "\\begin{thebibliography}{99}\\bibitem{a} A 9 m rod, 12, 345 (1999).\\end{thebibliography}",
      "\\begin{tikzpicture}\\draw (0,0) circle (2 cm);\\end{tikzpicture}",
      "\\affiliation{12 A Street}\\pacs{05.45.-a}\\caption{REV\\TeX~4}",
      "\\newcommand{\\hide}[1]{}\\hide{9 s \\claim{period}{9 s}}",
      "\\newcommand{\\be}{\\begin{equation}}\\newcommand{\\ee}{\\end{equation}}\\be 2 m g h \\ee",
      "\\newenvironment{eq}{\\begin{equation}}{\\end{equation}}\\begin{eq}2 m\\end{eq}",
      "\\caption{1907 Franklin Model D roadster, at Spring Training, 2010. Smith 2010a, for costs from 1991 to 2013.}",
      "\\caption{At 01:00 UT on 2012 January 19.}",
      "a\\end{document}\n9 s \\claim{period}{9 s}",
  };
  for (size_t i = 0; i < FB_COUNT(bodies); i++) assert_string_equal(check_body(bodies[i], true), "");
  assert_string_equal(list_failures(PREAMBLE "\\geometry{margin = 2 cm}\\def\\w{8 cm}\\begin{document}", true), "");
}

TEST(source_that_could_hide_a_claim_is_an_error) {
  static const char *const cases[][2] = {
      {"\\newcommand{\\x}{\\claim{period}{9 s}}", "2:17: this \\claim cannot be checked in a macro's definition"},
      {"\\let\\c\\given", "2:7: this \\given cannot be checked"},
      {"\\label{\\claim{period}{9 s}}", "2:8: this \\claim cannot be checked"},
      {"\\renewcommand{\\given}{\\mid}", "\\given belongs to the fieldbook package"},
      {"\\claim{period} 9 s", "2:1: this \\claim needs a formula and a text"},
      {"\\given{\\claim{period}{2 s}}", "inside another claim"},
      {"\\qty{\\claim{period}{2}}{s}", "put the whole command in the claim's text"},
      {"\\claim{plain}{21%}", "2:14: this { is never closed"},
      {"\\claim{period}{2\\unknown~s}", "\\unknown"},
      {"$x\n\na", "2:1: this maths is never closed"},
      {"\\begin{equation} a", "2:1: this \\begin{equation} is never closed"},
      {"\\begin{verbatim}", "2:1: this environment is never closed"},
      {"\\iffalse", "2:1: this \\iffalse has no \\fi"},
      {"\\input{absent}", "2:1: there is no file 'absent'"},
      {"\\includegraphics{absent}", "the image absent.pdf is missing"},
      {"\\includegraphics{\\name}", "cannot tell which file"},
  };
  for (size_t i = 0; i < FB_COUNT(cases); i++) assert_contains(check_body(cases[i][0], false), cases[i][1]);
  assert_contains(list_failures(PREAMBLE " 9 s", false), "there is no \\begin{document}");
  assert_contains(list_failures("\\usepackage[studdy=a]{fieldbook}", false), "no option 'studdy=a'");
}

TEST(each_included_file_has_its_own_findings) {
  test_write("macros.tex", "\\newcommand{\\msec}{\\,ms}\\endinput\n\\claim{a}{b}");
  test_write("parts/one.tex", "\n\\claim{period}{2050\\msec}\\subimport{parts/}{two}");
  test_write("parts/two.tex", "\\input{three}");
  test_write("parts/three.tex", "  9 s");
  test_write("rows.tex", "a & \\claim{period}{2007} \\\\\nb & \\claim{period}{2.007} \\\\");
  const char *failures =
      list_failures(PREAMBLE "\\input macros \\input{glyphtounicode}\\begin{document}\\include{parts/one}"
                             "\\begin{tabular}{ll}Rod & T (ms)\\\\\\input{rows}\\end{tabular}",
                    false);
  assert_contains(failures, "parts/one.tex:2:1: text says 2050");
  assert_contains(failures, "parts/three.tex:1:3: text says 9 s");
  assert_contains(failures, "rows.tex:2:5: ");
  assert_lacks(failures, "rows.tex:1:");
  assert_lacks(failures, "macros.tex");

  test_write("loop.tex", "\\input{loop}");
  assert_contains(check_body("\\input{loop}", false), "loop.tex:1:1: loop.tex includes itself");
}

static double get_graphic_width(const char *options, const char *body) {
  g_autoptr(fb_manuscript) manuscript =
      fb_manuscript_parse("main.tex", test_format("%s\\begin{document}%s", options, body));
  assert_int_equal(manuscript->graphics->len, 1);
  return g_array_index(manuscript->graphics, fb_tex_graphic, 0).width;
}

TEST(a_graphic_has_the_width_of_its_place_on_the_page) {
  const char *two_columns = "\\documentclass[reprint]{revtex4-2}";
  assert_near(get_graphic_width(two_columns, "\\includegraphics[width=2in]{a}"), 50.8, 1e-9);
  assert_near(get_graphic_width(two_columns, "\\includegraphics{a}"), 86, 1e-9);
  assert_near(get_graphic_width(two_columns, "\\begin{figure*}\\includegraphics[width=.5\\linewidth]{a}"), 89, 1e-9);
  assert_near(get_graphic_width("\\documentclass{article}\\usepackage[textwidth=10cm]{fieldbook}",
                                "\\begin{subfigure}[b]{0.4\\textwidth}\\includegraphics[width=\\textwidth]{a}"),
              40, 1e-9);
}

TEST(limits_stop_the_reader) {
  g_autofree char *braces = g_strnfill(FB_MAX_TEX_NESTING + 1, '{');
  assert_contains(check_body(braces, false), "nest deeper than the limit of 200");
  assert_contains(check_body("\\def\\a#1{\\b{#1#1#1#1}}\\def\\b#1{\\a{#1#1#1#1}}\\a{x}", false), "million tokens");

  for (int i = 0; i <= FB_MAX_TEX_FILE_NESTING; i++)
    test_write(test_format("%d.tex", i), test_format("\\input{%d}", i + 1));
  assert_contains(check_body("\\input{0}", false), "deeper than the limit of 15");
}

RUN_TESTS(CASE(a_claim_is_checked_wherever_text_is_printed), CASE(a_retraction_holds_while_its_comparison_is_false),
          CASE(an_uncovered_quantity_fails_at_its_own_position), CASE(layout_names_comments_and_code_state_no_quantity),
          CASE(source_that_could_hide_a_claim_is_an_error), CASE(each_included_file_has_its_own_findings),
          CASE(a_graphic_has_the_width_of_its_place_on_the_page), CASE(limits_stop_the_reader))
