// Ticks, bins and colours.
#include "kit/plot/bins.h"
#include "kit/plot/colour_map.h"
#include "kit/plot/ticks.h"
#include "tests/support/support.h"

static void with_run(void (*question)(fb_run *, void *)) {
  assert_true(fb_ask(test_store(), test_spec("pendulum", ""), question, NULL, NULL, NULL));
}

// With "^" before an exponent, and a keyboard's minus.
static const char *typed(const char *label) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (fb_span span = {.text = label}; fb_next_span(&span);)
    g_string_append_printf(text, "%s%.*s", span.level ? "^" : "", (int)span.length, span.text);
  g_string_replace(text, "−", "-", 0);
  return test_format("%s", text->str);
}

static const char *labels_of(fb_run *run, fb_axis axis, double length) {
  const fb_tick_list ticks = fb_choose_ticks(run, &axis, FB_ACROSS, length);
  const char *all = "";
  for (int i = 0; i < ticks.count; i++) all = test_format("%s%s%s", all, i ? " " : "", typed(ticks.at[i].label));
  return all;
}

static void known_ticks(fb_run *run, void *context) {
  (void)context;
  assert_string_equal(labels_of(run, (fb_axis){.from = -0.3, .to = 0.3}, 400), "-0.3 -0.2 -0.1 0 0.1 0.2 0.3");
  assert_string_equal(labels_of(run, (fb_axis){.from = 0.6, .to = 0.8, .log = true}, 300), "0.6 0.65 0.7 0.75 0.8");
  assert_string_equal(labels_of(run, (fb_axis){.from = 2, .to = 40, .log = true}, 300), "2 5 10 20");
  assert_string_equal(labels_of(run, (fb_axis){.from = 1e-12, .to = 1e23, .log = true}, 160),
                      "10^-10 10^0 10^10 10^20");
  assert_string_equal(labels_of(run, (fb_axis){.to = 3e-12}, 240), "0 1×10^-12 2×10^-12 3×10^-12");
  assert_string_equal(labels_of(run, (fb_axis){.from = 6.02e23, .to = 6.04e23}, 200),
                      "6.02×10^23 6.03×10^23 6.04×10^23");

  assert_string_equal(labels_of(run, (fb_axis){.to = 360, .step = 45}, 140), "0 90 180 270 360");
  assert_string_equal(labels_of(run, (fb_axis){.from = 1, .to = 50, .log = true, .ticks = FB_VALUES(30, 3, 99)}, 300),
                      "3 30");
  assert_string_equal(labels_of(run, (fb_axis){.to = 4, .names = "π|π/2", .ticks = FB_VALUES(3.14, 1.57)}, 300),
                      "π/2 π");
}

TEST(ticks_are_those_that_a_reader_expects) { with_run(known_ticks); }

static double value_of(const char *label) {
  g_autoptr(GString) text = g_string_new(typed(label));
  if (!g_string_replace(text, "×10^", "e", 0)) g_string_replace(text, "10^", "1e", 0);
  return g_ascii_strtod(text->str, NULL);
}

static void assert_true_and_apart(fb_run *run, fb_axis axis, fb_axis_direction direction, double length) {
  const fb_tick_list ticks = fb_choose_ticks(run, &axis, direction, length);
  if (ticks.count < 2) fail_msg("%d ticks from %g to %g in %g pixels", ticks.count, axis.from, axis.to, length);

  for (int i = 0; i < ticks.count; i++) {
    assert_near(fb_axis_share(&axis, value_of(ticks.at[i].label)), ticks.at[i].share, 1e-6);
    if (i == 0 || ticks.count == 2) continue;

    const double widths = fb_guess_width(ticks.at[i].label, (fb_text_style){0}) +
                          fb_guess_width(ticks.at[i - 1].label, (fb_text_style){0});
    assert_between(fabs(ticks.at[i].share - ticks.at[i - 1].share) * length,
                   direction == FB_ACROSS ? widths / 2 : FB_SMALL_TEXT, length + 1);
  }
}

static void random_ticks(fb_run *run, void *context) {
  (void)context;
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int trial = 0; trial < 3000; trial++) {
    const double low = pow(10, g_rand_double_range(random, -12, 23));
    const double growth = pow(10, g_rand_double_range(random, -5, trial % 3 ? 2 : 30));
    fb_axis axis = {.from = low, .to = low * (1 + growth), .log = trial % 2};
    if (trial % 8 == 0) axis.from = -low;
    if (trial % 5 == 0) axis = (fb_axis){.from = axis.to, .to = axis.from, .log = axis.log};

    assert_true_and_apart(run, axis, FB_ACROSS, g_rand_double_range(random, 180, 800));
    assert_true_and_apart(run, axis, FB_UPRIGHT, g_rand_double_range(random, 84, 400));
  }
}

TEST(any_axis_from_a_trillionth_to_a_mole_has_true_numbers_that_do_not_touch) { with_run(random_ticks); }

static void assert_values(fb_values values, fb_values expected) {
  assert_int_equal(values.count, expected.count);
  for (size_t i = 0; i < MIN(values.count, expected.count); i++) assert_near(values.at[i], expected.at[i], 1e-12);
}

static void known_bins(fb_run *run, void *context) {
  (void)context;
  const fb_values values = FB_VALUES(0, 0.1, 0.3, 0.3, NAN, 0.4, 0.9);
  assert_values(fb_bin(run, values, (fb_bins){.count = 4, .to = 0.4}, false).heights, FB_VALUES(1, 1, 0, 3));
  assert_values(fb_bin(run, values, (fb_bins){.count = 2, .to = 1, .density = true}, false).heights,
                FB_VALUES(5 / 3.0, 1 / 3.0));

  const fb_binned dice = fb_bin(run, FB_VALUES(1, 2, 2, 3, 4, 4), (fb_bins){0}, false);
  assert_values(dice.edges, FB_VALUES(0.5, 1.5, 2.5, 3.5, 4.5));
  assert_values(dice.heights, FB_VALUES(1, 2, 1, 2));

  const fb_binned decades = fb_bin(run, FB_VALUES(-1, 1, 10, 20, 1000), (fb_bins){.count = 3}, true);
  assert_values(decades.edges, FB_VALUES(1, 10, 100, 1000));
  assert_values(decades.heights, FB_VALUES(1, 2, 1));

  assert_values(fb_bin(run, FB_VALUES(7, 7), (fb_bins){0}, false).heights, FB_VALUES(2));
}

TEST(bins_hold_what_they_should) { with_run(known_bins); }

// CIE L*, which is not the space that the maps are made in.
static double lightness(fb_colour colour) {
  static const double weights[] = {0.0722, 0.7152, 0.2126};
  double luminance = 0;
  for (int channel = 0; channel < 3; channel++) {
    const double level = (colour >> 8 * channel & 255) / 255.0;
    luminance += weights[channel] * (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
  }
  return 116 * cbrt(luminance) - 16;
}

static void assert_even_steps(fb_colour_map map) {
  enum { STRIDE = 18 };
  const double mean_step = (lightness(map.at[FB_MAP_COLOURS - 1]) - lightness(map.at[0])) / 14;
  assert_between(fabs(mean_step), 3.5, 7);
  for (int i = STRIDE; i < FB_MAP_COLOURS; i += STRIDE)
    assert_near((lightness(map.at[i]) - lightness(map.at[i - STRIDE])) / mean_step, 1, 0.25);
}

TEST(colour_maps_step_evenly_in_grey_too) {
  assert_even_steps(fb_make_colour_map(&(fb_axis){.to = 1, .many_hues = true}, FB_INK, FB_PAPER));
  assert_even_steps(fb_make_colour_map(&(fb_axis){.to = 1}, FB_BLUE, FB_PAPER));

  const fb_colour_map lopsided = fb_make_colour_map(&(fb_axis){.from = -1, .to = 2}, FB_RUST, FB_PAPER);
  assert_int_equal(lopsided.at[84], FB_PAPER);
  assert_int_equal(lopsided.at[0], lopsided.at[168]);
}

RUN_TESTS(CASE(ticks_are_those_that_a_reader_expects),
          CASE(any_axis_from_a_trillionth_to_a_mole_has_true_numbers_that_do_not_touch),
          CASE(bins_hold_what_they_should), CASE(colour_maps_step_evenly_in_grey_too))
