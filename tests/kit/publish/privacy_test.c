// Private notebooks, hidden passages and private files reach no output.
#include "kit/publish/visibility.h"
#include "tests/kit/publish/publishing.h"

static const char *select_text(const char *text, unsigned targets) {
  const fb_visibility_options options = {.targets = targets, .removes_comments = true};
  g_autofree char *selected = fb_remove_hidden_content("notebooks-md/a.md", text, options);
  return test_format("%s", selected);
}

static size_t count_lines(const char *text) {
  size_t count = 0;
  for (; *text; text++) count += *text == '\n';
  return count;
}

TEST(hidden_content_is_removed_and_later_lines_keep_their_numbers) {
  static const char *const cases[] = {
      "::: {.content-hidden}\nSECRET\n:::\n",
      "::: content-hidden\nSECRET\n:::\n",
      ":::: {#a .hidden}\n::: {.callout-note}\nSECRET\n:::\n```\n:::\n```\nSECRET\n::::\n",
      "> ::: {.content-visible when-format=revealjs}\n> SECRET\n> :::\n",
      "a [SECRET [b](c)\nSECRET]{.content-hidden} d\n",
      "[a [SECRET]{.content-hidden}]{.mark}\n",
      "```{r include=FALSE}\nSECRET\n```\n",
      "- item\n\n  ~~~{r setup, echo = F}\n  SECRET\n  ~~~\n",
      "```{r, echo=show_code}\nSECRET\n```\n",
      "```{python}\n#| label: a\n#| echo: false\nSECRET\n```\n",
      "```{ojs}\r\n//| include: False\r\nSECRET\r\n```\r\n",
      "```{code-cell}\n:tags: [remove-cell]\nSECRET\n```\n",
      "```{.c .content-hidden}\nSECRET\n```\n",
      "---\nexecute:\n  echo: false\n---\n\n```{python}\nSECRET\n```\n",
      "```{r}\nknitr::opts_chunk$set(fig.dim = c(1, 2), echo = FALSE)\n```\n\n```{r}\nSECRET\n```\n",
      "a <!-- SECRET\n```\nSECRET --> b\n",
      "[a[^n] [b]]{.content-hidden}\n\n[^n]: SECRET\nSECRET\n\n    SECRET\n\n[b]: https://example.org/SECRET\n",
      "[//]: # (SECRET)\n",
      "a <span hidden>SECRET</span> b <img alt='SECRET' HIDDEN=''>\n",
      "<div style=\"color: red; display : none\">\n<div>SECRET</div>\n\nSECRET\n</div>\n",
      "```{=html}\n<p style='visibility:hidden'>SECRET</p>\n```\n",
      "::: {style=\"display:none\"}\nSECRET\n:::\n",
      "---\ntodo: é SECRET\ntitle: A\nreviewers:\n  - SECRET\nnotes: |\n  SECRET\n---\n",
      "---\n{todo: SECRET, title: A, notes: [SECRET]}\n---\n",
      "---\nauthor:\n  name: É\n  phone: SECRET\ntitle: A\n---\n",
      "---\nauthors: [{phone: SECRET, name: A}, B]\n---\n",
      "```{comment}\nSECRET\n```\n",
      "---\n# SECRET\ntitle: Ünïcödé # SECRET\nauthor:\n  # SECRET é\n  - A\n# SECRET\n---\n",
  };
  for (size_t i = 0; i < FB_COUNT(cases); i++) {
    const char *text = test_format("%s\nPUBLIC\n", cases[i]);
    const char *selected = select_text(text, FB_TARGET_ALL);
    assert_lacks(selected, "SECRET");
    assert_true(g_str_has_suffix(selected, "\nPUBLIC\n"));
    assert_int_equal(count_lines(selected), count_lines(text));
  }

  assert_string_equal(select_text("---\ntodo: a\nstudy: b\n---\n", FB_TARGET_ALL), "---\n#\nstudy: b\n---\n");
  assert_string_equal(
      select_text("---\nauthor:\n  - fax: 1\n    name: A\n    phone: 2\n  - name: B\n---\n", FB_TARGET_ALL),
      "---\nauthor:\n  - #\n    name: A\n    #\n  - name: B\n---\n");

  test_write("_quarto.yml", "execute:\n  echo: false\n");
  assert_lacks(select_text("```{r}\nSECRET\n```\n", FB_TARGET_ALL), "SECRET");
  assert_contains(select_text("```{r echo=TRUE}\nPUBLIC\n```\n", FB_TARGET_ALL), "PUBLIC");
}

TEST(text_that_only_resembles_hidden_content_stays) {
  static const char *const cases[] = {
      "````markdown\n::: {.content-hidden}\na\n:::\n```{r echo=FALSE}\nb\n```\n<!-- c -->\n````\n",
      "`[a]{.content-hidden}` and `<!--` and \\[b]{.hidden} and `-->`\n",
      "```{r}\nf(echo = FALSE)\n```\n",
      "<!-- results: periods -->\n\n<!-- end results -->\n",
      "```yaml\necho: false\n```\n",
      "---\ntitle: \"é # a\"\nthanks: a#b\nabstract: |\n  # c\n---\n\n# d\n",
      "---\n\n# A heading between two rules\n\n---\n",
      "<p aria-hidden=\"true\" title=\"a hidden b\" style=\"overflow: hidden\">a</p> `<p hidden>`\n",
      "```html\n<p hidden>a</p>\n```\n",
      "::: {.hidden-depths}\na\n:::\n",
  };
  for (size_t i = 0; i < FB_COUNT(cases); i++) assert_string_equal(select_text(cases[i], FB_TARGET_ALL), cases[i]);
}

TEST(each_format_shows_its_own_passages_and_claims) {
  const char *page = page_of("# T\n\n::: {.content-visible when-format=\"html\"}\nWEB [2.0 s](#t \"= period\")\n:::\n\n"
                             "::: {.content-visible unless-format=html}\nPRINT [4.0 s](#t \"= period[long]\") "
                             "[WORD]{.content-hidden when-format=\"pdf\"}\n:::\n\n"
                             "::: {.content-hidden}\nSECRET [9 s](#t \"= period\")\n:::\n");
  test_ok("pendulum paper");
  const char *const outputs[] = {page, test_read("build/paper/pendulum.tex"),
                                 test_ok("unzip -p build/paper/pendulum.docx word/document.xml")};
  for (size_t i = 0; i < FB_COUNT(outputs); i++) {
    assert_int_equal(strstr(outputs[i], "WEB") != NULL, i == 0);
    assert_int_equal(strstr(outputs[i], "PRINT") != NULL, i > 0);
    assert_int_equal(strstr(outputs[i], "WORD") != NULL, i == 2);
    assert_lacks(outputs[i], "SECRET");
  }
}

TEST(a_paper_keeps_the_text_of_raw_html_and_the_name_of_a_theorem) {
  write_notebook("# T\n\n```{=html}\n<p>Raw text</p>\n```\n\n::: {#thm-a name=\"Small swings\"}\nIt holds.\n:::\n");
  test_ok("pendulum paper --no-docx");
  assert_contains(test_read("build/paper/pendulum.tex"), "Raw text");
  assert_contains(test_read("build/paper/pendulum.tex"), "Small swings");
}

TEST(a_condition_that_cannot_be_applied_stops_the_build) {
  assert_stops(ARTICLE, "# T\n\n::: {.content-visible when-profile=\"lab\"}\na\n:::\n", 3, "no condition other than");
  assert_stops(ARTICLE, "# T\n\n## Notes {.content-hidden}\n", 3, "must be on a closed ::: div");
  assert_stops(ARTICLE, "# T\n\n## Notes {.hidden}\n\nSECRET\n", 3, "would hide only the heading");
  assert_stops(ARTICLE, "# T\n\n::: {.content-hidden}\nSECRET\n", 3, "::: ");
  assert_stops(ARTICLE, "# T\n\n<p hidden>SECRET\n", 1, "has no closing tag");
}

static void write_private_notebooks(void) {
  write_notebook("---\ndraft: false\n---\n\n# T\n");
  test_write(".gitignore", "/build/\nreply*.md\n");
  test_write("notebooks-md/reply-1.md", "# SECRET\n");
  test_write("notebooks-md/_scratch.md", "# SECRET\n");
  test_write("notebooks-md/_old/a.md", "# SECRET\n");
  test_write("notebooks-md/a.md",
             "\xef\xbb\xbf---\r\n\"Draft\": yes # for now\r\n---\r\n# SECRET [9 s](#t \"= nothing\")\r\n");
  test_write("notebooks-md/b.qmd", "---\n{title: SECRET, published: false}\n---\n");
}

TEST(a_private_notebook_has_no_page_and_no_paper_unless_it_is_named) {
  write_private_notebooks();
  const test_result result = test_shell(ARTICLE " --source archive && pendulum paper --no-docx");
  assert_int_equal(result.status, 0);
  assert_contains(result.err, "reply-1.md:1: note: this notebook is not published, since Git ignores it");
  assert_string_equal(test_ok("cd build && ls article/*.html paper/*.tex"),
                      "article/index.html\narticle/pendulum.html\npaper/pendulum.tex\n");
  assert_lacks(test_ok("tar xzOf build/article/fieldbook/pendulum-source.tar.gz"), "SECRET");

  test_ok("git init -q && echo pendulum.md > .git/info/exclude && git add -f notebooks-md/reply-1.md && " ARTICLE);
  assert_string_equal(test_ok("cd build/article && ls *.html"), "index.html\nreply-1.html\n");
  test_ok("pendulum paper _scratch --no-docx && test -f build/paper/_scratch.tex");
}

TEST(a_link_does_not_publish_a_private_notebook) {
  write_private_notebooks();
  assert_stops(ARTICLE, "# T\n\n[a](_scratch.md)\n", 3, "_scratch.md is not published");
  assert_stops(ARTICLE, "# T\n\n[a](reply-1.md)\n", 3, "since Git ignores it");
}

TEST(a_link_does_not_publish_an_ignored_file) {
  test_write(".gitignore", "*.csv\n*.svg\n");
  test_write("notebooks-md/patients.csv", "SECRET\n");
  test_write("notebooks-md/scan.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/>\n");
  test_ok("ln -s patients.csv notebooks-md/alias.txt");
  assert_stops(ARTICLE, "# T\n\n[a](patients.csv)\n", 3, "patients.csv is not published, since Git ignores it");
  assert_stops(ARTICLE, "# T\n\n[a](alias.txt)\n", 3, "alias.txt is not published");
  assert_stops(ARTICLE, "# T\n\n![a](scan.svg)\n\nA scan.\n", 3, "scan.svg is not published");

  test_write(".gitignore", "*.csv\n!patients.csv\nfigures/\n");
  write_notebook("# T\n\n[a](patients.csv)\n\n![a](figures/pendulum/swing.svg)\n\nA swing.\n");
  test_ok("pendulum figures && " ARTICLE " --source archive && test -f build/article/patients.csv");
}

TEST(a_repository_that_ignores_the_whole_project_is_not_its_own) {
  test_write("project/notebooks-md/a.md", "# A\n");
  test_ok("git init -q && echo '*' > .gitignore && cd project && " ARTICLE " && test -f build/article/a.html");
}

TEST(the_archive_leaves_out_hidden_passages_and_their_claims) {
  keep_a_store();
  write_notebook("# T\n\n[2.0 s](#t \"= period\") [data](data.csv) <!-- SECRET -->\n\n"
                 "::: {.content-hidden}\n[4.0 s](#t \"= period[long, title=SECRET]\") [more](more.csv)\n:::\n");
  test_ok("cd notebooks-md && echo 1 > data.csv && echo SECRET | tee more.csv notes.txt > refs.bib");
  test_ok("pendulum figures --verify && grep -q SECRET claims.lock");
  test_write("docs/public.txt", "public");
  test_write("docs/credentials.env", "SECRET");
  test_write(".gitignore", "*.env\n");

  assert_contains(test_ok(ARTICLE " --source archive --source-also docs"), "holds 4 files");
  assert_string_equal(test_read("build/article/fieldbook/pendulum-source.tar.gz.txt"),
                      "claims.lock\ndocs/public.txt\nnotebooks-md/data.csv\nnotebooks-md/pendulum.md\n");
  assert_lacks(test_ok("tar xzOf build/article/fieldbook/pendulum-source.tar.gz"), "SECRET");
  assert_refused(ARTICLE " --source archive --source-also none", "SOURCE_ALSO names 'none'");
}

RUN_TESTS(CASE(hidden_content_is_removed_and_later_lines_keep_their_numbers),
          CASE(text_that_only_resembles_hidden_content_stays), CASE(each_format_shows_its_own_passages_and_claims),
          CASE(a_condition_that_cannot_be_applied_stops_the_build),
          CASE(a_paper_keeps_the_text_of_raw_html_and_the_name_of_a_theorem),
          CASE(a_private_notebook_has_no_page_and_no_paper_unless_it_is_named),
          CASE(a_link_does_not_publish_a_private_notebook), CASE(a_link_does_not_publish_an_ignored_file),
          CASE(a_repository_that_ignores_the_whole_project_is_not_its_own),
          CASE(the_archive_leaves_out_hidden_passages_and_their_claims))
