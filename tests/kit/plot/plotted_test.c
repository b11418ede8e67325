// A figure's CSV files hold what it plots, and nothing else.
#include "kit/plot/plotted.h"
#include "tests/kit/plot/trial.h"

static void release_files(void *files) { g_ptr_array_unref(files); }

static const GPtrArray *files_of(fb_drawing *drawing) {
  const fb_figure_def def = {.name = "trial", .draw = drawing};
  GPtrArray *files = fb_plotted_files(test_store(), test_spec("pendulum", ""), &def, NULL);
  assert_non_null(files);
  return test_keep(files, release_files);
}

static const fb_plotted_file *file_of(fb_drawing *drawing, guint index) {
  const GPtrArray *files = files_of(drawing);
  assert_true(index < files->len);
  return files->pdata[index];
}

static void two_panels(fb_run *run, fb_figure *figure) {
  const fb_values x = FB_VALUES(0, 1, 2, 3, 9);
  const fb_axis speed = {.label = FB_ITALIC("v") FB_SUB("x") " (m/s)", .to = 10};
  fb_panel *left = fb_add_panel(
      figure, (fb_panel_options){.title = "Größe, again", .x = {.label = "time (s)", .to = 4}, .y = speed});
  fb_line(left, x, fb_scaled(run, FB_VALUES(1, 2, NAN, 4, 5), 0.1, 0), (fb_style){.label = "=SUM(\"a\", b)"});
  fb_rule_y(left, 7, (fb_style){.name = "limit"});
  fb_note(left, 1, 1, (fb_text_style){0}, "no data");

  fb_panel *right =
      fb_add_panel(figure, (fb_panel_options){.title = "Größe again", .x.names = "low|high", .like = left});
  fb_error_bars(right, FB_VALUES(0, 1), FB_VALUES(2, 3), FB_VALUES(0.5, NAN), (fb_style){0});
  fb_points(right, FB_VALUES(1, 1), FB_VALUES(1.0 / 3, 99), (fb_style){0});

  fb_rule_x(fb_add_panel(figure, (fb_panel_options){.title = "Only a rule"}), 1, (fb_style){0});
}

TEST(a_panel_gives_the_points_that_it_shows_under_its_own_labels) {
  assert_int_equal(files_of(two_panels)->len, 2);

  const fb_plotted_file *left = file_of(two_panels, 0);
  assert_string_equal(left->name, "trial-größe-again.csv");
  assert_string_equal(left->label, "Größe, again");
  assert_string_equal(left->csv, "curve,time (s),vx (m/s)\n"
                                 "\"'=SUM(\"\"a\"\", b)\",0,0.1\n"
                                 "\"'=SUM(\"\"a\"\", b)\",1,0.2\n"
                                 "\"'=SUM(\"\"a\"\", b)\",,\n"
                                 "\"'=SUM(\"\"a\"\", b)\",3,0.4\n"
                                 "limit,,7\n");

  const fb_plotted_file *right = file_of(two_panels, 1);
  assert_string_equal(right->name, "trial-größe-again-2.csv");
  assert_string_equal(right->csv, "curve,x,vx (m/s),± vx (m/s)\n"
                                  "points,low,2,0.5\n"
                                  "points,high,3,\n"
                                  "points 2,high,0.3333333333333333,\n");
}

static void unlabelled(fb_run *run, fb_figure *figure) {
  fb_series_line(fb_add_panel(figure, (fb_panel_options){.x.to = 0.01}), run, "angle", (fb_style){0});

  fb_panel *bins = fb_add_panel(figure, (fb_panel_options){.x.label = "size (mm)", .y.label = "count"});
  fb_histogram(bins, FB_VALUES(1, 1, 3), (fb_bins){.count = 2}, (fb_style){0});

  const fb_sweep_result sweep = {.x = FB_VALUES(1), .value = FB_VALUES(5), .low = FB_VALUES(4), .high = FB_VALUES(7)};
  fb_sweep_line(fb_add_panel(figure, (fb_panel_options){.y.label = "lag (s)"}), sweep, (fb_style){.label = "mean"});
}

TEST(series_bins_and_intervals_say_what_they_are) {
  const fb_values angle = test_series("pendulum", "", "angle");
  assert_string_equal(file_of(unlabelled, 0)->name, "trial-angle-rad-against-t-s.csv");
  assert_string_equal(file_of(unlabelled, 0)->csv,
                      test_format("curve,t (s),angle (rad)\nangle,0,%s\nangle,%s,%s\n", fb_exact(angle.at[0]).text,
                                  fb_exact(test_series("pendulum", "", "t").at[1]).text, fb_exact(angle.at[1]).text));

  assert_string_equal(file_of(unlabelled, 1)->csv, "curve,size (mm),count,up to size (mm)\nbins,1,2,2\nbins,2,1,3\n");
  assert_string_equal(file_of(unlabelled, 2)->csv,
                      "curve,x,lag (s),up to lag (s)\n\"mean, 95% interval\",1,4,7\nmean,1,5,\n");
}

static void picture(fb_run *run, fb_figure *figure) {
  fb_series(run, "angle");
  fb_canvas(figure);
}

TEST(a_picture_has_no_file) { assert_int_equal(files_of(picture)->len, 0); }

RUN_TESTS(CASE(a_panel_gives_the_points_that_it_shows_under_its_own_labels),
          CASE(series_bins_and_intervals_say_what_they_are), CASE(a_picture_has_no_file))
