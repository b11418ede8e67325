#include "kit/cli/cluster.h"

#include "kit/cluster/cluster.h"
#include "kit/cluster/program.h"

#include <unistd.h>

static void say(void *context, const char *message) {
  fb_bar_clear(context);
  fprintf(stderr, "%s: %s\n", g_get_prgname(), message);
}

static void show_runs(void *context, size_t done, size_t runs) {
  g_autofree char *words = g_strdup_printf("%zu of %zu runs", done, runs);
  fb_bar_show(context, (double)done / (double)runs, words);
}

int fb_cli_finish_on_cluster(fb_cli *cli) {
  fb_bar bar = fb_bar_new();
  g_autoptr(fb_cluster) cluster =
      fb_cluster_new((fb_cluster_voice){.say = say, .progress = show_runs, .context = &bar});
  if (cli->command->reports_failed_runs) fb_cluster_tolerate_failures(cluster);

  while (true) {
    fb_cli_end_silence(cli);
    g_clear_error(&cli->error); // a real one comes again in earnest
    g_autoptr(GPtrArray) jobs = fb_store_jobs(cli->store);
    const bool has_failed_jobs = fb_cluster_remove_failed_jobs(cluster, jobs);

    bar = fb_bar_new();
    const bool done = !jobs->len || fb_cluster_run(cluster, cli->store, jobs, &cli->error);
    fb_bar_clear(&bar);
    if (!done) return FB_EXIT_ERROR;

    cli->rehearsed = !jobs->len;
    cli->has_failed_jobs = has_failed_jobs;
    fb_cli_clear(cli);
    const int status = cli->command->run(cli);
    if (!cli->rehearsing) return status;
  }
}

static int task(fb_cli *cli) {
  double number = 0;
  cli->run_environment = fb_load_sender_environment(&cli->error);
  if (!cli->run_environment || !fb_cli_parse(cli, NULL) ||
      !fb_cli_number(cli, "TASK", cli->arguments[1], 0, 1e9, &number))
    return FB_EXIT_ERROR;
  return fb_cluster_task(cli->store, cli->arguments[0], (size_t)number, stdout, &cli->error) ? FB_EXIT_OK
                                                                                             : FB_EXIT_ERROR;
}

const fb_command fb_task_command = {
    .name = "task",
    .usage = "JOBS TASK",
    .summary = "Do one task of --on slurm, as a compute node is told to",
    .run = task,
    .least_arguments = 2,
    .most_arguments = 2,
    .unlisted = true,
};
