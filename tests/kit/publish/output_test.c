// Publishing into a folder that holds other people's files.
#include "tests/kit/publish/publishing.h"

static const char *listing(const char *folder) {
  return test_ok("cd %s && find . -type f | sort | xargs md5sum", folder);
}

TEST(a_rebuild_removes_what_it_wrote_and_nothing_else) {
  test_write("notebooks-md/old/page.md", "# Old\n\n[data](data.csv)\n");
  test_write("notebooks-md/old/data.csv", "1\n");
  test_write("site/.git/HEAD", "theirs");
  test_write("site/CNAME", "theirs");
  test_write("site/fieldbook/notes.txt", "theirs");
  write_notebook("# T\n");
  test_ok(ARTICLE " --out site");
  assert_true(exists("site/old/page.html") && exists("site/old/data.csv"));

  test_ok("rm -r notebooks-md/old && " ARTICLE " --out site");
  assert_false(exists("site/old"));
  assert_string_equal(test_ok("cat site/.git/HEAD site/CNAME site/fieldbook/notes.txt"), "theirstheirstheirs");
  test_ok("cd site && md5sum --check .fieldbook-files");
}

TEST(a_strangers_file_is_refused_before_any_work) {
  test_write("site/index.html", "theirs");
  write_notebook("# T\n\n[9 s](#t \"= period\")\n");
  const test_result result = test_shell(ARTICLE " --out site");
  assert_int_equal(result.status, 2);
  assert_contains(result.err, "site/index.html was not written by fieldbook");
  assert_string_equal(result.out, ""); // nothing was verified
  assert_string_equal(test_ok("ls -A site; cat site/index.html"), "index.html\ntheirs");
}

TEST(a_failure_leaves_the_old_site_as_it_was) {
  page_of("# T\n");
  test_write("build/article/data.csv", "theirs");
  test_write("notebooks-md/data.csv", "ours");
  const char *before = listing("build/article");

  write_notebook("# New\n\n[data](data.csv)\n");
  assert_refused(ARTICLE, "build/article/data.csv was not written by fieldbook");
  write_notebook("# New\n\n$\\nosuch$\n");
  assert_int_equal(test_shell(ARTICLE).status, 1);
  assert_string_equal(listing("build/article"), before);
}

TEST(a_file_that_someone_has_edited_is_theirs) {
  test_write("notebooks-md/other.md", "# Other\n");
  page_of("# T\n");
  test_ok("echo edited >> build/article/other.html");
  assert_refused(ARTICLE, "other.html was not written by fieldbook, or has been changed since");
  assert_refused("rm notebooks-md/other.md; " ARTICLE, "other.html");
  assert_contains(test_read("build/article/other.html"), "edited");
}

TEST(no_link_or_list_leads_a_build_out_of_its_folder) {
  write_notebook("# T\n");
  test_write("elsewhere/kept.txt", "theirs");
  test_ok("mkdir site && ln -s ../elsewhere site/fieldbook");
  assert_refused(ARTICLE " --out site", "site/fieldbook is not a folder that fieldbook wrote");

  test_ok("rm site/fieldbook && cd site && md5sum ../elsewhere/kept.txt > .fieldbook-files");
  test_ok(ARTICLE " --out site");
  assert_string_equal(test_ok("ls elsewhere"), "kept.txt\n");
}

TEST(nojekyll_is_written_unless_the_user_has_one) {
  write_notebook("# T\n");
  test_ok(ARTICLE " && " ARTICLE " && test -f build/article/.nojekyll");
  test_write("site/.nojekyll", "theirs");
  test_ok(ARTICLE " --out site");
  assert_string_equal(test_read("site/.nojekyll"), "theirs");
}

RUN_TESTS(CASE(a_rebuild_removes_what_it_wrote_and_nothing_else), CASE(a_strangers_file_is_refused_before_any_work),
          CASE(a_failure_leaves_the_old_site_as_it_was), CASE(a_file_that_someone_has_edited_is_theirs),
          CASE(no_link_or_list_leads_a_build_out_of_its_folder), CASE(nojekyll_is_written_unless_the_user_has_one))
