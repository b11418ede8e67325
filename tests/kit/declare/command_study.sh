# shellcheck shell=sh
# What a command receives from its study's file, and what a user is told after a common mistake.

# write_study ARGUMENT PARAMETERS: a study whose measure `received` is that argument's value.
write_study() {
  mkdir -p studies
  cat > studies/trial.yaml << EOF
command: [echo, "received = $1"]
parameters: {$2}
tables: {out: {file: "-", columns: received}}
measures: {received: {table: out}}
EOF
}

formulas_read_the_duration_that_the_command_receives() {
  write_study '{duration}, {dt}' 'dt: 0.3, duration: 1'
  same "$(fieldbook measure trial '= duration')" 1
  same "$(fieldbook measure trial '= received[duration=0.1] / duration[duration=0.1]')" 1

  write_study '{duration}' 'duration: {default: 1e6, unit: yr}'
  echo 'controls: {longer: {duration: 1000000.5}}' >> studies/trial.yaml
  same "$(fieldbook measure trial '= duration[longer]')" '1000000.5 yr'
  fieldbook run trial --duration 0.001 --save short.json > /dev/null
  same "$(fieldbook measure short.json '= received')" 0.001
}

a_command_has_no_dt_or_duration_that_it_does_not_declare() {
  write_study '{duration}' 'duration: 5'
  refused "unknown parameter 'dt'" fieldbook measure trial '= received[dt=0.5] == received'

  write_study '{dt}' 'dt: 0.5'
  refused "unknown parameter 'duration'" fieldbook measure trial --vary duration=1,2
  refused "'duration'" fieldbook measure trial '= received / duration'
  fieldbook run trial --set dt=0.25 --save fine.json > /dev/null
  same "$(fieldbook measure fine.json '= received')" 0.25
}

a_failed_run_names_a_relative_path_of_the_project() {
  mkdir studies models
  echo 'echo x = 1' > models/model.sh
  printf 'command: [sh, models/model.sh]\ntables: {out: {file: "-", columns: x}}\n' > studies/trial.yaml
  refused 'write "{project}/models/model.sh"' fieldbook export trial out
}

a_command_in_a_subdirectory_names_the_project() {
  write_study 1 ''
  project=$(pwd -P)
  mkdir -p notebooks-md/drafts
  cd notebooks-md/drafts || exit
  refused "run this command in $project" fieldbook measure trial
}
