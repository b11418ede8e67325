// Models with clocks of their own: an orbit and a heat equation.
#define SCENARIOS "tests/projects/physics.sh"
#include "tests/support/scenario.h"

SCENARIO(an_orbit_and_a_heat_equation_meet_their_closed_forms)
SCENARIO(a_model_gets_no_name_without_the_prefix)

RUN_TESTS(CASE(an_orbit_and_a_heat_equation_meet_their_closed_forms), CASE(a_model_gets_no_name_without_the_prefix))
