// The real window under Xvfb, driven by xdotool.
#define SCENARIOS "tests/kit/view/window.sh"
#include "tests/support/scenario.h"

SCENARIO(pointer_keys_and_panel_replay_to_the_same_hash)
SCENARIO(every_way_of_closing_keeps_the_recording)
SCENARIO(the_timeline_steps_scrubs_and_sleeps)
SCENARIO(closing_after_a_rewind_keeps_the_rest_and_a_seek_arrives_first)
SCENARIO(a_text_is_typed_into_the_run)
SCENARIO(a_still_can_be_saved_before_the_first_frame)
SCENARIO(a_figure_opens_its_run_and_reduced_motion_its_resting_picture)
SCENARIO(without_gl_it_carries_on_in_cairo_and_says_so)
SCENARIO(a_watched_shader_reloads_and_a_broken_one_keeps_the_last_picture)

RUN_TESTS(CASE(pointer_keys_and_panel_replay_to_the_same_hash), CASE(every_way_of_closing_keeps_the_recording),
          CASE(the_timeline_steps_scrubs_and_sleeps),
          CASE(closing_after_a_rewind_keeps_the_rest_and_a_seek_arrives_first), CASE(a_text_is_typed_into_the_run),
          CASE(a_still_can_be_saved_before_the_first_frame),
          CASE(a_figure_opens_its_run_and_reduced_motion_its_resting_picture),
          CASE(without_gl_it_carries_on_in_cairo_and_says_so),
          CASE(a_watched_shader_reloads_and_a_broken_one_keeps_the_last_picture))
