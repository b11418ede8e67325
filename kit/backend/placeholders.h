// Puts a run's settings into a command's arguments and templates. A value is only ever text: nothing reads it again.
#pragma once

#include "kit/host/digest.h"
#include "kit/host/spec.h"

// Holds each template as it was first read, so that all the runs of one command see the same. Safe from any thread.
typedef struct fb_template_cache fb_template_cache;
fb_template_cache *fb_template_cache_new(void);
void fb_template_cache_free(fb_template_cache *cache);
GBytes *fb_get_template(fb_template_cache *cache, const char *path, GError **error); // the cache owns the bytes

// In an argument, a doubled brace is a literal one. In a template, all but a known {name} stays as it is, and so does
// ${name}. The caller frees the result.
char *fb_expand_argument(const char *text, const fb_spec *spec, const char *project);
GString *fb_expand_template(GBytes *template, const fb_spec *spec, const char *project);

// Whether the study's command or its templates have the placeholder {name}.
bool fb_command_has_placeholder(fb_template_cache *cache, const fb_study *study, const char *name);

// Of the values that reach the command, so that runs which differ in nothing else share their outputs.
fb_digest fb_digest_command_settings(fb_template_cache *cache, const fb_spec *spec);
