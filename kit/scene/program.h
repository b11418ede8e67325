// A compiled shader, and the places of its uniforms.
#pragma once

#include "kit/scene/backend.h"
#include "kit/scene/source.h"

typedef struct {
  fb_named named;     // by the shader's path
  GLuint name;        // zero until it has compiled once
  fb_named *files;    // all that went into it
  uint64_t stamp;     // of those files on disk, when they are watched
  fb_named *declared; // the uniforms in its text
  fb_named *uniforms; // those that have been asked for
  char *error;        // why its files do not compile now
  char *mistake;      // the first wrong name that a scene gave it
} fb_program;

// The last good version stays in use when the new one fails.
void fb_program_compile(fb_program *program, fb_shader_files from);
bool fb_program_is_stale(const fb_program *program);
void fb_program_release(void *program);

// False, with the mistake noted, if the shader has no such uniform. One that was optimised away is at -1.
bool fb_program_locate(fb_program *program, const char *uniform, GLint *location);

// The sampler that a texture goes to: the one of its name, or else the only one.
const char *fb_program_sampler(const fb_program *program, const char *texture);

// Notes that `name` is none of the `valid` names of its kind, unless an earlier mistake is noted.
void fb_program_note_unknown(fb_program *program, const char *kind, const char *name, fb_named *valid);
