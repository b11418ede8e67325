# A release as a user meets it. The tests share the installation that the first one makes, under a prefix with a space.
. "$ROOT/tests/kit/view/driving.sh"
. "$ROOT/tests/docs/follow.sh"

prefix="$(dirname "$PWD")/pre fix"
PATH=$prefix/bin:$PATH

make_release() { make -C fieldbook-*/ CFLAGS=-O0 MODEL_CFLAGS=-O1 "$@"; }

install_from_the_tarball() {
  make -s -C "$ROOT" dist BUILD="$PWD"
  tar xzf fieldbook-*.tar.gz
  make_release install PREFIX="$prefix"
}

stage_for_a_package_and_remove_it() {
  make_release install PREFIX=/opt DESTDIR="$PWD/stage"
  grep -x prefix=/opt stage/opt/lib/pkgconfig/fieldbook.pc

  make_release uninstall PREFIX=/opt DESTDIR="$PWD/stage"
  same "$(find stage -type f)" ''
}

# completion WORD...: what bash offers for the last word.
completion() {
  bash -c '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _fieldbook; echo $COMPREPLY' \
    "$prefix/share/bash-completion/completions/fieldbook" "$@"
}

close_and_replay() {
  moves_on
  kill $view
  replays
}

it_installs_from_the_tarball_and_works_from_any_folder() {
  install_from_the_tarball
  stage_for_a_package_and_remove_it
  make_release deb
  cp fieldbook-*/build/fieldbook_*.deb ../release.deb
  rm -r fieldbook-*
  same "$(command -v fieldbook)" "$prefix/bin/fieldbook"

  fieldbook figures grass --only lag --out here
  fieldbook verify --study taro
  fieldbook render grass -o a.png --renderer gl

  start_display
  open_view fieldbook grass --record run.json
  close_and_replay

  holds "$prefix/share/man/man1/fieldbook.1" '.B \-\-reduced\-motion'
  same "$(completion fieldbook view grass --control dy)" dynamics-off
}

the_debian_package_matches_the_installation_and_builds_a_project() {
  dpkg-deb --field ../release.deb Depends | tr , '\n' > depends
  for package in libcairo2 libgsl libhdf5 libudunits2 gnuplot-nox fonts-inter; do holds depends $package; done
  same "$(grep -cE -e '-dev|clang|^ ?gcc|make' depends)" 0
  same "fieldbook $(dpkg-deb --field ../release.deb Version)" "$(fieldbook --version)"

  # The other tests, the tutorial among them, run these same files.
  dpkg-deb --extract ../release.deb root
  diff -r -x installed -x fieldbook.pc -x 'fieldbook.1*' -x copyright "$prefix" root/usr
  grep -x prefix=/usr root/usr/lib/pkgconfig/fieldbook.pc

  root/usr/bin/fieldbook new bob
  holds bob/Makefile "$PWD/root/usr/include/fieldbook"
  make -C bob figures STRICT=1

  # A YAML study needs no compiler.
  mkdir -p data/studies
  printf 'x (m)\n1\n2\n6\n' > data/lengths.csv
  printf '%s\n' 'summary: Measured lengths' 'tables: {lengths: {file: lengths.csv, columns: "x (m)"}}' \
    'measures: {average: {formula: mean(lengths.x), help: the mean length}}' > data/studies/rods.yaml
  for program in cc gcc clang-22 ld make; do fake $program 'exit 127'; done
  (cd data && ../root/usr/bin/fieldbook measure rods average) > out
  holds out '3 m'
}

pkg_config_alone_builds_a_program() {
  export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
  mkdir tests
  cp -r "$ROOT/tests/pendulum" tests

  eval cc -I. tests/pendulum/*.c "$(pkg-config --cflags --libs fieldbook)"
  ./a.out list > out
  holds out 'A bob on a rod'
}

a_new_project_works_at_once() {
  fieldbook new Bob_2
  cd Bob_2

  mkdir -p build/article
  touch build/article/CNAME
  make WERROR=1 article
  [ -s build/article/Bob_2.html ]
  [ -e build/article/CNAME ]

  make figures
  make figures CONTROL=dynamics-off
  make verify STRICT=1
  make -n view | grep 'view Bob_2'

  start_display
  open_view build/Bob_2 Bob_2 --record run.json
  close_and_replay
}

a_new_project_is_short() {
  fieldbook new bob
  lines=$(cat bob/*/*.[ch] | wc -l)
  [ "$lines" -lt 150 ] || fail "a new project has $lines lines of C"
}

new_refuses_a_folder_that_exists_and_a_name_that_claims_cannot_use() {
  fieldbook new bob
  echo mine > bob/Makefile
  refused 'already exists' fieldbook new bob
  same "$(cat bob/Makefile)" mine

  for name in my-study 2nd pi é 'a b' ''; do
    refused 'a claim could not use' fieldbook new "$name"
  done
}

# seen COUNT WORDS: waits until the watch has said these words that many times.
seen() { eventually "[ \$(grep -c '$2' said) = $1 ]" || fail "$(cat said)"; }

watching_survives_a_compile_error_and_steps_nothing_for_prose() {
  fieldbook new bob
  cp bob/models/bob.c good
  echo broken >> bob/models/bob.c

  (cd bob && exec make watch SERVE=no) > said 2>&1 &
  watcher=$!
  trap 'kill $watcher' EXIT
  seen 1 'build failed'

  cp good bob/models/bob.c
  seen 1 'Stepped 3 runs'

  echo 'It is [9 s](#x "= period").' >> bob/notebooks-md/bob.md
  seen 1 'Stepped 0 runs'
  seen 1 'says 9 s'

  echo broken >> bob/models/bob.c
  seen 2 'build failed'

  sed 's/params->gravity/4/' good > bob/models/bob.c
  seen 2 'Stepped 3 runs'
  seen 1 'says 2.05 s'
}

the_tutorial_is_true() {
  follow tutorial.md
  cd swing
  holds build/article/swing.html 'friction is to blame'
  holds build/paper/swing.tex Huygens

  build/swing measure swing --latex > measures.tex
  holds measures.tex '\swingMisfit'

  sed -i s/0,52/0,521/ measured.csv
  never make verify 2> err
  holds err 'the table measured has changed'

  start_display
  open_view build/swing swing --record run.json
  xdotool key g
  close_and_replay
  holds run.json '"action": "push"'
}

the_manuals_examples_hold() {
  blocks run-files.md json > run.json
  fieldbook run run.json

  blocks claims.md markdown > grass.md
  fieldbook verify grass.md > out
  holds out '6 claims'
}
