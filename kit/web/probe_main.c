// The native program that the build asks about a study. `probe has-scene STUDY` prints yes or no, and
// `probe hash STUDY` prints the probe's tick count and hash.
#include "kit/web/probe.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define MOST_SECONDS 0.3

extern const fb_project fb_this_project;

// By the processor's time, so that a busy machine probes as far as an idle one.
static bool out_of_time(void) { return (double)clock() / CLOCKS_PER_SEC > MOST_SECONDS; }

int main(int argc, char **argv) {
  const fb_study *study = argc == 3 ? fb_study_find(&fb_this_project, argv[2], NULL) : NULL;
  if (!study) return 2;

  if (strcmp(argv[1], "has-scene") == 0) {
    puts(study->scene ? "\nyes" : "\nno");
    return 0;
  }

  const fb_probed found = fb_probe(study, FB_PROBE_TICKS, out_of_time);
  printf("\n%lld %s\n", (long long)found.ticks, fb_hash_text(found.hash).text);
  return 0;
}
