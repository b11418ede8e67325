// For --explain: says why a run was not found in the store.
#pragma once

#include "kit/query/cache.h"

// Call it for every miss, since it also records what the study's runs are made from, for later commands to compare.
void fb_explain_miss(fb_address address);
