// Completion in bash.
#define SCENARIOS "tests/kit/cli/completion.sh"
#include "tests/support/scenario.h"

SCENARIO(commands_and_options_come_from_the_help)
SCENARIO(names_come_from_the_study)
SCENARIO(files_and_free_values_are_left_to_bash)

RUN_TESTS(CASE(commands_and_options_come_from_the_help), CASE(names_come_from_the_study),
          CASE(files_and_free_values_are_left_to_bash))
