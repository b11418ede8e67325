// Programs as models.
#define SCENARIOS "tests/backends/commands.sh"
#include "tests/support/scenario.h"

SCENARIO(observed_inputs_decide_what_runs_again)
SCENARIO(a_run_whose_input_changes_meanwhile_is_not_stored)
SCENARIO(declared_inputs_stand_in_for_tracing)
SCENARIO(a_failed_run_is_reported_and_the_others_are_stored)
SCENARIO(a_cache_that_a_run_leaves_behind_is_an_input)
SCENARIO(output_that_cannot_be_read_fails_until_it_can)
SCENARIO(runs_that_share_a_file_take_turns)
SCENARIO(no_process_outlives_its_run)

RUN_TESTS(CASE(observed_inputs_decide_what_runs_again), CASE(a_run_whose_input_changes_meanwhile_is_not_stored),
          CASE(declared_inputs_stand_in_for_tracing), CASE(a_failed_run_is_reported_and_the_others_are_stored),
          CASE(a_cache_that_a_run_leaves_behind_is_an_input), CASE(output_that_cannot_be_read_fails_until_it_can),
          CASE(runs_that_share_a_file_take_turns), CASE(no_process_outlives_its_run))
