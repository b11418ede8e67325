// A moment of a run as a PNG, and a stretch of it as a film, through an ffmpeg pipe. Both bear the mark of
// kit/plot/mark.h.
#pragma once

#include "kit/gl/renderer.h"
#include "kit/host/progress.h"
#include "kit/query/store.h"

typedef struct {
  const char *path; // its ending, .mp4, .webm or .gif, gives a film's format
  int width, height;
  double from, to; // in the model's time, of which a film plays as much in a second as the view does
  double fps;
  fb_progress progress;
} fb_film;

bool fb_is_film(const char *path);

// "mp4" or "webm": a format that browsers play and that this machine's ffmpeg can make. NULL if there is none, or no
// ffmpeg. It runs ffmpeg, so ask once.
const char *fb_browser_film_format(void);

// The caller owns the bytes. A still is the picture at `from`.
GBytes *fb_film_make(fb_store *store, const fb_spec *spec, fb_gl *gl, fb_film film, GError **error);
GBytes *fb_still_make(fb_store *store, const fb_spec *spec, fb_gl *gl, fb_film film, GError **error);

// These write them to the path, whole or not at all, and refuse at once to replace what fieldbook did not draw.
bool fb_film_write(fb_store *store, const fb_spec *spec, fb_gl *gl, fb_film film, GError **error);
bool fb_still_write(fb_store *store, const fb_spec *spec, fb_gl *gl, fb_film film, GError **error);
