// Which of its encoders this machine's ffmpeg should use. Distributions leave out different ones.
#pragma once

#include "kit/host/text.h"

typedef struct {
  const char *format; // the file's ending
  const char *name;   // ffmpeg's
  const char *options;
  bool for_browsers;
} fb_encoder;

// The best there is for a format or, if that is NULL, for a browser.
const fb_encoder *fb_choose_encoder(const char *format, GError **error);
