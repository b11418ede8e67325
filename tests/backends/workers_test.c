// Code that is not pure, as users bring it.
#define SCENARIOS "tests/backends/workers.sh"
#include "tests/support/scenario.h"

SCENARIO(legacy_code_gives_the_bits_of_a_plain_main_and_is_cached)
SCENARIO(only_code_on_the_allowlist_runs_in_process)
SCENARIO(a_pointer_in_the_state_works_and_leaves_the_hash_alone)
SCENARIO(a_crash_or_an_exit_fails_only_its_run)
SCENARIO(a_thread_that_starts_before_main_delays_no_run)
SCENARIO(a_measure_cannot_read_a_workers_globals)
SCENARIO(a_model_with_globals_has_videos_but_no_window)
SCENARIO(a_killed_process_resumes_from_its_checkpoint)
SCENARIO(cvode_gives_the_bits_of_a_plain_main)
SCENARIO(a_handle_that_restores_inexactly_starts_again_in_a_new_process)
SCENARIO(a_handle_that_restores_exactly_is_resumed)

RUN_TESTS(CASE(legacy_code_gives_the_bits_of_a_plain_main_and_is_cached),
          CASE(only_code_on_the_allowlist_runs_in_process),
          CASE(a_pointer_in_the_state_works_and_leaves_the_hash_alone), CASE(a_crash_or_an_exit_fails_only_its_run),
          CASE(a_thread_that_starts_before_main_delays_no_run), CASE(a_measure_cannot_read_a_workers_globals),
          CASE(a_model_with_globals_has_videos_but_no_window), CASE(a_killed_process_resumes_from_its_checkpoint),
          CASE(cvode_gives_the_bits_of_a_plain_main),
          CASE(a_handle_that_restores_inexactly_starts_again_in_a_new_process),
          CASE(a_handle_that_restores_exactly_is_resumed))
