// The window on models with other clocks and costs.
#define SCENARIOS "tests/kit/view/clocks.sh"
#include "tests/support/scenario.h"

SCENARIO(scrubbing_and_skipping_are_in_the_models_time)
SCENARIO(a_slow_step_holds_up_neither_keys_nor_closing)
SCENARIO(a_costly_run_that_is_stored_opens_at_its_end)

RUN_TESTS(CASE(scrubbing_and_skipping_are_in_the_models_time), CASE(a_slow_step_holds_up_neither_keys_nor_closing),
          CASE(a_costly_run_that_is_stored_opens_at_its_end))
