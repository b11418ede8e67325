// Labelling against drawn answers, and against a flood fill on random masks.
#include "kit/stats/regions.h"
#include "tests/support/support.h"

enum { MOST_SIDE = 24, MOST_CELLS = MOST_SIDE * MOST_SIDE };

// The picture shows each cell's expected label, and a dot outside.
static void assert_labelled_as(const char *picture, size_t width, size_t regions) {
  const size_t cells = strlen(picture);
  bool inside[MOST_CELLS] = {0};
  uint32_t labels[MOST_CELLS];
  for (size_t i = 0; i < cells; i++) inside[i] = picture[i] != '.';
  assert_int_equal(fb_label_regions(inside, width, cells / width, labels), regions);
  for (size_t i = 0; i < cells; i++) assert_int_equal(labels[i], inside[i] ? picture[i] - '0' : 0);
}

TEST(corners_and_row_ends_do_not_connect) {
  assert_labelled_as("1.2"
                     "1.2"
                     ".3.",
                     3, 3);
}

TEST(arms_that_meet_late_are_one_region) {
  assert_labelled_as("1.1.2.1"
                     "1.1...1"
                     "1111111",
                     7, 2);
}

TEST(nothing_has_no_regions) {
  assert_labelled_as("....", 2, 0);
  assert_int_equal(fb_label_regions(NULL, 0, 0, NULL), 0);
}

static void flood(const bool *inside, int width, int height, int x, int y, uint32_t label, uint32_t *labels) {
  if (x < 0 || y < 0 || x >= width || y >= height || !inside[y * width + x] || labels[y * width + x]) return;
  labels[y * width + x] = label;
  for (int step = -1; step <= 1; step += 2) {
    flood(inside, width, height, x + step, y, label, labels);
    flood(inside, width, height, x, y + step, label, labels);
  }
}

TEST(random_masks_agree_with_a_flood_fill) {
  fb_random random = fb_random_stream(1, "masks");
  for (int trial = 0; trial < 500; trial++) {
    const int width = (int)fb_random_between(&random, 1, MOST_SIDE + 1);
    const int height = (int)fb_random_between(&random, 1, MOST_SIDE + 1);
    const double density = fb_random_between(&random, 0.3, 0.9);
    bool inside[MOST_CELLS] = {0};
    uint32_t labels[MOST_CELLS], expected[MOST_CELLS] = {0}, count = 0;
    for (int i = 0; i < width * height; i++) inside[i] = fb_random_between(&random, 0, 1) < density;
    for (int i = 0; i < width * height; i++)
      if (inside[i] && !expected[i]) flood(inside, width, height, i % width, i / width, ++count, expected);
    assert_int_equal(fb_label_regions(inside, (size_t)width, (size_t)height, labels), count);
    assert_memory_equal(labels, expected, (size_t)(width * height) * sizeof *labels);
  }
}

RUN_TESTS(CASE(corners_and_row_ends_do_not_connect), CASE(arms_that_meet_late_are_one_region),
          CASE(nothing_has_no_regions), CASE(random_masks_agree_with_a_flood_fill))
