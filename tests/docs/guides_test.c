// The commands in the manual's guides work.
#define SCENARIOS "tests/docs/guides.sh"
#include "tests/support/scenario.h"

SCENARIO(an_existing_model_is_wrapped_and_another_programs_output_is_checked)
SCENARIO(an_expensive_model_is_stepped_once)
SCENARIO(a_paper_is_written_for_a_journal)
SCENARIO(a_latex_manuscript_is_verified_and_packed)

RUN_TESTS(CASE(an_existing_model_is_wrapped_and_another_programs_output_is_checked),
          CASE(an_expensive_model_is_stepped_once), CASE(a_paper_is_written_for_a_journal),
          CASE(a_latex_manuscript_is_verified_and_packed))
