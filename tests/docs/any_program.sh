# shellcheck shell=sh
# Projects with no C: the guide's three programs, and the project that `new --python` starts.
# shellcheck source=tests/docs/follow.sh
. "$ROOT/tests/docs/follow.sh"

# follow_section TITLE: follows one section of the guide.
follow_section() {
  awk -v title="## $1" '/^## / { chosen = $0 == title } chosen' "$ROOT/docs/any-program.md" |
    awk -f "$ROOT/tests/docs/script.awk" > script
  sh -e script > transcript 2>&1 || fail "the section '$1' failed: $(tail -n 20 transcript)"
}

# Debian's Python has NumPy, and nothing may call make or a C compiler.
prepare_path() {
  unset FIELDBOOK_STORE
  for program in make cc gcc; do fake "$program" 'exit 99'; done
  ln -s /usr/bin/python3 bin/python3
}

# assert_paper_contains NAME TEXT
assert_paper_contains() {
  pdftotext -layout "build/paper/$1.pdf" paper.txt
  holds paper.txt "$2"
}

# assert_run_count COUNT: verifying starts that many runs.
assert_run_count() {
  fieldbook verify --json > report.json || true
  holds report.json "\"runs\": $1,"
}

a_numpy_script_becomes_a_paper() {
  prepare_path
  follow_section 'A NumPy script'
  cd synchrony || exit
  holds notebooks-md/kuramoto.md '<!-- end results -->'
  assert_paper_contains kuramoto 'settles at 0.70'
  assert_paper_contains kuramoto '±'

  echo 'More prose.' >> notebooks-md/kuramoto.md
  sed -i 's/order.t > 20/order.t >= 20/' studies/kuramoto.yaml
  assert_run_count 0

  sed -i 's/range(801)/range(601)/' models/kuramoto.py
  fieldbook verify --json > report.json || true
  lacks report.json '"runs": 0,'
  holds report.json 'is out of date'
}

a_fortran_program_becomes_a_paper() {
  prepare_path
  follow_section 'A Fortran program with a namelist'
  cd ballistics || exit
  assert_paper_contains throw 'covers 91.7 m'
  fieldbook measure throw '= abs(range[vacuum] - 900[m^2/s^2] / 9.81[m/s^2]) < 1[mm]'

  sed -i 's/speed = 30/speed = 20/' models/throw.f90
  gfortran -O2 models/throw.f90 -o models/throw
  status=0
  fieldbook verify 2> errors || status=$?
  same "$status" 1
  holds errors 'says 91.7 m, but range[vacuum] measures 40.77 m'
}

lammps_becomes_a_paper() {
  prepare_path
  follow_section LAMMPS
  cd melting || exit
  assert_paper_contains melt '6.7733681'
  holds notebooks-md/melt.md '| start temperature |'
  assert_run_count 0
}

a_new_python_project_has_a_verified_page() {
  prepare_path
  fieldbook new random --python
  cd random || exit
  fieldbook figures --strict
  fieldbook article 2> notes
  same "$(cat notes)" ''
  holds build/article/random.html '<table'
  same "$(fieldbook audit)" '6 claims audited: 0 reverse, 0 drift, 6 stable (1 that no variant applies to)'
  same "$(fieldbook list | cut -d' ' -f1)" random
}

# wait_for_output COUNT TEXT: until the watch has printed the text that many times.
wait_for_output() {
  for _ in $(seq 600); do
    [ "$(grep -c -F -e "$2" output)" -lt "$1" ] || return 0
    sleep 0.05
  done
  fail "expected '$2' $1 times in: $(cat output)"
}

# replace_file PATH TEXT: in one step, as an editor saves.
replace_file() { printf '%b' "$2" > .saving && mv .saving "$1"; }

watching_follows_the_study_its_script_and_its_prose() {
  prepare_path
  mkdir studies notebooks-md
  study='command: [sh, "{project}/model"]\ntables: {out: {file: "-", columns: x}}\nmeasures: {x: {table: out}}\n'
  replace_file model 'echo x; echo 1'
  replace_file studies/one.yaml 'comand: [sh]'
  replace_file notebooks-md/one.md '# A\n\nIt is [1](#a "= x").\n'

  fieldbook watch > output 2>&1 &
  watcher=$!
  trap 'kill $watcher' EXIT
  wait_for_output 1 "did you mean 'command'?"

  replace_file studies/one.yaml "$study"
  wait_for_output 1 'Stepped 1 runs'

  replace_file notebooks-md/one.md '# A\n\nIt is [2](#a "= x").\n'
  wait_for_output 1 'Stepped 0 runs'
  holds output 'says 2'

  replace_file model 'echo x; echo 2'
  wait_for_output 2 ': 0 failed'
  same "$(grep -c Watching output)" 4
}
