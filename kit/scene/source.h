// A shader's text, put together from its files.
#pragma once

#include "kit/scene/named.h"
#include "kit/sim/study.h"

typedef struct {
  const fb_asset *assets; // the project's; the kit's own come after them
  bool watching;          // prefer files on disk to the embedded ones
} fb_shader_files;

// Owns all that it points to.
typedef struct {
  char *text;
  fb_named *files;     // all that went into it, in order
  const char *missing; // one of them that does not exist, which leaves the text incomplete
} fb_source;

// One stage of a shader with its includes, for "330 core" or "300 es".
fb_source fb_source_read(fb_shader_files from, const char *shader, const char *version, bool vertex);
void fb_source_clear(fb_source *source);

// A compiler's log, with each place given as FILE:LINE. The caller frees it.
char *fb_source_explain(const fb_source *source, const char *log);
