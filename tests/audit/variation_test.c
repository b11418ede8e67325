// The grammar of variants, how they rewrite formulas, and what claims then come to.
#include "kit/audit/front_matter.h"
#include "kit/audit/report.h"
#include "tests/support/support.h"

#define CLAIM(text, formula) "[" text "](#x \"= " formula "\")"

extern const fb_study planted_study;
static const fb_project project = {.studies = (const fb_study *const[]){&planted_study, NULL}};

static void free_store(void *store) { fb_store_free(store); }
static void free_array(void *array) { g_ptr_array_unref(array); }

static fb_store *get_store(void) {
  static fb_store *store;
  if (!store) store = test_keep(fb_store_new(&project, fb_store_threads(test_store())), free_store);
  return store;
}

static const char *join_names(const GPtrArray *variants) {
  GString *names = g_string_new(NULL);
  for (guint i = 0; i < variants->len; i++)
    g_string_append_printf(names, "%s%s", i ? " | " : "", ((const fb_variant *)variants->pdata[i])->name);
  return test_keep(g_string_free(names, FALSE), g_free);
}

// The names of the variants, or the error.
static const char *expand_variants(const char *text) {
  g_autoptr(GPtrArray) variants = fb_variants_new();
  g_autoptr(GError) error = NULL;
  return fb_parse_variants(variants, &project, NULL, text, &error) ? join_names(variants)
                                                                   : test_format("%s", error->message);
}

static const fb_variant *parse_variant(const char *text) {
  GPtrArray *variants = test_keep(fb_variants_new(), free_array);
  assert_true(fb_parse_variants(variants, &project, NULL, text, NULL));
  return variants->pdata[0];
}

TEST(ranges_and_lists_expand_to_every_combination) {
  assert_string_equal(expand_variants("dt *= 0.5"), "dt*=0.5");
  assert_string_equal(expand_variants("rate=0.1:0.3:3"), "rate=0.1 | rate=0.2 | rate=0.3");
  assert_string_equal(expand_variants("seed=7..8"), "seed=7 | seed=8");
  assert_string_equal(expand_variants("cells*=2,4, dt/=4, brief"), "cells*=2, dt/=4, brief | cells*=4, dt/=4, brief");
  assert_string_equal(expand_variants("cells=1,3, rate−=0.5"), "cells=1, rate-=0.5 | cells=3, rate-=0.5");
}

TEST(an_invalid_variant_names_its_cause) {
  assert_contains(expand_variants("cels*=2"), "did you mean 'cells'");
  assert_contains(expand_variants("rate*=2"), "rate must be a number from 0.1 to 1.5");
  assert_contains(expand_variants("cells*=x"), "expected a number after cells*=");
  assert_contains(expand_variants("dt/=0"), "dt must be a number");
  assert_contains(expand_variants("seed=1..100, rate=0.1:1:11"), "more than 1000 variants");
  assert_contains(expand_variants("breif"), "unknown control");
  assert_contains(expand_variants(" "), "it is empty");
}

TEST(parameters_move_within_their_ranges_and_integers_to_their_neighbours) {
  g_autoptr(GPtrArray) variants = fb_variants_new();
  fb_add_parameter_variants(variants, &planted_study);
  assert_contains(join_names(variants), "rate=0.5 | rate=0.9 | rate=1.1 | rate=1.5 | friction=0.49");
  assert_contains(join_names(variants), "friction=1.96 | cells=1 | cells=3 | cells=4 | lifetime=50");
}

// Each entry's names in braces, or the error.
static const char *read_field(const char *lines) {
  g_autoptr(fb_notebook) notebook = fb_notebook_parse("a.md", test_format("---\ntitle: A\n%s\nx: 1\n---\n", lines));
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) entries = fb_read_variant_field(&project, &planted_study, notebook, "explore", &error);
  if (!entries) return test_format("%s", error->message);

  const char *text = "";
  for (guint i = 0; i < entries->len; i++) text = test_format("%s{%s}", text, join_names(entries->pdata[i]));
  return text;
}

TEST(front_matter_takes_a_line_or_a_list) {
  assert_string_equal(read_field("explore: rate=0.5:1:2, seed=1..2 # why"), "{rate=0.5 | rate=1}{seed=1 | seed=2}");
  assert_string_equal(read_field("Explore: [cells*=2, 'cells=3, dt/=2']"), "{cells*=2}{cells=3, dt/=2}");
  assert_string_equal(read_field("explore:\r\n- cells*=2, dt/=4\r\n\r\n- brief\r"), "{cells*=2, dt/=4}{brief}");
  assert_string_equal(read_field("explored: x"), "");
  assert_contains(read_field("explore: cells=0"), "a.md:3: explore: the variant 'cells=0': cells must be");
  assert_contains(read_field("explore: {cells: 4}"), "a.md:3: explore: expected variants");
  assert_contains(read_field("explore: [cells=4"), "a.md:3: explore: invalid YAML");
}

static const char *rewrite_formula(const char *text, const char *variant) {
  fb_rewriter *rewriter = fb_rewriter_new(get_store(), &planted_study, text);
  char *rewritten = fb_rewrite_formula(rewriter, parse_variant(variant));
  fb_rewriter_free(rewriter);
  return rewritten ? test_keep(rewritten, g_free) : "unchanged";
}

TEST(a_variant_is_written_into_every_name) {
  assert_string_equal(rewrite_formula("(exact)/planted.loss[brief] > 2[m]", "dt*=0.5"),
                      "(exact[dt=0.125])/planted.loss[dt=0.125, brief] > 2[m]");
  assert_string_equal(rewrite_formula("exact[rate= max(score, warmth[cells=2])]", "seed=3"),
                      "exact[seed=3, rate= max(score[seed=3], warmth[seed=3, cells=2])]");
  assert_string_equal(rewrite_formula("area", "cells*=1.7, rate*=1.1"), "area[cells=3, rate=1.1]");
}

TEST(what_brackets_or_their_controls_set_is_left_alone) {
  assert_string_equal(rewrite_formula("warmth[slow]", "duration*=2"), "unchanged");
  assert_string_equal(rewrite_formula("euler[DT = 0.125] > euler", "dt*=0.5"), "unchanged");
  assert_string_equal(rewrite_formula("score[seed=2] - score", "seed=3"), "unchanged");
  assert_string_equal(rewrite_formula("exact[slow] / exact", "rate=0.2"), "exact[slow] / exact[rate=0.2]");
  assert_string_equal(rewrite_formula("score - mean(score[seed=1..4])", "seed=3"),
                      "score[seed=3] - mean(score[seed=1..4])");
}

TEST(conditions_keep_their_inherited_brackets_and_fits_their_parameters) {
  assert_string_equal(rewrite_formula("mean(exact[cells=1,2] where area > 0.3)", "dt*=0.5"),
                      "mean(exact[dt=0.125, cells=1,2] where area[dt=0.125, cells=1,2] > 0.3)");
  assert_string_equal(rewrite_formula("mean(score[seeds=1..4] where score > 0.3)", "seeds=next"),
                      "mean(score[seeds=5..8] where score[seeds=5..8] > 0.3)");
  assert_string_equal(rewrite_formula("fit(rate, exact, loss[rate=1]) / exact", "rate=0.2, cells=3"),
                      "fit(rate, exact[cells=3], loss[cells=3, rate=1]) / exact[rate=0.2, cells=3]");
}

TEST(lists_of_seeds_move_to_the_next_block) {
  assert_string_equal(rewrite_formula("mean(score[brief, seeds=1..16])", "seeds=next"),
                      "mean(score[brief, seeds=17..32])");
  assert_string_equal(rewrite_formula("mean(score[seeds=1..4]) - mean(score[seed=5,8, cells=3])", "seeds=next"),
                      "mean(score[seeds=9..12]) - mean(score[seed=13,16, cells=3])");
  assert_string_equal(rewrite_formula("score[seed=1]", "seeds=next"), "unchanged");
}

// "status: text", of the notebook's one claim.
static const char *judge_variant(const char *markdown, const char *variant) {
  static const char *const statuses[] = {"not run", "holds", "drifts", "changes sign", "false", "undefined"};
  g_autoptr(fb_notebook) notebook = fb_notebook_parse("a.md", markdown);
  g_autoptr(GPtrArray) variants = fb_variants_new();
  assert_true(fb_parse_variants(variants, &project, NULL, variant, NULL));

  g_autoptr(fb_variation) variation = fb_variation_new(get_store());
  fb_variation_add(variation, notebook, &planted_study, variants);
  fb_variation_run(variation);

  const fb_varied_claim *claim = fb_variation_find(variation, &g_array_index(notebook->claims, fb_claim, 0));
  assert_int_equal(claim->original.status, FB_OUTCOME_HOLDS);
  const fb_outcome *outcome = fb_get_outcome(claim, variants->pdata[0]);
  return test_format("%s: %s", statuses[outcome->status], outcome->text);
}

// exp(-1) is 0.367879, and exp(-0.5) is 0.606531.
TEST(the_text_keeps_its_precision_and_unit) {
  assert_string_equal(judge_variant(CLAIM("about 36.8 cm", "exact"), "rate=0.5"), "drifts: about 60.7 cm");
  assert_string_equal(judge_variant(CLAIM("3.7×10⁻⁴ km", "exact"), "rate=0.5"), "drifts: 6.1×10⁻⁴ km");
  assert_string_equal(judge_variant(CLAIM("37 cm", "exact * 100"), "rate=0.5"), "drifts: 61 cm");
  assert_string_equal(judge_variant(CLAIM("two cells", "cells"), "cells*=2"), "drifts: four cells");
  assert_string_equal(judge_variant(CLAIM("0.37 m", "exact"), "dt*=0.5"), "holds: 0.37 m");
  assert_string_equal(judge_variant(CLAIM("2%", "1 - loss / exact"), "friction=0.999"), "drifts: 0.1%");
}

TEST(each_kind_of_reversal_is_told_apart) {
  assert_string_equal(judge_variant(CLAIM("2%", "1 - loss / exact"), "friction=1.1"), "changes sign: −10%");
  assert_string_equal(judge_variant(CLAIM("under 0.4 m", "exact"), "rate=0.5"), "false: under 0.4 m");
  assert_string_equal(judge_variant(CLAIM("under 0.4 m", "exact"), "rate=1.5"), "holds: under 0.4 m");
  assert_string_equal(judge_variant(CLAIM("a gain", "exact > loss"), "friction=2"), "false: a gain");
  assert_string_equal(judge_variant("~~" CLAIM("a loss", "exact < loss") "~~", "friction=2"), "false: a loss");
  assert_string_equal(judge_variant(CLAIM("0.37 m", "exact"), "lifetime=1"), "undefined: 0.37 m");
  assert_string_equal(judge_variant(CLAIM("50", "exact / (exact - loss)"), "friction=1"), "undefined: 50");
}

TEST(directions_and_ranges_keep_their_meaning) {
  assert_string_equal(judge_variant(CLAIM("2% lower", "loss / exact - 1"), "friction=0.9"), "drifts: 10% lower");
  assert_contains(judge_variant(CLAIM("2% lower", "loss / exact - 1"), "friction=1.1"), "changes sign");
  assert_string_equal(judge_variant(CLAIM("0.18 to 0.37 m", "loss[friction=0.5,1]"), "rate=0.5"),
                      "drifts: 0.30 to 0.61 m");
}

TEST(an_interval_holds_while_it_overlaps_the_original) {
  static const char claim[] = CLAIM("36.8 ± 3.7 cm", "exact ± exact / 10");
  assert_string_equal(judge_variant(claim, "rate=0.9"), "holds: 40.7 ± 4.1 cm");
  assert_string_equal(judge_variant(claim, "rate=0.5"), "drifts: 60.7 ± 6.1 cm");
}

static fb_variation *load_audit(fb_store *store, const fb_notebook *notebook) {
  fb_variation *audit = fb_variation_new_stored(store);
  assert_true(fb_plan_audit(audit, notebook, (fb_audit_options){0}, NULL));
  fb_variation_run(audit);
  return audit;
}

TEST(loading_an_audit_steps_nothing) {
  g_autoptr(fb_notebook) notebook = fb_notebook_parse("planted.md", CLAIM("0.37 m", "exact"));

  g_autoptr(fb_variation) audit = load_audit(get_store(), notebook);
  assert_int_equal(fb_count_verdicts(audit, FB_AUDIT_NOT_RUN), 1);
  assert_int_equal(fb_store_runs_stepped(fb_variation_get_store(audit)), 0);
}

TEST(an_audit_that_has_run_is_loaded_from_the_disk) {
  g_autoptr(fb_notebook) notebook = fb_notebook_parse("grass.md", CLAIM("it leans", "mean_tip[duration=4] > 0"));
  g_autoptr(fb_store) store = fb_store_new(&fb_this_project, fb_store_threads(test_store()));
  fb_store_configure(store, (fb_store_options){.folder = "store", .limit = 1 << 30, .checkpoint_seconds = 60});

  g_autoptr(fb_variation) before = load_audit(store, notebook);
  assert_int_equal(fb_count_verdicts(before, FB_AUDIT_NOT_RUN), 1);

  g_autoptr(fb_variation) audit = fb_variation_new(store);
  assert_true(fb_plan_audit(audit, notebook, (fb_audit_options){0}, NULL));
  fb_variation_run(audit);

  g_autoptr(fb_variation) after = load_audit(store, notebook);
  g_autoptr(json_t) expected = fb_audit_to_json(audit);
  g_autoptr(json_t) loaded = fb_audit_to_json(after);
  assert_int_equal(fb_count_verdicts(after, FB_AUDIT_STABLE), 1);
  assert_true(json_equal(loaded, expected));
}

RUN_TESTS(CASE(ranges_and_lists_expand_to_every_combination), CASE(an_invalid_variant_names_its_cause),
          CASE(parameters_move_within_their_ranges_and_integers_to_their_neighbours),
          CASE(front_matter_takes_a_line_or_a_list), CASE(a_variant_is_written_into_every_name),
          CASE(what_brackets_or_their_controls_set_is_left_alone),
          CASE(conditions_keep_their_inherited_brackets_and_fits_their_parameters),
          CASE(lists_of_seeds_move_to_the_next_block), CASE(the_text_keeps_its_precision_and_unit),
          CASE(each_kind_of_reversal_is_told_apart), CASE(directions_and_ranges_keep_their_meaning),
          CASE(an_interval_holds_while_it_overlaps_the_original), CASE(loading_an_audit_steps_nothing),
          CASE(an_audit_that_has_run_is_loaded_from_the_disk))
