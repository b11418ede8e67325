#include "kit/backend/scratch.h"

#include "kit/host/digest.h"
#include "kit/sim/error.h"
#include "kit/store/layout.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// A process number means something only on one machine, and in one container.
static char *get_name_prefix(void) {
  struct stat pid_namespace = {0};
  stat("/proc/self/ns/pid", &pid_namespace);

  fb_digest machine = fb_digest_of(&pid_namespace.st_ino, sizeof pid_namespace.st_ino);
  fb_digest_add_text(&machine, g_get_host_name());
  return g_strdup_printf("fieldbook-%08x-", (unsigned)machine.low);
}

char *fb_make_scratch_directory(const char *parent, GError **error) {
  g_autofree char *resolved = realpath(parent, NULL);
  if (!resolved && fb_make_ignored_directory(parent)) resolved = realpath(parent, NULL);

  g_autofree char *prefix = get_name_prefix();
  g_autofree char *path = resolved ? g_strdup_printf("%s/%s%d-XXXXXX", resolved, prefix, getpid()) : NULL;
  if (path && g_mkdtemp(path)) return g_steal_pointer(&path);

  fb_set_error(error, "cannot make a directory for a run in %s: %s", parent, g_strerror(errno));
  return NULL;
}

static int remove_entry(const char *path, [[maybe_unused]] const struct stat *status, [[maybe_unused]] int type,
                        struct FTW *position) {
  if (position->level > 0) remove(path);
  return 0;
}

void fb_empty_directory(const char *path) {
  constexpr int MAX_OPEN_DIRECTORIES = 16;
  nftw(path, remove_entry, MAX_OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
}

void fb_remove_directory(const char *path) {
  if (g_rmdir(path) == 0) return;
  fb_empty_directory(path);
  g_rmdir(path);
}

void fb_remove_abandoned_directories(const char *parent) {
  g_autofree char *prefix = get_name_prefix();
  g_autoptr(GDir) entries = g_dir_open(parent, 0, NULL);

  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    const pid_t owner = g_str_has_prefix(name, prefix) ? (pid_t)g_ascii_strtoll(name + strlen(prefix), NULL, 10) : 0;
    if (owner <= 0 || kill(owner, 0) == 0 || errno != ESRCH) continue;

    g_autofree char *path = g_build_filename(parent, name, NULL);
    GStatBuf status;
    if (g_lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid()) fb_remove_directory(path);
  }
}
