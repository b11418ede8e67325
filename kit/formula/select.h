// `VALUE where CONDITION`: the elements that the condition does not select become gaps.
#pragma once

#include "kit/formula/evaluation.h"

bool fb_select(fb_evaluation *evaluation, const fb_term *term, const fb_quantity *value, const fb_quantity *condition,
               fb_quantity *result);
