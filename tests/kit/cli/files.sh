# No command replaces a file that fieldbook did not write.
. "$ROOT/tests/kit/view/driving.sh"

saving_a_run_replaces_only_the_file_that_was_opened() {
  echo 'My notes' > notes.md
  refused 'notes.md exists already' pendulum run pendulum --save notes.md > out
  refused 'notes.md exists already' pendulum view pendulum --record notes.md
  same "$(cat notes.md out)" 'My notes'

  pendulum run pendulum --seed 2 --save a.json > /dev/null
  cp a.json first.json
  refused 'holds another run' pendulum run pendulum --save a.json
  refused 'holds another run' pendulum view pendulum --record a.json
  refused 'holds another run' pendulum view first.json --record a.json
  pendulum run pendulum --seed 2 --save a.json > /dev/null
  cmp a.json first.json

  pendulum run a.json --seed 3 --save ./a.json > /dev/null
  holds a.json '"seed": 3'
}

a_recording_goes_elsewhere_if_its_name_is_taken_meanwhile() {
  start_display
  export TMPDIR="$PWD"
  open_view pendulum pendulum --record run.json --renderer cairo
  echo 'Saved meanwhile' > run.json
  kill $view
  never wait $view

  same "$(cat run.json)" 'Saved meanwhile'
  holds err 'pendulum-1.json instead'
  same "$(pendulum run pendulum-1.json)" "$(cat out)"
}

drawing_refuses_a_strangers_files_before_any_work() {
  mkdir web
  echo '<svg/>' > web/swing.svg
  refused 'web/swing.svg' pendulum figures pendulum --out web
  same "$(ls web) $(cat web/swing.svg)" 'swing.svg <svg/>'

  mv web/swing.svg web/logo.svg
  echo '{"name": "my fieldbook site"}' > web/manifest.json
  refused 'belongs to something else' pendulum figures pendulum --out web
  same "$(ls web | xargs)" 'logo.svg manifest.json'

  # Its own figures it replaces, until someone has worked on one.
  rm web/manifest.json
  pendulum figures pendulum --out web > /dev/null
  pendulum figures pendulum --out web --seed 2 > /dev/null
  sed -i 's/Swing/Retouched/' web/swing.svg
  refused 'web/swing.svg' pendulum figures pendulum --out web
  holds web/swing.svg Retouched
}

no_means_no() {
  for word in no NO 0 false off ''; do
    make -n -C "$ROOT" -o build/fieldbook verify article FIX=$word DRAFT=$word > commands
    never grep -E -e '--fix|--draft' commands
  done
  make -n -C "$ROOT" -o build/fieldbook verify FIX=yes | grep -q -e --fix
  refused "FIX takes yes or no, not 'maybe'" make -n -C "$ROOT" -o build/fieldbook verify FIX=maybe
}
