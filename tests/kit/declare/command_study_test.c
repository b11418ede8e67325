// A command receives the settings that formulas read, and no others exist.
#define SCENARIOS "tests/kit/declare/command_study.sh"
#include "tests/support/scenario.h"

SCENARIO(formulas_read_the_duration_that_the_command_receives)
SCENARIO(a_command_has_no_dt_or_duration_that_it_does_not_declare)
SCENARIO(a_failed_run_names_a_relative_path_of_the_project)
SCENARIO(a_command_in_a_subdirectory_names_the_project)

RUN_TESTS(CASE(formulas_read_the_duration_that_the_command_receives),
          CASE(a_command_has_no_dt_or_duration_that_it_does_not_declare),
          CASE(a_failed_run_names_a_relative_path_of_the_project), CASE(a_command_in_a_subdirectory_names_the_project))
