// libFuzzer's entry points. FUZZ_TARGET names the target, and its corpus is corpus/NAME.
#include "kit/host/files.h"
#include "tests/fuzz/targets.h"

#include <gsl/gsl_errno.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const fuzz_target *target;

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  (void)argc, (void)argv;
  gsl_set_error_handler_off();
  target = FB_FIND(fuzz_targets, "target", g_getenv("FUZZ_TARGET"), NULL);
  g_autofree char *path = g_build_filename("corpus", target->name, "seed", NULL);
  return !fb_write_file(path, target->seed, strlen(target->seed), NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  g_autofree char *text = g_strndup(size ? (const char *)bytes : "", size);
  target->feed(text);
  return 0;
}
