// The data behind a page's `explore:` controls, and the range that a card and the appendix state.
#include "kit/audit/exploration.h"

#include "kit/audit/range.h"
#include "tests/support/support.h"

#define CLAIM(text, formula) "[" text "](#x \"= " formula "\")"

extern const fb_study planted_study;
static const fb_project project = {.studies = (const fb_study *const[]){&planted_study, NULL}};

static void free_store(void *store) { fb_store_free(store); }

static fb_store *make_store(void) {
  return test_keep(fb_store_new(&project, fb_store_threads(test_store())), free_store);
}

static fb_notebook *make_notebook(const char *field, const char *markdown) {
  return fb_notebook_parse("planted.md", test_format("---\n%s\n---\n\n%s\n", field, markdown));
}

static const fb_claim *get_first_claim(const fb_notebook *notebook) {
  return &g_array_index(notebook->claims, fb_claim, 0);
}

// Takes over `json`. Its double quotes become single ones, to keep the expected values readable.
static const char *dump_json(json_t *json) {
  if (!json) return "null";
  char *text = test_keep(json_dumps(json, JSON_COMPACT), free);
  json_decref(json);
  return g_strdelimit(text, "\"", '\'');
}

// The controls as JSON, or the error.
static const char *encode_controls(const char *field) {
  g_autoptr(fb_notebook) notebook = make_notebook(field, CLAIM("0.37 m", "exact"));
  g_autoptr(fb_variation) variation = fb_variation_new(make_store());
  g_autoptr(GError) error = NULL;
  g_autoptr(fb_exploration) exploration = fb_plan_exploration(variation, notebook, &planted_study, &error);
  if (error) return test_format("%s", error->message);
  return dump_json(exploration ? fb_encode_controls(exploration) : NULL);
}

static const char *encode_claim(const char *field, const char *markdown) {
  g_autoptr(fb_notebook) notebook = make_notebook(field, markdown);
  g_autoptr(fb_variation) variation = fb_variation_new(make_store());
  g_autoptr(fb_exploration) exploration = fb_plan_exploration(variation, notebook, &planted_study, NULL);
  assert_non_null(exploration);
  fb_variation_run(variation);
  assert_true(fb_is_exploration_complete(exploration));
  return dump_json(fb_encode_explored_claim(exploration, get_first_claim(notebook)));
}

TEST(a_slider_is_sorted_and_includes_the_default_once) {
  const char *options =
      "'kind':'slider','original':1,'options':[{'value':'0.5','label':'0.5 1/s','choices':'rate=0.5'},"
      "{'value':'1','label':'1 1/s','choices':''},{'value':'1.5','label':'1.5 1/s','choices':'rate=1.5'}]";
  assert_contains(encode_controls("explore: rate=1.5,0.5"), options);
  assert_contains(encode_controls("explore: rate=0.5:1.5:3"), options);
  assert_contains(encode_controls("explore: rate*=0.5,1.5"), options);
}

TEST(a_control_is_a_switch_and_joint_changes_are_a_menu) {
  assert_contains(encode_controls("explore: brief"), "'help':'a shorter run','study':'planted','kind':'switch'");
  assert_contains(encode_controls("explore:\n  - cells*=2,4, dt/=2"), "'kind':'menu'");
  assert_contains(encode_controls("explore:\n  - cells*=2,4, dt/=2"), "'choices':'cells=8, dt=0.125'");
  assert_string_equal(encode_controls("title: none"), "null");
}

TEST(an_invalid_field_names_its_cause) {
  assert_contains(encode_controls("explore: rate=1"), "rate has no value but its default");
  assert_contains(encode_controls("explore: rate=0.5, cells=3, Rate=0.2"), "is listed twice");
  assert_contains(encode_controls("explore: seeds=next"), "seeds=next is only for audit:");
  assert_contains(encode_controls("explore: seed=2..101, cells=1:10:10"),
                  "1010 combinations (101 of seed × 10 of cells), above the maximum of 1000");
}

// The area is 1/3 - 1 / (12 cells²), and exact is exp(-rate).
TEST(values_follow_the_combinations_with_the_last_control_fastest) {
  assert_string_equal(encode_claim("explore: rate=0.5, cells=1,4", CLAIM("0.115 m", "area * exact")),
                      "{'text':'0.115 m','controls':[0,1],'statuses':'......',"
                      "'texts':['0.152 m','0.190 m','0.199 m','0.092 m','','0.121 m'],'details':['','','','','','']}");
  assert_contains(encode_claim("explore: rate=0.5", CLAIM("37 cm", "exact")), "'texts':['61 cm','']");
  assert_contains(encode_claim("explore: cells=4", CLAIM("2", "cells")), "'texts':['','4']");
  assert_contains(encode_claim("explore: rate=0.5, cells=4", CLAIM("0.37 m", "exact[rate=1]")), "'controls':[1]");
  assert_string_equal(encode_claim("explore: rate=0.5", CLAIM("0.37 m", "exact[rate=1]")), "null");
}

TEST(a_rewritten_number_keeps_its_meaning_and_its_precision) {
  assert_contains(encode_claim("explore: cells=5", CLAIM("twice", "cells / 1")), "'texts':['','5×']");
  assert_contains(encode_claim("explore: cells=1", CLAIM("1 ± 2", "cells * 0.3 ± cells")), "'texts':['0 ± 1','']");
}

TEST(a_factor_reverses_when_its_ratio_crosses_one) {
  const char *field = "explore: cells=1,8,32";
  assert_contains(encode_claim(field, CLAIM("2", "cells / cells[cells=4]") " times smaller"), "'statuses':'..ss'");
  assert_contains(encode_claim(field, CLAIM("twice", "cells / 1.1")), "'statuses':'s...'");
  assert_contains(encode_claim(field, CLAIM("within a factor of 3", "cells / cells[cells=4]")), "'statuses':'f..f'");
}

TEST(each_kind_of_reversal_has_its_status) {
  assert_contains(encode_claim("explore: cells=1", CLAIM("large", "area > 0.3")),
                  "'statuses':'f.','texts':['',''],'details':['0.25 > 0.3',");
  assert_contains(encode_claim("explore: rate=0.5", CLAIM("under 40 cm", "exact")),
                  "'statuses':'f.','texts':['',''],'details':['60.7 cm','36.8 cm']");
  assert_contains(encode_claim("explore: cells=1", "~~" CLAIM("small", "area < 0.3") "~~"), "'statuses':'t.'");
  assert_contains(encode_claim("explore: friction=1.1", CLAIM("2%", "1 - loss / exact")), "'statuses':'.s'");
  assert_contains(encode_claim("explore: lifetime=1", CLAIM("55%", "warmth")),
                  "'statuses':'u.','texts':['',''],'details':['','']");
}

static const char *describe_audit(const char *markdown) {
  g_autoptr(fb_notebook) notebook = make_notebook("audit: cells=1,4", markdown);
  g_autoptr(fb_variation) audit = fb_variation_new(make_store());
  assert_true(fb_plan_audit(audit, notebook, (fb_audit_options){0}, NULL));
  fb_variation_run(audit);
  char *text = fb_describe_audit_range(fb_variation_find(audit, get_first_claim(notebook)));
  return text ? test_keep(text, g_free) : "none";
}

TEST(an_audit_states_its_range_and_its_worst_reversal) {
  assert_string_equal(describe_audit(CLAIM("0.313", "area")), "0.25 to 0.328 under 12 variants");
  assert_string_equal(describe_audit(CLAIM("large", "area > 0.3")),
                      "first measured side 0.25 to 0.328 under 12 variants; is false at cells=1");
  assert_string_equal(describe_audit(CLAIM("under 40 cm", "exact")), "36.8 cm under 12 variants; stays true");
  assert_string_equal(describe_audit(CLAIM("2", "cells")), "none");
}

RUN_TESTS(CASE(a_slider_is_sorted_and_includes_the_default_once),
          CASE(a_control_is_a_switch_and_joint_changes_are_a_menu), CASE(an_invalid_field_names_its_cause),
          CASE(values_follow_the_combinations_with_the_last_control_fastest),
          CASE(a_rewritten_number_keeps_its_meaning_and_its_precision),
          CASE(a_factor_reverses_when_its_ratio_crosses_one), CASE(each_kind_of_reversal_has_its_status),
          CASE(an_audit_states_its_range_and_its_worst_reversal))
