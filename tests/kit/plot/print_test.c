// Figures laid out again, for a journal's column and for a phone.
#include "tests/kit/plot/trial.h"

// The upper row shares the lower one's x label, and the right column shares the left one's y label.
static void four_panels(fb_run *run, fb_figure *figure) {
  for (int column = 0; column < 2; column++)
    for (int row = 0; row < 2; row++) {
      const fb_panel_options options = {.title = fb_format(run, "Column %d, row %d", column, row),
                                        .row = row,
                                        .x = {.label = row ? "time (s)" : NULL, .to = 1},
                                        .y = {.label = column ? NULL : "height (m)", .to = 2}};
      fb_line(fb_add_panel(figure, options), FB_VALUES(0, 1), FB_VALUES(0, 1), (fb_style){0});
    }
}

static void paint_nothing(cairo_t *cr, const fb_frame *frame) { (void)cr, (void)frame; }

static void paint_paper_row(const fb_frame *frame, const void *context, double x, double y, fb_colour *row) {
  (void)context, (void)x, (void)y;
  for (int i = 0; i < frame->width; i++) row[i] = FB_PAPER;
}

static void paint_pixels(cairo_t *cr, const fb_frame *frame) { fb_paint_rows(cr, frame, paint_paper_row, NULL); }

static void four_tiles(fb_run *run, fb_figure *figure) {
  static const char *const titles[] = {"First", "Second", "Third", "Fourth"};
  for (int i = 0; i < 4; i++) {
    const fb_shot shot = {.stage = {.right = 1, .top = 1}, .paint = i % 2 ? paint_pixels : paint_nothing};
    const fb_box box = fb_tile(figure, (fb_tiles){.columns = 4, .gap = 12}, i, titles[i], "remark");
    fb_figure_paint(figure, box, &shot, run, 0);
  }
}

static double height_of(const char *svg) { return number_in(svg, "viewBox=\"0 0 \\d+ (\\d+)"); }

TEST(panels_stack_in_the_order_given_and_take_back_their_labels) {
  const char *wide = svg_of(four_panels, USUAL);
  assert_near(height_of(wide), FB_FIGURE_HEIGHT, 0);
  assert_near(y_of(wide, "Column 1, row 0"), y_of(wide, "Column 0, row 0"), 0);
  assert_int_equal(count_of(wide, "height (m)"), 2);

  fb_figure_options options = COLUMN;
  options.letters = true;
  const char *narrow = svg_of(four_panels, options);
  assert_contains(narrow, "width=\"86mm\"");
  assert_between(y_of(narrow, "(b) Column 0, row 1") - y_of(narrow, "(a) Column 0, row 0"), 120, 220);
  assert_between(y_of(narrow, "(c) Column 1, row 0") - y_of(narrow, "(b) Column 0, row 1"), 120, 220);
  assert_between(height_of(narrow) - y_of(narrow, "(d) Column 1, row 1"), 120, 220);
  assert_int_equal(count_of(narrow, "height (m)"), 4);
  assert_int_equal(count_of(narrow, "time (s)"), 2);
}

static double in_pdf(const char *word, const char *edge) {
  return number_in(test_ok("pdftotext -bbox a.pdf -"), test_format("%s=\"([0-9.]+)\"[^>]*>%s<", edge, word));
}

TEST(tiles_take_fewer_columns_and_the_page_grows) {
  draw_to("a.pdf", four_tiles, USUAL);
  assert_near(in_pdf("Third", "yMin"), in_pdf("First", "yMin"), 0.01);
  assert_contains(test_ok("pdfinfo a.pdf"), "900 x 360 pts");

  draw_to("a.pdf", four_tiles, (fb_figure_options){.width = 360, .letters = true});
  assert_near(in_pdf("Second", "yMin"), in_pdf("First", "yMin"), 0.01);
  assert_near(in_pdf("\\(c\\)", "xMin"), in_pdf("\\(a\\)", "xMin"), 0.01);
  assert_between(in_pdf("Third", "yMin") - in_pdf("First", "yMin"), 250, 300);
  assert_between(number_in(test_ok("pdfinfo a.pdf"), "360 x (\\d+) pts"), 540, 620);
}

// Of the type of a word, by its width against that on the usual page, where it is 12 points.
static double points_of(fb_drawing *drawing, fb_figure_options options, const char *word) {
  draw_to("a.pdf", drawing, USUAL);
  const double usual = in_pdf(word, "xMax") - in_pdf(word, "xMin");

  draw_to("a.pdf", drawing, options);
  return 12 * (in_pdf(word, "xMax") - in_pdf(word, "xMin")) / usual;
}

TEST(a_column_is_86_mm_of_8_point_type_in_embedded_fonts) {
  fb_drawing *const drawings[] = {four_panels, four_tiles};
  const char *const words[] = {"time", "remark"};
  for (size_t i = 0; i < FB_COUNT(drawings); i++) {
    fb_figure_options larger = COLUMN;
    larger.font_size = 10 * FB_PT;
    assert_near(points_of(drawings[i], larger, words[i]), 10, 0.15);
    assert_near(points_of(drawings[i], COLUMN, words[i]), 8, 0.15);

    assert_between(number_in(test_ok("pdfinfo a.pdf"), "size: +([0-9.]+)") / 72 * 25.4, 85.6, 86.001);
    assert_string_equal(test_ok("pdffonts a.pdf 2>&1 | awk 'NR > 2 { print $(NF - 4) }' | sort -u"), "yes\n");
    assert_string_equal(test_ok("pdftoppm -r 20 a.pdf page 2>&1"), "");
  }
}

TEST(print_is_on_white_at_600_dots_an_inch) {
  fb_drawing *const drawings[] = {four_panels, four_tiles};
  for (size_t i = 0; i < FB_COUNT(drawings); i++) {
    draw_to("a.png", drawings[i], COLUMN);
    cairo_surface_t *image = image_at("a.png");
    const double pixels = (double)cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image);
    assert_int_equal(cairo_image_surface_get_width(image), 2031);
    assert_between(count_pixels(image, 0xffffff) / pixels, 0.9, 1);
    assert_between(count_pixels(image, FB_PAPER) / pixels, 0, 1e-4);
    assert_contains(test_ok("od -An -tx1 -N 60 a.png | tr -d ' \\n'"), "7048597300005c46"); // pHYs: 23,622 a metre
  }
}

static void crowded(fb_run *run, fb_figure *figure) {
  const char *words = "a label that goes on for rather longer than any phone is wide, and then some";
  const fb_panel_options options = {
      .title = words,
      .x = {.label = words, .names = "first of the names|second of them|the third|and the last", .to = 3},
      .labels_at_ends = true};
  fb_panel *panel = fb_add_panel(figure, options);
  for (int i = 0; i < 5; i++) {
    const fb_style style = {.label = i ? fb_format(run, "the curve with the number %d", i) : words};
    fb_line(panel, FB_VALUES(0, 3), FB_VALUES(0, i), style);
  }
  fb_note(panel, 3, 1, (fb_text_style){0}, "a note at the very edge");
  fb_note(panel, 3, 1, (fb_text_style){0}, "and another on top of it");
}

static GArray *word_boxes(const char *page) {
  GArray *boxes = g_array_new(FALSE, FALSE, sizeof(fb_box));
  for (const char *at = strstr(page, "<word"); at; at = strstr(at + 1, "<word")) {
    fb_box box = {.x = number_in(at, "xMin=\"([-0-9.]+)"), .y = number_in(at, "yMin=\"([-0-9.]+)")};
    box.width = number_in(at, "xMax=\"([-0-9.]+)") - box.x;
    box.height = number_in(at, "yMax=\"([-0-9.]+)") - box.y;
    g_array_append_val(boxes, box);
  }
  return boxes;
}

TEST(on_a_phone_no_word_is_lost_or_leaves_the_page_or_touches_another) {
  draw_to("a.pdf", crowded, PHONE);
  const char *page = test_ok("pdftotext -bbox a.pdf -");
  assert_int_equal(count_of(page, ">some<"), 3);
  assert_int_equal(count_of(page, ">number<"), 4);
  assert_int_equal(count_of(page, ">third<"), 1);

  const fb_box sheet = {.width = 360, .height = number_in(page, "<page [^>]*height=\"([0-9.]+)")};
  g_autoptr(GArray) boxes = word_boxes(page);
  for (guint i = 0; i < boxes->len; i++) {
    const fb_box a = fb_inset(g_array_index(boxes, fb_box, i), 1);
    assert_true(fb_box_holds(sheet, a.x, a.y) && fb_box_holds(sheet, a.x + a.width, a.y + a.height));
    for (guint k = 0; k < i; k++) {
      const fb_box b = fb_inset(g_array_index(boxes, fb_box, k), 1);
      assert_true(a.x > b.x + b.width || b.x > a.x + a.width || a.y > b.y + b.height || b.y > a.y + a.height);
    }
  }
}

static void own_height(fb_run *run, fb_figure *figure) {
  (void)run;
  fb_canvas(figure);
  if (fb_figure_is_narrow(figure)) fb_figure_set_height(figure, 500);
  fb_canvas(figure);
}

static void growing_height(fb_run *run, fb_figure *figure) {
  (void)run;
  fb_figure_set_height(figure, fb_page(figure).height + 1);
}

TEST(a_canvas_can_choose_its_own_height) {
  assert_near(height_of(svg_of(own_height, USUAL)), FB_FIGURE_HEIGHT, 0);
  assert_near(height_of(svg_of(own_height, PHONE)), 500, 0);
  assert_contains(refusal_of(growing_height, USUAL), "height keeps changing");
}

static void hand_laid(fb_figure *figure, const char *title) {
  for (int i = 0; i < 4; i++) fb_titled(fb_canvas(figure), fb_cell(fb_page_body(figure), 4, 1, i, 12), "%s", title);
}

static void short_titles(fb_run *run, fb_figure *figure) {
  (void)run;
  hand_laid(figure, "0.35 s");
}

static void long_titles(fb_run *run, fb_figure *figure) {
  (void)run;
  hand_laid(figure, "Half a swing later");
}

TEST(a_canvas_laid_out_by_hand_shrinks_only_as_far_as_its_words_need) {
  double kept = 0;
  const fb_figure_options options = {.width = 360, .type_kept = &kept};
  draw_to("a.pdf", short_titles, options);
  assert_near(kept, 1, 0);

  draw_to("a.pdf", long_titles, options);
  assert_between(kept, 0.5, 0.7);
  assert_int_equal(count_of(test_ok("pdftotext -raw a.pdf -"), "later"), 4);
  assert_contains(test_ok("pdfinfo a.pdf"), " 360 x ");
}

TEST(an_impossible_page_is_refused) {
  assert_contains(refusal_of(four_panels, (fb_figure_options){.width = 20 * FB_MM, .print = true}),
                  "times as wide as its type");
  assert_contains(refusal_of(four_tiles, (fb_figure_options){.format = FB_FORMAT_PNG, .width = 1e5, .font_size = 1e3}),
                  "the most is");
}

RUN_TESTS(CASE(panels_stack_in_the_order_given_and_take_back_their_labels),
          CASE(tiles_take_fewer_columns_and_the_page_grows), CASE(a_column_is_86_mm_of_8_point_type_in_embedded_fonts),
          CASE(print_is_on_white_at_600_dots_an_inch),
          CASE(on_a_phone_no_word_is_lost_or_leaves_the_page_or_touches_another),
          CASE(a_canvas_can_choose_its_own_height),
          CASE(a_canvas_laid_out_by_hand_shrinks_only_as_far_as_its_words_need), CASE(an_impossible_page_is_refused))
