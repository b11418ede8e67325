// Every way for a model to change, and the result that must follow.
#define SCENARIOS "tests/backends/staleness.sh"
#include "tests/support/scenario.h"

SCENARIO(every_edit_of_a_library_a_file_or_a_variable_is_seen)
SCENARIO(a_file_that_is_read_once_for_two_studies_is_an_input_of_both)
SCENARIO(a_figure_or_a_measure_that_reads_a_file_follows_it)
SCENARIO(a_header_or_a_module_that_is_found_elsewhere_is_compiled)
SCENARIO(an_explanation_names_the_setting_that_changed)

RUN_TESTS(CASE(every_edit_of_a_library_a_file_or_a_variable_is_seen),
          CASE(a_file_that_is_read_once_for_two_studies_is_an_input_of_both),
          CASE(a_figure_or_a_measure_that_reads_a_file_follows_it),
          CASE(a_header_or_a_module_that_is_found_elsewhere_is_compiled),
          CASE(an_explanation_names_the_setting_that_changed))
