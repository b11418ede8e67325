// The store, as a user meets it.
#define SCENARIOS "tests/projects/store.sh"
#include "tests/support/scenario.h"

SCENARIO(an_edit_steps_only_what_it_could_change)
SCENARIO(stored_answers_equal_fresh_ones_after_any_edits)
SCENARIO(a_damaged_entry_is_worked_out_again_and_then_kept)
SCENARIO(a_killed_run_carries_on_from_its_checkpoint)
SCENARIO(the_store_keeps_to_its_limit_and_to_its_own_files)
SCENARIO(old_logs_are_gathered_into_one)
SCENARIO(a_changed_library_is_linked_again)
SCENARIO(cleaning_spares_the_store_and_the_site)
SCENARIO(a_figure_goes_stale_with_any_source_that_draws_it)
SCENARIO(a_full_disk_is_an_error)
SCENARIO(processes_share_a_store)

RUN_TESTS(CASE(an_edit_steps_only_what_it_could_change), CASE(stored_answers_equal_fresh_ones_after_any_edits),
          CASE(a_damaged_entry_is_worked_out_again_and_then_kept), CASE(a_killed_run_carries_on_from_its_checkpoint),
          CASE(the_store_keeps_to_its_limit_and_to_its_own_files), CASE(old_logs_are_gathered_into_one),
          CASE(cleaning_spares_the_store_and_the_site), CASE(a_figure_goes_stale_with_any_source_that_draws_it),
          CASE(a_full_disk_is_an_error), CASE(processes_share_a_store), CASE(a_changed_library_is_linked_again))
