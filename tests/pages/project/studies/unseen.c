// A study with no scene.
#include "kit/fieldbook.h"

const fb_study unseen_study = {.name = "unseen", .summary = "A test"};
