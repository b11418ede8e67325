// A verified manuscript's PDF, and the sources that a journal or arXiv compiles it from.
#pragma once

#include "kit/claims/latex/manuscript.h"
#include "kit/publish/output.h"

// Adds JOB.pdf, JOB.tar.gz, and the archive's files under JOB/. The PDF is compiled from those files alone. `warnings`
// gets a line for each undefined reference or citation.
bool fb_make_upload(const fb_manuscript *manuscript, fb_output *output, GString *warnings, GError **error);
