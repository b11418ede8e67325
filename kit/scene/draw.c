// Programs, uniforms and draw calls.
#include "kit/scene/context.h"
#include "kit/scene/shot.h"
#include "kit/sim/memory.h"

enum { MOST_ATTRIBUTES = 16, VEC4_SIZE = 4 * sizeof(float) };

fb_gl *fb_gl_new(const fb_asset *assets, bool watching) {
  fb_gl *gl = fb_zeroed(sizeof *gl);
  gl->files = (fb_shader_files){.assets = assets, .watching = watching};

  glGenVertexArrays(1, &gl->vertex_array);
  glGenBuffers(1, &gl->vertices);
  glGenBuffers(1, &gl->indices);
  glDisable(GL_DITHER);
  return gl;
}

void fb_gl_free(fb_gl *gl) {
  if (!gl) return;

  glUseProgram(0);
  fb_named_clear(&gl->programs, fb_program_release);
  fb_gl_drop_textures(gl);
  glDeleteBuffers(1, &gl->vertices);
  glDeleteBuffers(1, &gl->indices);
  glDeleteVertexArrays(1, &gl->vertex_array);
  free(gl);
}

bool fb_gl_reload(fb_gl *gl) {
  if (!gl->files.watching) return false;

  bool any = false;
  FB_EACH_NAMED(fb_program, program, gl->programs) {
    if (!fb_program_is_stale(program)) continue;
    fb_program_compile(program, gl->files);
    any = true;
  }

  if (any) {
    gl->shader_error = NULL;
    fb_gl_drop_textures(gl); // some were drawn by the old shaders
  }
  return any;
}

void fb_gl_draw_shot(fb_gl *gl, fb_gl_target target, const fb_shot *shot, fb_frame frame) {
  fb_frame_fit(&frame, shot, target.width, target.height);
  gl->frame = &frame;
  gl->frame_target = target;
  gl->shader_error = NULL;
  gl->incomplete = false;

  fb_gl_aim(gl, target);
  if (shot->depth) glClear(GL_DEPTH_BUFFER_BIT);
  shot->draw(gl, &frame);
  fb_gl_finish_textures(gl);
  gl->frame = NULL;
}

static fb_program *program_of(fb_gl *gl, const char *shader) {
  fb_program *program = fb_named_find(gl->programs, shader);
  if (program) return program;

  program = fb_named_add(&gl->programs, shader, sizeof *program);
  fb_program_compile(program, gl->files);
  return program;
}

static void set_blend(fb_blend blend) {
  if (blend == FB_OPAQUE || blend == FB_SOLID) glDisable(GL_BLEND);
  else glEnable(GL_BLEND);

  if (blend == FB_SOLID || blend == FB_SOLID_OVER) glEnable(GL_DEPTH_TEST);
  else glDisable(GL_DEPTH_TEST);

  glBlendFunc(GL_ONE, blend == FB_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

void fb_gl_use(fb_gl *gl, const char *shader, fb_blend blend) {
  fb_program *program = program_of(gl, shader);
  if (program->error) gl->shader_error = program->error;
  gl->incomplete |= !program->name;
  gl->program = program->name ? program : NULL;
  gl->units_used = 0;

  // Several of these may share a context, so nothing is assumed to have stayed bound.
  glUseProgram(program->name);
  glBindVertexArray(gl->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, gl->vertices);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->indices);
  set_blend(blend);

  fb_gl_set(gl, "fb_resolution", gl->target.width, gl->target.height);
  if (!gl->frame) return;

  const fb_stage seen = gl->frame->seen;
  fb_gl_set(gl, "fb_seen", seen.left, seen.right, seen.bottom, seen.top);
  fb_gl_set(gl, "fb_pixel", gl->frame->pixel);
}

// Whether there is anything to set.
static bool locate(fb_gl *gl, const char *name, GLint *location) {
  if (!gl->program) return false;
  if (fb_program_locate(gl->program, name, location)) return *location >= 0;

  fb_gl_fail(gl);
  return false;
}

void fb_gl_set_floats(fb_gl *gl, const char *name, const double *values, size_t count) {
  GLint location = -1;
  if (!locate(gl, name, &location)) return;

  float narrowed[4] = {0};
  for (size_t i = 0; i < count && i < 4; i++) narrowed[i] = (float)values[i];

  if (count == 1) glUniform1fv(location, 1, narrowed);
  else if (count == 2) glUniform2fv(location, 1, narrowed);
  else if (count == 3) glUniform3fv(location, 1, narrowed);
  else glUniform4fv(location, 1, narrowed);
}

void fb_gl_set_array(fb_gl *gl, const char *name, const float *values, size_t vec4s) {
  GLint location = -1;
  if (locate(gl, name, &location) && vec4s > 0) glUniform4fv(location, (GLsizei)vec4s, values);
}

void fb_gl_set_colour(fb_gl *gl, const char *name, fb_colour colour) {
  const fb_rgb rgb = fb_rgb_of(colour);
  fb_gl_set(gl, name, rgb.r, rgb.g, rgb.b);
}

static void load_attributes(const float *data, size_t count, int vec4s, GLuint divisor) {
  const size_t stride = (size_t)vec4s * VEC4_SIZE;
  if (vec4s) glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * stride), data, GL_STREAM_DRAW);

  for (GLuint i = 0; i < (GLuint)vec4s; i++) {
    const uintptr_t offset = (uintptr_t)i * VEC4_SIZE;
    glEnableVertexAttribArray(i);
    glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, (GLsizei)stride, (const void *)offset);
    glVertexAttribDivisor(i, divisor);
  }
  for (GLuint i = (GLuint)vec4s; i < MOST_ATTRIBUTES; i++) glDisableVertexAttribArray(i);
}

// Clearing heeds no viewport, and the target may be only a part of a window.
void fb_gl_clear(fb_gl *gl, fb_colour colour) {
  const fb_rgb rgb = fb_rgb_of(colour);
  glClearColor(rgb.r, rgb.g, rgb.b, 1);

  glEnable(GL_SCISSOR_TEST);
  glScissor(gl->target.x, gl->target.y, gl->target.width, gl->target.height);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
}

void fb_gl_fill(fb_gl *gl) { fb_gl_triangles(gl, NULL, 3, 0, NULL, 0); }

void fb_gl_instances(fb_gl *gl, const float *data, size_t count, int vec4s, int vertices) {
  if (!gl->program || !count) return;

  load_attributes(data, count, vec4s, 1);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, vertices, (GLsizei)count);
}

void fb_gl_triangles(fb_gl *gl, const float *data, size_t count, int vec4s, const uint32_t *indices,
                     size_t index_count) {
  if (!gl->program || !count) return;

  load_attributes(data, count, vec4s, 0);
  if (indices) {
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(index_count * sizeof *indices), indices, GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, (GLsizei)index_count, GL_UNSIGNED_INT, NULL);
  } else {
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)count);
  }
}
