// The fuzz target of the LaTeX reader, and of the stripping for an upload.
#pragma once

extern const char latex_seed[];
void feed_latex(const char *text);
