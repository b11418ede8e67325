#pragma once

#include "kit/view/state.h"

void fb_view_listen_to_keys(fb_view *view);

typedef struct {
  const char *keys, *help; // static
} fb_key_help;

// Of fb_key_help: the study's keys, then those of the view's that can do something here. The caller frees the array.
GArray *fb_view_list_keys(const fb_view *view);
