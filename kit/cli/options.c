// The options and the run that commands have in common.
#include "kit/backend/linking.h"
#include "kit/cli/command.h"
#include "kit/cli/study_check.h"
#include "kit/gl/renderer.h"
#include "kit/host/pool.h"
#include "kit/plot/manifest.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sched.h>
#include <unistd.h>

static gboolean take_choice(const char *option, const char *value, void *context, GError **error) {
  fb_cli *cli = context;
  const bool is_set = g_str_equal(option, "--set");
  const bool is_control = g_str_equal(option, "--control");
  if (is_set && !strchr(value, '=')) return fb_error(error, "--set takes NAME=VALUE, not '%s'", value);
  if (is_control && strchr(value, '='))
    return fb_error(error, "--control takes a control's name; for '%s' use --set", value);

  const char *name = option + strlen("--");
  g_ptr_array_add(cli->choices, is_set || is_control ? g_strdup(value) : g_strconcat(name, "=", value, NULL));
  return true;
}

// GLib wants a callback in a data pointer, which POSIX allows and ISO C does not.
#define CHOICE(name, placeholder, help)           \
  {.long_name = (name),                           \
   .flags = G_OPTION_FLAG_FILENAME,               \
   .arg = G_OPTION_ARG_CALLBACK,                  \
   .arg_data = __extension__(void *) take_choice, \
   .description = (help),                         \
   .arg_description = (placeholder)}

static bool count_arguments(fb_cli *cli) {
  if (!cli->arguments) cli->arguments = g_new0(char *, 1);
  cli->argument_count = g_strv_length(cli->arguments);

  const fb_command *command = cli->command;
  const bool too_few = cli->argument_count < command->least_arguments;
  if (!too_few && cli->argument_count <= command->most_arguments) return true;

  return fb_error(&cli->error, "too %s arguments; usage: %s %s %s", too_few ? "few" : "many", g_get_prgname(),
                  command->name, command->usage);
}

static void print_help(const fb_cli *cli, GOptionContext *context) {
  const fb_command *command = cli->command;
  g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
  const char *list = strstr(help, "Options:\n");
  printf("Usage: %s %s %s [OPTIONS]\n\n%s.\n\n%s", g_get_prgname(), command->name, command->usage, command->summary,
         list ? list : help);
}

// The common options, as they were typed.
typedef struct {
  char *threads, *place;
  gboolean fresh, explains;
} common_words;

static GOptionContext *option_context(fb_cli *cli, const GOptionEntry *own, common_words *words) {
  const GOptionEntry of_a_run[] = {CHOICE("control", "NAME", "Apply a named set of parameter values"),
                                   CHOICE("set", "NAME=VALUE", "Set a parameter, or dt; later choices win"),
                                   CHOICE("seed", "N", "Seed the random streams"),
                                   CHOICE("duration", "TIME", "Set the length of the run, in the model's time"),
                                   {0}};
  const GOptionEntry of_a_cluster[] = {FB_OPTION("on", &words->place, "here|slurm", "Where to step the missing runs"),
                                       {0}};
  const GOptionEntry common[] = {
      FB_FLAG("fresh", &words->fresh, "Work everything out again, and leave the store alone"),
      FB_FLAG("explain", &words->explains, "Say why each run was not found in the store"),
      FB_OPTION("threads", &words->threads, "N", "Use this many threads (one for each core)"),
      {.long_name = G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &cli->arguments},
      {0}};

  GOptionGroup *group = g_option_group_new("", "", "", cli, NULL);
  if (own) g_option_group_add_entries(group, own);
  if (cli->command->takes_run) g_option_group_add_entries(group, of_a_run);
  if (cli->command->can_send_out) g_option_group_add_entries(group, of_a_cluster);
  g_option_group_add_entries(group, common);

  GOptionContext *context = g_option_context_new(NULL);
  g_option_context_set_main_group(context, group);
  g_option_context_set_help_enabled(context, FALSE);
  return context;
}

static void begin_silence(fb_cli *cli) {
  const int nowhere = g_open("/dev/null", O_WRONLY | O_CLOEXEC, 0);
  if (nowhere < 0) return;

  fflush(stdout);
  for (int i = 0; i < 2; i++) {
    cli->silenced[i] = fcntl(STDOUT_FILENO + i, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(nowhere, STDOUT_FILENO + i);
  }
  close(nowhere);
}

void fb_cli_end_silence(fb_cli *cli) {
  fflush(stdout);
  for (int i = 0; i < 2; i++) {
    if (cli->silenced[i] <= 0) continue;
    dup2(cli->silenced[i], STDOUT_FILENO + i);
    close(cli->silenced[i]);
    cli->silenced[i] = 0;
  }
}

// The number of threads can change a result, so it is made an input. A login node's cores say nothing of a task's.
static bool fix_openmp_threads(fb_cli *cli, bool is_for_cluster) {
  if (!fb_is_openmp_loaded() || g_getenv("OMP_NUM_THREADS") || cli->run_environment) return true;
  if (is_for_cluster)
    return fb_error(&cli->error, "this program uses OpenMP; set OMP_NUM_THREADS to the cores that each run should get");

  cpu_set_t cores;
  const int core_count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  g_setenv("OMP_NUM_THREADS", fb_exact(core_count).text, TRUE);
  return true;
}

static bool apply_common(fb_cli *cli, const common_words *words) {
  enum { HERE, SLURM };
  const fb_param thread_count = {
      .name = "--threads", .type = FB_INTEGER, .least = 1, .most = FB_MOST_THREADS, .unit = ""};
  int count = 0;
  int place = HERE;
  if (words->threads && !fb_param_parse(&thread_count, &count, words->threads, &cli->error)) return false;
  if (!fb_cli_choice(cli, "--on", words->place, "here|slurm", &place)) return false;

  if (!fix_openmp_threads(cli, place == SLURM)) return false;

  cli->fresh = words->fresh;
  cli->explains = words->explains;
  cli->threads = fb_threads_new(count);
  if (!fb_cli_new_store(cli)) return false;
  if (place == HERE || cli->rehearsed) return true;

  if (!fb_store_options_of(cli->store).folder)
    return fb_error(&cli->error, "a cluster's results come back through the store, so %s",
                    cli->fresh ? "--on slurm cannot go with --fresh"
                               : "run this from the project's folder, or set FIELDBOOK_STORE");
  cli->rehearsing = true;
  begin_silence(cli);
  return fb_cli_new_store(cli);
}

bool fb_cli_parse(fb_cli *cli, const GOptionEntry *options) {
  common_words words = {0};
  g_autoptr(GOptionContext) context = option_context(cli, options, &words);
  g_auto(GStrv) typed = g_strdupv(cli->argv);
  cli->helped =
      g_strv_contains((const char *const *)typed, "--help") || g_strv_contains((const char *const *)typed, "-h");
  if (cli->helped) {
    print_help(cli, context);
    return false;
  }

  const bool parsed = g_option_context_parse_strv(context, &typed, &cli->error) && count_arguments(cli) &&
                      fb_check_studies(cli->project, &cli->error) && apply_common(cli, &words);
  g_free(words.threads);
  g_free(words.place);
  return parsed;
}

void fb_cli_clear(fb_cli *cli) {
  g_clear_pointer(&cli->arguments, g_strfreev);
  g_ptr_array_set_size(cli->choices, 0);
  g_clear_pointer(&cli->store, fb_store_free);
  g_clear_pointer(&cli->threads, fb_threads_free);
  g_clear_pointer(&cli->run_environment, g_strfreev);
  cli->saved_hash = (fb_digits){""};
  cli->rehearsing = false;
}

bool fb_cli_number(fb_cli *cli, const char *option, const char *text, double least, double most, double *number) {
  const fb_param row = {.name = option, .type = FB_NUMBER, .least = least, .most = most, .unit = ""};
  return !text || fb_param_parse(&row, number, text, &cli->error);
}

bool fb_cli_choice(fb_cli *cli, const char *option, const char *text, const char *options, int *index) {
  const fb_param row = {.name = option, .type = FB_CHOICE, .text = options};
  return !text || fb_param_parse(&row, index, text, &cli->error);
}

bool fb_cli_size(fb_cli *cli, const char *text, int *width, int *height) {
  if (!text) return true;

  const fb_param side = {.name = "side", .type = FB_INTEGER, .least = 16, .most = FB_MOST_PIXELS_ACROSS, .unit = ""};
  g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
  const bool read = g_strv_length(sides) == 2 && fb_param_parse(&side, width, sides[0], NULL) &&
                    fb_param_parse(&side, height, sides[1], NULL);
  if (read) return true;

  return fb_error(&cli->error, "--size takes WIDTHxHEIGHT, each from 16 to %d, not '%s'", FB_MOST_PIXELS_ACROSS, text);
}

static fb_spec *load(fb_cli *cli, const char *name) {
  const fb_study *study = fb_study_find(cli->project, name, NULL);
  if (study) return fb_spec_new(study);

  static const char *const of_figures[] = {"svg", "png", "pdf", NULL};
  const char *dot = strrchr(name, '.');
  if (dot && FB_FIND(of_figures, "", dot + 1, NULL)) return fb_manifest_run(cli->project, name, &cli->error);

  const bool is_path = dot || strchr(name, '/') || g_file_test(name, G_FILE_TEST_EXISTS);
  if (is_path) return fb_runfile_read(cli->project, name, &cli->saved_hash, &cli->error);

  fb_study_find(cli->project, name, &cli->error); // for its list of the names that there are
  return NULL;
}

static bool apply_choice(fb_spec *spec, const char *choice, GError **error) {
  if (strchr(choice, '=')) return fb_spec_assign(spec, choice, error);
  return fb_spec_control(spec, choice, error);
}

fb_spec *fb_cli_run(fb_cli *cli, const char *name) {
  g_autoptr(fb_spec) spec = load(cli, name);
  if (!spec) return NULL;

  for (guint i = 0; i < cli->choices->len; i++) {
    if (!apply_choice(spec, cli->choices->pdata[i], &cli->error)) return NULL;
    cli->saved_hash = (fb_digits){""};
  }
  return fb_spec_check(spec, &cli->error) ? g_steal_pointer(&spec) : NULL;
}

void fb_cli_check_hash(const fb_cli *cli, uint64_t hash) {
  const char *saved = cli->saved_hash.text;
  const fb_digits found = fb_hash_text(hash);
  if (!*saved || g_ascii_strcasecmp(saved, found.text) == 0) return;

  fprintf(stderr,
          "%s: warning: the file was saved with hash %s, but now ends on %s: "
          "it has been edited, or the model has changed\n",
          g_get_prgname(), saved, found.text);
}

void fb_cli_check_run(const fb_cli *cli, const fb_spec *spec) {
  uint64_t hash;
  if (*cli->saved_hash.text && fb_store_hash(cli->store, spec, &hash, NULL)) fb_cli_check_hash(cli, hash);
}

static bool is_same_file(const char *a, const char *b) {
  GStatBuf first;
  GStatBuf second;
  return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

bool fb_cli_may_save_run(fb_cli *cli, const char *path, const fb_spec *spec) {
  GStatBuf status;
  if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size) return fb_can_write(path, &cli->error);

  g_autoptr(fb_spec) there = fb_runfile_read(cli->project, path, NULL, NULL);
  const bool opened = !fb_study_find(cli->project, cli->arguments[0], NULL) && is_same_file(path, cli->arguments[0]);
  if (there && (opened || (spec && fb_spec_equal(there, spec)))) return fb_can_write(path, &cli->error);

  return fb_error(&cli->error, "%s %s, and is left as it is; choose another name, or remove it first", path,
                  there ? "holds another run" : "exists already");
}

static void show_progress(void *context, size_t done, size_t total) {
  fb_bar *bar = context;
  const double share = (double)done / (double)total;
  if (!fb_bar_is_due(bar, share)) return;

  g_autofree char *words = g_strdup_printf("%zu of %zu", done, total);
  fb_bar_show(bar, share, words);
}

fb_progress fb_cli_progress(fb_cli *cli) {
  fb_bar_clear(&cli->bar);
  cli->bar = fb_bar_new();
  return (fb_progress){.report = cli->bar.on_terminal ? show_progress : NULL, .context = &cli->bar};
}

int fb_cli_fail(fb_cli *cli, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fb_set_error(&cli->error, "%s", message);
  return FB_EXIT_ERROR;
}

void fb_print_json(json_t *json) {
  g_autofree char *text = fb_json_text(json);
  fputs(text, stdout);
  json_decref(json);
}
