// Reads one file of a manuscript, and follows \input and its like.
#include "kit/claims/latex/reader.h"

#include "kit/host/files.h"

static char *get_relative_name(const char *directory, const char *path) {
  g_autofree char *absolute_directory = g_canonicalize_filename(directory, NULL);
  g_autofree char *prefix = g_strconcat(absolute_directory, "/", NULL);
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  return g_str_has_prefix(absolute, prefix) ? g_strdup(absolute + strlen(prefix)) : NULL;
}

char *fb_tex_resolve_path(const char *directory, const char *name) {
  g_autofree char *joined = g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(directory, name, NULL);
  char *relative = get_relative_name(".", joined);
  return relative ? relative : g_canonicalize_filename(joined, NULL);
}

char *fb_get_inner_name(const fb_manuscript *manuscript, const char *path) {
  return get_relative_name(manuscript->directory, path);
}

static void clear_region(void *region) { g_free(((fb_tex_region *)region)->text); }
static void free_tokens(void *tokens) { g_array_unref(tokens); }

static fb_tex_file *add_file(fb_manuscript *manuscript, const char *path, const char *text) {
  fb_tex_file *file = g_new(fb_tex_file, 1);
  *file = (fb_tex_file){.notebook = fb_notebook_new(path, text),
                        .regions = g_array_new(FALSE, FALSE, sizeof(fb_tex_region)),
                        .is_package = g_str_has_suffix(path, ".sty")};
  file->notebook->manuscript = g_strdup(manuscript->path);
  g_array_set_clear_func(file->regions, clear_region);
  g_ptr_array_add(manuscript->files, file);
  return file;
}

static void read_footnotes(fb_tex_reader *self) {
  const fb_tex_mode outer = fb_tex_get_mode(self);
  const fb_tex_mode mode = {.line_width = outer.line_width, .text_width = outer.text_width};
  const size_t frame_count = self->frames->len;
  self->input->is_finished = false;

  fb_tex_push_frame(self, FB_TEX_ARGUMENT, mode, 0);
  for (guint i = 0; i < self->input->footnotes->len; i++) {
    fb_tex_start_block(self, 0);
    fb_tex_read_tokens(self, self->input->footnotes->pdata[i], mode);
  }
  fb_tex_pop_frames(self, frame_count, 0);
}

static void report_unread_claims(const fb_tex_reader *self) {
  // What was only looked at, past the end, is not printed.
  FB_EACH_IN(token, fb_tex_token, self->stream->pending) fb_tex_mark_read(self, *token);

  g_autoptr(GList) keys = self->is_stopped ? NULL : g_hash_table_get_keys(self->input->unread_claims);
  for (const GList *key = keys; key; key = key->next) {
    const size_t offset = GPOINTER_TO_UINT(key->data) - 1;
    const char *name = self->input->notebook->text + offset;
    fb_tex_report(self, offset,
                  "this %.*s cannot be checked in a macro's definition, the preamble, or an argument that is not text; "
                  "write it where it is printed",
                  (int)strspn(name, "\\" G_CSET_a_2_z), name);
  }
}

static int compare_claims(const void *a, const void *b) {
  const fb_claim *first = a;
  const fb_claim *second = b;
  return (first->offset > second->offset) - (first->offset < second->offset);
}

void fb_tex_read_file(fb_tex_reader *self, const char *path, const char *text, const char *directory) {
  fb_tex_file *file = add_file(self->manuscript, path, text);
  fb_notebook *notebook = file->notebook;
  g_autoptr(GHashTable) unread_claims = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) footnotes = g_ptr_array_new_with_free_func(free_tokens);
  g_autoptr(GArray) pending = fb_tex_tokens_new();
  fb_tex_lexer lexer = {
      .text = notebook->text, .syntax = &self->manuscript->syntax, .offset = (size_t)(fb_after_bom(text) - text)};

  fb_tex_input *outer_input = self->input;
  fb_tex_stream *outer_stream = self->stream;
  self->input = &(fb_tex_input){.file = file,
                                .notebook = notebook,
                                .directory = directory,
                                .unread_claims = unread_claims,
                                .footnotes = footnotes};
  self->stream = &(fb_tex_stream){.pending = pending, .lexer = &lexer};
  self->byte_count += strlen(text);
  self->file_depth++;
  g_hash_table_insert(self->visited_files, g_canonicalize_filename(path, NULL), GINT_TO_POINTER(true));

  fb_tex_resume_cell(self, 0);
  if (self->byte_count <= (size_t)FB_MAX_MANUSCRIPT_MIB << 20) fb_tex_read_stream(self);
  else
    fb_tex_report(self, 0, "with this file the manuscript is larger than the limit of %d MiB", FB_MAX_MANUSCRIPT_MIB);

  // A package's own code is beyond the reader, so only a claim in it is an error.
  if (file->is_package) {
    g_array_set_size(notebook->flaws, 0);
    self->is_stopped = false;
  }
  if (!outer_input) fb_tex_pop_frames(self, 1, 0);
  read_footnotes(self);
  report_unread_claims(self);
  g_array_sort(notebook->claims, compare_claims);

  g_hash_table_insert(self->visited_files, g_canonicalize_filename(path, NULL), GINT_TO_POINTER(false));
  self->file_depth--;
  self->input = outer_input;
  self->stream = outer_stream;
}

// Including a file.

// Returns false with `error` set if the file cannot be read. A file that was read before is not read again.
static bool include_file(fb_tex_reader *self, const char *path, const char *directory, GError **error) {
  g_autofree char *key = g_canonicalize_filename(path, NULL);
  if (g_hash_table_lookup(self->visited_files, key)) return fb_error(error, "%s includes itself", path);
  if (g_hash_table_contains(self->visited_files, key)) return true;
  if (self->manuscript->files->len >= FB_MAX_MANUSCRIPT_FILES)
    return fb_error(error, "the manuscript has more files than the limit of %d", FB_MAX_MANUSCRIPT_FILES);
  if (self->file_depth >= FB_MAX_TEX_FILE_NESTING)
    return fb_error(error, "files include each other deeper than the limit of %d", FB_MAX_TEX_FILE_NESTING);
  if (fb_tex_get_mode(self).is_claimed) return fb_error(error, "a claim's text cannot come from another file");

  g_autofree char *text = fb_read_text(path, error);
  if (text) fb_tex_read_file(self, path, text, directory);
  return text;
}

void fb_tex_read_local_package(fb_tex_reader *self, const char *name) {
  g_autofree char *file_name = g_strconcat(name, ".sty", NULL);
  g_autofree char *path = fb_tex_resolve_path(self->manuscript->directory, file_name);
  if (fb_tex_get_mode(self).is_preamble) include_file(self, path, NULL, NULL);
}

void fb_tex_add_file_name(const fb_tex_reader *self, const GArray *tokens, const char *path) {
  if (!tokens->len) return;

  const fb_tex_token first = g_array_index(tokens, fb_tex_token, 0);
  const fb_tex_token last = g_array_index(tokens, fb_tex_token, tokens->len - 1);
  const bool is_literal = !first.expansion_depth && !last.expansion_depth && first.offset <= last.offset;
  const fb_span name = {.start = first.offset, .end = is_literal ? last.offset + last.length : first.offset};
  fb_tex_add_region(self, FB_TEX_FILE_NAME, name, path);
}

// TeX's own \input takes a name with no braces.
static GArray *take_file_name(fb_tex_reader *self) {
  fb_tex_skip_spaces(self);
  if (fb_tex_peek_token(self).kind != FB_TEX_CHARACTER) return fb_tex_take_argument(self);

  GArray *tokens = fb_tex_tokens_new();
  while (fb_tex_peek_token(self).kind == FB_TEX_CHARACTER) {
    const fb_tex_token token = fb_tex_next_token(self);
    g_array_append_val(tokens, token);
  }
  return tokens;
}

// NULL if there is no such file. The caller frees it.
static char *find_input(const fb_tex_reader *self, const char *directory, const char *name) {
  const char *const directories[] = {directory, self->manuscript->directory};
  const char *const extensions[] = {".tex", ""};
  for (size_t i = !directory; i < FB_COUNT(directories); i++)
    for (size_t j = 0; j < FB_COUNT(extensions); j++) {
      g_autofree char *file_name = g_strconcat(name, extensions[j], NULL);
      g_autofree char *path = fb_tex_resolve_path(directories[i], file_name);
      if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) return g_steal_pointer(&path);
    }
  return NULL;
}

// The directory that \import and its like name first, or else the current file's. The caller frees it.
static char *take_import_directory(fb_tex_reader *self, fb_tex_token command) {
  const bool is_relative = fb_tex_is_listed(command, "subimport subinputfrom subincludefrom");
  if (!is_relative && !fb_tex_is_listed(command, "import inputfrom includefrom"))
    return g_strdup(self->input->directory);

  g_autofree char *name = fb_tex_take_name(self);
  return fb_tex_resolve_path(
      is_relative && self->input->directory ? self->input->directory : self->manuscript->directory, name);
}

void fb_tex_read_include_list(fb_tex_reader *self, fb_tex_token) {
  g_autofree char *list = fb_tex_take_name(self);
  g_clear_pointer(&self->included_names, g_strfreev);
  if (fb_tex_is_at_preamble_top_level(self) && !fb_tex_is_in_undecided_branch(self) && !strchr(list, '\\'))
    self->included_names = fb_split(list, ',');
}

static bool is_excluded(const fb_tex_reader *self, const char *path) {
  for (char **name = self->included_names; name && *name; name++) {
    g_autofree char *included_path = find_input(self, self->input->directory, *name);
    if (g_strcmp0(included_path, path) == 0) return false;
  }
  return self->included_names;
}

void fb_tex_read_input(fb_tex_reader *self, fb_tex_token command) {
  if (!fb_tex_is_command(command, "input")) fb_tex_read_arguments(self, command, "so");
  g_autofree char *directory = take_import_directory(self, command);
  g_autoptr(GArray) tokens = take_file_name(self);
  g_autofree char *quoted = fb_tex_expand_name(self, tokens);
  const char *name = g_strstrip(g_strdelimit(quoted, "\"", ' '));
  g_autofree char *path = find_input(self, directory, name);

  // A preamble may load files from TeX's own tree.
  const bool is_optional = fb_tex_get_mode(self).is_preamble || fb_tex_is_command(command, "InputIfFileExists");
  if (!path && !is_optional)
    fb_tex_report(self, command.offset, "there is no file '%s' in %s, so its text cannot be checked", name,
                  directory ? directory : self->manuscript->directory);
  if (!path) return;

  g_autofree char *own_directory =
      fb_tex_is_listed(command, "subfile subfileinclude") ? g_path_get_dirname(path) : NULL;
  g_autoptr(GError) error = NULL;
  const guint file_index = self->manuscript->files->len;
  fb_tex_add_file_name(self, tokens, path);
  if (!include_file(self, path, own_directory ? own_directory : directory, &error))
    fb_tex_report(self, command.offset, "%s", error->message);
  fb_tex_resume_cell(self, command.offset);

  // LaTeX opens a file that \includeonly excludes, so it is in the upload, but none of its text is printed.
  if (fb_tex_is_command(command, "include") && file_index < self->manuscript->files->len && is_excluded(self, path)) {
    const fb_tex_file *file = self->manuscript->files->pdata[file_index];
    const fb_tex_region text = {.kind = FB_TEX_DEAD_BRANCH, .end = strlen(file->notebook->text), .text = g_strdup("")};
    g_array_prepend_val(file->regions, text);
  }
}

// TeX still reads the rest of the line. Under a condition, the file may go on.
void fb_tex_end_input(fb_tex_reader *self, fb_tex_token command) {
  const char *text = self->input->notebook->text;
  const size_t end = command.offset + command.length;
  const bool ends_line = !command.expansion_depth && strchr("%\r\n", text[end + strspn(text + end, " \t")]);
  if (!ends_line || self->conditionals->len || !self->stream->lexer) return;

  fb_tex_add_region(self, FB_TEX_DEAD_BRANCH, (fb_span){.start = end, .end = strlen(text)}, "\n");
  self->input->is_finished = true;
}

void fb_tex_read_listing(fb_tex_reader *self, fb_tex_token command) {
  fb_tex_read_arguments(self, command, fb_tex_is_command(command, "inputminted") ? "om" : "so");
  g_autoptr(GArray) tokens = fb_tex_take_argument(self);
  g_autofree char *name = fb_tex_expand_name(self, tokens);
  g_autofree char *path = find_input(self, NULL, name);
  if (path) fb_tex_add_file_name(self, tokens, path);
}

fb_span fb_tex_get_command_span(const fb_tex_reader *self, fb_tex_token command, const GArray *last_argument) {
  const fb_span empty = {.start = command.offset, .end = command.offset};
  if (command.expansion_depth || !last_argument->len) return empty;

  const fb_tex_token last = g_array_index(last_argument, fb_tex_token, last_argument->len - 1);
  fb_tex_lexer lexer = {
      .text = self->input->notebook->text, .syntax = &self->manuscript->syntax, .offset = last.offset};
  fb_tex_lex_token(&lexer);
  fb_tex_token closer = fb_tex_lex_token(&lexer);
  while (closer.kind == FB_TEX_COMMENT) closer = fb_tex_lex_token(&lexer);
  return closer.kind == FB_TEX_CLOSE ? (fb_span){.start = command.offset, .end = lexer.offset} : empty;
}

void fb_tex_read_bibliography(fb_tex_reader *self, fb_tex_token command) {
  g_autoptr(GArray) names = fb_tex_take_argument(self);
  fb_tex_add_region(self, FB_TEX_BIBLIOGRAPHY, fb_tex_get_command_span(self, command, names), NULL);
}
