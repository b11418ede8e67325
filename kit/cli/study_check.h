// Finds the slips in a study's declarations that would otherwise give a wrong answer, or a crash, much later.
#pragma once

#include "kit/host/spec.h"

// The error lists all that is wrong.
bool fb_check_studies(const fb_project *project, GError **error);
