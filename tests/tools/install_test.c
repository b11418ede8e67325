// Installing and uninstalling cost nobody a file.
#include "tests/support/scenario.h"

#define SCENARIOS "tests/tools/install.sh"

SCENARIO(an_upgrade_and_an_uninstall_leave_just_what_is_the_users)
SCENARIO(nothing_changes_if_anything_is_in_the_way)
SCENARIO(a_clone_in_the_place_of_the_notebooks_stays_whole)
SCENARIO(every_installed_header_compiles_alone_and_needs_no_glib)
SCENARIO(setup_installs_what_each_goal_needs_and_no_more)

RUN_TESTS(CASE(an_upgrade_and_an_uninstall_leave_just_what_is_the_users),
          CASE(nothing_changes_if_anything_is_in_the_way), CASE(a_clone_in_the_place_of_the_notebooks_stays_whole),
          CASE(every_installed_header_compiles_alone_and_needs_no_glib),
          CASE(setup_installs_what_each_goal_needs_and_no_more))
