// Figures through real gnuplot and cairo: the same bytes, safe text, and nothing lost on a failure.
#include "tests/support/scenario.h"

#define SCENARIOS "tests/kit/plot/figures.sh"

SCENARIO(drawing_twice_touches_no_file)
SCENARIO(every_format_is_the_same_bytes_at_another_time_in_another_place_and_order)
SCENARIO(another_run_never_touches_the_article)
SCENARIO(a_width_for_print_gives_a_pdf_and_leaves_the_article_alone)
SCENARIO(a_figure_names_the_run_behind_it)
SCENARIO(no_words_are_run)
SCENARIO(when_gnuplot_fails_its_words_are_shown_and_the_old_figure_stays)
SCENARIO(a_picture_that_is_cut_short_is_not_kept)
SCENARIO(a_failed_write_leaves_the_old_file_and_no_other)
SCENARIO(two_at_once_agree_and_a_killed_one_leaves_no_child)

RUN_TESTS(CASE(drawing_twice_touches_no_file),
          CASE(every_format_is_the_same_bytes_at_another_time_in_another_place_and_order),
          CASE(another_run_never_touches_the_article), CASE(a_width_for_print_gives_a_pdf_and_leaves_the_article_alone),
          CASE(a_figure_names_the_run_behind_it), CASE(no_words_are_run),
          CASE(when_gnuplot_fails_its_words_are_shown_and_the_old_figure_stays),
          CASE(a_picture_that_is_cut_short_is_not_kept), CASE(a_failed_write_leaves_the_old_file_and_no_other),
          CASE(two_at_once_agree_and_a_killed_one_leaves_no_child))
