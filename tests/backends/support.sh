# shellcheck shell=sh
# What the tests of backends share.
# shellcheck source=/dev/null
. "$ROOT/tests/projects/project.sh"
# shellcheck source=/dev/null
. "$ROOT/tests/kit/view/driving.sh"

# create_project SETTINGS: a project whose program is `lab`, with these lines above its include.
create_project() {
  empty_project lab
  mkdir -p models
  set_build_settings "${1-}"
}

set_build_settings() {
  printf '%s\n' "$1" > settings.mk
  grep -q settings.mk Makefile || sed -i '/^include /i include settings.mk' Makefile
}

# write_study NAME DECLARATIONS STEP [MODEL_FIELDS]: its state is one number, `*value`, which STEP changes 8 times.
write_study() {
  cat > "studies/$1.c" << END
#include "kit/fieldbook.h"
#include <stdio.h>
#include <stdlib.h>
$2
static bool advance(const fb_step *step) {
  double *value = step->state;
  $3;
  return isfinite(*value);
}
static double sample_value(const fb_moment *now) { return *(const double *)now->state; }
static double get_last(fb_run *run) {
  const fb_values values = fb_series(run, "value");
  return values.at[values.count - 1];
}
static double get_halfway(fb_run *run) {
  const fb_moment now = fb_at(run, fb_duration(run) / 2);
  return sample_value(&now);
}
static const fb_model model = {.clock = {.unit = "s", .dt = 1}, .state_size = 16, .step = advance, ${4-}};
static const fb_series_def series[] = {{.name = "value", .unit = "", .help = "so far", .sample = sample_value}, {0}};
static const fb_measure_def measures[] = {
    {.name = "last", .unit = "", .help = "at the end", .compute = get_last},
    {.name = "halfway", .unit = "", .help = "at the middle", .compute = get_halfway},
#ifdef EXTRA_MEASURE
    {.name = "extra", .unit = "", .help = "of one test", .compute = EXTRA_MEASURE},
#endif
    {0}};
const fb_study $1_study = {.name = "$1", .summary = "A number", .model = &model, .duration = 8, .series = series,
                           .measures = measures,
#ifdef FIGURES
                           .figures = FIGURES,
#endif
#ifdef SCENE
                           .scene = SCENE,
#endif
};
END
}

# get_measure PROGRAM ARGUMENT...: prints one measure's value, and leaves the reasons for any runs in `reasons`.
get_measure() {
  program=$1
  shift
  "$program" measure "$@" --json --explain 2> reasons | sed -nE 's/.*"value": ([^,]*),.*/\1/p'
}

count_runs() { grep -c 'note: running' reasons || true; }

# assert_rerun EXPECTED REASON PROGRAM ARGUMENT...: one run is made for this reason, and then comes from the store.
assert_rerun() {
  expected=$1
  reason=$2
  shift 2
  same "$(get_measure "$@")" "$expected"
  holds reasons "$reason"
  assert_cached "$expected" "$@"
}

assert_cached() {
  expected=$1
  shift
  same "$(get_measure "$@") $(cat reasons)" "$expected "
}
