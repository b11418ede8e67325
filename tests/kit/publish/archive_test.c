#define SCENARIOS "tests/kit/publish/archive.sh"
#include "tests/support/scenario.h"

SCENARIO(a_compiled_project_packs_its_sources_and_its_tables)
SCENARIO(a_yaml_project_is_published_without_make)
SCENARIO(a_command_study_packs_the_files_that_its_runs_read)

RUN_TESTS(CASE(a_compiled_project_packs_its_sources_and_its_tables), CASE(a_yaml_project_is_published_without_make),
          CASE(a_command_study_packs_the_files_that_its_runs_read))
