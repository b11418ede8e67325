// A run's environment. Each variable either is one of its inputs or does not reach it.
#pragma once

#include "kit/backend/observer.h"

// The variables that every run gets, and those of `extra_names`, which may be NULL. Each is added to the observer. The
// caller frees the list.
GStrv fb_select_environment(fb_observer *observer, char *const *environment, const char *const *extra_names);

// Adds all the other variables under other names, where only getenv in a worker finds them, and reports that it did.
// Takes over `selected`.
GStrv fb_add_hidden_environment(GStrv selected, char *const *environment);
