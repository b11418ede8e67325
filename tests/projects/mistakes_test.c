// A user's mistakes get an error.
#define SCENARIOS "tests/projects/mistakes.sh"
#include "tests/support/scenario.h"

SCENARIO(a_study_needs_no_model)
SCENARIO(measures_in_a_circle_are_reported_on_any_number_of_threads)
SCENARIO(slips_in_the_declarations_are_named)
SCENARIO(a_crash_names_its_run_and_tick)
SCENARIO(an_endless_loop_that_is_interrupted_names_its_run_and_tick)
SCENARIO(the_window_answers_during_a_step_that_never_ends)
SCENARIO(the_window_opens_a_long_run_at_its_end)

RUN_TESTS(CASE(a_study_needs_no_model), CASE(measures_in_a_circle_are_reported_on_any_number_of_threads),
          CASE(slips_in_the_declarations_are_named), CASE(a_crash_names_its_run_and_tick),
          CASE(an_endless_loop_that_is_interrupted_names_its_run_and_tick),
          CASE(the_window_answers_during_a_step_that_never_ends), CASE(the_window_opens_a_long_run_at_its_end))
