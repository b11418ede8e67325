// What plots show: their words, their marks and their gaps.
#include "kit/plot/mark.h"
#include "tests/kit/plot/trial.h"

#define AWKWARD_WORDS "`date` \"1\" '2' #3 @x <b>&amp;&#x41;]]> a_b^2 {c}/d ~e %n \\U+221E \\101 $5\\"

static fb_panel *bare_panel(fb_figure *figure) { return fb_add_panel(figure, (fb_panel_options){0}); }

static void awkward_words(fb_run *run, fb_figure *figure) {
  (void)run;
  const fb_panel_options options = {.title = AWKWARD_WORDS, .x.label = FB_ITALIC("k") " " AWKWARD_WORDS};
  fb_line(fb_add_panel(figure, options), FB_VALUES(0, 1), FB_VALUES(0, 1), (fb_style){0});
}

TEST(words_stay_words_with_or_without_marks_beside_them) {
  const char *svg = svg_of(awkward_words, USUAL);
  assert_int_equal(count_of(svg, test_keep(g_markup_escape_text(AWKWARD_WORDS, -1), g_free)), 2);
  assert_lacks(svg, "<title>");

  draw_to("a.pdf", awkward_words, USUAL);
  const char *unspaced = test_ok("pdftotext -raw a.pdf - | sed 's/ //g; s/\u2060//g'");
  assert_int_equal(count_of(unspaced, "`date`\"1\"'2'#3@x<b>&amp;&#x41;]]>a_b^2{c}/d~e%n\\U+221E\\101$5\\\n"), 2);
}

#define FORMULA FB_ITALIC("k") FB_SUB("B") "T" FB_SUP("9")

static void marked_plot(fb_run *run, fb_figure *figure) {
  (void)run;
  const fb_axis bare = {.names = ""};
  fb_add_panel(figure, (fb_panel_options){.x = {.label = FORMULA, .names = ""}, .y = bare});
}

static void marked_canvas(fb_run *run, fb_figure *figure) {
  (void)run;
  fb_text(fb_canvas(figure), 100, 100, (fb_text_style){.size = FB_SMALL_TEXT}, FORMULA);
}

static double baseline_in_pdf(const char *letter) {
  return number_in(test_ok("pdftotext -bbox a.pdf -"), test_format("yMax=\"([0-9.]+)\">%s<", letter));
}

TEST(marks_lower_raise_and_slant) {
  assert_contains(svg_of(marked_plot, USUAL),
                  "<tspan font-style=\"italic\">k</tspan>"
                  "<tspan dy=\"2.40\" font-size=\"9\">B</tspan><tspan dy=\"-2.40\">T</tspan>"
                  "<tspan dy=\"-4.32\" font-size=\"9\">9</tspan></text>");

  fb_drawing *const drawings[] = {marked_plot, marked_canvas};
  for (size_t i = 0; i < FB_COUNT(drawings); i++) {
    draw_to("a.pdf", drawings[i], USUAL);
    assert_contains(test_ok("pdffonts a.pdf"), "Italic");
    assert_between(baseline_in_pdf("B") - baseline_in_pdf("T"), 0.5, 5);
    assert_between(baseline_in_pdf("T") - baseline_in_pdf("9"), 3, 8);
  }
}

static void awkward_panels(fb_run *run, fb_figure *figure) {
  (void)run;
  const fb_values x = FB_VALUES(0, 1, 0, 1);
  const fb_values y = FB_VALUES(0, 0, 1, 1);
  const fb_values gappy = FB_VALUES(1, NAN, -1, INFINITY);
  const fb_values none = {0};
  const fb_style plain = {0};

  fb_panel *logs = fb_add_panel(figure, (fb_panel_options){.x.log = true, .y = {.from = 1e-9, .to = 1, .log = true}});
  fb_line(logs, x, gappy, plain);
  fb_band(logs, x, gappy, y, plain);
  fb_bars(logs, x, gappy, 1, plain);
  fb_heat_map(logs, x, y, gappy, plain);
  fb_heat_map(fb_add_panel(figure, (fb_panel_options){.z.label = "z"}), x, y, gappy, plain);
  fb_contours(bare_panel(figure), x, y, x, FB_VALUES(0.5, 7), plain);
  fb_contours(bare_panel(figure), x, y, gappy, FB_VALUES(0), plain);

  fb_panel *empty = fb_add_panel(figure, (fb_panel_options){.row = 2, .square = true});
  fb_points(empty, FB_VALUES(NAN), FB_VALUES(1), plain);
  fb_histogram(empty, none, (fb_bins){0}, plain);
  fb_heat_map(empty, none, none, none, plain);

  fb_panel *far = fb_add_panel(figure, (fb_panel_options){.row = 2, .y = {.from = 1, .to = -1}});
  fb_error_bars(far, FB_VALUES(3), FB_VALUES(0), FB_VALUES(NAN), plain);
  fb_line(far, FB_VALUES(3, 4, 5), FB_VALUES(0, 1e300, -1e300), plain);
  fb_arrows(far, FB_VALUES(3, 4), FB_VALUES(0, 0), FB_VALUES(0, 1), FB_VALUES(0, 1e30), plain);
}

TEST(gaps_single_points_and_wild_values_draw_in_every_format) {
  assert_lacks(svg_of(awkward_panels, USUAL), "nan");
  assert_lacks(svg_of(awkward_panels, PHONE), "nan");
  draw_to("a.pdf", awkward_panels, COLUMN);
  draw_to("a.png", awkward_panels, USUAL);
}

static void gappy_line(fb_run *run, fb_figure *figure) {
  (void)run;
  fb_line(bare_panel(figure), FB_VALUES(1, 2, 3, 4, 5, 6, 7), FB_VALUES(1, 2, NAN, 1, NAN, 1, 2),
          (fb_style){.colour = 0x010203});
}

TEST(a_gap_breaks_a_line_and_a_point_between_two_still_shows) {
  const char *svg = svg_of(gappy_line, USUAL);
  assert_true(g_regex_match_simple("rgb\\(  1,   2,   3\\)'\\s+d='M\\S+ L\\S+\\s+M\\S+ L\\S+\\s*'", svg, 0, 0));
  assert_int_equal(count_of(svg, "color='rgb(  1,   2,   3)'"), 1);
}

static void draw_lab_rows(fb_figure *figure, fb_values x, fb_values y) {
  fb_points(bare_panel(figure), x, y, (fb_style){0});
  fb_error_bars(bare_panel(figure), x, y, y, (fb_style){0});
  fb_bars(bare_panel(figure), x, y, 0.5, (fb_style){0});
}

static void rows_with_gaps(fb_run *run, fb_figure *figure) {
  (void)run;
  draw_lab_rows(figure, FB_VALUES(1, 2, fb_gap(), 4, 5), FB_VALUES(3, fb_gap(), 4, 6, 5));
  fb_histogram(bare_panel(figure), FB_VALUES(3, fb_gap(), 6, 5), (fb_bins){.density = true}, (fb_style){0});
}

static void whole_rows(fb_run *run, fb_figure *figure) {
  (void)run;
  draw_lab_rows(figure, FB_VALUES(1, 4, 5), FB_VALUES(3, 6, 5));
  fb_histogram(bare_panel(figure), FB_VALUES(3, 6, 5), (fb_bins){.density = true}, (fb_style){0});
}

TEST(a_row_with_a_gap_is_drawn_as_if_it_were_not_there) {
  assert_string_equal(svg_of(rows_with_gaps, USUAL), svg_of(whole_rows, USUAL));
}

static void one_spike(fb_run *run, fb_figure *figure) {
  enum { COUNT = 300000 };
  double *x = fb_alloc(run, COUNT, sizeof *x);
  double *y = fb_alloc(run, COUNT, sizeof *y);
  for (int i = 0; i < COUNT; i++) x[i] = i;
  y[123457] = 1;

  fb_panel *panel = fb_add_panel(figure, (fb_panel_options){.y = {.from = -1, .to = 2, .step = 1}});
  fb_line(panel, (fb_values){.at = x, .count = COUNT}, (fb_values){.at = y, .count = COUNT},
          (fb_style){.colour = 0x010203});
}

TEST(a_long_curve_is_thinned_but_keeps_its_spike) {
  const char *svg = svg_of(one_spike, USUAL);
  double peak = INFINITY;
  const char *path = strstr(strstr(svg, "stroke='rgb(  1,   2,   3)'"), "d='");
  for (const char *comma = strchr(path, ','); comma && comma < strchr(path, '>'); comma = strchr(comma + 1, ','))
    peak = fmin(peak, g_ascii_strtod(comma + 1, NULL));

  assert_near(peak + 0.33 * FB_SMALL_TEXT, y_of(svg, "1"), 0.15);
  assert_between((double)strlen(svg), 0, 12000);
}

static void blank_panels(fb_run *run, fb_figure *figure) {
  (void)run;
  fb_panel *undefined = bare_panel(figure);
  fb_rule_y(undefined, 1, (fb_style){0});
  fb_line(undefined, FB_VALUES(1, 2), FB_VALUES(NAN, NAN), (fb_style){0});
  fb_bars(bare_panel(figure), FB_VALUES(1, 2), FB_VALUES(0, 0), 0.5, (fb_style){0});
}

static void level_panels(fb_run *run, fb_figure *figure) {
  (void)run;
  fb_line(fb_add_panel(figure, (fb_panel_options){.y.zero = true}), FB_VALUES(1, 2), FB_VALUES(0, 0), (fb_style){0});
  fb_points(fb_add_panel(figure, (fb_panel_options){.y.span = 0.4}), FB_VALUES(1, 2), FB_VALUES(-1e-9, 1e-9),
            (fb_style){0});
}

TEST(blank_panels_say_why_and_level_ones_keep_a_sane_scale) {
  const char *blank = svg_of(blank_panels, USUAL);
  assert_contains(blank, ">undefined in this run<");
  assert_contains(blank, ">all zero in this run<");

  const char *level = svg_of(level_panels, USUAL);
  assert_contains(level, ">−0.2<");
  assert_lacks(level, "in this run");
  assert_lacks(level, ">−1<");
}

// In the axis's own colour and width, and drawn straight after one another.
static void every_dash_and_marker(fb_run *run, fb_figure *figure) {
  (void)run;
  fb_panel *panel = bare_panel(figure);
  for (fb_dash dash = FB_DASHED; dash <= FB_LONG_DASHES; dash++)
    fb_rule_y(panel, dash, (fb_style){.label = "rule", .dash = dash});
  for (fb_marker marker = FB_CIRCLE; marker <= FB_CROSS; marker++)
    fb_points(panel, FB_VALUES(1), FB_VALUES(marker), (fb_style){.marker = marker});
}

TEST(dashes_and_markers_all_differ_in_the_key_too) {
  test_write("a.svg", svg_of(every_dash_and_marker, USUAL));
  assert_string_equal(test_ok("grep -o \"dasharray='[^']*\" a.svg | sort | uniq -c | awk '{ printf $1 }'"), "2222");
  assert_string_equal(test_ok("grep -o \"#gpPt[0-9]*' transform='translate\" a.svg | sort -u | wc -l"), "7\n");
}

static void crossed_error_bars(fb_run *run, fb_figure *figure) {
  (void)run;
  fb_panel *panel = fb_add_panel(figure, (fb_panel_options){.x.step = 1, .y.step = 10});
  fb_xy_error_bars(panel, FB_VALUES(5), FB_VALUES(50), FB_VALUES(2), FB_VALUES(30), (fb_style){.colour = 0x010203});
}

TEST(error_bars_reach_their_margins_both_ways) {
  const char *svg = svg_of(crossed_error_bars, USUAL);
  const char *path = strstr(svg, "stroke='rgb(  1,   2,   3)'");
  assert_near(number_in(path, "M([0-9.]+),"), x_of(svg, "3"), 0.15);
  assert_near(number_in(path, "L([0-9.]+),"), x_of(svg, "7"), 0.15);
  assert_near(number_in(path, "M\\S+ L\\S+\\s+M\\S+ L[0-9.]+,([0-9.]+)") + 0.33 * FB_SMALL_TEXT, y_of(svg, "80"), 0.15);
}

// Its columns are unevenly spaced, and only its top right cell is high.
static void corner_map(fb_run *run, fb_figure *figure) {
  (void)run;
  fb_panel *panel = fb_add_panel(figure, (fb_panel_options){.z = {.from = -1e-15, .to = 1e-15}});
  const fb_values x = FB_VALUES(0, 9, 10, 0, 9, 10);
  const fb_values y = FB_VALUES(0, 0, 0, 1, 1, 1);
  const fb_values z = FB_VALUES(-1e-15, 0, 0, 0, 0, 1e-15);
  fb_heat_map(panel, x, y, z, (fb_style){.colour = FB_BLUE, .cells = true});
  fb_contours(panel, x, y, z, FB_VALUES(-0.5e-15), (fb_style){.colour = FB_GOLD, .width = 3});
}

TEST(a_map_lies_the_right_way_up_on_its_own_grid) {
  draw_to("a.png", corner_map, USUAL);
  cairo_surface_t *image = image_at("a.png");
  assert_int_equal(pixel_at(image, 1700, 110), FB_BLUE);
  assert_int_equal(pixel_at(image, 1500, 110), FB_PAPER);
  assert_int_equal(pixel_at(image, 200, 560), FB_RUST);
  assert_between(count_pixels(image, FB_GOLD), 1000, 10000);
}

static void log_from_zero(fb_run *run, fb_figure *figure) {
  (void)run;
  fb_add_panel(figure, (fb_panel_options){.x = {.from = 0, .to = 10, .log = true}});
}

static void transposed_map(fb_run *run, fb_figure *figure) {
  (void)run;
  fb_heat_map(bare_panel(figure), FB_VALUES(0, 0, 1, 1), FB_VALUES(0, 1, 0, 1), FB_VALUES(1, 2, 3, 4), (fb_style){0});
}

TEST(what_cannot_be_plotted_is_refused) {
  assert_contains(refusal_of(log_from_zero, USUAL), "a log axis cannot run from 0 to 10");
  assert_contains(refusal_of(transposed_map, USUAL), "x varying fastest");
}

TEST(a_kept_gnuplot_draws_the_same_bytes_whatever_it_drew_before) {
  fb_drawing *const drawings[] = {corner_map, awkward_panels, every_dash_and_marker, marked_plot, gappy_line};
  g_autoptr(fb_plotters) plotters = fb_plotters_new();

  for (size_t i = 0; i < FB_COUNT(drawings); i++)
    for (fb_file_format format = FB_FORMAT_SVG; format <= FB_FORMAT_PDF; format++) {
      fb_figure_options options = {.format = format, .width = i % 2 ? 300 : 400, .white = i % 2};
      GBytes *alone = drawn(drawings[i], options);
      options.plotters = plotters;
      assert_true(g_bytes_equal(drawn(drawings[i], options), alone));
    }
}

TEST(a_mark_survives_only_what_git_does_to_a_file) {
  g_autoptr(GString) svg = g_string_new(svg_of(gappy_line, USUAL));
  g_string_replace(svg, "\n", "\r\n", 0);
  assert_true(fb_bears_mark(svg->str, svg->len));

  g_string_replace(svg, ">7<", ">8<", 0);
  assert_false(fb_bears_mark(svg->str, svg->len));
  assert_true(fb_looks_generated(svg->str, svg->len));
  assert_false(fb_looks_generated("<svg></svg>", 11));

  draw_to("a.pdf", gappy_line, USUAL);
  draw_to("a.png", marked_canvas, USUAL);
  assert_true(fb_is_own_picture("a.pdf") && fb_is_own_picture("a.png"));
  test_ok("echo note >> a.pdf");
  assert_false(fb_is_own_picture("a.pdf"));
}

RUN_TESTS(CASE(words_stay_words_with_or_without_marks_beside_them), CASE(marks_lower_raise_and_slant),
          CASE(gaps_single_points_and_wild_values_draw_in_every_format),
          CASE(a_row_with_a_gap_is_drawn_as_if_it_were_not_there),
          CASE(a_gap_breaks_a_line_and_a_point_between_two_still_shows),
          CASE(a_long_curve_is_thinned_but_keeps_its_spike),
          CASE(blank_panels_say_why_and_level_ones_keep_a_sane_scale),
          CASE(dashes_and_markers_all_differ_in_the_key_too), CASE(error_bars_reach_their_margins_both_ways),
          CASE(a_map_lies_the_right_way_up_on_its_own_grid), CASE(what_cannot_be_plotted_is_refused),
          CASE(a_kept_gnuplot_draws_the_same_bytes_whatever_it_drew_before),
          CASE(a_mark_survives_only_what_git_does_to_a_file))
