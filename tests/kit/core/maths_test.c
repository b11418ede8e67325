// The kit's elementary functions against libm in long double, and its random streams.
#include "tests/support/support.h"

#include <float.h>

enum { TRIALS = 100000 };

static double ulps(long double value, long double exact, int digits) {
  int exponent;
  frexpl(exact, &exponent);
  return (double)ldexpl(fabsl(value - exact), digits - exponent);
}

#define ASSERT_WITHIN_4_ULP(type, digits, ours, exact, from, to) \
  do {                                                           \
    fb_random random = fb_random_stream(1, #ours);               \
    double worst = 0;                                            \
    for (int trial = 0; trial < TRIALS; trial++) {               \
      const type x = (type)fb_random_between(&random, from, to); \
      const type y = (type)fb_random_between(&random, from, to); \
      const double error = ulps(ours, exact, digits);            \
      worst = error <= worst ? worst : error;                    \
      if (isnan(error + y)) break;                               \
    }                                                            \
    test_check_between(worst, 0, 4, #ours, __FILE__, __LINE__);  \
  } while (0)

static long double sin_turns(long double turns) {
  const long double half_turns = roundl(2 * turns);
  return (fmodl(half_turns, 2) == 0 ? 1 : -1) * sinl((2 * turns - half_turns) * acosl(-1));
}

TEST(float_functions_are_within_4_ulp) {
  ASSERT_WITHIN_4_ULP(float, FLT_MANT_DIG, fb_sinf(x), sinl(x), -100, 100);
  ASSERT_WITHIN_4_ULP(float, FLT_MANT_DIG, fb_cosf(x), cosl(x), -100, 100);
  ASSERT_WITHIN_4_ULP(float, FLT_MANT_DIG, fb_sin_turnsf(x), sin_turns(x), -50, 50);
  ASSERT_WITHIN_4_ULP(float, FLT_MANT_DIG, fb_expf(x), expl(x), -87, 88);
  ASSERT_WITHIN_4_ULP(float, FLT_MANT_DIG, fb_logf(x), logl(x), 1e-6, 3);
  ASSERT_WITHIN_4_ULP(float, FLT_MANT_DIG, fb_logf(expf(x)), logl(expf(x)), -80, 80);
  ASSERT_WITHIN_4_ULP(float, FLT_MANT_DIG, fb_atan2f(y, x), atan2l(y, x), -5, 5);
}

TEST(double_functions_are_within_4_ulp) {
  ASSERT_WITHIN_4_ULP(double, DBL_MANT_DIG, fb_sin(x), sinl(x), -1e5, 1e5);
  ASSERT_WITHIN_4_ULP(double, DBL_MANT_DIG, fb_cos(x), cosl(x), -10, 10);
  ASSERT_WITHIN_4_ULP(double, DBL_MANT_DIG, fb_sin_turns(x), sin_turns(x), -50, 50);
  ASSERT_WITHIN_4_ULP(double, DBL_MANT_DIG, fb_exp(x), expl(x), -708, 709);
  ASSERT_WITHIN_4_ULP(double, DBL_MANT_DIG, fb_log(x), logl(x), 1e-6, 3);
  ASSERT_WITHIN_4_ULP(double, DBL_MANT_DIG, fb_log(exp(x)), logl(exp(x)), -700, 700);
  ASSERT_WITHIN_4_ULP(double, DBL_MANT_DIG, fb_atan2(y, x), atan2l(y, x), -5, 5);
}

TEST(edges_are_exact_and_nan_passes_through) {
  assert_true(fb_sin(0) == 0);
  assert_true(fb_cos(0) == 1);
  assert_true(fb_exp(0) == 1);
  assert_true(fb_log(1) == 0);
  assert_true(fb_atan2(0, 0) == 0);
  assert_true(fb_atan2(0, -1) == FB_PI);

  assert_true(fb_expf(-200) == 0);
  assert_true(isinf(fb_expf(200)));
  assert_true(fb_log(0) == -INFINITY);
  assert_true(isnan(fb_log(-1)));
  assert_true(isnan(fb_cos(INFINITY)));

  assert_true(isnan(fb_sinf(NAN)));
  assert_true(isnan(fb_exp(NAN)));
  assert_true(isnan(fb_log(NAN)));
  assert_true(isnan(fb_clamp(NAN, 0, 1)));
  assert_true(isnan(fb_atan2(NAN, 1)));
  assert_true(isnan(fb_atan2(1, NAN)));
}

static fb_values uniform_draws(uint64_t seed, const char *name) {
  double *draws = test_keep(g_new(double, TRIALS), g_free);
  fb_random random = fb_random_stream(seed, name);
  for (int i = 0; i < TRIALS; i++) draws[i] = fb_random_between(&random, 0, 1);
  return (fb_values){.at = draws, .count = TRIALS};
}

TEST(streams_are_uniform_and_independent) {
  const fb_values values = uniform_draws(1, "a");
  assert_near(fb_mean(values), 0.5, 0.004);
  assert_near(fb_sd(values), sqrt(1 / 12.), 0.002);

  assert_near(fb_pearson(values, uniform_draws(1, "b")), 0, 0.012);
  assert_near(fb_pearson(values, uniform_draws(2, "a")), 0, 0.012);
  assert_near(fb_correlation_at(values, values, 1), 0, 0.012);
}

TEST(noise_is_bounded_smooth_and_the_same_from_any_cell) {
  for (int i = -500; i < 500; i++) {
    const float x = (float)i / 128;
    assert_between(fb_noise(7, x), -1, 1);
    assert_near(fb_noise(7, x + 1 / 128.0f), fb_noise(7, x), 3 / 128.);
    assert_true(fb_noise(UINT32_MAX, x + 8) == fb_noise(7, x));
  }
}

RUN_TESTS(CASE(float_functions_are_within_4_ulp), CASE(double_functions_are_within_4_ulp),
          CASE(edges_are_exact_and_nan_passes_through), CASE(streams_are_uniform_and_independent),
          CASE(noise_is_bounded_smooth_and_the_same_from_any_cell))
