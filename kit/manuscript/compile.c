#include "kit/manuscript/compile.h"

#include "kit/claims/pattern.h"
#include "kit/publish/tools.h"

#include <errno.h>
#include <unistd.h>

#define LINES (G_REGEX_RAW | G_REGEX_MULTILINE)
FB_PATTERN(engine_comment, LINES | G_REGEX_CASELESS, "^% *!TEX (?:TS-)?program *= *((?:pdf|xe|lua)latex)")
FB_PATTERN(located_error, LINES, "^([^\\s:][^:\\n]*+):(\\d++): (.*+)$")
FB_PATTERN(bare_error, LINES, "^! ?(.*+)$")
FB_PATTERN(error_context, LINES, "^l\\.\\d++ (.++)$")
FB_PATTERN(rerun_request, LINES, "Rerun to get|Rerun LaTeX|Please rerun LaTeX")
FB_PATTERN(undefined_name, LINES, "Warning: ((?:Reference|Citation) [`'][^']*+')[^\\n]* undefined")
FB_PATTERN(recorded_file, LINES, "^(INPUT|OUTPUT) (.++)$")
FB_PATTERN(relative_database, G_REGEX_RAW, "(?<=\\\\bibdata\\{|\\\\bibstyle\\{|,)\\.(?=\\.?/)")
FB_PATTERN(bibliography_error, LINES, "^((?:.*(?:---line|ERROR -)|I couldn't|I found no).*+)$")

enum { MAX_PASSES = 5 };

void fb_tex_trace_clear(fb_tex_trace *trace) {
  g_clear_pointer(&trace->inputs, g_ptr_array_unref);
  g_clear_pointer(&trace->bbl, g_free);
}

char *fb_get_job_name(const fb_manuscript *manuscript) {
  char *name = g_path_get_basename(manuscript->path);
  char *dot = strrchr(name, '.');
  if (dot) *dot = '\0';
  return name;
}

// A group of the first match, or NULL. The caller frees it.
static char *find_group(const GRegex *pattern, const char *text, int group) {
  fb_match match;
  return fb_find_match(pattern, text, 0, strlen(text), &match) ? fb_span_text(text, match.groups[group]) : NULL;
}

// A file that the job wrote, or NULL. The caller frees it.
static char *read_job_file(const fb_manuscript *manuscript, const char *directory, const char *extension) {
  g_autofree char *job = fb_get_job_name(manuscript);
  g_autofree char *path = g_strdup_printf("%s/%s.%s", directory, job, extension);
  g_autofree char *bytes = NULL;
  gsize size;
  return g_file_get_contents(path, &bytes, &size, NULL) ? g_utf8_make_valid(bytes, (gssize)size) : NULL;
}

// Typesetting.

static char *choose_engine(const fb_manuscript *manuscript) {
  const fb_tex_file *main_file = manuscript->files->pdata[0];
  g_autofree char *named = find_group(engine_comment(), main_file->notebook->text, 1);
  if (named) return g_ascii_strdown(named, -1);

  const bool needs_unicode = g_hash_table_contains(manuscript->packages, "fontspec") ||
                             g_hash_table_contains(manuscript->packages, "unicode-math");
  return g_strdup(needs_unicode ? "lualatex" : "pdflatex");
}

static void explain_failure(const fb_manuscript *manuscript, const char *log, GError **error) {
  g_autofree char *file = find_group(located_error(), log, 1);
  g_autofree char *line = find_group(located_error(), log, 2);
  g_autofree char *bare = find_group(bare_error(), log, 1);
  g_autofree char *message =
      bare && !strstr(bare, "==>") ? g_steal_pointer(&bare) : find_group(located_error(), log, 3);
  g_autofree char *context = find_group(error_context(), log, 1);
  if (!message) return;

  g_autofree char *path = file ? fb_tex_resolve_path(manuscript->directory, file) : g_strdup(manuscript->path);
  g_clear_error(error);
  fb_set_error(error, "%s%s%s: TeX stopped: %s%s%s", path, line ? ":" : "", line ? line : "", message,
               context ? " At: " : "", context ? context : "");
}

// `read_access` is the setting of kpathsea that says which files TeX may open.
static bool run_engine(const fb_manuscript *manuscript, const char *directory, const char *output_directory,
                       const char *read_access, GError **error) {
  g_autofree char *engine = choose_engine(manuscript);
  g_autofree char *name = g_path_get_basename(manuscript->path);
  g_autofree char *source = g_strconcat("./", name, NULL);
  g_autofree char *output_option = g_strconcat("-output-directory=", output_directory, NULL);
  const char *const arguments[] = {"env",
                                   read_access,
                                   engine,
                                   "-no-shell-escape",
                                   "-interaction=batchmode",
                                   "-halt-on-error",
                                   "-file-line-error",
                                   "-recorder",
                                   output_option,
                                   source,
                                   NULL};
  if (!fb_require_program(engine, "paper", error)) return false;

  g_autoptr(GBytes) printed =
      fb_tool_run((fb_tool){.arguments = arguments, .goal = "paper", .folder = directory}, error);
  g_autofree char *log = printed ? NULL : read_job_file(manuscript, output_directory, "log");
  if (log) explain_failure(manuscript, log, error);
  return printed;
}

// \include writes an .aux file under the same relative directory as its source.
static void mirror_directories(const fb_manuscript *manuscript, const char *output_directory) {
  for (guint i = 0; i < manuscript->files->len; i++) {
    const fb_tex_file *file = manuscript->files->pdata[i];
    g_autofree char *name = fb_get_inner_name(manuscript, file->notebook->path);
    g_autofree char *path = name ? g_build_filename(output_directory, name, NULL) : NULL;
    g_autofree char *directory = path ? g_path_get_dirname(path) : NULL;
    if (directory) g_mkdir_with_parents(directory, 0700);
  }
}

// Bibliographies.

static bool run_bibliography_tool(const fb_manuscript *manuscript, const char *directory, bool uses_biber,
                                  GError **error) {
  g_autofree char *job = fb_get_job_name(manuscript);
  g_autofree char *job_path = g_strconcat("./", job, NULL);
  const char *const bibtex[] = {"env", "openin_any=r", "BIBINPUTS=.:sources:", "BSTINPUTS=sources:", "bibtex", job_path,
                                NULL};
  const char *const biber[] = {"biber", "--input-directory=sources", job_path, NULL};
  if (uses_biber && !fb_has_program("biber"))
    return fb_error(error, "%s needs biber, which is in the package biber", manuscript->path);

  const fb_tool tool = {.arguments = uses_biber ? biber : bibtex, .goal = "paper", .folder = directory};
  g_autoptr(GBytes) printed = fb_tool_run(tool, error);
  g_autofree char *log = printed ? NULL : read_job_file(manuscript, directory, "blg");
  g_autofree char *message = log ? find_group(bibliography_error(), log, 1) : NULL;
  if (!message) return printed;

  g_clear_error(error);
  return fb_error(error, "cannot format the bibliography of %s: %s", manuscript->path, message);
}

// BibTeX runs among TeX's output, and reaches the databases through the link "sources". It does not search for a name
// that starts with "../", so the .aux file is given that link too.
static bool link_sources(const fb_manuscript *manuscript, const char *directory, const char *aux, GError **error) {
  g_autofree char *target = g_canonicalize_filename(manuscript->directory, NULL);
  g_autofree char *link = g_build_filename(directory, "sources", NULL);
  if (symlink(target, link) != 0) return fb_error(error, "cannot create %s: %s", link, g_strerror(errno));

  g_autofree char *job = fb_get_job_name(manuscript);
  g_autofree char *path = g_strdup_printf("%s/%s.aux", directory, job);
  g_autofree char *linked = g_regex_replace_literal(relative_database(), aux, -1, 0, "./sources/.", 0, NULL);
  return fb_write_file(path, linked, strlen(linked), error);
}

static bool format_bibliography(const fb_manuscript *manuscript, const char *directory, fb_tex_trace *trace,
                                GError **error) {
  g_autofree char *aux = read_job_file(manuscript, directory, "aux");
  g_autofree char *control_file = read_job_file(manuscript, directory, "bcf");
  const bool has_citations =
      aux && strstr(aux, "\\bibdata{") && (strstr(aux, "\\citation{") || strstr(aux, "\\@input{"));
  trace->uses_biblatex = g_hash_table_contains(manuscript->packages, "biblatex") || control_file;
  if (!aux || (!control_file && !has_citations)) return true;
  if (!link_sources(manuscript, directory, aux, error)) return false;

  g_autoptr(GError) failure = NULL;
  if (run_bibliography_tool(manuscript, directory, control_file, &failure)) {
    trace->bbl = read_job_file(manuscript, directory, "bbl");
    return true;
  }

  // A co-author may hand over the .bbl without its database.
  g_autofree char *log = read_job_file(manuscript, directory, "blg");
  if (log && strstr(log, "I couldn't open database file"))
    trace->bbl = read_job_file(manuscript, manuscript->directory, "bbl");
  return trace->bbl || (log && strstr(log, "I found no \\citation commands")) ||
         fb_error(error, "%s", failure->message);
}

// The files that TeX read by a relative name, less those that the job itself writes, of which the sources' directory
// may hold old copies.
static GPtrArray *list_inputs(const fb_manuscript *manuscript, const char *output_directory) {
  g_autofree char *record = read_job_file(manuscript, output_directory, "fls");
  g_autoptr(GArray) matches = fb_find_matches(recorded_file(), record ? record : "", 0, record ? strlen(record) : 0);
  g_autofree char *job = fb_get_job_name(manuscript);
  g_autofree char *bbl = g_strconcat(job, ".bbl", NULL);
  GPtrArray *inputs = g_ptr_array_new_with_free_func(g_free);

  FB_EACH_IN(match, fb_match, matches) {
    g_autofree char *name = fb_span_text(record, match->groups[2]);
    if (record[match->start] != 'I' || g_path_is_absolute(name)) continue;

    g_autofree char *path = fb_tex_resolve_path(manuscript->directory, name);
    g_autofree char *inner_name = fb_get_inner_name(manuscript, path);
    g_autofree char *output = inner_name ? g_build_filename(output_directory, inner_name, NULL) : NULL;
    const bool is_generated = output && (g_file_test(output, G_FILE_TEST_EXISTS) || g_str_equal(inner_name, bbl));
    if (!is_generated && !g_ptr_array_find_with_equal_func(inputs, path, g_str_equal, NULL))
      g_ptr_array_add(inputs, g_steal_pointer(&path));
  }
  return inputs;
}

bool fb_trace_manuscript(const fb_manuscript *manuscript, fb_tex_trace *trace, GError **error) {
  g_auto(fb_scratch) output_directory = fb_scratch_new(error);
  if (!output_directory) return false;

  mirror_directories(manuscript, output_directory);
  if (!run_engine(manuscript, manuscript->directory, output_directory, "openin_any=r", error)) return false;

  trace->inputs = list_inputs(manuscript, output_directory);
  return format_bibliography(manuscript, output_directory, trace, error);
}

GBytes *fb_compile_upload(const fb_manuscript *manuscript, const char *directory, GString *warnings, GError **error) {
  g_autofree char *log = NULL;
  for (int pass = 0; pass < MAX_PASSES; pass++) {
    if (!run_engine(manuscript, directory, directory, "openin_any=p", error)) {
      g_prefix_error(error, "the manuscript compiles, but its upload does not: ");
      return NULL;
    }

    // A table of contents asks for no second pass, and needs one.
    g_free(log);
    log = read_job_file(manuscript, directory, "log");
    if (!log || (pass > 0 && !fb_find_match(rerun_request(), log, 0, strlen(log), NULL))) break;
  }

  g_autoptr(GArray) matches = fb_find_matches(undefined_name(), log ? log : "", 0, log ? strlen(log) : 0);
  FB_EACH_IN(match, fb_match, matches) {
    g_autofree char *name = fb_span_text(log, match->groups[1]);
    if (!strstr(warnings->str, name))
      g_string_append_printf(warnings, "%s: error: %s is undefined\n", manuscript->path, name);
  }

  g_autofree char *job = fb_get_job_name(manuscript);
  g_autofree char *path = g_strdup_printf("%s/%s.pdf", directory, job);
  return fb_file_bytes(path, error);
}
