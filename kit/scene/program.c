#include "kit/scene/program.h"

#include "kit/scene/declared.h"
#include "kit/scene/format.h"
#include "kit/sim/memory.h"
#include "kit/sim/text.h"

enum { LOG_SIZE = 4096, MOST_SUGGESTIONS = 256 };

typedef struct {
  fb_named named;
  GLint location;
} uniform_place;

// These two return what went wrong, for the caller to free, or NULL.
static char *attach_stage(GLuint program, GLenum kind, const fb_source *source) {
  if (source->missing) return fb_formatted("there is no shader %s", source->missing);

  const GLuint stage = glCreateShader(kind);
  glShaderSource(stage, 1, (const char *[]){source->text}, NULL);
  glCompileShader(stage);

  GLint compiled = 0;
  char log[LOG_SIZE] = "";
  glGetShaderiv(stage, GL_COMPILE_STATUS, &compiled);
  if (!compiled) glGetShaderInfoLog(stage, sizeof log, NULL, log);

  glAttachShader(program, stage);
  glDeleteShader(stage);
  return compiled ? NULL : fb_source_explain(source, log);
}

static char *link_stages(GLuint program, const char *shader) {
  GLint linked = 0;
  glLinkProgram(program);
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked) return NULL;

  char log[LOG_SIZE] = "";
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  for (size_t end = strlen(log); end > 0 && log[end - 1] == '\n'; end--) log[end - 1] = '\0';
  return fb_formatted("%s: %s", shader, log);
}

static uint64_t stamp_of(fb_named *files) {
  uint64_t stamp = 0;
  FB_EACH_NAMED(fb_named, file, files) stamp += fb_backend_shader_stamp(file->name);
  return stamp;
}

static void drop_version(fb_program *program) {
  glDeleteProgram(program->name);
  fb_named_clear(&program->declared, NULL);
  fb_named_clear(&program->uniforms, NULL);
  free(program->mistake);
  program->mistake = NULL;
}

void fb_program_compile(fb_program *program, fb_shader_files from) {
  const char *shader = program->named.name;
  fb_source vertex = fb_source_read(from, shader, fb_backend_glsl_version(), true);
  fb_source fragment = fb_source_read(from, shader, fb_backend_glsl_version(), false);

  const GLuint made = glCreateProgram();
  char *error = attach_stage(made, GL_VERTEX_SHADER, &vertex);
  if (!error) error = attach_stage(made, GL_FRAGMENT_SHADER, &fragment);
  if (!error) error = link_stages(made, shader);
  free(program->error);
  program->error = error;

  // The fragment stage's text holds all of the shader's files, with the vertex stage under an #ifdef.
  if (error) {
    glDeleteProgram(made);
  } else {
    drop_version(program);
    program->name = made;
    fb_declared_read(&program->declared, fragment.text);
  }

  fb_named_clear(&program->files, NULL);
  program->files = fragment.files;
  fragment.files = NULL;
  program->stamp = from.watching ? stamp_of(program->files) : 0;

  fb_source_clear(&vertex);
  fb_source_clear(&fragment);
}

bool fb_program_is_stale(const fb_program *program) { return program->stamp != stamp_of(program->files); }

void fb_program_release(void *memory) {
  fb_program *program = memory;
  drop_version(program);
  fb_named_clear(&program->files, NULL);
  free(program->error);
}

void fb_program_note_unknown(fb_program *program, const char *kind, const char *name, fb_named *valid) {
  if (program->mistake) return;

  const char *names[MOST_SUGGESTIONS];
  size_t count = 0;
  FB_EACH_NAMED(fb_named, entry, valid)
    if (!fb_is_kits(entry->name) && count < MOST_SUGGESTIONS) names[count++] = entry->name;

  fb_fault *fault = NULL;
  fb_unknown_among(&fault, kind, name, names, count);
  fb_prefix_error(&fault, "%s: ", program->named.name);
  program->mistake = fb_backend_fault_text(fault);
}

bool fb_program_locate(fb_program *program, const char *uniform, GLint *location) {
  uniform_place *place = fb_named_find(program->uniforms, uniform);
  if (!place) {
    const GLint found = glGetUniformLocation(program->name, uniform);
    if (found < 0 && !fb_declared_has(program->declared, uniform)) {
      fb_program_note_unknown(program, "uniform", uniform, program->declared);
      return false;
    }

    place = fb_named_add(&program->uniforms, uniform, sizeof *place);
    place->location = found;
  }

  *location = place->location;
  return true;
}

const char *fb_program_sampler(const fb_program *program, const char *texture) {
  const char *last = NULL;
  int count = 0;
  FB_EACH_NAMED(fb_declared, uniform, program->declared) {
    if (!uniform->sampler) continue;
    last = uniform->named.name;
    count++;
  }
  return count == 1 ? last : texture;
}
