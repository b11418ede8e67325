// How notebooks are read: where claims can stand, and what is checked besides them.
// The pendulum's `seconds` and `plain` both measure 0.2083.
#include "kit/claims/report.h"
#include "tests/support/support.h"

#define CLAIM(text, formula) "[" text "](#x \"= " formula "\")"
#define RIGHT CLAIM("0.21", "plain")
#define WRONG CLAIM("9", "plain")
#define FALSE_WORDS CLAIM("long", "seconds > 1")
#define IMAGE(alt) "![" alt "](https://example.org/a.png)"
#define PICTURE IMAGE("A picture")

// Every failure and every listed number, a line each.
static const char *findings(const char *markdown) {
  g_autoptr(GPtrArray) notebooks = g_ptr_array_new();
  g_ptr_array_add(notebooks, fb_notebook_parse("pendulum.md", markdown));
  g_autoptr(fb_report) report = fb_verify(test_store(), notebooks, (fb_verify_options){0});

  g_autoptr(GString) found = g_string_new(NULL);
  FB_EACH_IN(finding, fb_finding, g_array_index(report->reviews, fb_review, 0).findings) {
    const char *problem = finding->verdict.problem;
    if (problem) g_string_append_printf(found, "%zu:%zu: error: %s\n", finding->line, finding->column, problem);
    if (finding->note)
      g_string_append_printf(found, "%zu:%zu: note: %s\n", finding->line, finding->column, finding->note);
  }
  return test_format("%s", found->str);
}

typedef struct {
  const char *markdown;
  const char *expected; // words of its one failure, or of its one note if it has none; NULL if it must have neither
} sample;

static size_t count_of(const char *text, const char *part) {
  size_t count = 0;
  for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) count++;
  return count;
}

static bool reads_as_expected(const char *markdown, const char *expected) {
  const char *found = findings(markdown);
  const bool wants_note = expected && strstr(expected, "note:");
  const bool is_alone = count_of(found, wants_note ? "\n" : " error: ") == 1;
  if (expected ? strstr(found, expected) && is_alone : !*found) return true;

  print_error("%s\n  expected: %s\n  found: %s\n", markdown, expected ? expected : "nothing", found);
  return false;
}

// Each sample is also tried as Windows saves it.
static void check_samples(const sample *samples) {
  int wrong = 0;
  for (; samples->markdown; samples++) {
    g_autoptr(GString) saved = g_string_new(samples->markdown);
    g_string_replace(saved, "\n", "\r\n", 0);
    g_string_prepend(saved, "\xef\xbb\xbf");
    wrong +=
        !reads_as_expected(samples->markdown, samples->expected) || !reads_as_expected(saved->str, samples->expected);
  }
  assert_int_equal(wrong, 0);
}

#define CHECK(...) check_samples((const sample[]){__VA_ARGS__{0}})

TEST(claims_work_wherever_links_do) {
  CHECK({"# On " WRONG, "1:7: error: text says 9, but"}, {"- a\n  - " WRONG, "2:6: error"},
        {"> é\n> ü " WRONG, "2:6: error"}, {"> [!WARNING]\n> " WRONG, "2:4: error: text says 9, but"},
        {"| a |\n|---|\n| " WRONG " |", "3:4: error"},
        {"| a | b |\n|---|---|\n| mean $|T|$ | " WRONG " |", "3:17: error: text says 9, but"},
        {"So [9][r].\n\n[r]: #x '= plain'", "1:5: error"}, {"a\rb\r\t" WRONG, "3:3: error"},
        {"[0.21](#x \"=\n plain\")"}, {"> [0.21](#x\n> \"= plain\")"}, {"[0.21]\n\n[0.21]:\n  #x\n  \"= plain\""},
        {"::: {.callout-note}\n" WRONG "\n:::", "2:2: error: text says 9, but"},
        {"Term\n:   One.\n\n    Two " WRONG, "4:10: error: text says 9, but"},
        {"a.  One.\nb.  Two.\n\n    More " WRONG, "4:11: error: text says 9, but"},
        {"A\n:   B\n\n    C\n    :   D\n\n        " WRONG, "7:10: error: text says 9, but"},
        {"(1) One.\n(2) Two " RIGHT},
        {"-------------\n Name  Value\n-----  ------\n a     b\n\n       " WRONG "\n-------------",
         "6:9: error: text says 9, but"},
        {"      " WRONG "  b\n  -----  ---\n  a      b", "1:8: error: text says 9, but"}, );
}

TEST(claims_are_ignored_in_code) {
  CHECK({"`" WRONG "`\n\n```\n" WRONG "\n```\n\n    " WRONG "\n\n<!-- " WRONG " -->\n\n[a](# \"a title\")"},
        {"```{r, sep=\"=a\"}\n[^a]: 9 s\n$ " WRONG "\n```\n\n~~~\n" WRONG "\n~~~\n\n`$` " RIGHT " `$`"},
        {"- a\n\n  ```\n  9 s\n  ```\n\n> ```\n> 9 s\n> ```\n\n```\n```"},
        {"<pre><code>" WRONG " 9 s</code></pre>\n\n<i title=\"\" lang='x'>a</i> <code>9 s</code>"},
        {"<script>\nlet a = \"= 9 s\";\n</script>"}, {"A.[^a]\n\n[^a]: B.\n\n        " WRONG},
        {"```{r, fig.cap=\"After 9 s\"}\nplot(3)\n```", "1:23: error: alt text says 9 s"},
        {"```{python}\n#| fig-cap: " RIGHT "\n```", "cannot stand in a chunk's options"},
        {"```\ncode\n\n" WRONG, "1:1: error: this code fence is never closed"},
        {"<!-- aside\n\n" WRONG, "1:1: error: this <!-- is never closed"}, );
}

TEST(footnotes_are_read_whole) {
  CHECK({"A.[^a]\n\n[^a]: First.\n\n    Second " WRONG, "5:13: error: text says 9, but"},
        {"A.[^1]\n\n[^1]: " WRONG, "3:8: error: text says 9, but"},
        {"A.[^1][^2]\n\n[^1]: 9.9s\n[^2]: https://example.org/3", "3:7: error: text says 9.9s, which"},
        {"A.^[Inline, " WRONG ".]", "1:14: error: text says 9, but"}, {RIGHT "[^1]\n\n[^1]:\n    Below."},
        {PICTURE "\n\n[^1]: Of 3.\n\nText.[^1]", "note: text says 3"},
        {"A.[^gone]", "the footnote [^gone] is not defined"}, {"[^idle]: " RIGHT, "never referred to"}, );
}

TEST(the_front_matter_shows_some_fields) {
  CHECK({"---\nabstract: It is " WRONG " # 9 s\n---\n", "2:18: error: text says 9, but"},
        {"---\nabstract: |\n    One.\n\n    Two " WRONG "\ndate: 2026-01-01\n---\n", "5:10: error: text says 9, but"},
        {"---\ntitle: \"A [9](#x \\\"= plain\\\")\"\n---\n", "2:12: error: text says 9, but"},
        {"---\ntitle: 'It''s " WRONG "'\n---\n", "error: text says 9, but"},
        {"---\nsubtitle:\n  In 9 s\n---\n", "3:6: error: text says 9 s, which"},
        {"---\ntitle:\nfontsize: 11pt\ngeometry: margin=2cm\nsep: \"=a\"\n---\n"},
        {"---\nkeywords: " RIGHT "\n---\n", "it lies in the front matter"}, );
}

TEST(maths_is_read_as_pandoc_reads_it) {
  CHECK(
      {"It cost $5 and " WRONG ", then $12.", "error: text says 9, but"},
      {"From $5 " RIGHT " to 6$.", "between two $ signs"},
      {"$$\nE\n=\n- 2 a\n+ 3 b\n\t4 c\n$$ {#eq-e}\n\n[See](#eq-e), @eq-e."},
      {"```math {#eq-f}\nf' = 2 m\n```\n\n$`2\\,m x`$ and [it](#eq-f)"},
      {"\\newcommand{\\pair}[2]{#1 #2}\n\n\\begin{equation}\na = 2 b \\label{eq:1}\n\\end{equation}\n\nSee \\eqref{eq:1}."},
      {"$f' = g$, $a[i](x = y)$, $[a][b]$, $a*b*c$, $x^2 + 2\\pi h$, $t = 0$, $\\frac{1}{2} m v^2$, $2\\,\\mathrm{d}x$"},
      {CLAIM("$208\\,\\mathrm{ms}$", "seconds") " " CLAIM("$N = 840$", "given")}, );
}

TEST(numbers_in_maths_are_seen) {
  CHECK({"$9.9\\,\\mathrm{s}$", "1:2: error: text says 9.9"}, {"$t \\approx9\\text{ ms}$", "error: text says 9"},
        {"$t = 9$ s", "error: text says 9 s"}, {"$50\\%$", "error: text says 50"},
        {"$30^\\circ$", "error: text says 30"}, {"30$^\\circ$", "error: text says 30"},
        {"$\\SI{9}{\\second}$", "error: text says 9"}, {"$\\text{after 9 s}$", "error: text says 9 s"},
        {"```math\ng = 9.81\\ \\mathrm{m/s^2}\n```", "2:5: error: text says 9.81"},
        {"$r = 0.95$", "note: text says 0.95"}, {PICTURE " With $N = 840$.", "note: caption says 840"},
        {"3 $m$", "note: text says 3,"}, );
}

TEST(only_double_tildes_and_del_retract) {
  CHECK({"It takes ~x, so it is " FALSE_WORDS ", and a~b.", "is false"}, {"So ~" FALSE_WORDS "~.", "is false"},
        {"So ~~ " FALSE_WORDS " ~~.", "is false"}, {"- ~~a\n- " FALSE_WORDS "~~", "is false"},
        {"\\~~" FALSE_WORDS "~~", "is false"},
        {"~~It is ~" FALSE_WORDS "~~ and " CLAIM("~~long~~", "seconds > 1") " in H~2~O."},
        {"So <DEL class=\"a\">" FALSE_WORDS "</del>, " CLAIM("short", "seconds < 1")},
        {"<del>\n\n" FALSE_WORDS "\n\n</del>\n\n" CLAIM("short", "seconds < 1")},
        {"So <s>" CLAIM("short", "seconds < 1") "</s>", "only ~~ and <del> retract"}, );
}

TEST(a_claim_that_is_no_link_fails) {
  CHECK({"[0.21](#x \"= plain)", "did not read this claim as a link"}, {"0.21](#x \"= plain\")", "did not read"},
        {"[0.21] (#x \"= plain\")", "did not read"}, {"[0.21](#x \"= plain\"", "did not read"},
        {"[0.21](#x = plain\")", "did not read"}, {"[0.21](#x \"= plain\"\")", "did not read"},
        {"[0.21(#x \"= plain\")", "did not read"}, {"[0.21](= plain)", "did not read"},
        {"[0.21](=plain)", "read as the link's target"}, {"[0.21](#x “= plain”)", "curly quotes"},
        {"[0.21](#x\"=plain\")", "read as the link's target"}, {"[0.21](\"= plain\")", "did not read"},
        {"[0.21](#x\u00a0\"= plain\")", "non-breaking"}, {"[exactly zero][gone]", "reference is not defined"},
        {"[r]: #x \"= plain\"", "no link uses this reference"},
        {"[0.21][r]\n\n[r]: #x \"= plain\"\n[R]: #x \"= 2\"", "4:1: error: this claim's reference is defined twice"},
        {"| a |\n|---|\n| b | " RIGHT " |",
         "3:12: error: Markdown did not read this claim as a link: it lies in text that is dropped"},
        {"| [0.21][r] |\n|---|\n| b | [9][r] |\n\n[r]: #x \"= plain\"", "3:10: error"},
        {"<a href=\"#\" title=\"= plain\">0.21</a>", "an HTML link"}, {"<div>\n" RIGHT "\n</div>", "inside HTML"},
        {"<img src=\"https://example.org/a.png\" alt='" RIGHT "'>", "did not read"},
        {"![0.21](https://example.org/a.png \"= plain\")", "an image cannot be a claim"},
        {IMAGE("At " RIGHT), "cannot stand in an image's alt text"},
        {"The \"=\" sign, \"x\" = y, m[i][j] and <a href=\"#\" title=\"y\">z</a>."}, );
}

TEST(a_number_with_a_unit_fails_wherever_it_is_seen) {
  CHECK(
      {"It is 0.299(2) s.", "error: text says 0.299(2) s,"},
      {"In two ways, for nine seconds.", "error: text says nine seconds,"},
      {"It may, one day.", "note: text says one day,"},
      {"$2\\times10^{-3}\\,\\mathrm{m}^2\\,\\mathrm{s}^{-1}$", "1:2: error"},
      {"The lag is 9.9 s.", "1:12: error: text says 9.9 s, which no claim covers"}, {"# Up by 5%", "1:9: error"},
      {"| a |\n|---|\n| 3 km |", "3:3: error"}, {"|n|lag (ms)|\n|-|:-|\n|`a|b` $|c|$|3|", "error: text says 3,"},
      {"> n | lag (ms)\n> -|-\n> a | b\n> c | " CLAIM("0.21", "seconds"), "208"},
      {"| lag (ms) | n |\n|---|---|\n| 3 | a |", "3:3: error: text says 3,"},
      {"| a | b |\n|---|---|\n| lag (ms) | 3 |", "3:14: error: text says 3,"},
      {"| a | b | Unit |\n|---|---|---|\n| lag | 3 | ms |", "3:9: error: text says 3,"},
      {IMAGE("After 9 s"), "1:9: error: alt text says 9 s"}, {"[a](# \"After 9 s\")", "1:14: error: alt text says 9 s"},
      {PICTURE "{fig-alt=\"After 9 s\"}", "error: alt text says 9 s"},
      {"::: {.callout-note title=\"After 9 s\"}\nA.\n:::", "error: alt text says 9 s"},
      {"<img src=\"https://example.org/a.png\" alt=\"After 9 s\" width=\"50%\">", "error: alt text says 9 s"},
      {"<table><tr><td>9&nbsp;<b>s</b></td></tr></table>", "1:16: error"},
      {"```{=html}\n<p>9 s</p>\n```", "2:4: error"}, {"It is **9** s.", "error: text says 9 s"},
      {"It is [9]{.mark} s.", "error: text says 9 s"}, {"It is &#57;&thinsp;s.", "error: text says 9"},
      {"~~It is 9 s.~~", "error: text says 9 s"}, {"A table 3 m long.", "error: text says 3 m"},
      {"[see @writer2020, for 9 s]", "error: text says 9 s"}, {"## References\n\nA 9 m blade.", "error: text says 9 m"},
      {"With 840 blades.", "1:6: note: text says 840, which no claim covers"}, {"## 840 blades", "note: text says 840"},
      {IMAGE("Of 7") " Words.", "note: alt text says 7"}, );
}

TEST(names_that_hold_digits_are_no_quantities) {
  CHECK({CLAIM("2", "given") " 1/s, " CLAIM("2", "given") " m s^-1^ and the 3 in a row", "note: text says 3,"},
        {"Figure 3, Fig. 2h, Figures 2 and 3, Table 1, Section 2.1, §4, eq. (3), pp. 33–35, `x = 4 s`, rk8pd, 3-D."},
        {"Luhar and Nepf (2011), (Wang et al., 2005), (Wang 2005, Luhar and Nepf 2011), (J. Fluid Mech. 541, 2005)."},
        {"[@writer2020; -@2020a, p. 12] @fig-2 [@smith:04, 33-35] {#a}"},
        {"On 2026-01-31, 2 January 2026, March 3, 2025, in the 1990s and in 2005."},
        {"With gnuplot 5.4, Debian 12, version 2 and 0.1.0, under CC BY 4.0."},
        {"https://example.org/3s <https://example.org/50%25> doi:10.1017/S002 arXiv:2101.00001 data/3.csv 3@a.org"},
        {"## 2.1 Method\n\n## 3. results\n\nAs in [1, 2].\n\n## References\n\n[1] A. Writer, J. Stuff 56, 2003–2017."},
        {"![a](https://example.org/a.png \"live: run=length=2; shot=1\"){#fig-a width=50%}"},
        {"## References\n\n## Next\n\nOf 3.", "note: text says 3"}, {"Within [2, x].", "note: text says 2"}, );
}

TEST(every_number_in_a_caption_is_covered) {
  CHECK({PICTURE " It takes 21.", "error: caption says 21, which no claim covers"},
        {PICTURE "\n\nIt takes 3.\n\nAnd 4 here.", "3:10: error"}, {PICTURE "\n" PICTURE "\n\nBoth 3.", "4:6: error"},
        {"- " PICTURE "\n\n  In **3**.", "3:8: error"}, {PICTURE "&nbsp;\n\nSo 5.", "error: caption says 5"},
        {PICTURE " Words.\n\nThen 3.", "note: text says 3"}, {PICTURE "\n\n## Results\n\nThen 4.", "note: text says 4"},
        {PICTURE " With 2000 blades.", "error: caption says 2000"},
        {PICTURE " See [run 4](#).", "error: caption says 4"}, {PICTURE " Just ½.", "error: caption says ½"},
        {PICTURE " " WRONG, "error: caption says 9, but"}, {IMAGE("") "{#fig-a}\n\nOf 3.", "error: caption says 3"},
        {IMAGE("Of 3") "{#fig-a}\n\nThen 4.", "1:6: error: caption says 3"},
        {IMAGE("At " WRONG) "{#fig-a}", "error: caption says 9, but"},
        {"| a |\n|---|\n| b |\n\n: Of 3 {#tbl-a}", "5:6: error: caption says 3"},
        {"Table: At " WRONG "\n\n| a |\n|---|\n| b |", "error: caption says 9, but"},
        {"Term\n: Of 3.", "note: text says 3"},
        {"<p style=\"a: 1\"><img src=\"https://example.org/a.png\"></p><!-- > 5 -->\n<p><em>R&D 6</em></p>",
         "2:12: error: caption says 6"},
        {"<figure>\n<img src=\"https://example.org/a.png\" width=\"9\">\n<figcaption>Figure 2:&#32;<b id=\"3\">21</b>"
         "</figcaption>\n</figure>\n\nThen 4.",
         "3:37: error: caption says 21"}, );
}

TEST(images_are_found_however_they_are_shown) {
  CHECK({"![a](gone.png)", "1:1: error: the image gone.png is missing"},
        {"![][r]\n\n[r]: gone.png", "gone.png is missing"},
        {"<p>\n<img alt=\"a > b\"\n  src=\"gone.png\">\n</p>", "3:8: error: the image gone.png is missing"},
        {"> <img\n> src='gone.png'>", "gone.png is missing"}, {"A <IMG width=9 SRC=gone.png> b", "gone.png is missing"},
        {"<object data=\"gone.svg\"></object>", "gone.svg is missing"},
        {"<embed src=\"a&amp;b.svg\">", "a&b.svg is missing"},
        {"<picture><source srcset=\"https://example.org/a.png 1x, gone.png 2x\"></picture>", "gone.png is missing"},
        {"<video poster=\"gone.png\"></video>", "gone.png is missing"},
        {"<div style=\"background: url('gone.png')\"></div>", "gone.png is missing"},
        {"<!--\n<img src=\"gone.png\">\n-->"}, );
}

TEST(links_lead_somewhere) {
  test_write("pages/other é.md", "# The `lag`, again\n");
  CHECK(
      {"[a](#gone)", "1:2: error: this link is dead: pendulum.md has no heading #gone"},
      {"[a](gone.md)", "there is no file gone.md"}, {"<a href=\"gone.md\">a</a>", "there is no file gone.md"},
      {"[a][r]\n\n[r]: gone.csv", "there is no file gone.csv"},
      {"[a](<pages/other é.md#gone>)", "has no heading #gone"}, {"# Method\n\n[a](#Method)", "did you mean #method?"},
      {"[a](pages/other%20%C3%A9.md#the-lag-again) [b](pages/) [c](https://example.org/gone) [d](mailto:a@b) [e](#top)"},
      {"## दोलक की गति\n\n## ลูกตุ้ม\n\n[a](#दोलक-की-गति) [b](#ลูกตุ้ม) [c](#दलक-क-गत)"},
      {"## 2. A & b.c\n\n[GitHub](#2-a--bc) [pandoc](#a-b.c)"}, {"## A\n\n## A\n\nB\n-\n\n[a](#a-1) [b](#b)"},
      {"## A {#sec-a .unnumbered}\n\n<a name=\"b\"></a>\n\n::: {#c}\n:::\n\n[a](#sec-a) [b](#b) [c](#c)"},
      {"[" PICTURE "](#fig-a) [b](#ref-key) [@key]"}, );
}

RUN_TESTS(CASE(claims_work_wherever_links_do), CASE(claims_are_ignored_in_code), CASE(footnotes_are_read_whole),
          CASE(the_front_matter_shows_some_fields), CASE(maths_is_read_as_pandoc_reads_it),
          CASE(numbers_in_maths_are_seen), CASE(only_double_tildes_and_del_retract),
          CASE(a_claim_that_is_no_link_fails), CASE(a_number_with_a_unit_fails_wherever_it_is_seen),
          CASE(names_that_hold_digits_are_no_quantities), CASE(every_number_in_a_caption_is_covered),
          CASE(images_are_found_however_they_are_shown), CASE(links_lead_somewhere))
