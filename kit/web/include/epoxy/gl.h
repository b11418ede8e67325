// The GL calls of kit/scene, for the page. script/webgl.js supplies them, over WebGL 2.
#pragma once

#include <stdint.h>

typedef unsigned GLenum, GLuint, GLbitfield;
typedef int GLint, GLsizei;
typedef unsigned char GLboolean;
typedef intptr_t GLsizeiptr;

enum {
  GL_FALSE = 0,
  GL_ONE = 1,
  GL_TRIANGLES = 0x4,
  GL_TRIANGLE_STRIP = 0x5,
  GL_DEPTH_BUFFER_BIT = 0x100,
  GL_ONE_MINUS_SRC_ALPHA = 0x303,
  GL_DEPTH_TEST = 0xb71,
  GL_DITHER = 0xbd0,
  GL_BLEND = 0xbe2,
  GL_SCISSOR_TEST = 0xc11,
  GL_TEXTURE_2D = 0xde1,
  GL_UNSIGNED_BYTE = 0x1401,
  GL_UNSIGNED_INT = 0x1405,
  GL_FLOAT = 0x1406,
  GL_HALF_FLOAT = 0x140b,
  GL_RGBA = 0x1908,
  GL_NEAREST = 0x2600,
  GL_LINEAR = 0x2601,
  GL_LINEAR_MIPMAP_LINEAR = 0x2703,
  GL_TEXTURE_MAG_FILTER = 0x2800,
  GL_TEXTURE_MIN_FILTER = 0x2801,
  GL_TEXTURE_WRAP_S = 0x2802,
  GL_TEXTURE_WRAP_T = 0x2803,
  GL_REPEAT = 0x2901,
  GL_COLOR_BUFFER_BIT = 0x4000,
  GL_RGBA8 = 0x8058,
  GL_CLAMP_TO_EDGE = 0x812f,
  GL_DEPTH_COMPONENT24 = 0x81a6,
  GL_TEXTURE0 = 0x84c0,
  GL_RGBA16F = 0x881a,
  GL_ARRAY_BUFFER = 0x8892,
  GL_ELEMENT_ARRAY_BUFFER = 0x8893,
  GL_STREAM_DRAW = 0x88e0,
  GL_FRAGMENT_SHADER = 0x8b30,
  GL_VERTEX_SHADER = 0x8b31,
  GL_COMPILE_STATUS = 0x8b81,
  GL_LINK_STATUS = 0x8b82,
  GL_READ_FRAMEBUFFER = 0x8ca8,
  GL_COLOR_ATTACHMENT0 = 0x8ce0,
  GL_DEPTH_ATTACHMENT = 0x8d00,
  GL_FRAMEBUFFER = 0x8d40,
  GL_RENDERBUFFER = 0x8d41,
};

// State.
void glEnable(GLenum feature);
void glDisable(GLenum feature);
void glBlendFunc(GLenum source, GLenum destination);
void glViewport(GLint x, GLint y, GLsizei width, GLsizei height);
void glScissor(GLint x, GLint y, GLsizei width, GLsizei height);
void glClearColor(float red, float green, float blue, float alpha);
void glClear(GLbitfield buffers);

// Programs.
GLuint glCreateShader(GLenum kind);
void glShaderSource(GLuint shader, GLsizei count, const char *const *texts, const GLint *lengths);
void glCompileShader(GLuint shader);
void glGetShaderiv(GLuint shader, GLenum property, GLint *value);
void glGetShaderInfoLog(GLuint shader, GLsizei room, GLsizei *length, char *log);
void glDeleteShader(GLuint shader);
GLuint glCreateProgram(void);
void glAttachShader(GLuint program, GLuint shader);
void glLinkProgram(GLuint program);
void glGetProgramiv(GLuint program, GLenum property, GLint *value);
void glGetProgramInfoLog(GLuint program, GLsizei room, GLsizei *length, char *log);
void glUseProgram(GLuint program);
void glDeleteProgram(GLuint program);
GLint glGetUniformLocation(GLuint program, const char *name);
void glUniform1i(GLint location, GLint value);
void glUniform1fv(GLint location, GLsizei count, const float *values);
void glUniform2fv(GLint location, GLsizei count, const float *values);
void glUniform3fv(GLint location, GLsizei count, const float *values);
void glUniform4fv(GLint location, GLsizei count, const float *values);

// Vertices.
void glGenVertexArrays(GLsizei count, GLuint *names);
void glBindVertexArray(GLuint name);
void glDeleteVertexArrays(GLsizei count, const GLuint *names);
void glGenBuffers(GLsizei count, GLuint *names);
void glBindBuffer(GLenum target, GLuint name);
void glBufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage);
void glDeleteBuffers(GLsizei count, const GLuint *names);
void glEnableVertexAttribArray(GLuint index);
void glDisableVertexAttribArray(GLuint index);
void glVertexAttribPointer(GLuint index, GLint size, GLenum type, GLboolean scaled, GLsizei stride, const void *offset);
void glVertexAttribDivisor(GLuint index, GLuint divisor);
void glDrawArrays(GLenum mode, GLint first, GLsizei count);
void glDrawArraysInstanced(GLenum mode, GLint first, GLsizei count, GLsizei instances);
void glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *offset);

// Textures, and drawing into them.
void glGenTextures(GLsizei count, GLuint *names);
void glActiveTexture(GLenum unit);
void glBindTexture(GLenum target, GLuint name);
void glTexImage2D(GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height, GLint border, GLenum format,
                  GLenum type, const void *none);
void glTexParameteri(GLenum target, GLenum property, GLint value);
void glGenerateMipmap(GLenum target);
void glDeleteTextures(GLsizei count, const GLuint *names);
void glGenFramebuffers(GLsizei count, GLuint *names);
void glBindFramebuffer(GLenum target, GLuint name);
void glFramebufferTexture2D(GLenum target, GLenum attachment, GLenum kind, GLuint texture, GLint level);
void glFramebufferRenderbuffer(GLenum target, GLenum attachment, GLenum kind, GLuint renderbuffer);
void glBlitFramebuffer(GLint left, GLint bottom, GLint right, GLint top, GLint to_left, GLint to_bottom, GLint to_right,
                       GLint to_top, GLbitfield buffers, GLenum filter);
void glDeleteFramebuffers(GLsizei count, const GLuint *names);
void glGenRenderbuffers(GLsizei count, GLuint *names);
void glBindRenderbuffer(GLenum target, GLuint name);
void glRenderbufferStorage(GLenum target, GLenum format, GLsizei width, GLsizei height);
void glDeleteRenderbuffers(GLsizei count, const GLuint *names);
