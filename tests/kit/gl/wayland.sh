# GLFW chooses Wayland by these variables from 3.4 on, so these matter most under make test-newest.
. "$ROOT/tests/kit/view/driving.sh"
export XDG_SESSION_TYPE=wayland WAYLAND_DISPLAY=wayland-0 XDG_RUNTIME_DIR="$PWD"

in_a_wayland_session_the_window_opens_through_x() {
  start_display
  open_view pendulum pendulum --record run.json
  moves_on
  kill $view
  replays
}

with_no_x_server_the_error_says_what_is_missing() {
  refused 'needs Xwayland' pendulum view pendulum
}
