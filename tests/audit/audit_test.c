// The commands audit and diff, and verify's variants, in a project with planted artefacts.
#define SCENARIOS "tests/audit/audit.sh"
#include "tests/support/scenario.h"

SCENARIO(planted_artefacts_are_found_and_a_sound_notebook_is_quiet)
SCENARIO(authors_variants_and_failed_runs_are_findings)
SCENARIO(diff_reports_what_changed_since_a_tag)

RUN_TESTS(CASE(planted_artefacts_are_found_and_a_sound_notebook_is_quiet),
          CASE(authors_variants_and_failed_runs_are_findings), CASE(diff_reports_what_changed_since_a_tag))
