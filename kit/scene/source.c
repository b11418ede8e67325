#include "kit/scene/source.h"

#include "kit/scene/backend.h"
#include "kit/sim/memory.h"

#include <stdio.h>

// Drivers disagree on #line's file number, but all count lines: file i starts at line i * LINES_A_FILE.
enum { LINES_A_FILE = 10000 };

#define INCLUDE "#include \""
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
  fb_shader_files from;
  fb_source *source;
  FILE *out;
  int file_count;
} assembly;

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

static const char *next_line(const char *line) {
  const char *end = line + strcspn(line, "\n");
  return *end ? end + 1 : end;
}

static char *copy_asset(const fb_asset *assets, const char *name) {
  FB_EACH(asset, assets)
    if (strcmp(asset->name, name) == 0) return fb_allocated(strdup((const char *)asset->bytes));
  return NULL;
}

static char *read_shader(fb_shader_files from, const char *name) {
  char *text = from.watching ? fb_backend_read_shader(name) : NULL;
  if (!text) text = copy_asset(from.assets, name);
  if (!text) text = copy_asset(fb_backend_kit_assets(), name);
  return text;
}

// A file goes in once, however often it is included.
static void append_file(assembly *self, const char *name) {
  if (self->source->missing || fb_named_find(self->source->files, name)) return;

  const fb_named *file = fb_named_add(&self->source->files, name, sizeof(fb_named));
  int number = self->file_count * LINES_A_FILE + 1;
  self->file_count++;

  char *text = read_shader(self->from, name);
  if (!text) {
    self->source->missing = file->name;
    return;
  }

  fprintf(self->out, "#line %d\n", number);
  const char *first = starts_with(text, BYTE_ORDER_MARK) ? text + strlen(BYTE_ORDER_MARK) : text;
  for (const char *line = first; *line; line = next_line(line)) {
    number++;
    if (!starts_with(line, INCLUDE)) {
      fprintf(self->out, "%.*s\n", (int)strcspn(line, "\n"), line);
      continue;
    }

    const char *quoted = line + strlen(INCLUDE);
    char *included = fb_allocated(strndup(quoted, strcspn(quoted, "\"\n")));
    append_file(self, included);
    free(included);
    fprintf(self->out, "#line %d\n", number);
  }
  free(text);
}

static bool has_only_fragments(fb_shader_files from, const char *shader) {
  char *text = read_shader(from, shader);
  const bool only_fragments = text && !strstr(text, "VERTEX");
  free(text);
  return only_fragments;
}

// Each word after the path, "NAME=VALUE" or "NAME", becomes a #define.
static void append_constants(FILE *out, const char *words) {
  for (words += strspn(words, " "); *words; words += strspn(words, " ")) {
    const int length = (int)strcspn(words, " ");
    const int name_length = (int)strcspn(words, " =");
    const int value_start = name_length < length ? name_length + 1 : length;

    fprintf(out, "#define %.*s %.*s\n", name_length, words, length - value_start, words + value_start);
    words += length;
  }
}

fb_source fb_source_read(fb_shader_files from, const char *shader, const char *version, bool vertex) {
  fb_source source = {0};
  size_t size = 0;
  assembly self = {.from = from, .source = &source, .out = fb_allocated(open_memstream(&source.text, &size))};
  char *path = fb_allocated(strndup(shader, strcspn(shader, " ")));
  const bool fills = has_only_fragments(from, path);

  fprintf(self.out, "#version %s\n%s", version, vertex ? "#define VERTEX\n" : "");
  append_constants(self.out, shader + strlen(path));
  append_file(&self, "kit/scene/prelude.glsl");
  if (fills) append_file(&self, "kit/scene/fill.glsl");
  if (!vertex) fputs("out vec4 colour;\n", self.out);
  if (!(fills && vertex)) append_file(&self, path);

  fclose(self.out);
  free(path);
  return source;
}

void fb_source_clear(fb_source *source) {
  free(source->text);
  fb_named_clear(&source->files, NULL);
  *source = (fb_source){0};
}

// How many bytes a place takes at the start of a line of the log, if there is one. Mesa writes 0:12(3), NVIDIA 0(12),
// and others ERROR: 0:12.
static int read_place(const char *line, int *number) {
  int length = 0;
  // NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): nine digits cannot overflow, and %n shows a match
  sscanf(line, "ERROR: %*u:%9d%n", number, &length);
  if (!length) sscanf(line, "%*u:%9d(%*u)%n", number, &length);
  if (!length) sscanf(line, "%*u(%9d) %n", number, &length);
  // NOLINTEND(bugprone-unchecked-string-to-number-conversion)
  return length;
}

char *fb_source_explain(const fb_source *source, const char *log) {
  char *text = NULL;
  size_t size = 0;
  FILE *out = fb_allocated(open_memstream(&text, &size));

  for (const char *line = log; *line; line = next_line(line)) {
    if (*line == '\n') continue;
    if (line != log) fputc('\n', out);

    int number = 0;
    const int length = read_place(line, &number);
    const fb_named *file = source->files;
    for (int i = 0; i < number / LINES_A_FILE && file->next; i++) file = file->next;
    if (length) fprintf(out, "%s:%d", file->name, number % LINES_A_FILE);

    line += length;
    fprintf(out, "%.*s", (int)strcspn(line, "\n"), line);
  }

  fclose(out);
  return text;
}
