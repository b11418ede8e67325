#include "kit/backend/environment.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HIDDEN_PREFIX "FIELDBOOK_HIDDEN_"
#define WORKER_MARKER "FIELDBOOK_WORKER"

// What the C library, language runtimes and threading libraries read with no call to getenv that can be seen.
static const char *const common_names[] = {"HOME",
                                           "USER",
                                           "LANG",
                                           "LC_ALL",
                                           "LC_COLLATE",
                                           "LC_CTYPE",
                                           "LC_NUMERIC",
                                           "TZ",
                                           "GLIBC_TUNABLES",
                                           "LD_PRELOAD",
                                           "LD_LIBRARY_PATH",
                                           "PYTHONPATH",
                                           "PYTHONHOME",
                                           "PYENV_ROOT",
                                           "PYENV_VERSION",
                                           "VIRTUAL_ENV",
                                           "CONDA_PREFIX",
                                           "JULIA_*",
                                           "R_HOME",
                                           "R_LIBS*",
                                           "JAVA_HOME",
                                           "OMP_*",
                                           "GOMP_*",
                                           "KMP_*",
                                           "MKL_*",
                                           "OPENBLAS_*",
                                           "OMPI_*",
                                           "GFORTRAN_*",
                                           NULL};

// PATH is an input through what it finds. The others give a run its share of a cluster's node.
static const char *const resource_names[] = {"PATH", "CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "SLURM_*", NULL};

static void add_matches(GPtrArray *selected, char *const *environment, const char *pattern) {
  for (char *const *entry = environment; *entry; entry++)
    if (fb_variable_matches(*entry, pattern) && !g_ptr_array_find_with_equal_func(selected, *entry, g_str_equal, NULL))
      g_ptr_array_add(selected, g_strdup(*entry));
}

GStrv fb_select_environment(fb_observer *observer, char *const *environment, const char *const *extra_names) {
  GPtrArray *selected = g_ptr_array_new();
  const char *const *const lists[] = {common_names, extra_names};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    for (const char *const *name = lists[i]; name && *name; name++) {
      if (strchr(*name, '=')) continue;
      add_matches(selected, environment, *name);
      fb_add_observation(observer, FB_VARIABLE, *name);
    }

  for (const char *const *name = resource_names; *name; name++) add_matches(selected, environment, *name);
  g_ptr_array_add(selected, NULL);
  return (GStrv)g_ptr_array_free(selected, FALSE);
}

GStrv fb_add_hidden_environment(GStrv selected, char *const *environment) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, WORKER_MARKER "=1");
  g_strv_builder_addv(builder, (void *)selected);

  for (char *const *entry = environment; *entry; entry++) {
    g_autofree char *hidden = g_strconcat(HIDDEN_PREFIX, *entry, NULL);
    if (!g_strv_contains((const char *const *)selected, *entry)) g_strv_builder_add(builder, hidden);
  }
  g_strfreev(selected);
  return g_strv_builder_end(builder);
}

// The rest replaces the C library's getenv, for shared libraries too. Constructors call it before anything is set up,
// a sanitizer's runtime included, so it calls nothing that could be intercepted.
#define UNINSTRUMENTED [[gnu::no_sanitize("address", "thread", "undefined")]]

// Past `prefix` in `text`; NULL if it does not start so.
UNINSTRUMENTED static char *skip_prefix(char *text, const char *prefix) {
  for (; text && *prefix; text++, prefix++)
    if (*text != *prefix) return NULL;
  return text;
}

UNINSTRUMENTED static char *find_value(const char *prefix, const char *name) {
  for (char **entry = environ; entry && *entry; entry++) {
    char *value = skip_prefix(skip_prefix(skip_prefix(*entry, prefix), name), "=");
    if (value) return value;
  }
  return NULL;
}

// A model may call getenv at every step, and each report stops it.
UNINSTRUMENTED static bool was_reported(const char *name) {
  constexpr uint64_t FNV_OFFSET = 0xcbf29ce484222325;
  constexpr uint64_t FNV_PRIME = 0x100000001b3;
  static uint64_t hashes[251];

  uint64_t hash = FNV_OFFSET;
  for (; *name; name++) hash = (hash ^ (unsigned char)*name) * FNV_PRIME;
  return __atomic_exchange_n(&hashes[hash % G_N_ELEMENTS(hashes)], hash, __ATOMIC_RELAXED) == hash;
}

UNINSTRUMENTED char *getenv(const char *name) {
  char *value = find_value("", name);
  if (!find_value("", WORKER_MARKER)) return value;

  if (!was_reported(name)) fb_send_to_tracer(name);
  return value ? value : find_value(HIDDEN_PREFIX, name);
}

UNINSTRUMENTED char *secure_getenv(const char *name) { return getuid() == geteuid() ? getenv(name) : NULL; }

UNINSTRUMENTED static void announce_loading(void) { fb_send_to_tracer(FB_LOADED_MESSAGE); }

[[gnu::section(".preinit_array"), gnu::used]] static void (*const before_constructors)(void) = announce_loading;
