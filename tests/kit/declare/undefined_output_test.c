// A run that reports NaN leaves a gap in a figure, and makes a mean over its sweep undefined.
#define SCENARIOS "tests/kit/declare/undefined_output.sh"
#include "tests/support/scenario.h"

SCENARIO(a_nan_result_is_undefined_and_is_not_skipped)

RUN_TESTS(CASE(a_nan_result_is_undefined_and_is_not_skipped))
