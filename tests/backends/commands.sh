# shellcheck shell=sh
# Programs as models: what counts as their input, and what becomes of their processes.
# shellcheck source=/dev/null
. "$ROOT/tests/backends/support.sh"

# write_command SCRIPT [YAML]: a study whose script prints one number.
write_command() {
  mkdir -p studies models
  printf '%s\n' "$1" > models/run.sh
  cat > studies/job.yaml << END
command: [sh, "{project}/models/run.sh", "{project}", "{seed}", "{label}"]
parameters:
  label: {default: plain, type: text}
tables:
  out: {file: out.csv, columns: x}
measures:
  x: {formula: last(out.x)}
${2-}
END
  sed -i -e '1i echo x > out.csv; exec 3>&1 >> out.csv' models/run.sh
}

# shellcheck disable=SC2016 # the scripts expand their own variables
observed_inputs_decide_what_runs_again() {
  mkdir -p data tools other
  write_command 'ln -s "$1/data/linked" here
echo $(($(cat here) + $(ls "$1/data" | wc -l) + $(cat "$1/optional" 2> /dev/null || echo 0) + $(bonus) + ${EXTRA:-0} + ${HIDDEN:-0}))' \
    'environment: [EXTRA]'
  echo 10 > data/linked
  printf '#!/bin/sh\necho 0\n' > tools/bonus
  printf '#!/bin/sh\necho 5000\n' > other/bonus
  chmod +x tools/bonus other/bonus
  PATH=$PWD/tools:$PATH
  assert_rerun 11 'no run of this study' fieldbook job x

  echo prose > README.md
  touch data/linked models/run.sh
  HIDDEN=7 PATH=$PWD/missing:$PATH assert_cached 11 fieldbook job x
  sed -i 's/last(out.x)/max(out.x)/' studies/job.yaml
  assert_cached 11 fieldbook job x

  echo 20 > data/linked
  assert_rerun 21 'the file data/linked changed' fieldbook job x
  touch data/new
  assert_rerun 22 'the list of files in data/ changed' fieldbook job x
  echo 100 > optional
  assert_rerun 122 'the file optional changed' fieldbook job x
  EXTRA=1000 HIDDEN=7 assert_rerun 1122 'the environment variable EXTRA changed' fieldbook job x
  PATH=$PWD/other:$PATH assert_rerun 5122 'the program that PATH gives for bonus changed' fieldbook job x
  same "$(ls build/store/runs)" ''
}

# shellcheck disable=SC2016
a_run_whose_input_changes_meanwhile_is_not_stored() {
  write_command 'cat "$1/count"; echo $(($(cat "$1/count") + 1)) > "$1/count"'
  echo 1 > count
  same "$(get_measure fieldbook job x)" 1
  holds reasons 'the file count changed while it was in use'
  same "$(get_measure fieldbook job x)" 2
}

# shellcheck disable=SC2016
declared_inputs_stand_in_for_tracing() {
  write_command 'cat "$1/data/value"' 'trace: false
inputs: [data]'
  mkdir data
  for value in 1 2; do
    echo $value > data/value
    assert_rerun $value running fieldbook job x
  done

  # A process can have only one tracer.
  write_command 'cat "$1/data/value"'
  for _ in 1 2; do
    ASAN_OPTIONS=detect_leaks=0 strace -f -o /dev/null -e trace=none fieldbook measure job x > /dev/null 2> notes
    holds notes 'its files cannot be traced here'
  done
}

# shellcheck disable=SC2016
a_failed_run_is_reported_and_the_others_are_stored() {
  write_command 'printf %s "$3" > label; [ "$2" != 2 ] || { echo diverged >&2; exit 3; }; echo "$2"'
  label='$(touch attacked); "quoted" {seed}'
  refused 'seed=2 ended with exit status 3' fieldbook measure job x --seeds 1..3 --set "label=$label"
  refused 'diverged' fieldbook measure job x --seed 2 --set "label=$label"
  same "$(cat build/store/runs/failed-job-*/label)" "$label$label"
  same "$(find . -name attacked)" ''
  assert_cached 3 fieldbook job x --seed 3 --set "label=$label"
}

# shellcheck disable=SC2016
a_cache_that_a_run_leaves_behind_is_an_input() {
  write_command '[ -f "$1/cache/value" ] || { mkdir -p "$1/cache"; echo 7 > "$1/cache/value"; }
ln "$1/cache/value" linked; cat linked'
  same "$(get_measure fieldbook job x)" 7
  holds reasons 'the run looked for it, and then made it'
  assert_rerun 7 running fieldbook job x
  echo 8 > cache/value
  assert_rerun 8 'the file cache/value changed' fieldbook job x
}

output_that_cannot_be_read_fails_until_it_can() {
  write_command 'echo y > out.csv; echo 4'
  for _ in 1 2; do refused 'failed-job-' fieldbook measure job x; done
  same "$(find build/store/runs -name out.csv | wc -l)" 2

  sed -i 's/columns: x/columns: y/; s/out[.]x/out.y/' studies/job.yaml
  assert_cached 4 fieldbook job x
}

# shellcheck disable=SC2016
runs_that_share_a_file_take_turns() {
  write_command 'echo "$2" > "$1/shared"; sleep 0.2; cat "$1/shared"'
  same "$(fieldbook measure job x --seeds 1..4 --threads 2 2> notes | cut -d, -f2 | xargs)" 'x 1 2 3 4'
  holds notes 'take turns'
}

is_running() { [ -e "/proc/$1" ] && ! grep -q '^State:.Z' "/proc/$1/status"; }

# shellcheck disable=SC2016
no_process_outlives_its_run() {
  for tracing in true false; do
    write_command 'setsid sleep 1000 & echo $! > "$1/daemon"; [ "$2" = 1 ] || wait; echo 1' "trace: $tracing"
    fieldbook measure job x > /dev/null
    if is_running "$(cat daemon)"; then fail 'a daemon outlived a finished run'; fi

    rm daemon
    env --default-signal=INT fieldbook measure job x --seed 2 2> /dev/null &
    eventually '[ -s daemon ]'
    kill -INT $!
    wait $! || true
    eventually "! is_running $(cat daemon)"

    echo 'timeout: 0.2' >> studies/job.yaml
    refused 'was killed at its timeout of 0.2 s' fieldbook measure job x --seed 3
    if is_running "$(cat daemon)"; then fail 'a daemon outlived a timeout'; fi
  done
  same "$(find build/store/runs -name 'fieldbook-*')" ''
}
