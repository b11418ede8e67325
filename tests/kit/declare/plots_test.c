// Formula plots show the right numbers under the right labels. The measures are formulas of the parameters and the
// seed, so each expected value can be computed by hand.
#include "kit/plot/output.h"
#include "kit/plot/plotted.h"
#include "tests/kit/declare/loading.h"

#define STUDY                                                        \
  "parameters:\n"                                                    \
  "  length: {default: 1, unit: m}\n"                                \
  "  gain: 1\n"                                                      \
  "  mode: {default: low, choices: [low, mid, high]}\n"              \
  "controls: {gain-off: {gain: 0}}\n"                                \
  "tables: {d: {file: d.csv, columns: \"t (s), x (m), v (m/s)\"}}\n" \
  "measures: {reach: length * gain * seed, root: sqrt(seed - gain), top_speed: max(d.v)}\n"

// The figure's CSV files, each after its label. It is drawn as well, so that gnuplot sees it.
static const char *get_plotted(const char *figure) {
  test_write("d.csv", "t,x,v\n0,1,5\n1,1,6\n0,2,7\n1,2,8\n");
  const fb_project *project = load_project(test_format(STUDY "figures:\n  f: %s\n", figure));
  const fb_study *study = project->studies[0];
  g_autoptr(fb_store) store = fb_store_new(project, fb_store_threads(test_store()));
  g_autoptr(fb_spec) spec = fb_spec_new(study);
  g_autoptr(GError) error = nullptr;
  g_autoptr(GPtrArray) files = fb_plotted_files(store, spec, study->figures, &error);
  g_autoptr(GBytes) svg =
      files ? fb_figure_make(store, spec, study->figures, (fb_figure_options){}, nullptr, &error) : nullptr;
  if (!svg) return test_format("error: %s", error->message);

  const char *text = "";
  for (guint i = 0; i < files->len; i++) {
    const fb_plotted_file *file = files->pdata[i];
    text = test_format("%s# %s\n%s", text, file->label, file->csv);
  }
  return text;
}

TEST(seeds_give_a_mean_and_its_error) {
  // At seeds 1 to 3 the reach is 1, 2 and 3 times the length: a mean of 2, with a standard deviation of 1.
  const char *csv = get_plotted("{y: reach, vary: \"length=1,4\", seeds: 3, error: sd}");
  assert_contains(csv, "length (m),reach (m),");
  assert_contains(csv, ",1,2,1\n");
  assert_contains(csv, ",4,8,4\n");

  assert_contains(get_plotted("{y: \"reach[seeds=1..3, length=1,4]\"}"), ",4,8,2.3094");
  assert_contains(get_plotted("{y: reach, vary: \"length=1,4\", seeds: 3, error: ci95}"), ",1,2,2.4841");
  assert_contains(get_plotted("{y: \"mean(reach[length=1,4, seeds=1..3] over seeds)\", x: length,\n"
                              "    error: \"sd(reach[length=1,4, seeds=1..3] over seeds)\"}"),
                  ",4,8,4\n");
}

TEST(a_seed_with_no_value_leaves_a_gap) {
  const char *csv = get_plotted("{y: root, vary: \"gain=1,2,0\", seeds: 2, error: none}");
  assert_contains(csv, ",1,0.5\n");
  assert_lacks(csv, ",2,0\n");
}

TEST(a_second_range_gives_a_curve_for_each_value) {
  const char *csv = get_plotted("{y: reach, vary: \"length=1,2, gain=3,5\"}");
  assert_contains(csv, "gain = 3,1,3\ngain = 3,2,6\ngain = 5,1,5\ngain = 5,2,10\n");

  assert_contains(get_plotted("{y: reach, x: gain, vary: \"length=1,2, gain=3,5\"}"), "length = 2 m,5,10\n");
  assert_contains(get_plotted("{y: reach, x: 10 * gain, vary: \"length=1,2, gain=3,5\"}"), "length = 2 m,50,10\n");
  assert_contains(get_plotted("{y: reach, vary: \"mode=high,low\"}"), "high,1\n");
}

TEST(a_line_follows_its_range_in_order_and_shows_only_the_chosen_rows) {
  assert_contains(get_plotted("{y: reach, vary: \"gain=3,1,2\"}"), "reach,1,1\nreach,2,2\nreach,3,3\n");
  assert_contains(get_plotted("{y: d.v where d.v > 6, x: 10 * d.x}"), "v (m/s)\nv,20,7\nv,20,8\n");
  assert_contains(get_plotted("{y: mean(d.v by d.x), error: sd(d.v by d.x)}"), ",2,7.5,0.7071");
}

TEST(units_are_converted_or_refused) {
  const char *csv = get_plotted("{y: reach, vary: \"length=1,2\", x_axis: {unit: cm}, y_axis: {unit: mm, label: r}}");
  assert_contains(csv, "length (cm),r (mm)\n");
  assert_contains(csv, ",200,2000\n");

  assert_contains(get_plotted("{y: d.x * (d.v)^2}"), "t (s),x · (v)2 (m³/s²)\n");
  assert_contains(get_plotted("{y: [d.x, d.v]}"), "error: d.v is in 'm/s', which does not convert to 'm'");
}

TEST(a_control_shares_a_panel_with_one_curve_and_otherwise_has_its_own) {
  const char *csv = get_plotted("{y: reach, vary: \"length=1,2\", control: gain-off}");
  assert_contains(csv, "gain = 1,2,2\ngain off,1,0\n");

  csv = get_plotted("{y: reach, vary: \"length=1,2, mode=low,mid\", control: gain=3}");
  assert_contains(csv, "# gain = 3\ncurve,length (m),reach (m)\nmode = low,1,3\n");
}

TEST(a_map_takes_two_ranges_or_columns_in_any_order) {
  const char *csv = get_plotted("{z: reach, vary: \"length=2,1, gain=3,5\", seeds: 3}");
  assert_contains(csv, "length (m),gain,reach (m)\nreach,1,3,6\nreach,2,3,12\nreach,1,5,10\nreach,2,5,20\n");

  assert_contains(get_plotted("{z: d.v, x: d.x, y: d.t}"), "v,1,0,5\nv,2,0,7\nv,1,1,6\nv,2,1,8\n");
  assert_contains(get_plotted("{z: d.v, x: 0 * d.x}"), "error: a map needs a grid");
}

TEST(histograms_share_their_bins) {
  const char *csv = get_plotted("{histogram: reach, vary: \"gain=1,2\", seeds: 4, bins: 2, x_axis: {range: [0, 10]}}");
  assert_contains(csv, "gain = 1,0,4,5\ngain = 1,5,0,10\ngain = 2,0,2,5\ngain = 2,5,2,10\n");
}

RUN_TESTS(CASE(a_line_follows_its_range_in_order_and_shows_only_the_chosen_rows), CASE(seeds_give_a_mean_and_its_error),
          CASE(a_seed_with_no_value_leaves_a_gap), CASE(a_second_range_gives_a_curve_for_each_value),
          CASE(units_are_converted_or_refused), CASE(a_control_shares_a_panel_with_one_curve_and_otherwise_has_its_own),
          CASE(a_map_takes_two_ranges_or_columns_in_any_order), CASE(histograms_share_their_bins))
