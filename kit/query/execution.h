// Has a study's backend do a request for the store: with its progress counted, and its inputs made the current
// result's.
#pragma once

#include "kit/query/cache.h"

// What a request's callbacks get as its context.
typedef struct {
  fb_entry *entry;
  double counted_fraction;
  void *context;
} fb_execution;

// `address` is where the result was looked for. The request's `context` is set to an fb_execution that holds `context`.
bool fb_execute_request(fb_address address, fb_run_request *request, void *context, GError **error);
