# Shell functions for driving a real window on an X server of its own. Everything waits for a sign, never for a time.

# The limit is only there to end a test that would hang.
eventually() {
  limit=$(($(date +%s) + 300))
  until eval "$1"; do
    [ "$(date +%s)" -lt "$limit" ] || fail "never true: $1"
    sleep 0.05
  done
}

# start_display [XVFB OPTIONS]
# Without -noreset the server restarts whenever xdotool leaves, and turns away a window that is just opening.
start_display() {
  Xvfb -displayfd 3 -screen 0 1280x900x24 -nolisten tcp -noreset "$@" 3> display > /dev/null 2>&1 &
  server=$!
  trap '[ $? = 0 ] || cat err >&2; kill -9 $view 2> /dev/null || true; kill $server 2> /dev/null || true' EXIT
  eventually '[ -s display ]'
  DISPLAY=:$(cat display)
  export DISPLAY
}

find_window() {
  kill -0 $view 2> /dev/null || fail "the view ended before it had a window"
  window=$(xdotool search --onlyvisible --name fieldbook 2> /dev/null)
}

# open_view PROGRAM RUN [OPTIONS]
open_view() {
  program=$1
  shift
  : > err
  "$program" view "$@" > out 2> err &
  view=$!
  eventually find_window
  xdotool mousemove 5 5
}

close_view() {
  kill $view
  wait $view
}

# Saves the run with R, and prints how far it has got. The file is the --record one, run.json.
ticks_now() {
  saves=$(grep -c 'saved the run' err) || true
  xdotool key r
  eventually '[ "$(grep -c "saved the run" err)" -gt "$saves" ]'
  awk -v rate="${ticks_per_unit:-120}" '/"duration"/ { printf "%.0f\n", $2 * rate }' run.json
}

comes_to_tick() { eventually "[ \"\$(ticks_now)\" = $1 ]"; }

moves_on() {
  from=$(ticks_now)
  eventually '[ "$(ticks_now)" -gt "$from" ]'
}

# Places in a window of the usual size.
click_at() { xdotool mousemove "$1" "$2" click 1; }
click_timeline() { click_at $((216 + 580 * $1 / 100)) 778; } # PERCENT

# On a busy machine a thread can go without the processor and still want it.
is_asleep() {
  before=$(cat /proc/$view/task/*/schedstat)
  sleep 0.3
  ! grep -q '^State:.[RD]' /proc/$view/task/*/status && [ "$before" = "$(cat /proc/$view/task/*/schedstat)" ]
}

falls_idle() { eventually is_asleep; }

# The view ends well, on the tick and the hash that its recording gives.
replays() {
  wait $view
  "$program" run run.json > replayed
  grep -q '^hash ' out
  diff out replayed
}
