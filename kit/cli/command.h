// What the commands share: their options, their run, and their way of ending.
#pragma once

#include "kit/claims/report.h"
#include "kit/cli/progress.h"
#include "kit/host/progress.h"
#include "kit/plot/output.h"
#include "kit/query/runfile.h"

#include <stdio.h>

enum { FB_EXIT_OK, FB_EXIT_CLAIM, FB_EXIT_ERROR };

typedef struct fb_command fb_command;

typedef struct {
  const fb_project *project;
  const fb_command *command;
  char **argv;
  GStrv arguments; // what is left once the options are parsed
  guint argument_count;
  GPtrArray *choices; // of a run, in order: "control" or "name=value"
  fb_threads *threads;
  fb_store *store;
  GError *error;
  bool helped;          // --help was answered, so there is nothing to do and nothing wrong
  fb_digits saved_hash; // of the run file that was loaded, if nothing has changed it
  fb_bar bar;
  bool fresh; // the store keeps nothing on disk, and reads nothing there
  bool explains;
  GStrv run_environment; // of a cluster's task, its sender's; otherwise NULL

  // For --on slurm; see cluster.h.
  bool rehearsing; // nothing is to be written
  bool rehearsed;
  bool has_failed_jobs; // so the store goes on deferring, and their runs are not stepped here
  int silenced[2];      // standard output and error, while they are set aside; zero otherwise
} fb_cli;

struct fb_command {
  const char *name, *usage, *summary;
  int (*run)(fb_cli *cli); // returns the exit status; FB_EXIT_ERROR comes with cli->error
  bool takes_run;          // and so --control, --set, --seed and --duration
  guint least_arguments, most_arguments;
  bool can_send_out;        // and so takes --on
  bool reports_failed_runs; // so a task that fails on the cluster does not end it
  bool unlisted;            // it is for the program's own use
};

extern const fb_command fb_list_command, fb_run_command, fb_measure_command, fb_export_command, fb_figures_command,
    fb_verify_command, fb_view_command, fb_render_command, fb_article_command, fb_paper_command, fb_watch_command,
    fb_new_command, fb_bench_command, fb_task_command;

// Parses the command's own options, if any, and the common ones, and then makes the store.
bool fb_cli_parse(fb_cli *cli, const GOptionEntry *options);

void fb_cli_clear(fb_cli *cli); // undoes that, so that the command can be run again
void fb_cli_end_silence(fb_cli *cli);

// Replaces the store with one that knows only what is on the disk.
bool fb_cli_new_store(fb_cli *cli);

// An option whose value is kept as typed, whatever the locale.
#define FB_OPTION(name, variable, placeholder, help) {name, 0, 0, G_OPTION_ARG_FILENAME, variable, help, placeholder}
#define FB_FLAG(name, variable, help) {name, 0, 0, G_OPTION_ARG_NONE, variable, help, NULL}

// Reads an option's value, unless it was not given. `options` are written "gl|cairo".
bool fb_cli_number(fb_cli *cli, const char *option, const char *text, double least, double most, double *number);
bool fb_cli_choice(fb_cli *cli, const char *option, const char *text, const char *options, int *index);
bool fb_cli_size(fb_cli *cli, const char *text, int *width, int *height);

// A study's name, a run file or a generated figure, with the choices applied. The caller frees it.
fb_spec *fb_cli_run(fb_cli *cli, const char *name);

// Fails if saving a run there would replace a file, unless that is the one that was opened or holds this very run.
// `spec` is NULL for a run that has not happened yet.
bool fb_cli_may_save_run(fb_cli *cli, const char *path, const fb_spec *spec);

// Warns if a loaded run file ended on another hash.
void fb_cli_check_hash(const fb_cli *cli, uint64_t hash);
void fb_cli_check_run(const fb_cli *cli, const fb_spec *spec);

// A bar on a terminal, for work that has lasted a second.
fb_progress fb_cli_progress(fb_cli *cli);

int fb_cli_fail(fb_cli *cli, const char *format, ...) FB_PRINTF(2);
void fb_print_json(json_t *json); // takes the reference

void fb_print_ending(int64_t ticks, uint64_t hash);

// As `figures --verify` does for the study in the arguments, or for all; it may skip the drawing.
int fb_draw_and_verify(fb_cli *cli, bool with_drawing);

// The caller frees these: a path from the running program's folder, and the project's notebooks or else the installed
// ones.
char *fb_beside_program(const char *relative);
char *fb_notebooks_folder(void);

// Every .md file under the paths; with none, the project's notebooks and its README, or else the installed ones.
GPtrArray *fb_read_notebooks(fb_cli *cli, char *const *paths, const fb_study *only);

// Prints the failures and the summary, and returns the exit status.
int fb_print_report(const fb_report *report);
