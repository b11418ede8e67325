// A state whose bytes are the same on the page until, late in a run, a long goes below zero.
#include "kit/core/model.h"

typedef struct {
  long balance;
  double interest;
} debt;

static bool advance(const fb_step *step) {
  debt *state = step->state;
  state->balance = 1000 - (long)step->tick;
  return true;
}

const fb_model debt_model = {.state_size = sizeof(debt), .step = advance};
