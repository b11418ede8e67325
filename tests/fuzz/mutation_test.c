// The fuzz targets on seeded mutations of their good inputs, so that every test run tries their promises.
#include "tests/fuzz/targets.h"
#include "tests/support/support.h"

static size_t below(fb_random *random, size_t limit) { return (size_t)(fb_random_bits(random) % limit); }

static void mutate(GString *text, const char *seed, fb_random *random) {
  static const char *const splinters[] = {"\"", "[",  "]",  "(",  ")", ",", ".",  "-",    "9",
                                          "0",  "e9", "\n", "~~", "$", "±", "\\", "&#1;", " "};
  const size_t at = below(random, text->len + 1);
  const size_t from = below(random, strlen(seed));
  const size_t length = below(random, 12);
  const size_t kind = below(random, 3);

  if (kind == 0) g_string_erase(text, (gssize)at, (gssize)MIN(length, text->len - at));
  else if (kind == 1) g_string_insert_len(text, (gssize)at, seed + from, (gssize)MIN(length, strlen(seed + from)));
  else g_string_insert(text, (gssize)at, splinters[below(random, FB_COUNT(splinters))]);
}

TEST(no_mutation_breaks_a_promise) {
  FB_EACH(target, fuzz_targets) {
    fb_random random = fb_random_stream(1, target->name);
    for (int trial = 0; trial < 400; trial++) {
      g_autoptr(GString) text = g_string_new(target->seed);
      for (int i = 0; i < trial % 4; i++) mutate(text, target->seed, &random);
      target->feed(text->str);
    }
  }
}

RUN_TESTS(CASE(no_mutation_breaks_a_promise))
