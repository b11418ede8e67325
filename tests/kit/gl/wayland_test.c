// The window in a Wayland session.
#include "tests/support/scenario.h"

#define SCENARIOS "tests/kit/gl/wayland.sh"

SCENARIO(in_a_wayland_session_the_window_opens_through_x)
SCENARIO(with_no_x_server_the_error_says_what_is_missing)

RUN_TESTS(CASE(in_a_wayland_session_the_window_opens_through_x), CASE(with_no_x_server_the_error_says_what_is_missing))
