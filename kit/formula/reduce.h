// Functions that make one number of a list, or of each subset of it.
#pragma once

#include "kit/formula/evaluation.h"

// The values of a call's arguments. Those that the call lacks are NULL.
typedef struct {
  const fb_quantity *list;
  const fb_quantity *x; // in place of the range or the times that it runs along
  const fb_quantity *parameter;
  const fb_quantity *keys;
} fb_reduction_arguments;

// Gaps are passed over.
bool fb_reduce(fb_evaluation *evaluation, const fb_term *call, fb_reduction_arguments arguments, fb_quantity *result);
