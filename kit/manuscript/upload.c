#include "kit/manuscript/upload.h"

#include "kit/manuscript/compile.h"
#include "kit/manuscript/strip.h"
#include "kit/publish/tools.h"

typedef struct {
  const fb_manuscript *manuscript;
  fb_output *output;
  const char *job, *directory;
  GPtrArray *names; // of the files in the upload
  fb_strip_options options;
} upload;

static bool add_file(const upload *self, const char *name, GBytes *bytes, GError **error) {
  if (g_ptr_array_find_with_equal_func(self->names, name, g_str_equal, NULL)) return true;

  g_autofree char *path = g_build_filename(self->directory, name, NULL);
  g_autofree char *output_name = g_build_filename(self->job, name, NULL);
  fb_output_add(self->output, output_name, bytes);
  g_ptr_array_add(self->names, g_strdup(name));
  return fb_write_bytes(path, bytes, error);
}

static GBytes *take_text(char *text) { return g_bytes_new_take(text, strlen(text)); }

// Planning.

// Returns how many \bibliography commands there are, if each can be replaced, and otherwise 0.
static size_t plan_regions(upload *self) {
  size_t bibliography_count = 0;
  bool is_replaceable = true;
  for (guint i = 0; i < self->manuscript->files->len; i++) {
    const fb_tex_file *file = self->manuscript->files->pdata[i];
    FB_EACH_IN(claim, fb_claim, file->notebook->claims) self->options.needs_ulem |= claim->struck;

    FB_EACH_IN(region, fb_tex_region, file->regions) {
      bibliography_count += region->kind == FB_TEX_BIBLIOGRAPHY;
      is_replaceable &= region->kind != FB_TEX_BIBLIOGRAPHY || region->start < region->end;

      GHashTable *moved_files = self->options.moved_files;
      if (region->kind != FB_TEX_FILE_NAME || g_hash_table_contains(moved_files, region->text)) continue;

      g_autofree char *inner_name = fb_get_inner_name(self->manuscript, region->text);
      g_autofree char *base_name = g_path_get_basename(region->text);
      if (!inner_name && region->start < region->end)
        g_hash_table_insert(moved_files, region->text,
                            g_strdup_printf("external/%u-%s", g_hash_table_size(moved_files) + 1, base_name));
    }
  }
  return is_replaceable ? bibliography_count : 0;
}

static const fb_tex_file *find_file(const fb_manuscript *manuscript, const char *path) {
  for (guint i = 0; i < manuscript->files->len; i++) {
    const fb_tex_file *file = manuscript->files->pdata[i];
    g_autofree char *resolved = fb_tex_resolve_path(".", file->notebook->path);
    if (g_str_equal(resolved, path)) return file;
  }
  return NULL;
}

static bool is_named_in_text(const fb_manuscript *manuscript, const char *path) {
  for (guint i = 0; i < manuscript->files->len; i++)
    FB_EACH_IN(region, fb_tex_region, ((fb_tex_file *)manuscript->files->pdata[i])->regions)
      if (region->kind == FB_TEX_FILE_NAME && g_str_equal(region->text, path)) return true;
  return false;
}

// Files.

static bool add_input(const upload *self, const char *path, GError **error) {
  const char *moved_name = g_hash_table_lookup(self->options.moved_files, path);
  g_autofree char *name = moved_name ? g_strdup(moved_name) : fb_get_inner_name(self->manuscript, path);
  if (!name)
    return fb_error(error, "TeX reads %s, which is outside %s and cannot be renamed in the upload; move it there", path,
                    self->manuscript->directory);
  if (g_str_equal(name, "fieldbook.sty")) return true;

  const fb_tex_file *file = find_file(self->manuscript, path);
  if (!file && fb_is_latex_name(path) && !is_named_in_text(self->manuscript, path))
    return fb_error(error, "TeX reads %s through a macro that verify cannot follow; include it with a plain \\input",
                    path);

  // A package that changes category codes may give % another meaning.
  const bool is_stripped = file && !(file->is_package && strstr(file->notebook->text, "\\catcode"));
  g_autoptr(GBytes) bytes =
      is_stripped ? take_text(fb_strip_file(self->manuscript, file, self->options)) : fb_file_bytes(path, error);
  return bytes && add_file(self, name, bytes, error);
}

// BibTeX's output goes into the text, since a journal's system would run BibTeX again and find no database.
static bool add_sources(upload *self, const fb_tex_trace *trace, GError **error) {
  g_autofree char *bbl = NULL;
  if (trace->bbl)
    bbl = trace->uses_biblatex ? fb_strip_biblatex_fields(trace->bbl) : fb_strip_bibtex_output(trace->bbl);

  const bool is_inlined = plan_regions(self) == 1 && !trace->uses_biblatex;
  if (g_hash_table_contains(self->manuscript->packages, "ulem")) self->options.needs_ulem = false;
  if (is_inlined) self->options.bibliography = bbl;

  for (guint i = 0; i < trace->inputs->len; i++)
    if (!add_input(self, trace->inputs->pdata[i], error)) return false;

  // TeX reads a file by its absolute path from its own tree too, so the trace leaves those out.
  g_autoptr(GList) moved_paths = g_hash_table_get_keys(self->options.moved_files);
  for (const GList *path = moved_paths; path; path = path->next)
    if (g_path_is_absolute(path->data) && !add_input(self, path->data, error)) return false;
  if (!bbl || is_inlined) return true;

  g_autofree char *name = g_strconcat(self->job, ".bbl", NULL);
  g_autoptr(GBytes) bytes = take_text(g_steal_pointer(&bbl));
  return add_file(self, name, bytes, error);
}

static int compare_names(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

static GBytes *pack_archive(const upload *self, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, "tar", "--mtime=@946684800", "--owner=0", "--group=0", "--mode=644", "-czf", "-",
                          "--", NULL);
  g_ptr_array_sort(self->names, compare_names);
  for (guint i = 0; i < self->names->len; i++) g_strv_builder_add(builder, self->names->pdata[i]);

  g_auto(GStrv) arguments = g_strv_builder_end(builder);
  return fb_tool_run((fb_tool){.arguments = (const char *const *)arguments, .goal = "paper", .folder = self->directory},
                     error);
}

static bool add_result(const upload *self, const char *extension, GBytes *bytes) {
  g_autofree char *name = g_strconcat(self->job, extension, NULL);
  if (bytes) fb_output_add(self->output, name, bytes);
  return bytes;
}

bool fb_make_upload(const fb_manuscript *manuscript, fb_output *output, GString *warnings, GError **error) {
  g_auto(fb_tex_trace) trace = {0};
  g_auto(fb_scratch) directory = fb_trace_manuscript(manuscript, &trace, error) ? fb_scratch_new(error) : NULL;
  if (!directory) return false;

  g_autofree char *job = fb_get_job_name(manuscript);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) moved_files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  upload self = {.manuscript = manuscript,
                 .output = output,
                 .job = job,
                 .directory = directory,
                 .names = names,
                 .options = {.moved_files = moved_files}};
  if (!add_sources(&self, &trace, error)) return false;

  g_autoptr(GBytes) archive = pack_archive(&self, error);
  if (!add_result(&self, ".tar.gz", archive)) return false;

  g_autoptr(GBytes) pdf = fb_compile_upload(manuscript, directory, warnings, error);
  return add_result(&self, ".pdf", pdf);
}
