// Making a PDF from cairo, or from gnuplot through cairo, the same bytes whenever and wherever it is drawn.
#pragma once

#include "kit/host/text.h"

// Writes it again without its date. Fails, and changes nothing, if it is not whole.
bool fb_pdf_settle(GString *pdf, GError **error);
