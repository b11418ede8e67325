// What users made with earlier releases still works.
#define SCENARIOS "tests/projects/released.sh"
#include "tests/support/scenario.h"

SCENARIO(a_project_of_0_1_0_builds_and_verifies)
SCENARIO(a_project_of_0_2_0_builds_and_verifies)
SCENARIO(released_run_files_replay_to_their_hashes)

RUN_TESTS(CASE(a_project_of_0_1_0_builds_and_verifies), CASE(a_project_of_0_2_0_builds_and_verifies),
          CASE(released_run_files_replay_to_their_hashes))
