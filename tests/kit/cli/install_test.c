// A release as a user meets it: built from the tarball, installed, and used with the build tree gone.
#define SCENARIOS "tests/kit/cli/install.sh"
#include "tests/support/scenario.h"

SCENARIO(it_installs_from_the_tarball_and_works_from_any_folder)
SCENARIO(the_debian_package_matches_the_installation_and_builds_a_project)
SCENARIO(pkg_config_alone_builds_a_program)
SCENARIO(a_new_project_works_at_once)
SCENARIO(a_new_project_is_short)
SCENARIO(new_refuses_a_folder_that_exists_and_a_name_that_claims_cannot_use)
SCENARIO(watching_survives_a_compile_error_and_steps_nothing_for_prose)
SCENARIO(the_tutorial_is_true)
SCENARIO(the_manuals_examples_hold)

RUN_TESTS(CASE(it_installs_from_the_tarball_and_works_from_any_folder),
          CASE(the_debian_package_matches_the_installation_and_builds_a_project),
          CASE(pkg_config_alone_builds_a_program), CASE(a_new_project_works_at_once), CASE(a_new_project_is_short),
          CASE(new_refuses_a_folder_that_exists_and_a_name_that_claims_cannot_use),
          CASE(watching_survives_a_compile_error_and_steps_nothing_for_prose), CASE(the_tutorial_is_true),
          CASE(the_manuals_examples_hold))
