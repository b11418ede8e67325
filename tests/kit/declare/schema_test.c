// The published JSON Schema means the same to an independent validator as it does to the loader.
#include "kit/declare/schema.h"
#include "tests/kit/declare/loading.h"

static GStrv generate_mutations(void) {
  test_ok("fieldbook list --schema > schema.json");
  return g_strsplit(test_ok("/usr/bin/python3 \"$ROOT/tests/kit/declare/mutate_study.py\" schema.json"), "\n", -1);
}

TEST(the_loader_and_jsonschema_agree_on_every_mutation) {
  g_auto(GStrv) lines = generate_mutations();
  assert_int_equal(lines[0][0], '1');
  load_project(lines[0] + 2); // it has every key

  size_t counts[2] = {};
  for (char **line = lines; **line; line++) {
    const bool is_valid = **line == '1';
    g_autoptr(fb_yaml_document) document = fb_yaml_parse("trial.yaml", *line + 2, nullptr);
    assert_non_null(document);
    if (fb_validate_study_file(document, nullptr) != is_valid) fail_msg("the loader disagrees with: %s", *line);
    counts[is_valid]++;

    // What the schema accepts either loads, or fails with a location.
    const char *message;
    if (is_valid && !try_to_load(*line + 2, &message)) assert_contains(message, "studies/trial.yaml:1:");
  }
  assert_true(counts[false] > 500 && counts[true] > 200);
}

RUN_TESTS(CASE(the_loader_and_jsonschema_agree_on_every_mutation))
