# shellcheck shell=sh
# The source archive of whole projects, unpacked and verified as a reader would.

# shellcheck source=tests/projects/project.sh
. "$ROOT/tests/projects/project.sh"

# assert_listing NAME PATH...: the archive and its list both hold exactly these files.
assert_listing() {
  archive=build/article/fieldbook/$1-source.tar.gz
  shift
  printf '%s\n' "$@" | diff - "$archive.txt"
  tar tzf "$archive" | cut -d/ -f2- | diff - "$archive.txt"
  mkdir reader
  tar xzf "$archive" -C reader --strip-components=1
}

a_compiled_project_packs_its_sources_and_its_tables() {
  empty_project trial
  mkdir lib data notebooks-md
  cat > studies/trial.c <<'END'
#include "kit/fieldbook.h"
int get_factor(void);
static double compute_factor(fb_run *run) { (void)run; return get_factor(); }
const fb_study trial_study = {.name = "trial", .summary = "A trial",
  .tables = (const fb_table_def[]){{.name = "seen", .help = "a", .columns = "t, x", .csv = "data/seen.csv"}, {0}},
  .measures = (const fb_measure_def[]){{.name = "factor", .unit = "", .help = "a", .compute = compute_factor}, {0}}};
END
  echo '#define FACTOR 7' > lib/factor.hpp
  printf '#include "factor.hpp"\nextern "C" int get_factor() { return FACTOR; }\n' > lib/factor.cpp
  # shellcheck disable=SC2016 # make expands these
  sed -i '1i EXTRA_OBJECTS := build/factor.o\nbuild/%.o: lib/%.cpp; mkdir -p build && $(CXX) -c $< -o $@' Makefile
  printf 't,x\n0,1\n1,3\n' > data/seen.csv
  printf '# T\n\n[7](#t "= factor") and [3](#t "= max(seen.x)")\n' > notebooks-md/trial.md
  echo '*.env' > .gitignore
  echo private | tee studies/credentials.env studies/notes.txt lib/notes.txt > data/unused.csv

  make article SOURCE=archive
  assert_listing trial Makefile data/seen.csv lib/factor.cpp lib/factor.hpp notebooks-md/trial.md studies/trial.c
  grep -F 'build/trial measure trial' build/article/trial.html
  make -C reader figures

  echo '*.csv' >> .gitignore
  refused 'the source archive needs data/seen.csv, but Git ignores it' make article SOURCE=archive
  make article SOURCE=archive SOURCE_ALSO=data/seen.csv
}

a_yaml_project_is_published_without_make() {
  mkdir -p trial/studies trial/notebooks-md
  cd trial || exit
  printf 'summary: A trial\ntables:\n  seen: {file: seen.csv, columns: "t, x"}\n' > studies/trial.yaml
  printf 't,x\n0,1\n1,3\n' | tee unused.csv > seen.csv
  printf '# T\n\n[3](#t "= max(seen.x)")\n' > notebooks-md/trial.md

  fieldbook figures --verify
  fieldbook article --source archive
  fieldbook paper --no-docx
  assert_listing trial claims.lock notebooks-md/trial.md seen.csv studies/trial.yaml
  grep -F '>fieldbook figures --verify<' build/article/trial.html
  cd reader && fieldbook figures --verify
}

a_command_study_packs_the_files_that_its_runs_read() {
  fieldbook new trial --python
  cd trial || exit
  echo 'GAIN = 1' | tee models/unused.py > models/settings.py
  sed -i '$a import settings' models/simulate.py

  fieldbook figures --verify
  fieldbook article --source archive
  assert_listing trial claims.lock models/settings.py models/simulate.py notebooks-md/trial.md studies/trial.yaml
}
