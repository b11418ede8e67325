// The build says what is missing or too old, and hides no failure.
#define SCENARIOS "tests/tools/toolchain.sh"
#include "tests/support/scenario.h"

SCENARIO(an_old_or_missing_compiler_is_refused_before_anything_is_compiled)
SCENARIO(an_old_node_is_refused_only_where_it_is_needed)
SCENARIO(a_project_names_the_fieldbook_that_it_needs)
SCENARIO(the_compilation_database_compiles_each_source)
SCENARIO(a_native_study_is_reported_and_a_broken_kit_fails_the_build)

RUN_TESTS(CASE(an_old_or_missing_compiler_is_refused_before_anything_is_compiled),
          CASE(an_old_node_is_refused_only_where_it_is_needed), CASE(a_project_names_the_fieldbook_that_it_needs),
          CASE(the_compilation_database_compiles_each_source),
          CASE(a_native_study_is_reported_and_a_broken_kit_fails_the_build))
