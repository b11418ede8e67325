# Models with clocks of their own.
. "$ROOT/tests/projects/project.sh"

an_orbit_and_a_heat_equation_meet_their_closed_forms() {
  start_project physics
  make -s figures STRICT=1 > report
  holds report '0 failed'
  holds notebooks-md/figures/kepler/manifest.json '"dt": 0.001'

  times_are_in_the_models_unit
  the_step_is_a_choice_of_the_run
  impossible_steps_and_durations_are_refused
  sweeps_take_lists_and_ratios
}

times_are_in_the_models_unit() {
  holds "$(physics list kepler > listing; echo listing)" 'lasts 1.5 yr, in steps of 0.001 yr'
  same "$(physics export kepler x --duration 0.003 | cut -d, -f1 | xargs)" 't 0 0.001 0.002 0.003'
  same "$(physics run kepler --set dt=2 --duration 3000 | head -n 1)" 'ticks 1500'
  same "$(physics run heat --set dt=1e-6 --duration 1e-5 | head -n 1)" 'ticks 10'

  # A trace's rows keep their times whatever the step.
  same "$(physics export heat map | wc -l)" "$(physics export heat map --set dt=0.01 | wc -l)"
}

the_step_is_a_choice_of_the_run() {
  physics run kepler --control boosted --set dt=0.01 --save coarse.json > first
  holds coarse.json '"dt": 0.01'
  holds coarse.json '{"tick": 125, "action": "boost"}'
  same "$(physics run coarse.json)" "$(cat first)"
  same "$(physics run kepler --set dt=0.01 --control boosted)" "$(cat first)"
  same "$(physics run coarse.json --set dt=0.001)" "$(physics run kepler --control boosted)"
}

impossible_steps_and_durations_are_refused() {
  refused 'a duration of 1e-05 yr rounds to no ticks' physics run kepler --duration 1e-5
  refused 'past the limit of 1000000000 ticks' physics run kepler --duration 1e7
  refused 'rounds to no ticks' physics measure kepler error --vary dt=1,10
  refused 'needs a step of at most 0.0355114 µs' physics run heat --set dt=0.05
  refused 'dt must be a number' physics run kepler --set dt=0
  refused 'is fixed at 1/120 s' pendulum run pendulum --set dt=0.01
  refused 'rounds to no ticks' pendulum run pendulum --duration 1e-5
}

first_column() { physics measure "$@" | cut -d, -f1 | xargs; }

sweeps_take_lists_and_ratios() {
  same "$(first_column kepler error --vary dt=1e-4:1e-2:3:log)" 'dt 0.0001 0.001 0.01'
  same "$(first_column kepler error --vary method=yoshida,euler)" 'method yoshida euler'
  same "$(first_column heat worst_error --vary cells=8:64:4:log)" 'cells 8 16 32 64'
  same "$(first_column heat worst_error --vary 'cells=32, 8' --seeds 5,2)" 'cells 32 32 8 8'

  refused 'ambiguous' physics measure kepler error --vary axis=1,05
  refused 'lists 8 twice' physics measure heat --vary cells=8,8
  refused 'reaches zero' physics measure kepler --vary eccentricity=0:0.5:3:log
  refused 'would give 4 twice' physics measure heat --vary cells=4:5:9:log
  refused 'from 4 to 400' physics measure heat --vary cells=8,1000,16
}

# The names that come with kit/core/model.h, less those of the C library's headers that it includes.
names_given_to_a_model() {
  export CCACHE_DISABLE=1 # which would swallow the dump
  printf '#include <%s.h>\n' math stdbool stddef stdint string > library.c
  echo '#include "kit/core/model.h"' | cat library.c - > model.c
  for source in library model; do
    clang-22 -I"$ROOT" -E -dM $source.c | awk '{ sub(/\(.*/, "", $2); print $2 }' > $source.names
    clang-22 -I"$ROOT" -fsyntax-only -Xclang -ast-dump $source.c |
      sed -nE "/implicit/d; s/^(.-(Function|Var|Typedef)|. .-EnumConstant)Decl [^']* ([A-Za-z_0-9]+) '.*/\3/p" >> $source.names
    sort -u -o $source.names $source.names
  done
  comm -13 library.names model.names
}

a_model_gets_no_name_without_the_prefix() {
  names_given_to_a_model > names
  holds names fb_random_stream
  holds names FB_LIVE
  same "$(grep -viE '^fb_' names | xargs)" ''
}
