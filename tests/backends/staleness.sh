# shellcheck shell=sh
# Every way for a model to change, and the result that must follow.
# shellcheck source=/dev/null
. "$ROOT/tests/backends/support.sh"

# The rate has a decimal digit for each of these, in this order.
PARTS='source header c_archive cxx_archive constexpr fortran shared callback constructor initializer thread library_file variable switched'

# set_part PART DIGIT: every file that it writes is dated into the past, as cp -p or rsync -a would leave it.
set_part() {
  eval "digit_$1=$2"
  touch -d '1 minute ago' before
  case $1 in
  source) echo "int get_source(void); int get_source(void) { return $2; }" > models/source.c ;;
  header) echo "#define HEADER_DIGIT $2" > models/digit.h ;;
  c_archive) make_archive c "int get_callback(void); int _get_archived(void) { return $2; } int call_back(void) { return get_callback(); }" ;;
  cxx_archive) make_archive c++ "namespace physics { int get_digit() { return $2; } }" ;;
  constexpr) echo "inline constexpr int table[] = {$2, 0};" > table.hpp ;;
  fortran) write_fortran "$2" ;;
  shared)
    echo "#include <stdio.h>
int get_shared(void) { return $2; }
int read_digit(const char *path) { FILE *file = fopen(path, \"r\"); int digit = fgetc(file) - 48; fclose(file); return digit; }" |
      cc -shared -fPIC -xc - -o libshared.so
    ;;
  callback) echo "int get_callback(void); int get_callback(void) { return $2; }" > models/callback.c ;;
  variable) export DIGIT="$2" ;;
  switched) set_build_settings "$(printf '%s\nEXTRA_OBJECTS = switched%s.o' "$BUILD_SETTINGS" "$2")" ;;
  *) echo "$2" > "$1.txt" ;;
  esac
  find . -path ./build -prune -o -type f -newer before -exec touch -d '1 hour ago' {} +
}

BUILD_SETTINGS='EXTRA_SOURCES = wrapper.cpp counter.f90
LDLIBS = libc_part.a libc++_part.a -L. -lshared -Wl,-rpath,'"'\$\$ORIGIN/..'"

make_archive() {
  echo "$2" | cc -c -x "$1" - -o "$1_part.o"
  ar rcs "lib$1_part.a" "$1_part.o"
}

# The module's variable would carry over if two runs shared a process.
write_fortran() {
  cat > counter.f90 << END
module counter
  integer :: calls = 0
contains
  integer function get_fortran() bind(c)
    calls = calls + 1
    get_fortran = $1 + calls / 9
  end function
end module
END
}

write_wrapper() {
  cat > wrapper.cpp << 'END'
#include "table.hpp"
#include <fstream>
#include <thread>
namespace physics { int get_digit(); }
static int read_file(const char *path) { int digit = 0; std::ifstream(path) >> digit; return digit; }
static const int initialized = read_file("initializer.txt");
extern "C" {
int get_cxx_archived() { return physics::get_digit(); }
int get_constexpr(int index) { return table[index]; }
int get_initialized() { return initialized; }
int get_from_thread() { int digit = 0; std::thread([&] { digit = read_file("thread.txt"); }).join(); return digit; }
}
END
}

create_mixed_project() {
  create_project
  write_wrapper
  for digit in 1 2 3; do echo "int get_switched(void) { return $digit; }" | cc -c -xc - -o switched$digit.o; done
  write_study mixed '#include "models/digit.h"
int get_source(void), _get_archived(void), get_cxx_archived(void), get_constexpr(int), get_fortran(void), get_shared(void);
int call_back(void), get_initialized(void), get_from_thread(void), read_digit(const char *), get_switched(void);
static int constructed;
[[gnu::constructor]] static void construct(void) { constructed = read_digit("constructor.txt"); }' \
    'const int digits[] = {get_source(), HEADER_DIGIT, _get_archived(), get_cxx_archived(), get_constexpr(step->tick < 0),
    get_fortran(), get_shared(), call_back(), constructed, get_initialized(), get_from_thread(),
    read_digit("library_file.txt"), atoi(getenv("DIGIT")), get_switched()};
  *value = 0;
  for (size_t i = 0; i < FB_COUNT(digits); i++) *value = 10 * *value + digits[i]'
  for part in $PARTS; do set_part "$part" 1; done
}

assert_current_rate() {
  expected=
  for name in $PARTS; do eval "expected=\$expected\$digit_$name"; done
  build
  lab measure mixed last --seeds 1..2 --explain 2> reasons | awk -F, 'NR > 1 { printf "%.0f ", $2 }' > rates
  same "$1: $(cat rates)" "$1: $expected $expected "
}

get_random() {
  random_state=$(((${random_state:-11} * 1103515245 + 12345) % 2147483648))
  random=$((random_state / 65536 % $1))
}

every_edit_of_a_library_a_file_or_a_variable_is_seen() {
  create_mixed_project
  assert_current_rate start

  for edited in $PARTS; do
    set_part "$edited" 2
    assert_current_rate "$edited"
    case $edited in
    source) holds reasons 'models/source.c changed' ;;
    c_archive) holds reasons 'libc_part.a changed' ;;
    shared) holds reasons 'the library libshared.so changed' ;;
    thread) holds reasons 'the file thread.txt changed' ;;
    variable) holds reasons 'the environment variable DIGIT changed' ;;
    esac
  done

  # Several at once, and back to values that the store has seen.
  for turn in 1 2 3 4; do
    for _ in 1 2 3; do
      get_random 14
      edited=$(echo "$PARTS" | cut -d' ' -f$((random + 1)))
      get_random 3
      set_part "$edited" $((random + 1))
    done
    assert_current_rate "turn $turn"
  done
  set_part switched 1
  assert_current_rate 'switched back'

  touch ./*.txt
  UNRELATED=1 assert_current_rate touched
  same "$(cat reasons)" ''
}

a_file_that_is_read_once_for_two_studies_is_an_input_of_both() {
  create_project
  cat > models/rate.c << 'END'
#include <stdio.h>
int get_rate(void);
int get_rate(void) {
  static int rate;
  if (!rate) rate = fgetc(fopen("rate.txt", "r")) - '0';
  return rate;
}
END
  for study in first second; do write_study $study 'int get_rate(void);' '*value = get_rate()'; done
  build

  mkdir notebooks-md
  for rate in 1 2; do
    echo $rate > rate.txt
    echo "[Both](#x \"= first.last == $rate and second.last == $rate\") agree." > notebooks-md/both.md
    lab verify > /dev/null
  done
}

a_figure_or_a_measure_that_reads_a_file_follows_it() {
  create_project
  write_study plotted 'static double read_level([[maybe_unused]] fb_run *run) {
  FILE *file = fopen("level.txt", "r");
  const double level = fgetc(file) - 48;
  fclose(file);
  return level * fb_measure(run, "last");
}
static void draw(fb_run *run, fb_figure *figure) {
  fb_panel *panel = fb_add_panel(figure, (fb_panel_options){.title = fb_format(run, "Level %g", read_level(run))});
  fb_series_line(panel, run, "value", (fb_style){0});
}
static const fb_figure_def figures[] = {{.name = "level", .help = "from a file", .draw = draw}, {0}};
#define EXTRA_MEASURE read_level
#define FIGURES figures' '++*value'
  mkdir notebooks-md
  echo '![Level](figures/plotted/level.svg)' > notebooks-md/plotted.md
  echo 1 > level.txt
  make -s figures > /dev/null
  lab verify > /dev/null

  echo 2 > level.txt
  assert_cached 16 lab plotted extra
  lab verify 2> errors > /dev/null && fail 'a stale figure passed'
  holds errors 'level.svg is stale: its code calls'
  make -s figures > /dev/null
  holds notebooks-md/figures/plotted/level.svg 'Level 16'
}

a_header_or_a_module_that_is_found_elsewhere_is_compiled() {
  mkdir first second third
  create_project 'CPPFLAGS = -Ifirst -Isecond
FFLAGS = -Isecond
EXTRA_SOURCES = gain.f90'
  printf 'integer function get_gain() bind(c)\n  include "gain.inc"\n  get_gain = gain\nend function\n' > gain.f90
  echo 'integer, parameter :: gain = 10' > second/gain.inc
  echo '#define DIGIT 1' > second/digit.h
  write_study found '#include <digit.h>
int get_gain(void);' '*value = get_gain() + DIGIT'
  build
  same "$(get_measure lab found last)" 11

  echo 'integer, parameter :: gain = 20' > second/gain.inc
  build
  same "$(get_measure lab found last)" 21
  echo '#define DIGIT 2' > first/digit.h
  build
  same "$(get_measure lab found last)" 22
  make all > output
  lacks output compile

  mv first/digit.h third
  sed -i s/2/3/ third/digit.h
  rm second/digit.h
  CPATH=third build
  same "$(get_measure lab found last)" 23
}

an_explanation_names_the_setting_that_changed() {
  create_project
  write_study pure '' '++*value'
  echo 'typedef int unused;' > models/old_name.c
  build
  mv models/old_name.c models/new_name.c
  build
  assert_rerun 8 'the store has no run of this study' lab pure last
  assert_rerun 8 'running pure seed=2 (in_process): the store has no run with these settings' lab pure last --seed 2

  sed -i 's/[.]duration = 8/.duration = 9/' studies/pure.c
  build
  assert_rerun 9 'the default of duration changed from 8 to 9' lab pure last
}
