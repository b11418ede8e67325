// fieldbook watch: rebuilds, redraws and re-verifies at each save, and can serve the article meanwhile. The process
// lives on between saves, so that prose is checked against the runs that it has already stepped.
#include "kit/cli/project_stamps.h"
#include "kit/cli/publishing.h"
#include "kit/cli/study_check.h"
#include "kit/declare/project.h"
#include "kit/publish/server.h"

#include <errno.h>
#include <unistd.h>

#define WATCHING "Watching for changes; Ctrl-C stops."
#define PORT_VARIABLE "FIELDBOOK_WATCH_PORT" // carries the port over to the rebuilt program
enum { POLL_MICROSECONDS = 40000, USUAL_PORT = 8910 };
enum { IDLE_RATIO = 4 }; // of the wait to the scan, in a project with many files

typedef struct {
  fb_cli *cli;
  const fb_project *compiled;
  fb_loaded_project *loaded; // NULL until the studies load
  bool uses_make;            // the program is built from this project
  fb_server *server;         // NULL unless the article is served
  char *live;                // the folder of the live scenes, or NULL
} watcher;

static bool make(const char *goal) {
  g_autofree char *line = g_strconcat("make -s ", goal, NULL);
  g_auto(GStrv) arguments = g_strsplit(line, " ", -1);
  const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
  int status = 0;
  return g_spawn_sync(NULL, arguments, NULL, flags, NULL, NULL, NULL, NULL, &status, NULL) &&
         g_spawn_check_wait_status(status, NULL);
}

static void print_error(fb_cli *cli) {
  if (cli->error) fprintf(stderr, "%s: error: %s\n", g_get_prgname(), cli->error->message);
  g_clear_error(&cli->error);
}

// A draft, which is only served: the folder that is published from never gets one by this way.
static void show_site(const watcher *self) {
  fb_cli *cli = self->cli;
  g_autofree char *folder = fb_notebooks_folder();
  const fb_study *only = cli->argument_count ? fb_study_find(cli->project, cli->arguments[0], NULL) : NULL;
  g_autoptr(GPtrArray) notebooks = fb_read_notebooks(cli, (char *const[]){folder, NULL}, only);
  if (!notebooks) return;

  g_autoptr(fb_report) report = fb_verify(cli->store, notebooks, (fb_verify_options){0});
  g_autoptr(fb_output) site = fb_output_new();
  const fb_site_options options = {.notebooks = folder, .live = self->live, .draft = true, .is_preview = true};
  if (fb_cli_make_site(cli, report, options, site) == FB_EXIT_OK) fb_server_show(self->server, g_steal_pointer(&site));
}

static void respond(watcher *self, bool redraw) {
  fb_cli *cli = self->cli;
  const size_t passes = fb_store_runs_stepped(cli->store);
  fb_draw_and_verify(cli, redraw);
  print_error(cli);
  fflush(stdout);

  if (self->server) {
    if (redraw && self->uses_make) {
      g_free(self->live);
      self->live = make("web") ? fb_cli_live_folder(cli, NULL) : NULL;
    }
    show_site(self);
    print_error(cli);
    printf("The article is at http://localhost:%d/\n", fb_server_port(self->server));
  }
  printf("Stepped %zu runs. " WATCHING "\n", fb_store_runs_stepped(cli->store) - passes);
}

static bool start_server(watcher *self, const char *chosen_port) {
  fb_cli *cli = self->cli;
  const char *port_text = g_getenv(PORT_VARIABLE) ? g_getenv(PORT_VARIABLE) : chosen_port;
  double port = USUAL_PORT;
  if (!fb_cli_number(cli, "--port", port_text, 0, G_MAXUINT16, &port)) return false;
  if (!fb_has_program("pandoc")) {
    g_autofree char *hint = fb_format_install_hint("article", "pandoc");
    printf("The article is not served, since pandoc is missing; %s.\n", hint);
    return true;
  }

  self->server = fb_server_start((int)port, &cli->error);
  return self->server;
}

// Returns only if the new program cannot be started.
static int restart(const watcher *self, const char *program) {
  g_auto(GStrv) environment = g_get_environ();
  if (self->server)
    environment = g_environ_setenv(environment, PORT_VARIABLE, fb_exact(fb_server_port(self->server)).text, TRUE);
  execve(program, self->cli->argv - 1, environment);
  return fb_cli_fail(self->cli, "cannot start %s again: %s", program, g_strerror(errno));
}

// Reads the YAML studies again, with a store that knows only what is on the disk. A mistake in them is printed, and
// leaves `self->loaded` NULL.
static bool reload_project(watcher *self) {
  fb_cli *cli = self->cli;
  g_clear_pointer(&cli->store, fb_store_free);
  g_clear_pointer(&self->loaded, fb_loaded_project_free);

  self->loaded = fb_load_project(self->compiled, &cli->error);
  if (self->loaded && !fb_check_studies(fb_get_project(self->loaded), &cli->error))
    g_clear_pointer(&self->loaded, fb_loaded_project_free);
  print_error(cli);

  cli->project = self->loaded ? fb_get_project(self->loaded) : self->compiled;
  return fb_cli_new_store(cli);
}

static int follow_saves(watcher *self) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  const uint64_t program_stamp = fb_file_stamp(program);

  for (fb_project_stamps seen = {0};;) {
    const gint64 scan_start = g_get_monotonic_time();
    const fb_project_stamps now = fb_stamp_project();
    const gint64 scan_time = g_get_monotonic_time() - scan_start;

    if (now.sources == seen.sources) {
      if (now.prose != seen.prose && self->loaded) respond(self, false);
    } else if (self->uses_make && !make("all")) {
      puts("The build failed. " WATCHING);
    } else if (self->uses_make && fb_file_stamp(program) != program_stamp) {
      return restart(self, program);
    } else {
      if (!reload_project(self)) return FB_EXIT_ERROR;
      if (self->loaded) respond(self, true);
      else puts("The studies did not load. " WATCHING);
    }

    seen = now;
    if (fflush(stdout) != 0) return FB_EXIT_ERROR;
    g_usleep((gulong)MAX(POLL_MICROSECONDS, IDLE_RATIO * scan_time));
  }
}

static int watch(fb_cli *cli) {
  gboolean serve = false;
  g_autofree char *port = NULL;
  const GOptionEntry entries[] = {
      FB_FLAG("serve", &serve, "Also serve the article to this machine, and reload it at each save"),
      FB_OPTION("port", &port, "N", "Serve at the first free port from this one (8910)"),
      {0}};
  if (!fb_cli_parse(cli, entries)) return FB_EXIT_ERROR;

  const bool has_yaml = fb_has_study_files();
  const bool has_makefile = g_file_test("Makefile", G_FILE_TEST_EXISTS);
  if (!has_yaml && !has_makefile)
    return fb_cli_fail(cli, "there is no Makefile here, and no studies/*.yaml; watch from a project's directory");

  watcher self = {.cli = cli, .compiled = cli->project};
  self.uses_make = has_makefile && (!has_yaml || fb_is_built_from_here(cli->project));
  if ((serve || port) && !start_server(&self, port)) return FB_EXIT_ERROR;
  const int status = follow_saves(&self);
  g_free(self.live);
  g_clear_pointer(&cli->store, fb_store_free);
  cli->project = self.compiled;
  fb_loaded_project_free(self.loaded);
  return status;
}

const fb_command fb_watch_command = {.name = "watch",
                                     .usage = "[STUDY]",
                                     .summary = "Rebuild, redraw and verify at every save",
                                     .run = watch,
                                     .most_arguments = 1};
