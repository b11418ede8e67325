#include "kit/cli/main.h"

#include "kit/backend/server.h"
#include "kit/cli/audit.h"
#include "kit/cli/cluster.h"
#include "kit/declare/project.h"
#include "kit/host/crash.h"

#include <errno.h>
#include <gsl/gsl_errno.h>
#include <locale.h>
#include <signal.h>

static const fb_command *const commands[] = {
    &fb_list_command,    &fb_run_command,    &fb_measure_command, &fb_export_command,
    &fb_figures_command, &fb_verify_command, &fb_audit_command,   &fb_diff_command,
    &fb_view_command,    &fb_render_command, &fb_article_command, &fb_paper_command,
    &fb_watch_command,   &fb_new_command,    &fb_bench_command,   &fb_task_command};

static void print_help(FILE *stream) {
  fprintf(
      stream,
      "Usage: %s COMMAND [OPTIONS]\n\nSimulation studies, their figures, and notebooks whose numbers are checked.\n\n",
      g_get_prgname());
  for (size_t i = 0; i < FB_COUNT(commands); i++)
    if (!commands[i]->unlisted)
      fprintf(stream, "  %-8s %-16s %s\n", commands[i]->name, commands[i]->usage, commands[i]->summary);
  fprintf(stream,
          "\nRUN is a study's name, a run file or a generated figure, followed by any of --control NAME,\n"
          "--set NAME=VALUE, --seed N and --duration TIME. Every command takes --help, --threads N and --fresh.\n");
}

// `new` needs no studies, and `watch` loads them again at each save.
static int run_command(fb_cli *cli, fb_loaded_project **loaded) {
  if (cli->command != &fb_new_command && cli->command != &fb_watch_command) {
    *loaded = fb_load_project(cli->project, &cli->error);
    if (!*loaded) return FB_EXIT_ERROR;
    cli->project = fb_get_project(*loaded);
  }
  return cli->command->run(cli);
}

static int dispatch(fb_cli *cli, const char *name, fb_loaded_project **loaded) {
  if (g_str_equal(name, "--help") || g_str_equal(name, "-h") || g_str_equal(name, "help")) {
    print_help(stdout);
    return FB_EXIT_OK;
  }
  if (g_str_equal(name, "--version")) {
    puts("fieldbook " FB_VERSION);
    return FB_EXIT_OK;
  }
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  for (size_t i = 0; i < FB_COUNT(commands); i++) {
    cli->command = commands[i];
    if (fb_same_name(name, commands[i]->name)) return run_command(cli, loaded);
    if (!commands[i]->unlisted) g_ptr_array_add(names, g_strdup(commands[i]->name));
  }
  fb_unknown_name(&cli->error, "command", name, names);
  return FB_EXIT_ERROR;
}

// Numbers are read and written the same way everywhere.
int fb_main(int argc, char **argv, const fb_project *project) {
  g_autofree char *program = g_path_get_basename(argv[0]);
  g_set_prgname(program);
  fb_serve_runs_if_asked(argc, argv, project);
  setlocale(LC_NUMERIC, "C");
  fb_watch_for_crashes();
  gsl_set_error_handler_off();
  signal(SIGPIPE, SIG_IGN); // a child that dies mid-pipe is an error to report
  signal(SIGXFSZ, SIG_IGN);
  if (argc < 2) {
    print_help(stderr);
    return FB_EXIT_ERROR;
  }
  fb_cli cli = {.project = project, .argv = argv + 1, .choices = g_ptr_array_new_with_free_func(g_free)};
  g_autoptr(fb_loaded_project) loaded = nullptr;
  int status = dispatch(&cli, argv[1], &loaded);
  if (cli.rehearsing) status = fb_cli_finish_on_cluster(&cli);
  fb_bar_clear(&cli.bar);

  if (cli.helped) status = FB_EXIT_OK;
  if (fflush(stdout) != 0 || ferror(stdout)) {
    if (errno != EPIPE && !cli.error) fb_set_error(&cli.error, "cannot write the output: %s", g_strerror(errno));
    status = FB_EXIT_ERROR;
  }
  if (cli.error) fprintf(stderr, "%s: error: %s\n", program, cli.error->message);
  g_clear_error(&cli.error);
  fb_cli_clear(&cli);
  g_ptr_array_unref(cli.choices);
  return status;
}
