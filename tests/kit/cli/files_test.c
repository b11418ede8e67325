// No command replaces a file that fieldbook did not write.
#define SCENARIOS "tests/kit/cli/files.sh"
#include "tests/support/scenario.h"

SCENARIO(saving_a_run_replaces_only_the_file_that_was_opened)
SCENARIO(a_recording_goes_elsewhere_if_its_name_is_taken_meanwhile)
SCENARIO(drawing_refuses_a_strangers_files_before_any_work)
SCENARIO(no_means_no)

RUN_TESTS(CASE(saving_a_run_replaces_only_the_file_that_was_opened),
          CASE(a_recording_goes_elsewhere_if_its_name_is_taken_meanwhile),
          CASE(drawing_refuses_a_strangers_files_before_any_work), CASE(no_means_no))
