// Drawing a scene with GL. The kit owns every GL object: programs, buffers and textures are made when first
// named, and deleted with the context, so a scene has only a draw function.
//
// A shader is one .glsl file, named by its path in the project. It holds both stages, under
// `#ifdef VERTEX` and `#else`, may `#include "another.glsl"`, and must be valid as GLSL 3.30 and as ES 3.00.
// A file without the word VERTEX is a fragment shader for fb_gl_fill. See prelude.glsl for what it is given.
#pragma once

#include "kit/scene/scene.h"

typedef enum {
  FB_OPAQUE,
  FB_OVER, // the colour is premultiplied by its alpha
  FB_ADD,
  FB_SOLID,      // opaque and depth-tested
  FB_SOLID_OVER, // as FB_OVER, and depth-tested
} fb_blend;

// Selects a program for the calls that follow. One that does not compile draws nothing, and fails the frame.
// Constants may follow the path, as in "render/waves.glsl OCTAVES=3", and each set of them makes its own program.
void fb_gl_use(fb_gl *gl, const char *shader, fb_blend blend);

// Sets a uniform of one to four floats, or an array of vec4. A name that the shader does not declare fails the frame.
#define fb_gl_set(gl, name, ...) \
  fb_gl_set_floats(gl, name, (const double[]){__VA_ARGS__}, FB_COUNT(((const double[]){__VA_ARGS__})))
void fb_gl_set_floats(fb_gl *gl, const char *name, const double *values, size_t count);
void fb_gl_set_array(fb_gl *gl, const char *name, const float *values, size_t vec4s);
void fb_gl_set_colour(fb_gl *gl, const char *name, fb_colour colour);

// Fills the whole target with one colour, far sooner than a shader could.
void fb_gl_clear(fb_gl *gl, fb_colour colour);

// One triangle over the whole target.
void fb_gl_fill(fb_gl *gl);

// `count` instances of a triangle strip of `vertices`. Each instance has `vec4s` attributes, at locations 0 and up.
void fb_gl_instances(fb_gl *gl, const float *data, size_t count, int vec4s, int vertices);

// Triangles from vertices of `vec4s` attributes each: in order, or through `indices` if there are any.
void fb_gl_triangles(fb_gl *gl, const float *data, size_t count, int vec4s, const uint32_t *indices,
                     size_t index_count);

typedef struct {
  int width, height; // the frame's
  bool precise;      // half floats rather than bytes
  bool nearest;      // sampled without smoothing
  bool repeat;
  bool mipmaps;
  const void *key; // the texture is kept while these bytes and its size stay the same
  size_t key_size;
} fb_texture_options;

// Sends drawing to a cleared texture until fb_gl_end_texture. With a key that has not changed, it returns
// false instead, and the texture is as it was.
bool fb_gl_begin_texture(fb_gl *gl, const char *name, fb_texture_options options);
void fb_gl_end_texture(fb_gl *gl);

// Makes a texture of a cairo image, whose first row is at v = 0. It is uploaded again only when the key changes.
void fb_gl_upload(fb_gl *gl, const char *name, cairo_surface_t *image, fb_texture_options options);

// Binds the texture to the current program's sampler of the same name, or to its only one.
void fb_gl_bind(fb_gl *gl, const char *name);
