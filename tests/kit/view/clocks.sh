# The window on models unlike the shipped ones: with clocks of their own, slow, or stored already.
. "$ROOT/tests/projects/project.sh"
. "$ROOT/tests/kit/view/driving.sh"

# One program, `several`, with the walk in sweeps and the glow in microseconds.
start_several() {
  cp -r "$ROOT/tests/projects/chores/." "$ROOT/tests/projects/clocks/." .
  empty_project several
  build
  start_display
}

record() {
  rm -f run.json
  open_view several "$@" --record run.json --renderer cairo
}

scrubbing_and_skipping_are_in_the_models_time() {
  start_several
  ticks_per_unit=1e8
  record fading --paused
  click_timeline 50
  comes_to_tick 400
  xdotool key Next period # a second of play, which is a microsecond, and a tick
  comes_to_tick 501
  xdotool key Home
  comes_to_tick 0
  holds err 'ending at 0.00 µs; it keeps the rest, which --duration 5.01e-06 plays'
  close_view

  ticks_per_unit=1
  record walk --paused
  click_timeline 75
  comes_to_tick 150
  xdotool key Prior q
  replays
  holds err 'ending at 50 sweeps'

  refused 'seen has no scene' several view seen
}

# The run and the panel's measure both come to a step that never ends, so whatever waits for either never happens.
a_slow_step_holds_up_neither_keys_nor_closing() {
  start_several
  ticks_per_unit=1e8
  for close in 'xdotool key q' 'kill $view'; do
    : > held
    record fading --set delay=0.05 --set held_at=4
    eventually '[ "$(wc -l < held)" = 2 ]'
    comes_to_tick 3

    xdotool key space Home period
    comes_to_tick 1

    eval "$close"
    eventually '! kill -0 $view 2> /dev/null'
    replays
  done
}

steps_logged() { wc -l < steps.log; }

a_costly_run_that_is_stored_opens_at_its_end() {
  start_several
  ticks_per_unit=1
  export FIELDBOOK_CHECKPOINT_SECONDS=0.01
  several measure walk farthest --set fault=dawdle # 200 steps, of 3 ms at least
  same "$(steps_logged)" 4

  : > steps.log
  record walk --set fault=dawdle
  same "$(ticks_now)" 200
  falls_idle
  xdotool key q
  wait $view
  same "$(steps_logged)" 0

  several run walk --set fault=dawdle | diff - out
}
