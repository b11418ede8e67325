#define SCENARIOS "tests/manuscript/manuscript.sh"
#include "tests/support/scenario.h"

SCENARIO(figures_draws_what_the_manuscript_shows)
SCENARIO(fix_writes_latex_into_each_file)
SCENARIO(paper_writes_an_upload_with_nothing_private)
SCENARIO(paper_stops_at_a_false_claim_or_an_error)
SCENARIO(the_package_works_under_each_class)
SCENARIO(revtex_footnotes_reach_the_upload_through_bibtex)
SCENARIO(a_results_table_is_written_with_booktabs)

RUN_TESTS(CASE(figures_draws_what_the_manuscript_shows), CASE(fix_writes_latex_into_each_file),
          CASE(paper_writes_an_upload_with_nothing_private), CASE(paper_stops_at_a_false_claim_or_an_error),
          CASE(the_package_works_under_each_class), CASE(revtex_footnotes_reach_the_upload_through_bibtex),
          CASE(a_results_table_is_written_with_booktabs))
