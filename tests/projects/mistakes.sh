# A user's mistakes get an error.
. "$ROOT/tests/projects/project.sh"
. "$ROOT/tests/kit/view/driving.sh"

# change FROM TO: builds the walk with this one change from its first text.
change() {
  sed "s|$1|$2|" "$ROOT/tests/projects/chores/studies/walk.c" > studies/walk.c
  never cmp -s studies/walk.c "$ROOT/tests/projects/chores/studies/walk.c"
  build 2> /dev/null
}

a_study_needs_no_model() {
  start_project chores
  same "$(chores measure seen last_place | xargs)" 'last_place 17.5'
  for command in 'list seen' 'run seen' 'export seen seen' 'figures seen' 'bench seen --only steps'; do
    chores $command > /dev/null
  done

  refused 'has no scene' chores view seen
  refused 'has no model, so every seed' chores measure seen --seeds 1..3
  refused 'mean_seen comes from a file alone' chores measure walk mean_seen --seeds 1..3
  chores measure walk misfit --seeds 1..3 > /dev/null
}

measures_in_a_circle_are_reported_on_any_number_of_threads() {
  start_project chores
  change 'return fb_most(fb_series(run, "place")) + margin' 'return fb_measure(run, "typical") + margin'
  for threads in 1 2 8; do
    refused 'depends on itself' chores measure walk typical farthest --threads $threads
  done

  change 'return fb_most(fb_series(run, "place")) + margin' \
    'return fb_measure(fb_with(run, "seed=%d", (int)fb_seed(run) + 1), "farthest") + margin'
  refused 'more than 200 deep' chores measure walk farthest
}

slips_in_the_declarations_are_named() {
  start_project chores
  change '"typical", .unit' '"halfway", .unit'
  refused 'walk: two measures are called halfway' chores list
  change 'bias, 0.1, -1' 'bias, 2, -1'
  refused 'the default of bias, 2, is outside its range' chores list
  change '"bias=0", .help' '"bais=0", .help'
  refused "the control fair: unknown parameter 'bais'; did you mean 'bias'" chores list
  change '.headline = "farthest"' '.headline = "furthest"'
  refused "did you mean 'farthest'" chores list
  change '.params_size = sizeof(walk_params),' ''
  refused '.params_size is missing' chores list
}

# Runs the command that the report in err ends with.
reproduces() {
  status=0
  eval "$(grep -a -A1 'To get there again' err | tail -n 1)" 2> again || status=$?
  holds again "$1"
  [ $status != 0 ]
}

a_crash_names_its_run_and_tick() {
  start_project chores
  never chores measure walk farthest --set fault=crash --set bias=0.5 --vary fault_tick=999,77 --seed 4 2> err
  holds err 'walk crashed (a bad memory access, or a stack overflow) in the step to tick 77 (77 sweeps)'
  holds err 'chores run walk --set bias=0.5 --set fault=crash --set fault_tick=77 --seed 4'
  reproduces 'tick 77'

  # A run with timed inputs is saved, since options cannot give those.
  echo '{"format": "fieldbook-run", "version": 1, "study": "walk", "parameters": {"fault": "crash"},
    "inputs": [{"tick": 3, "pointer": [1, 2]}]}' > pointed.json
  never env TMPDIR="$PWD" chores run pointed.json 2> err
  holds walk-*.json '"pointer": [1, 2]'
  TMPDIR=$PWD reproduces 'tick 120'

  change 'const double margin = 1.5;' 'const double margin = raise(SIGFPE);'
  never chores measure walk typical 2> err
  holds err 'in the measure farthest'
  reproduces 'arithmetic fault'
}

an_endless_loop_that_is_interrupted_names_its_run_and_tick() {
  start_project chores
  env --default-signal=INT chores measure walk typical --set fault=hang 2> err &
  eventually '[ -e hanging ]'
  kill -INT $!
  never wait $!
  holds err 'walk was interrupted in a worker process'
  holds err 'run walk --set fault=hang'
}

the_window_answers_during_a_step_that_never_ends() {
  start_project chores
  start_display
  open_view chores walk --set fault=hang --set fault_tick=1 --record run.json --renderer cairo --no-panel
  eventually '[ -e hanging ]'
  xdotool key p
  eventually '[ -e walk-1.png ]'
  xdotool key q
  wait $view
  holds out 'ticks 0'
}

the_window_opens_a_long_run_at_its_end() {
  start_project chores
  export FIELDBOOK_CHECKPOINT_SECONDS=0 # any run is then a long one
  chores measure walk farthest > /dev/null
  start_display
  : > steps.log
  open_view chores walk --renderer cairo
  falls_idle
  xdotool key q
  wait $view

  same "$(wc -l < steps.log)" 0
  same "$(cat out)" "$(chores run walk)"
}
