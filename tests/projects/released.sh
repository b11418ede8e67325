# What users made with earlier releases still works. tests/released holds what each release itself wrote.

a_project_of_0_1_0_builds_and_verifies() {
  cp -r "$ROOT/tests/released/0.1.0/swing/." .
  kit="FB_INCLUDE=$ROOT FB_LIBRARY=$FIELDBOOK_BUILD/libfieldbook.a"

  # Its "within [0.03 rad]" is false of 0.0321 rad. That is the only failure, and the message gives the rewrite.
  never make -s verify $kit WERROR=1 > report 2> err
  holds report '2 images: 1 failed'
  holds err 'text says 0.03 rad, but misfit measures 0.0321 rad'
  holds err "round the number up, or write 'within about'"
  sed -i 's/is within \[0.03/is within about [0.03/' notebooks-md/swing.md

  # First with its own figures and their version 1 manifest, which still catches what it can.
  make -s verify $kit WERROR=1 > report
  holds report '2 images: 0 failed'
  cp measured.csv kept.csv
  sed -i s/0,52/0,53/ measured.csv
  never make -s verify $kit 2> err > /dev/null
  holds err 'the table measured has changed'

  mv kept.csv measured.csv
  make -s figures $kit > report
  holds report '2 images: 0 failed'
  holds notebooks-md/figures/swing/manifest.json '"version": 2'
  replay build/swing "$ROOT"/tests/released/0.1.0/swing/*.json
}

a_project_of_0_2_0_builds_and_verifies() {
  cp -r "$ROOT/tests/released/0.2.0/swing/." .
  make -s figures FB_INCLUDE="$ROOT" FB_LIBRARY="$FIELDBOOK_BUILD/libfieldbook.a" WERROR=1 STRICT=1 > report
  holds report '6 claims (0 retracted), 2 images: 0 failed'
  replay build/swing fine.json
}

# replay PROGRAM FILE...
replay() {
  program=$1
  shift
  for file; do
    saved=$(sed -nE 's/.*"hash": "(.*)".*/\1/p' "$file")
    same "$file $("$program" run "$file" | tail -n 1)" "$file hash $saved"
  done
}

released_run_files_replay_to_their_hashes() { replay fieldbook "$ROOT"/tests/released/*/runs/*.json; }
