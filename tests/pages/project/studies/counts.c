// A state that is laid out differently on the page.
#include "plain.h"

typedef struct {
  size_t steps, pairs;
} counts;

static bool advance(const fb_step *step) {
  counts *state = step->state;
  state->steps++;
  state->pairs += 2;
  return true;
}

static const fb_model model = {.state_size = sizeof(counts), .step = advance};
PLAIN_STUDY(counts, &model);
