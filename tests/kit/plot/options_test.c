// The options that say how figures are laid out.
#include "kit/cli/figure_options.h"
#include "tests/support/support.h"

// The layout's name, or the refusal.
static const char *read_options(const char *width, const char *font_size) {
  fb_cli cli = {0};
  g_auto(fb_figure_words) words = {.width = g_strdup(width), .font_size = g_strdup(font_size)};
  fb_figure_options options;
  if (fb_cli_figure_options(&cli, &words, &options)) return test_keep(fb_layout_name(options), g_free);

  const char *message = test_format("%s", cli.error->message);
  g_clear_error(&cli.error);
  return message;
}

TEST(lengths_are_read_as_people_type_them) {
  assert_string_equal(read_options(NULL, NULL), "");
  assert_string_equal(read_options(" 8.6 CM ", "9"), "86mm+9pt");
  assert_string_equal(read_options("2in", NULL), read_options("144pt", NULL));
  assert_string_equal(read_options("360px", "16px"), "360px+12pt");

  const char *const wrong[] = {"86", "mm", "-3mm", "8,6cm", "86 furlongs", "infmm", ""};
  for (size_t i = 0; i < FB_COUNT(wrong); i++) assert_contains(read_options(wrong[i], NULL), "--width takes a length");
  assert_contains(read_options(NULL, "large"), "--font-size takes");
}

RUN_TESTS(CASE(lengths_are_read_as_people_type_them))
