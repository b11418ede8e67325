// The places where users' bytes come in. Each target aborts if a promise is broken.
#pragma once

#include <stddef.h>

typedef struct {
  const char *name;
  void (*feed)(const char *text); // any bytes but zero; it may write a file in the current folder
  const char *seed;               // a good input
} fuzz_target;

extern const fuzz_target fuzz_targets[]; // ended by one with no name
