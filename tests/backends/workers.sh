# shellcheck shell=sh
# Code that is not pure, as users bring it.
# shellcheck source=/dev/null
. "$ROOT/tests/backends/support.sh"

write_legacy_code() {
  cat > models/legacy.c << 'END'
#include <stdlib.h>
typedef int bool;
static double *cells;
double total;
double advance_cells(count) int count; {
  int i;
  if (!cells) cells = calloc(count, sizeof *cells);
  for (i = 0; i < count; i++) cells[i] += rand() / (double)RAND_MAX;
#pragma omp parallel for
  for (i = 0; i < count; i++) cells[i] *= 0.9;
  for (i = 0; i < count; i++) total += cells[i];
  return total;
}
END
  cat > decay.f90 << 'END'
module decay
  real(8) :: amount = 1
end module
END
  cat > step.f90 << 'END'
real(8) function advance_decay() bind(c)
  use decay
  amount = amount * exp(-0.3d0)
  open(10, file='decay.out')
  write(10, *) amount
  close(10)
  advance_decay = amount
end function
END
  cat > plain.c << 'END'
#include <stdio.h>
double advance_cells(int count), advance_decay(void);
int main(void) {
  double value = 0;
  for (int i = 0; i < 8; i++) value = advance_cells(100) * advance_decay();
  printf("%.17g\n", value);
}
END
}

legacy_code_gives_the_bits_of_a_plain_main_and_is_cached() {
  create_project 'CFLAGS += -std=gnu89 -fopenmp -w
EXTRA_SOURCES = decay.f90 step.f90'
  write_legacy_code
  write_study legacy 'double advance_cells(int count), advance_decay(void);' '*value = advance_cells(100) * advance_decay()'
  build

  cc -O2 -std=gnu89 -fopenmp -c models/legacy.c
  gfortran -O2 -c decay.f90 step.f90
  cc plain.c legacy.o decay.o step.o -fopenmp "$(gfortran -print-file-name=libgfortran.so)" -lm -o plain
  expected=$(./plain)

  # The default seed comes last, so that anything left by another run would show.
  lab measure legacy last --vary seed=3,2,1 --threads 1 --explain > sweep.csv 2> reasons
  same "$(awk -F, '$1 == 1 { printf "%.17g", $2 }' sweep.csv)" "$expected"
  same "$(cut -d, -f2 sweep.csv | sort -u | wc -l) $(count_runs)" '4 3'
  holds reasons '(worker)'

  # The file that Fortran wrote over is no input.
  lab measure legacy last --vary seed=3,2,1 --explain 2> reasons | cmp - sweep.csv
  same "$(cat reasons)" ''
  same "$(get_measure lab legacy halfway)" "$(get_measure lab legacy last --duration 4)"
}

only_code_on_the_allowlist_runs_in_process() {
  create_project
  write_study pure '' '*value += sin(step->t) + (double)strlen(step->tick ? "ab" : "c")'
  write_study counter 'static int calls;' '*value = ++calls'
  write_study underscore '#include <unistd.h>' 'if (step->tick < 0) _exit(1)'
  write_study locale '#include <string.h>' '*value = strerror((int)step->tick)[0]'
  write_study address '' '*value = (double)((size_t)step->state % 1000003)'
  sed -i '1a #include <string.h>' studies/pure.c
  build

  for study in pure counter underscore locale; do lab measure $study last --explain 2>&1 | grep -oE '\((in_process|worker)\)'; done > backends
  same "$(xargs < backends)" '(in_process) (worker) (worker) (worker)'
  same "$(lab measure counter last --seeds 1..3 | cut -d, -f2 | xargs)" 'last 8 8 8'
  refused 'a pointer in the state' lab measure address last
}

a_pointer_in_the_state_works_and_leaves_the_hash_alone() {
  create_project
  write_study heap '' 'double **cell = (double **)step->state + 1; if (!*cell) *cell = calloc(1, sizeof **cell); *value = ++**cell'
  build

  same "$(FIELDBOOK_CHECKPOINT_SECONDS=0 get_measure lab heap last) $(get_measure lab heap halfway)" '8 4'
  same "$(lab run heap)" "$(lab run heap)"
}

a_crash_or_an_exit_fails_only_its_run() {
  create_project
  # The crash is deliberate, and ASAN_OPTIONS does not reach a worker.
  write_study fragile '#include <signal.h>
const char *__asan_default_options(void);
const char *__asan_default_options(void) { return "handle_segv=0"; }' \
    'puts("chatter"); if (step->tick == 4 && step->seed == 2) raise(SIGSEGV); if (step->seed == 5) exit(0); ++*value'
  build

  refused 'fragile crashed (a bad memory access, or a stack overflow) in the step to tick 5' lab measure fragile last --seeds 1..3
  assert_cached 8 lab fragile last --seed 3
  refused 'run fragile --seed 5' lab measure fragile last --seed 5

  lab measure fragile last --seed 4 > output 2> errors
  lacks output chatter
  holds errors chatter
}

# As OpenBLAS does. Such a thread blocks no signal.
a_thread_that_starts_before_main_delays_no_run() {
  create_project
  write_study threaded '#include <pthread.h>
#include <unistd.h>
static void *wait_forever(void *result) { for (;;) pause(); return result; }
[[gnu::constructor]] static void start_thread(void) { pthread_create(&(pthread_t){0}, NULL, wait_forever, NULL); }
static int calls;' '*value = ++calls'
  build
  timeout 60 lab measure threaded last --seeds 1..100 > output
  same "$(grep -c ',8$' output)" 100
}

a_measure_cannot_read_a_workers_globals() {
  create_project 'LDLIBS = libsum.a'
  echo 'static double sum; void add(void) { sum++; } double get_sum(void) { return sum; }' | cc -c -xc - -o sum.o
  ar rcs libsum.a sum.o
  write_study summed 'void add(void);
double get_sum(void);
static double get_mean(fb_run *run) { return get_sum() / fb_measure(run, "last"); }
#define EXTRA_MEASURE get_mean' 'add(); ++*value'
  write_study tally 'static double calls;
static double get_calls(fb_run *run) { return calls / fb_duration(run); }
#define EXTRA_MEASURE get_calls' '*value = ++calls'
  write_study table 'static volatile double scale;
static void start(const fb_step *step) { scale = 3 + step->t; }
static double get_scaled(fb_run *run) { return scale * fb_measure(run, "last"); }
#define EXTRA_MEASURE get_scaled' '*value += scale' '.start = start'
  build

  refused "the measure extra of tally uses the model's variable calls" lab measure tally extra
  refused "shares the model's library, through get_sum" lab measure summed extra
  same "$(get_measure lab table extra)" 72
  assert_cached 72 lab table extra
}

a_model_with_globals_has_videos_but_no_window() {
  create_project
  write_study drift 'static double position;
static void paint(cairo_t *cr, const fb_frame *frame) { fb_dot(cr, *(const double *)frame->now.state, 0, 5); }
static const fb_shot shots[] = {{.name = "line", .stage = {.left = 0, .right = 9, .bottom = -1, .top = 1}, .paint = paint}, {0}};
static const fb_scene scene = {.shots = shots};
#define SCENE &scene' '*value = ++position'
  build

  for time in 2 6; do lab render drift --at $time --size 64x32 --renderer cairo -o $time.png; done
  same "$(cmp -s 2.png 6.png || echo $?)" 1
  lab render drift --size 64x32 --fps 2 --renderer cairo -o drift.gif
  [ -s drift.gif ]
  refused 'its model uses the static or global variable position' lab view drift
}

a_killed_process_resumes_from_its_checkpoint() {
  create_project
  write_study slow '' 'for (int i = 0; i < 20000; i++) { *value = sin(*value + 1); }
  if (step->tick == 0) fputs("start\n", stderr)'
  build

  FIELDBOOK_CHECKPOINT_SECONDS=0 lab measure slow last --duration 2000 2> /dev/null &
  eventually 'ls build/store/checkpoints 2> /dev/null | grep -qv -e -'
  kill -KILL $!
  wait $! || true

  resumed=$(get_measure lab slow last --duration 2000)
  holds reasons '(in_process)'
  resumed_start_count=$(grep -c start reasons)
  same "$resumed" "$(get_measure lab slow last --duration 2000 --fresh)"
  same "$(grep -c start reasons)" $((resumed_start_count + 1))
}

cvode_gives_the_bits_of_a_plain_main() {
  cp -r "$ROOT/tests/backends/robertson/." .
  create_project 'LDLIBS = -lsundials_cvode'
  build
  cc -O2 -I. -I"$ROOT" plain.c models/kinetics.c -lsundials_cvode -lm -o plain

  # The notebook has the published values.
  make -s verify STRICT=1 > /dev/null
  same "$(lab export robertson a b c | tail -n 1 | awk -F, '{ printf "%.17g %.17g %.17g", $2, $3, $4 }')" "$(./plain 400)"

  # CVODE's history is not serialized, so a checkpoint must not be stepped on.
  same "$(get_measure lab robertson a_at_33 | awk '{ printf "%.17g", $1 }')" "$(./plain 330 | cut -d' ' -f1)"
  same "$(count_runs)" 0
  same "$(lab run robertson)" "$(lab run robertson --threads 1)"

  start_display
  open_view lab robertson --renderer cairo --paused --record played.json
  xdotool key End q
  # shellcheck disable=SC2154 # open_view sets it
  wait "$view"
  same "$(tail -n 1 out)" "$(lab run played.json | tail -n 1)"
}

a_handle_that_restores_inexactly_starts_again_in_a_new_process() {
  create_project
  write_study lossy '#include <string.h>
static void *create(const fb_step *step) {
  double *cells = calloc(2, sizeof step->t);
  cells[1] = rand() % 1000;
  return cells;
}
static size_t serialize(const void *state, void *buffer, size_t capacity) {
  if (capacity >= sizeof(double)) memcpy(buffer, state, sizeof(double));
  return sizeof(double);
}
static bool deserialize(void *state, const void *bytes, size_t size) { return memcpy(state, bytes, size); }' \
    '*value += ++value[1]' \
    '.create_state = create, .destroy_state = free, .serialize_state = serialize, .deserialize_state = deserialize'
  sed -i 's/.state_size = 16, //' studies/lossy.c
  build

  same "$(get_measure lab lossy halfway --duration 1000)" "$(get_measure lab lossy last --duration 500)"
}

a_handle_that_restores_exactly_is_resumed() {
  create_project
  write_study boxed '#include <signal.h>
#include <string.h>
#include <unistd.h>
static void *create(const fb_step *step) { return calloc(2, sizeof step->t); }
static size_t serialize(const void *state, void *buffer, size_t capacity) {
  if (capacity >= sizeof(double)) memcpy(buffer, state, sizeof(double));
  return sizeof(double);
}
static bool deserialize(void *state, const void *bytes, size_t size) { return memcpy(state, bytes, size); }' \
    'if (step->tick == 0) fputs("start\n", stderr);
  if (step->tick > 400) usleep(500);
  if (step->tick == 1500 && fopen("killed", "wx")) raise(SIGKILL);
  *value = sin(*value) + 1 / (1 + step->t)' \
    '.create_state = create, .destroy_state = free, .serialize_state = serialize, .deserialize_state = deserialize'
  sed -i 's/.state_size = 16, //' studies/boxed.c
  build

  refused 'signal 9' env FIELDBOOK_CHECKPOINT_SECONDS=0.2 lab measure boxed last --duration 1600
  resumed=$(get_measure lab boxed last --duration 1600)
  lacks reasons start
  same "$resumed" "$(get_measure lab boxed last --duration 1600 --fresh)"
}
