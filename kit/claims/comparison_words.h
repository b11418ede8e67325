// Checks that the words of a claim say what its comparison does.
#pragma once

#include "kit/claims/verdict.h"

// Each number must state one of the comparison's thresholds, with the same relation, or describe its runs.
bool fb_check_comparison_words(const fb_trial *trial, GError **error);
