# The figures command, with real gnuplot and cairo.
ARTICLE=notebooks-md/figures/pendulum

listing() { find notebooks-md -type f -printf '%p %T@ %i\n' | sort; }

drawing_twice_touches_no_file() {
  pendulum figures
  before=$(listing)
  [ -s $ARTICLE/swing.svg ]

  pendulum figures
  same "$(listing)" "$before"
}

every_format_is_the_same_bytes_at_another_time_in_another_place_and_order() {
  for format in svg png pdf; do TZ=UTC pendulum figures pendulum --format $format --out a; done
  sleep 1.1
  rm -rf build

  for format in svg png pdf; do
    for figure in rod swing; do
      TZ=IST-5:30 LC_ALL=de_DE.UTF-8 pendulum figures pendulum --only $figure --format $format --out b
    done
  done
  diff -r a b
  same "$(ls a/*.svg a/*.png a/*.pdf | wc -l)" 6
}

another_run_never_touches_the_article() {
  pendulum figures
  cp -r notebooks-md before

  pendulum figures --control long --verify > out
  holds out 'period (s)             2.00'
  pendulum figures pendulum --seed 2
  pendulum figures pendulum --set title=../../x
  pendulum figures --format png

  diff -r notebooks-md before
  [ -s build/figures/pendulum/long/swing.svg ]
  never cmp -s build/figures/pendulum/long/swing.svg $ARTICLE/swing.svg
}

a_width_for_print_gives_a_pdf_and_leaves_the_article_alone() {
  pendulum figures
  cp -r notebooks-md before

  pendulum figures pendulum --width 86mm --letters
  pendulum figures pendulum --width 360px
  diff -r notebooks-md before

  pdftotext "$(find build/figures -name swing.pdf)" words
  holds words '(b)'
  holds "$(find build/figures -name swing.svg)" 'width="360"'
  refused '--width takes a length' pendulum figures --width 86
}

a_figure_names_the_run_behind_it() {
  pendulum figures pendulum --seed 4 --control long --out here
  same "$(pendulum run here/rod.svg)" "$(pendulum run pendulum --seed 4 --control long --control kicked)"

  touch other.svg
  refused 'not a generated figure' pendulum run other.svg
}

no_words_are_run() {
  words='`touch ran` "; system "touch ran" # @x \'
  for format in svg png pdf; do
    pendulum figures pendulum --set "title=$words" --format $format --out "it's \`here\`"
    pendulum figures pendulum --set "title=$(printf 'one\ntwo\001')" --format $format --out lines
  done
  [ ! -e ran ]
}

# Each stand-in passes on the orders that it is given, less or more.
when_gnuplot_fails_its_words_are_shown_and_the_old_figure_stays() {
  pendulum figures pendulum --only swing --out out
  cp out/swing.svg old.svg
  redraw="$(command -v pendulum) figures pendulum --only swing --seed 2 --out out"

  refused 'apt-get install gnuplot-nox' env PATH=/none $redraw

  fake gnuplot 'echo "line 3: out of ink" >&2; exit 1'
  refused 'line 3: out of ink' $redraw

  fake gnuplot 'kill -9 $$'
  refused 'signal 9' $redraw

  fake gnuplot 'sed -u "s/^load.*/&; printerr \"warning: skipping data\"/" | $real "$@"'
  refused 'warning: skipping data' $redraw

  fake gnuplot 'sed -u "s/^load.*/set print picture; print \"<svg><g><\/svg>\"; unset print/" | $real "$@"'
  refused 'no whole picture' $redraw

  cmp old.svg out/swing.svg
}

a_picture_that_is_cut_short_is_not_kept() {
  fake gnuplot 'sed -u "s/^load.*/&; system \"truncate -s -40 \" . picture/" | $real "$@"'
  for format in svg png pdf; do
    refused 'no whole picture' pendulum figures pendulum --only swing --format $format --out out
    [ ! -e out/swing.$format ]
  done
}

a_failed_write_leaves_the_old_file_and_no_other() {
  pendulum figures pendulum --only rod --out out
  cp -r out old
  refused 'cannot write' sh -c 'ulimit -f 2; pendulum figures pendulum --only rod --set title=other --out out'
  diff -r old out

  touch file
  refused 'cannot make file/out' pendulum figures pendulum --out file/out

  mkdir web
  echo '{"name": "app"}' > web/manifest.json
  refused 'belongs to something else' pendulum figures pendulum --out web
  holds web/manifest.json app
}

two_at_once_agree_and_a_killed_one_leaves_no_child() {
  . "$ROOT/tests/kit/view/driving.sh"
  pendulum figures --out alone
  rm -rf build
  pendulum figures --out both &
  first=$!
  pendulum figures --out both
  wait $first
  diff -r alone both

  fake gnuplot 'echo $$ > pid.new; mv pid.new pid; exec sleep 60'
  pendulum figures --seed 2 --out killed &
  drawing=$!
  eventually '[ -e pid ]'
  kill -9 $drawing
  eventually '! grep -qs "^State:.[^Z]" /proc/$(cat pid)/status'
}
