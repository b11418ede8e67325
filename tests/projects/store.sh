# The store, as a user meets it.
. "$ROOT/tests/projects/project.sh"

# Counts the plots that are drawn, too.
start_chores() {
  start_project chores
  fake gnuplot 'echo >> gnuplot.log; exec "$real" "$@"'
}

plots_started() { cat gnuplot.log 2> /dev/null | wc -l; }

an_edit_steps_only_what_it_could_change() {
  start_chores
  whole=$(steps make -s figures)
  [ "$whole" -gt 40 ]

  rm gnuplot.log
  same "$(steps make -s figures)" 0
  echo 'It is [fair](#a-walk "= farthest[fair, seed=8] > 0").' >> notebooks-md/walk.md
  same "$(steps make -s verify)" 0
  # The sanitizers put line numbers into the code.
  [ -n "$link_flags" ] || sed -i '1i // A comment moves every line.' studies/walk.c
  same "$(steps make -s figures)" 0
  edit scene
  same "$(steps make -s figures)" 0
  same "$(plots_started)" 0

  for part in figure measure other; do
    edit $part
    same "$part $(steps make -s figures)" "$part 0"
  done
  echo 200,21 >> seen.csv
  same "$(steps make -s figures)" 0

  for part in series model; do
    edit $part
    same "$part $(steps make -s figures)" "$part $whole"
  done
  same "$(steps make -s figures FRESH=1)" "$whole"
  same "$(steps make -s figures CFLAGS="$project_flags -DSAME_CODE")" 0
}

answers() {
  chores measure walk --json "$@"
  chores measure seen --json "$@"
  chores measure walk halfway --vary bias=0,0.3 "$@"
  rm -rf drawn
  chores figures walk --out drawn "$@"
  cksum drawn/*
}

# A fixed stream of numbers, from 0 to $1 - 1.
roll() {
  dice=$(((${dice:-7} * 1103515245 + 12345) % 2147483648))
  rolled=$((dice / 65536 % $1))
}

damage_the_store() {
  files=$(find build/store -type f | sort)
  roll "$(echo "$files" | wc -l)"
  file=$(echo "$files" | sed -n "$((rolled + 1))p")
  roll "$(($(wc -c < "$file") + 1))"
  case $1 in
  flip) printf '\252' | dd of="$file" bs=1 seek="$rolled" conv=notrunc 2> /dev/null ;;
  cut) truncate -s "$rolled" "$file" ;;
  esac
}

stored_answers_equal_fresh_ones_after_any_edits() {
  start_project chores
  cp studies/walk.c first.c
  answers > /dev/null

  for turn in $(seq 20); do
    roll 11
    case $rolled in
    0) edit model ;;
    1) edit series ;;
    2) edit measure ;;
    3) edit figure ;;
    4) edit scene ;;
    5) edit other ;;
    6) echo "$((150 + turn)),$turn" >> seen.csv ;;
    7) echo "$turn" > gain.txt ;;
    8) cp first.c studies/walk.c && build ;;
    9) sed -i -E "s/bias, [0-9.]+,/bias, 0.$turn,/" studies/walk.c && build ;;
    10) damage_the_store flip && damage_the_store cut ;;
    esac
    same "turn $turn: $(answers)" "turn $turn: $(answers --fresh)"
  done
}

a_damaged_entry_is_worked_out_again_and_then_kept() {
  start_project chores
  expected=$(chores measure walk --json)
  for file in build/store/logs/*; do
    printf 'wrong' | dd of="$file" bs=1 seek=52 conv=notrunc 2> /dev/null
  done
  rm build/store/logs/"$(ls -Sr build/store/logs | head -n 1)"

  [ "$(steps chores measure walk --json)" -gt 0 ]
  same "$(cat out)" "$expected"
  same "$(steps chores export walk place)" 0
}

a_killed_run_carries_on_from_its_checkpoint() {
  start_project chores
  run='walk --set fault=kill --set fault_tick=190'
  refused 'ended early, with signal 9' env FIELDBOOK_CHECKPOINT_SECONDS=0 chores measure $run farthest

  [ -n "$(ls build/store/checkpoints)" ]

  : > starts.log
  chores measure $run farthest > resumed
  same "$(wc -l < starts.log)" 0
  chores measure $run farthest --fresh > whole
  same "$(wc -l < starts.log)" 1
  same "$(cat resumed)" "$(cat whole)"
  same "$(ls build/store/checkpoints)" ''

  # Runs that had ended before the kill are not stepped again.
  rm happened
  refused 'signal 9' chores measure walk farthest --set fault=kill --vary fault_tick=999,998,160 --threads 1
  same "$(steps chores measure walk farthest --set fault=kill --vary fault_tick=999,998,160)" 4
}

processes_share_a_store() {
  start_project chores
  expected=$(chores measure walk farthest --seeds 1..300 --fresh)
  for i in 1 2 3 4; do chores measure walk farthest --seeds 1..300 > out$i & done
  wait
  for i in 1 2 3 4; do same "$(cat out$i)" "$expected"; done

  same "$(steps chores measure walk farthest --seeds 1..300)" 0
  # Each process has at most a log for its series, its measures, its inputs and the study's history.
  [ "$(ls build/store/logs | wc -l)" -le 16 ]
}

the_store_keeps_to_its_limit_and_to_its_own_files() {
  start_project chores
  mkdir -p build/store/logs
  echo mine > build/store/logs/notes.txt
  for seed in $(seq 12); do
    FIELDBOOK_STORE_LIMIT=100kB chores measure walk farthest --duration 3000 --seed "$seed" > /dev/null
  done

  [ "$(cat build/store/logs/* | wc -c)" -le 100005 ]
  holds build/store/logs/notes.txt mine
  same "$(steps chores export walk place --duration 3000 --seed 12)" 0
  same "$(steps chores export walk place --duration 3000 --seed 1)" 60
  refused 'such as 500MB' env FIELDBOOK_STORE_LIMIT=lots chores list
}

old_logs_are_gathered_into_one() {
  start_project chores
  for seed in $(seq 36); do chores measure walk farthest --seed "$seed" > /dev/null; done

  # Each command has written at least two.
  [ "$(ls build/store/logs | wc -l)" -lt 36 ]
  same "$(steps chores measure walk farthest --seeds 1..36)" 0
  same "$(steps chores export walk place --seed 1)" 0
}

a_full_disk_is_an_error() {
  start_project chores
  (
    ulimit -f 8
    refused 'cannot write to the store' chores measure walk farthest --duration 5000
  )
  same "$(chores measure walk farthest --duration 5000)" "$(chores measure walk farthest --duration 5000 --fresh)"
}

a_changed_library_is_linked_again() {
  start_project chores
  sed -i 's|= 1.5; // EDIT other|= outside();|; 2a double outside(void);' studies/seen.c
  echo 'LDLIBS += -L. -loutside' >> Makefile

  for offset in 1000 2000; do
    echo "double outside(void) { return $offset; }" | cc -c -xc - -o outside.o
    ar rcs liboutside.a outside.o
    build
    chores measure seen "= last_place > $offset"
  done
}

cleaning_spares_the_store_and_the_site() {
  start_project chores
  chores measure walk farthest > /dev/null
  mkdir -p build/article/.git
  make -s clean
  same "$(ls build | xargs)" 'article store'
  [ -d build/article/.git ]
}

a_figure_goes_stale_with_any_source_that_draws_it() {
  start_project chores
  make -s figures > /dev/null
  for part in figure scene; do
    edit $part
    never chores verify 2> err
    holds err 'studies/walk.c has changed since it was drawn'
    chores figures --verify > /dev/null
  done

  # Neither another study nor another machine's line ends can change it.
  edit other
  sed -i 's/$/\r/' studies/walk.c
  make -s verify > /dev/null

  # One that was drawn with a choice goes stale when another default changes.
  chores figures walk --control fair --only path --out notebooks-md/fair > /dev/null
  echo '![Fair](fair/path.svg)' > notebooks-md/walk.md
  chores verify > /dev/null
  sed -i 's/[.]duration = 200/.duration = 300/' studies/walk.c
  never make -s verify 2> err
  holds err 'fair/path.svg is stale'
}
