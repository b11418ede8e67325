// A YAML file adds measures and figures to a compiled project's study.
#define SCENARIOS "tests/docs/yaml_beside_c.sh"
#include "tests/support/scenario.h"

SCENARIO(yaml_figures_beside_a_c_study_are_cached_apart)

RUN_TESTS(CASE(yaml_figures_beside_a_c_study_are_cached_apart))
