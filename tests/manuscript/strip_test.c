// The text of an upload.
#include "kit/manuscript/strip.h"
#include "tests/support/support.h"

static const char *strip_source(const char *source) {
  g_autoptr(fb_manuscript) manuscript = fb_manuscript_parse("main.tex", source);
  g_autoptr(GHashTable) moved_files = g_hash_table_new(g_str_hash, g_str_equal);
  const fb_strip_options options = {.bibliography = "LIST", .moved_files = moved_files};
  return test_keep(fb_strip_file(manuscript, manuscript->files->pdata[0], options), g_free);
}

TEST(stripping_changes_nothing_that_tex_prints) {
  static const char *const cases[][2] = {
      {"a% b\n  c\n  % d\n\ne", "a%\n  c\n\ne"},
      {"a % b\r\n% c\r\nd", "a %\nd"},
      {"5\\% \\\\% a\n\\verb|%| \\url{a%20b}", "5\\% \\\\%\n\\verb|%| \\url{a%20b}"},
      {"\\begin{verbatim}% a\n\\claim{a}{b}\\end{verbatim}", "\\begin{verbatim}% a\n\\claim{a}{b}\\end{verbatim}"},
      {"a\n\\begin{comment}\nb\n\\end{comment}\nc", "a\n%\nc"},
      {"\\iffalse a\\else b\\fi \\iftrue c\\else d\\fi", "\\iffalse\\else b\\fi \\iftrue c\\else\\fi"},
      {"\\claim{x[a={1}]} % b\n {2 {m} % c\n} \\given{3}", "2 {m} %\n 3"},
      {"$\\sim\\claim{x}{five}$ \\claim{x}{2\\AA} wide", "$\\sim five$ 2\\AA{} wide"},
      {"\\retracted{x < 1}{small}", "\\sout{small}"},
      {"\\usepackage{url,fieldbook,bm}\\bibliography{a,b}", "\\usepackage{url,bm}LIST"},
      {"\\begin{filecontents}{a.bib}\n@misc{a}\n\\end{filecontents}b", "b"},
      {"a\\end{document} b", "a\\end{document}\n"},
  };
  for (size_t i = 0; i < FB_COUNT(cases); i++) assert_string_equal(strip_source(cases[i][0]), cases[i][1]);
}

// Each case is a preamble, a body, and the stripped body if that differs.
static void check_stripped_bodies(const char *const cases[][3], size_t case_count) {
  for (size_t i = 0; i < case_count; i++) {
    const char *stripped =
        strip_source(test_format("\\documentclass{article}%s\\begin{document}%s", cases[i][0], cases[i][1]));
    const char *expected = cases[i][2] ? cases[i][2] : cases[i][1];
    assert_string_equal(strstr(stripped, "{document}") + strlen("{document}"), expected);
  }
}

#define HIDE "\\newcommand{\\hide}[1]{}"
#define SWITCH "\\newif\\ifdraft"

TEST(text_that_a_macro_or_switch_hides_is_removed) {
  static const char *const cases[][3] = {
      {HIDE, "a\\hide{b {c}\n\n\\claim{x}{1}} d", "a\\hide{} d"},
      {HIDE, "\\hide{a{% b\nc}}d", "\\hide{%\n}d"},
      {HIDE "\\newcommand{\\note}[1]{\\hide{JB: #1}}", "\\footnote{\\note{a}}", "\\footnote{\\note{}}"},
      {"\\newcommand{\\edit}[3][]{#3}", "\\edit[a]{b}{c}", "\\edit[]{}{c}"},
      {"\\def\\note#1{#1}\\long\\def\\note#1{}", "\\note{a}", "\\note{}"},
      {"", HIDE "\\hide{a}", HIDE "\\hide{}"},
      {"\\usepackage[disable]{todonotes}", "\\todo[inline]{a}", "\\todo[]{}"},
      {SWITCH, "\\ifdraft{a}\\else b\\fi", "\\ifdraft\\else b\\fi"},
      {SWITCH "\\drafttrue", "\\ifdraft a\\else b\\fi", "\\ifdraft a\\else\\fi"},
      {SWITCH "\\iffalse\\drafttrue\\fi\\ifdraft\\def\\note#1{#1}\\else\\def\\note#1{}\\fi", "\\note{a}", "\\note{}"},
      {"\\includecomment{n}\\excludecomment{n}", "\\begin{n}\na\n\\end{n}\nb", "%\nb"},
      {SWITCH "\\drafttrue\\ifdraft\\excludecomment{n}\\else\\includecomment{n}\\fi", "\\begin{n}\na\n\\end{n}\nb",
       "%\nb"},
      {"", "\\if0 a\\else b\\fi", "\\if0\\else b\\fi"},
  };
  check_stripped_bodies(cases, FB_COUNT(cases));
}

TEST(text_that_tex_may_print_is_kept) {
  static const char *const cases[][3] = {
      {HIDE, "\\hide ab"},
      {HIDE "\\newcommand{\\both}[1]{#1\\hide{#1}}", "\\both{a}"},
      {HIDE "\\newcommand{\\reveal}{\\renewcommand{\\hide}[1]{##1}}", "\\reveal\\hide{a}"},
      {HIDE "\\AtBeginDocument{\\def\\hide#1{#1}}", "\\hide{a}"},
      {"\\def\\note#1{#1}", "\\footnote{\\note{a}}{\\def\\note#1{}}\\note{b}"},
      {"\\def\\note#1{#1}\\ifpdf\\def\\note#1{}\\fi", "\\note{a}"},
      {"\\ifthenelse{\\equal{a}{b}}{\\def\\note#1{}}{}", "\\note{a}"},
      {"\\providecommand{\\note}[1]{}", "\\note{a}"},
      {"\\usepackage{todonotes}", "\\todo{a}"},
      {SWITCH "\\ifpdf\\drafttrue\\fi", "\\ifdraft a\\else b\\fi"},
      {SWITCH "{\\drafttrue}", "\\ifdraft a\\else b\\fi"},
      {SWITCH "\\def\\enable{\\drafttrue}\\enable", "\\ifdraft a\\else b\\fi"},
      {SWITCH "\\setboolean{draft}{true}", "\\ifdraft a\\else b\\fi"},
      {SWITCH "\\let\\ifdraft\\iftrue", "\\ifdraft a\\else b\\fi"},
      {SWITCH, "\\drafttrue\\ifdraft a\\else b\\fi"},
      {SWITCH, "\\unless\\ifdraft a\\else b\\fi"},
      {SWITCH "\\drafttrue\\ifdraft\\includecomment{n}\\else\\excludecomment{n}\\fi", "\\begin{n}\na\n\\end{n}\nb"},
      {"\\ifpdf\\includecomment{n}\\else\\excludecomment{n}\\fi", "\\begin{n}\na\n\\end{n}\nb"},
      {"", "\\if00 a\\fi"},
  };
  check_stripped_bodies(cases, FB_COUNT(cases));
}

TEST(a_file_that_includeonly_excludes_is_emptied) {
  test_write("one.tex", "a");
  test_write("two.tex", "b");
  g_autoptr(fb_manuscript) manuscript = fb_manuscript_parse(
      "main.tex", "\\documentclass{article}\\includeonly{ one.tex }\\begin{document}\\include{one}\\include{two}");
  g_autofree char *included = fb_strip_file(manuscript, manuscript->files->pdata[1], (fb_strip_options){0});
  g_autofree char *excluded = fb_strip_file(manuscript, manuscript->files->pdata[2], (fb_strip_options){0});
  assert_string_equal(included, "a");
  assert_string_equal(excluded, "");
}

TEST(biblatex_loses_its_private_fields) {
  g_autofree char *stripped =
      fb_strip_biblatex_fields("% header\n  \\field{annotation}{a {b\\}}\n c}\n  \\field{title}{T}\n"
                               "  \\verb{file}\n  \\verb /home/a.pdf\n  \\endverb\n  \\keyw{unread}\n");
  assert_string_equal(stripped, "% header\n  \\field{title}{T}\n");
}

RUN_TESTS(CASE(stripping_changes_nothing_that_tex_prints), CASE(text_that_a_macro_or_switch_hides_is_removed),
          CASE(text_that_tex_may_print_is_kept), CASE(a_file_that_includeonly_excludes_is_emptied),
          CASE(biblatex_loses_its_private_fields))
