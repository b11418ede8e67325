// Where drawing goes, and named textures: drawn into, or uploaded from cairo.
#include "kit/scene/context.h"

enum { WORKING_UNIT = 15 }; // where textures are set up, clear of those that a program has bound

void fb_gl_aim(fb_gl *gl, fb_gl_target target) {
  gl->target = target;
  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  glViewport(target.x, target.y, target.width, target.height);
}

// Leaves only its name.
static void empty_texture(void *memory) {
  fb_texture *texture = memory;
  glDeleteFramebuffers(1, &texture->framebuffer);
  glDeleteRenderbuffers(1, &texture->depth);
  glDeleteTextures(1, &texture->name);
  fb_key_forget(&texture->key);
  *texture = (fb_texture){.named = texture->named};
}

void fb_gl_drop_textures(fb_gl *gl) { fb_named_clear(&gl->textures, empty_texture); }

static void select_texture(const fb_texture *texture) {
  glActiveTexture(GL_TEXTURE0 + WORKING_UNIT);
  glBindTexture(GL_TEXTURE_2D, texture->name);
}

static void allocate(fb_texture *texture, fb_texture_options options) {
  texture->width = options.width;
  texture->height = options.height;
  texture->precise = options.precise;
  texture->mipmaps = options.mipmaps;

  const GLint format = options.precise ? GL_RGBA16F : GL_RGBA8;
  const GLenum type = options.precise ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE;
  glGenTextures(1, &texture->name);
  select_texture(texture);
  glTexImage2D(GL_TEXTURE_2D, 0, format, options.width, options.height, 0, FB_GL_PIXEL_ORDER, type, NULL);

  const GLint filter = options.nearest ? GL_NEAREST : GL_LINEAR;
  const GLint wrap = options.repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, options.mipmaps ? GL_LINEAR_MIPMAP_LINEAR : filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

static fb_texture *sized_texture(fb_gl *gl, const char *name, fb_texture_options options) {
  fb_texture *texture = fb_named_find(gl->textures, name);
  if (!texture) texture = fb_named_add(&gl->textures, name, sizeof *texture);

  const bool same_size = texture->width == options.width && texture->height == options.height;
  if (!texture->name || !same_size || texture->precise != options.precise) {
    empty_texture(texture);
    allocate(texture, options);
  }
  return texture;
}

// Returns whether the texture must be filled again.
static bool rekey(fb_texture *texture, fb_texture_options options) {
  if (options.key) return fb_key_renew(&texture->key, options.key, options.key_size);

  fb_key_forget(&texture->key);
  return true;
}

fb_texture *fb_gl_surface(fb_gl *gl, const char *name, fb_texture_options options, bool depth) {
  fb_texture *texture = sized_texture(gl, name, options);
  if (texture->framebuffer && (texture->depth || !depth)) return texture;

  if (!texture->framebuffer) glGenFramebuffers(1, &texture->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, texture->framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name, 0);

  if (depth) {
    glGenRenderbuffers(1, &texture->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, texture->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, options.width, options.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, texture->depth);
  }

  glBindFramebuffer(GL_FRAMEBUFFER, gl->target.framebuffer);
  return texture;
}

fb_gl_target fb_texture_target(const fb_texture *surface) {
  return (fb_gl_target){.framebuffer = surface->framebuffer, .width = surface->width, .height = surface->height};
}

void fb_gl_copy(fb_gl *gl, const char *surface) {
  const fb_texture *from = fb_named_find(gl->textures, surface);
  const fb_gl_target to = gl->target;

  glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
  glBlitFramebuffer(0, 0, from->width, from->height, to.x, to.y, to.x + to.width, to.y + to.height, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, to.framebuffer);
}

bool fb_gl_begin_texture(fb_gl *gl, const char *name, fb_texture_options options) {
  if (!options.width) {
    options.width = gl->frame_target.width;
    options.height = gl->frame_target.height;
  }
  fb_texture *texture = fb_gl_surface(gl, name, options, false);
  if (!rekey(texture, options)) return false;

  gl->open_texture = texture;
  fb_gl_aim(gl, fb_texture_target(texture));
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  return true;
}

void fb_gl_end_texture(fb_gl *gl) {
  fb_gl_aim(gl, gl->frame_target);
  select_texture(gl->open_texture);
  if (gl->open_texture->mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
}

void fb_gl_upload(fb_gl *gl, const char *name, cairo_surface_t *image, fb_texture_options options) {
  options.width = cairo_image_surface_get_width(image);
  options.height = cairo_image_surface_get_height(image);
  options.precise = false; // an image has only bytes
  fb_texture *texture = sized_texture(gl, name, options);
  if (!rekey(texture, options)) return;

  select_texture(texture);
  fb_backend_upload(image);
  if (texture->mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
}

// A scene may make a texture only when its shader will read it, so a sampler's own name is no mistake by itself.
static void note_unmade(fb_gl *gl, const char *name) {
  const fb_named *sampler = fb_named_find(gl->program->declared, name);
  if (sampler) {
    gl->unmade.program = gl->program;
    gl->unmade.name = sampler->name;
    return;
  }

  fb_program_note_unknown(gl->program, "texture", name, gl->textures);
  fb_gl_fail(gl);
}

// A texture that is wanted and not made, beside one that is made and not wanted, is misspelt.
static void check_unmade(fb_gl *gl) {
  bool any_unused = false;
  FB_EACH_NAMED(fb_texture, texture, gl->textures) any_unused |= !texture->used && !fb_is_kits(texture->named.name);

  if (gl->unmade.program && any_unused) {
    gl->program = gl->unmade.program;
    fb_program_note_unknown(gl->program, "texture", gl->unmade.name, gl->textures);
    fb_gl_fail(gl);
  }
  gl->unmade.program = NULL;
}

void fb_gl_finish_textures(fb_gl *gl) {
  check_unmade(gl);

  // If one were kept, the next frame would show it and leave out the shader that failed in it.
  if (gl->shader_error)
    FB_EACH_NAMED(fb_texture, texture, gl->textures) fb_key_forget(&texture->key);
}

void fb_gl_bind(fb_gl *gl, const char *name) {
  fb_texture *texture = fb_named_find(gl->textures, name);
  if (texture) texture->used = true;
  if (!gl->program) return;
  if (!texture) note_unmade(gl, name);

  GLint location = -1;
  if (!fb_program_locate(gl->program, fb_program_sampler(gl->program, name), &location)) {
    fb_gl_fail(gl);
    return;
  }

  glActiveTexture(GL_TEXTURE0 + (GLenum)gl->units_used);
  glBindTexture(GL_TEXTURE_2D, texture ? texture->name : 0);
  if (location >= 0) glUniform1i(location, gl->units_used);
  gl->units_used++;
}
