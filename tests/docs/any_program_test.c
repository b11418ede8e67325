// A script, a Fortran program and LAMMPS each go from a YAML study to a paper.
#define SCENARIOS "tests/docs/any_program.sh"
#include "tests/support/scenario.h"

SCENARIO(a_numpy_script_becomes_a_paper)
SCENARIO(a_fortran_program_becomes_a_paper)
SCENARIO(lammps_becomes_a_paper)
SCENARIO(a_new_python_project_has_a_verified_page)
SCENARIO(watching_follows_the_study_its_script_and_its_prose)

RUN_TESTS(CASE(a_numpy_script_becomes_a_paper), CASE(a_fortran_program_becomes_a_paper), CASE(lammps_becomes_a_paper),
          CASE(a_new_python_project_has_a_verified_page), CASE(watching_follows_the_study_its_script_and_its_prose))
