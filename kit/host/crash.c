// All that a handler calls here allocates nothing and takes no lock, since a model that writes past its state
// has usually broken the heap. The globals are the only way to reach a handler.
#include "kit/host/crash.h"

#include "kit/host/text.h"
#include "kit/sim/activity.h"
#include "kit/sim/runfile_text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_WATCHED = 1024, HANDLER_STACK_BYTES = 128 << 10 };

typedef const fb_activity *volatile *activity_slot;

static _Atomic(activity_slot) watched[MOST_WATCHED];
static _Thread_local void *handler_stack;
static struct sigaction earlier[NSIG];
static int report_descriptor = STDERR_FILENO;
static const char *program;
static const char *temporary_folder;

static void write_to_descriptor(void *descriptor, const void *bytes, size_t size) {
  if (write(*(const int *)descriptor, bytes, size) < 0) return; // there is nowhere left to complain
}

static void put_choice(fb_sink sink, const char *option, const char *name, const char *value) {
  char word[FB_TEXT_SIZE + 200];
  snprintf(word, sizeof word, "%.190s%s%s", name, *name ? "=" : "", value);
  fb_put(sink, option);
  fb_put_shell_word(sink, word);
}

static void put_choices(fb_sink sink, const fb_spec *spec) {
  fb_put(sink, spec->study->name);
  FB_EACH(row, fb_spec_rows(spec)) {
    const fb_typed value = fb_param_typed(row, spec->params);
    const bool usual =
        row->type == FB_TEXT ? strcmp(value.text, row->text) == 0 : fb_param_get(row, spec->params) == row->standard;
    if (!usual) put_choice(sink, " --set ", row->name, value.text);
  }

  if (spec->dt != fb_clock_of(spec->study).dt) put_choice(sink, " --set ", "dt", fb_exact(spec->dt).text);
  if (spec->seed != FB_DEFAULT_SEED) put_choice(sink, " --seed ", "", fb_exact((double)spec->seed).text);
  if (spec->ticks != fb_spec_tick(spec, spec->study->duration))
    put_choice(sink, " --duration ", "", fb_exact(fb_spec_duration(spec)).text);
}

// Options cannot give timed inputs, so a run that has any is saved.
static void put_run(fb_sink sink, const fb_spec *spec) {
  char path[1024];
  snprintf(path, sizeof path, "%s/%s-%d.json", temporary_folder, spec->study->name, (int)getpid());
  int file = spec->input_count ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
  if (file < 0) {
    put_choices(sink, spec);
    return;
  }

  fb_spec_write(spec, NULL, (fb_sink){.write = write_to_descriptor, .context = &file});
  close(file);
  fb_put_shell_word(sink, path);
}

static void report(const char *what, const fb_activity *activity) {
  const fb_sink sink = {.write = write_to_descriptor, .context = &report_descriptor};
  fb_spec spec = *activity->spec;
  if (activity->tick > spec.ticks) fb_spec_end_at(&spec, activity->tick); // the view plays on past the end

  const char *kind = activity->kind;
  const bool stepping = strcmp(kind, "step") == 0;
  char place[300];
  if (activity->name) snprintf(place, sizeof place, "in the %s %s", kind, activity->name);
  else if (strcmp(kind, "process") == 0) snprintf(place, sizeof place, "in a worker process");
  else if (strcmp(kind, "start") == 0) snprintf(place, sizeof place, "at its start, before tick 0");
  else
    snprintf(place, sizeof place, "in %s tick %lld (%s %s)", stepping ? "the step to" : "a series or trace at",
             (long long)activity->tick, fb_rounded(fb_spec_time(&spec, activity->tick), 6).text,
             fb_clock_of(spec.study).unit);

  const char *command = "run";
  if (strcmp(kind, "series") == 0 || strcmp(kind, "table") == 0) command = "export";
  if (strcmp(kind, "measure") == 0) command = "measure";
  if (strcmp(kind, "figure") == 0) command = "figures";
  if (strcmp(kind, "scene") == 0) command = "view";

  char line[2048];
  snprintf(line, sizeof line, "\n%s: ", g_get_prgname());
  if (report_descriptor == STDERR_FILENO) fb_put(sink, line);
  snprintf(line, sizeof line, "%s %s %s. To get there again:\n  ", spec.study->name, what, place);
  fb_put(sink, line);
  fb_put_shell_word(sink, program ? program : "fieldbook");
  snprintf(line, sizeof line, " %s ", command);
  fb_put(sink, line);
  put_run(sink, &spec);

  if (activity->name && strcmp(kind, "scene") != 0)
    put_choice(sink, strcmp(kind, "figure") == 0 ? " --only " : " ", "", activity->name);
  fb_put(sink, strcmp(kind, "series") == 0 ? " t\n" : "\n");
}

// A thread in a model's own code is likelier to be the stuck one than a thread in a measure, which may be waiting.
static const fb_activity *busiest_activity(void) {
  const fb_activity *found = NULL;
  for (size_t i = 0; i < MOST_WATCHED; i++) {
    const activity_slot slot = watched[i];
    const fb_activity *activity = slot ? *slot : NULL;
    if (activity && (!found || (found->name && !activity->name))) found = activity;
  }
  return found;
}

bool fb_report_activity(const char *what) {
  const fb_activity *activity = busiest_activity();
  if (!activity) return false;

  // The other thread runs on meanwhile, so work from a copy.
  const fb_activity seen = *activity;
  report(what, &seen);
  return true;
}

static const char *crash_name(int signal_number) {
  switch (signal_number) {
  case SIGFPE: return "crashed (an arithmetic fault, such as dividing a whole number by zero)";
  case SIGABRT: return "crashed (it aborted)";
  case SIGILL:
  case SIGTRAP: return "crashed (an illegal instruction)";
  default: return "crashed (a bad memory access, or a stack overflow)";
  }
}

static void on_signal(int signal_number) {
  static atomic_int first_signal;
  int none = 0;
  const bool first = atomic_compare_exchange_strong(&first_signal, &none, signal_number);

  if (first && signal_number == SIGINT) fb_report_activity("was interrupted");
  else if (first && fb_current_activity) report(crash_name(signal_number), fb_current_activity);
  else if (first && report_descriptor != STDERR_FILENO)
    fb_report_activity(crash_name(signal_number)); // a model's thread
  else if (!first) sleep(1);                       // lets the first finish its report

  // If reading another thread's activity is what crashed, the program still ends as it was asked to.
  const int ending = first_signal;
  sigaction(ending, &earlier[ending], NULL);
  if (ending != signal_number) signal(ending, SIG_DFL);
  raise(ending);
}

void fb_redirect_crash_reports(int descriptor) { report_descriptor = descriptor; }

void fb_watch_this_thread(void) {
  for (size_t i = 0; i < MOST_WATCHED; i++) {
    activity_slot vacant = NULL;
    if (atomic_compare_exchange_strong(&watched[i], &vacant, &fb_current_activity)) break;
  }

  // A stack of its own lets the handler report an overflow. A sanitiser may have given one already.
  stack_t present;
  if (sigaltstack(NULL, &present) != 0 || !(present.ss_flags & SS_DISABLE)) return;
  handler_stack = g_malloc(HANDLER_STACK_BYTES);
  sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = HANDLER_STACK_BYTES}, NULL);
}

void fb_unwatch_this_thread(void) {
  for (size_t i = 0; i < MOST_WATCHED; i++)
    if (watched[i] == &fb_current_activity) watched[i] = NULL;

  if (handler_stack) sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
  g_free(handler_stack);
  handler_stack = NULL;
}

void fb_watch_for_crashes(void) {
  static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGINT};
  program = program_invocation_name;
  temporary_folder = g_get_tmp_dir();
  fb_watch_this_thread();

  const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_NODEFER};
  for (size_t i = 0; i < FB_COUNT(signals); i++) {
    sigaction(signals[i], NULL, &earlier[signals[i]]);
    if (earlier[signals[i]].sa_handler != SIG_IGN) sigaction(signals[i], &action, NULL);
  }
}
