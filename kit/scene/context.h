// The kit's side of GL: the objects that belong to one context, and drawing a shot with them.
#pragma once

#include "kit/scene/backend.h"
#include "kit/scene/gl.h"
#include "kit/scene/program.h"

typedef struct {
  fb_named named;
  GLuint name, framebuffer, depth;
  int width, height;
  bool precise, mipmaps;
  bool used; // has been bound
  fb_stored_key key;
} fb_texture;

typedef struct {
  GLuint framebuffer;
  int x, y, width, height;
} fb_gl_target;

struct fb_gl {
  fb_shader_files files;
  fb_named *programs, *textures;
  GLuint vertex_array, vertices, indices;

  const fb_frame *frame;
  fb_gl_target target, frame_target;
  const fb_texture *open_texture;
  fb_program *program; // in use; NULL if it has never compiled
  int units_used;
  struct {
    fb_program *program;
    const char *name;
  } unmade; // a texture that this frame bound, and that does not exist

  const char *shader_error; // of a program that this frame used; the program owns it
  bool incomplete;          // the picture is wrong, since no earlier version of that program stood in
};

// The context must be current during every call. The caller owns the result.
fb_gl *fb_gl_new(const fb_asset *assets, bool watching);
void fb_gl_free(fb_gl *gl);

void fb_gl_aim(fb_gl *gl, fb_gl_target target);
void fb_gl_draw_shot(fb_gl *gl, fb_gl_target target, const fb_shot *shot, fb_frame frame);

// A texture of this size with a framebuffer, and a depth buffer if asked.
fb_texture *fb_gl_surface(fb_gl *gl, const char *name, fb_texture_options options, bool depth);
fb_gl_target fb_texture_target(const fb_texture *surface);
void fb_gl_copy(fb_gl *gl, const char *surface); // over the whole target
void fb_gl_drop_textures(fb_gl *gl);

void fb_gl_finish_textures(fb_gl *gl); // at the end of a frame

// Fails the frame with the mistake that the program in use has noted. That its files do not compile comes first.
FB_INLINE void fb_gl_fail(fb_gl *gl) {
  gl->shader_error = gl->program->error ? gl->program->error : gl->program->mistake;
  gl->incomplete = true;
}

// Recompiles programs whose files have been saved. Returns whether there were any.
bool fb_gl_reload(fb_gl *gl);
