// fieldbook.sty, which a manuscript needs beside it to compile.
#pragma once

#include "kit/claims/latex/manuscript.h"

// Writes the file if the manuscript loads it and its directory has none; an existing file is never replaced.
// `written_path` gets the new file's path or NULL, and the caller frees it.
bool fb_provide_package(const fb_manuscript *manuscript, char **written_path, GError **error);
