# shellcheck shell=sh
# Scenarios in a copy of planted/.
# shellcheck source=tests/projects/project.sh
. "$ROOT/tests/projects/project.sh"

start_planted() {
  unset FIELDBOOK_STORE
  cp -r "$ROOT/tests/audit/planted/." .
  empty_project planted
  build
}

# assert_exit_status STATUS COMMAND...: leaves the command's output in the file "out".
assert_exit_status() {
  expected_status=$1
  shift
  actual_status=0
  "$@" > out 2>&1 || actual_status=$?
  [ "$actual_status" = "$expected_status" ] || fail "$* ended with $actual_status: $(cat out)"
}

planted_artefacts_are_found_and_a_sound_notebook_is_quiet() {
  start_planted
  planted verify > out

  # Eight seeds, a step and a duration; verify has stored the default run.
  same "$(planted audit --dry-run)" '10 runs are missing from the store: under 1 s of CPU time'
  planted audit --dry-run --json > out
  holds out '"runs": 10'

  assert_exit_status 1 planted audit
  same "$(sed -nE 's/^[^ ]*md:([0-9]+): ([a-z]+):.*/\1 \2/p' out | xargs)" '5 reverses 4 drifts 3 drifts'
  holds out 'the default is the highest of 9; false at seed=2,3,4,5,6,7,8,9'
  holds out 'duration*=2   80%'   # 1 - exp(-8/5)
  holds out 'dt*=0.5       0.34 m' # (1 - 1/8)^8
  holds out '5 claims audited: 1 reverse, 2 drift, 2 stable'
  same "$(planted audit --dry-run)" '0 runs are missing from the store'

  # Each suggestion verifies, and is stable.
  sed -nE 's/^ +suggestion [^:]*: "(.*)" = (.*)/[\1](#x "= \2")\n/p' out > planted.md
  echo '[55%](#x "= warmth[duration=4]") and [0.32 m](#x "= euler[dt=0.25]")' >> planted.md
  holds out ': warmth[duration=4]'
  holds out ': euler[dt=0.25]'
  same "$(planted audit planted.md)" '3 claims audited: 0 reverse, 0 drift, 3 stable'

  assert_exit_status 2 make -s audit PARAMETERS=1
  same "$(grep -m1 sensitivity: out)" 'notebooks-md/planted.md:6: sensitivity: "2%" = 1 - loss / exact'
  holds out '12% at 0.882, -8% at 1.078, -96% at 1.96; changes sign at 1.078'

  assert_exit_status 1 planted audit --json
  holds out '"verdict": "reverses"'
  holds out '{"name": "dt*=0.5", "value": 0.34360891580581665, "holds": false'

  same "$(planted audit sound.md)" '6 claims audited: 0 reverse, 0 drift, 6 stable'
  assert_exit_status 0 planted audit sound.md --parameters
  holds out 'turns false at 1.078'
}

authors_variants_and_failed_runs_are_findings() {
  start_planted
  assert_exit_status 1 planted audit --variant 'cells*=2'
  holds out 'cells*=2      0.328' # 1/3 - 1/192

  sed -i '2a audit: cells*=2, lifetime=3' sound.md
  assert_exit_status 1 planted audit sound.md
  holds out 'lifetime=3    undefined: cannot measure exact[lifetime=3]: the state of planted stopped being finite'
  holds out '6 claims audited: 5 reverse, 0 drift, 1 stable'

  sed -i 's/lifetime=3/lifespan=3/' sound.md
  refused "sound.md:3: audit: the variant 'lifespan=3': unknown parameter" planted audit sound.md
  refused "did you mean 'cells'" planted audit --variant 'cels*=2'

  echo '[1](#x "= grass.correlation[posed]")' > other.md
  refused 'no study of the audited claims can change cells' fieldbook audit other.md --variant 'cells*=2'

  echo '[0.5 m](#x "= exact") and [1 m](#x "= missing")' > planted.md
  assert_exit_status 1 planted audit planted.md
  holds out 'text says 0.5 m, but exact measures 0.368 m'
  holds out '2 claims audited: 2 unverified'

  echo '[0.34 m](#x "= euler"), [80%](#x "= warmth"), [0.32](#x "= score"), [0.80](#x "= score[seed=1]")' > planted.md
  assert_exit_status 1 planted verify planted.md
  assert_exit_status 0 planted verify planted.md --set dt=0.125 --duration 8 --seed 2
  refused "did you mean 'cells'" planted verify --set cels=2
  refused 'cells must be' planted verify --set cells=0
  refused 'would write' planted verify --seed 2 --fix
}

commit_all() {
  git add -A
  git -c user.name=Test -c user.email=test@example.org commit -qm "$1"
  git tag "$1"
}

write_manifest() {
  mkdir -p figures
  echo "{\"format\": \"fieldbook-manifest\", \"version\": 2, \"figures\": {$1}}" > figures/manifest.json
}

# The project is below the repository's root.
diff_reports_what_changed_since_a_tag() {
  git init -q
  mkdir project
  cd project || exit
  start_planted
  printf 'build\nout\n' > .gitignore
  commit_all unlocked
  refused 'unlocked has no claims.lock' planted diff unlocked
  refused "'v9' is not a commit" planted diff v9

  planted verify --fix notebooks-md sound.md > out
  write_manifest '"a.svg": {"sha256": "1", "uses": [1]}, "b.svg": {"sha256": "1", "uses": [1]}, "c.svg": {"sha256": "1"}'
  commit_all submitted
  sed -i '1a\\nA new paragraph moves every line.' notebooks-md/planted.md
  git mv sound.md notebooks-md/renamed.md
  same "$(planted diff submitted)" 'Since submitted: no claim or figure has changed.'

  sed -i 's/rate, 1, 0.1/rate, 0.5, 0.1/' studies/planted.c
  build
  sed -i 's/\[0.32 m\](#step/[0.59 m](#step/; s/^The area.*/It is [a|b](#x "= area < 1")./' notebooks-md/planted.md
  write_manifest '"a.svg": {"sha256": "2", "uses": [2]}, "b.svg": {"sha256": "2", "uses": [1]}, "d.svg": {"sha256": "1"}'
  assert_exit_status 0 planted diff submitted
  holds out '0.3679 m (holds) -> 0.6065 m (fails), +65%'
  holds out '0.3164 m -> 0.5862 m, +85%; the text was "0.32 m"'
  same "$(grep figures/ out | xargs)" \
    'figures/a.svg: data changed figures/b.svg: redrawn, same data figures/c.svg: removed figures/d.svg: added'
  holds out '2 verdicts and 2 values changed, 1 claim added, 1 removed, 4 figures changed.'
  git diff --quiet claims.lock

  assert_exit_status 0 planted diff submitted --markdown
  holds out '| planted.md | 0.32 m → 0.59 m | euler | 0.3164 m | 0.5862 m | +85% |'
  holds out '| planted.md | a\|b | area \< 1 | holds |'
}
