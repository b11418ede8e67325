// A model that reads a file.
#include "plain.h"

#include <stdio.h>

static void start(const fb_step *step) {
  FILE *file = fopen("Makefile", "rb");
  if (!file) return;

  *(int *)step->state = fgetc(file);
  fclose(file);
}

static const fb_model model = {.state_size = sizeof(int), .start = start};
PLAIN_STUDY(reader, &model);
