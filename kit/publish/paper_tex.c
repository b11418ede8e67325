#include "kit/publish/paper_tex.h"

enum { MOST_PASSES = 4, LINES_OF_AN_EQUATION = 12 };

// The first group of the first match, or NULL. The caller frees it.
static char *found_in(const char *text, const char *pattern) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *read_log(const char *folder) {
  g_autofree char *path = g_build_filename(folder, FB_TEX_JOB ".log", NULL);
  g_autofree char *text = NULL;
  gsize size;
  return g_file_get_contents(path, &text, &size, NULL) ? g_utf8_make_valid(text, (gssize)size) : g_strdup("");
}

const char *fb_tex_find_equation(const fb_document *document, const char *tex, size_t line) {
  g_auto(GStrv) lines = g_strsplit(tex, "\n", -1);
  const size_t last = MIN(line, g_strv_length(lines));
  for (size_t at = last; at > 0 && last - at < LINES_OF_AN_EQUATION; at--) {
    size_t index;
    json_t *equation;
    json_array_foreach(json_object_get(document->outline, "equations"), index, equation) {
      const char *written = fb_json_string(equation, "tex");
      g_autofree char *start = g_strndup(written, strcspn(written, "\n"));
      g_autofree char *inline_form = g_strconcat("$", written, NULL);
      if (g_str_equal(lines[at - 1], start) || strstr(lines[at - 1], inline_form))
        return fb_json_string(equation, "near");
    }
  }
  return NULL;
}

static bool note_missing_letter(fb_document *document, const char *log) {
  g_autofree char *letter = found_in(log, "(?:Unicode character|Missing character: There is no) (\\S+) ");
  if (!letter) return false;
  fb_document_problem(
      document, letter,
      "the paper's font has no '%s'; in the front matter, set 'pdf-engine: lualatex' or xelatex, and a 'mainfont:' (for code, a 'monofont:') that has it",
      letter);
  return true;
}

static void explain_failure(fb_document *document, const char *log, const char *tex, const GError *failure) {
  if (note_missing_letter(document, log)) return;

  g_autofree char *file = found_in(log, "File `([^']+)' not found");
  if (file) {
    g_autofree char *hint = fb_format_install_hint("paper", "TeX Live's recommended packages");
    fb_set_error(&document->error, "TeX cannot find %s; %s, and a journal's files go beside its template", file, hint);
    return;
  }

  g_autofree char *message = found_in(log, "^(?:\\S+:\\d+:|!) (.*)$");
  g_autofree char *line = found_in(log, "^\\./" FB_TEX_JOB "\\.tex:(\\d+):");
  g_autofree char *command = found_in(log, "Undefined control sequence\\.\\n.*(\\\\[A-Za-z]+) ?$");
  g_autofree char *context = found_in(log, "^l\\.\\d+ (.*)$");
  const char *equation = line ? fb_tex_find_equation(document, tex, g_ascii_strtoull(line, NULL, 10)) : NULL;

  if (command && strstr(document->review->notebook->text, command))
    fb_document_problem(document, command, "this equation will not typeset: LaTeX does not know %s", command);
  else if (equation) fb_document_problem(document, equation, "this equation will not typeset in LaTeX: %s", message);
  else
    fb_set_error(&document->error, "TeX failed: %s %s", message ? message : failure->message, context ? context : "");
}

bool fb_tex_compile(fb_document *document, const char *folder, const char *engine, const char *tex, bool bibtex) {
  const char *const typeset[] = {
      engine, "-no-shell-escape", "-interaction=batchmode", "-halt-on-error", "-file-line-error", FB_TEX_JOB, NULL};
  const char *const list_references[] = {"bibtex", FB_TEX_JOB, NULL};

  for (int pass = 1;; pass++) {
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) printed =
        fb_tool_run((fb_tool){.arguments = typeset, .goal = "paper", .folder = folder}, &failure);
    g_autofree char *log = read_log(folder);
    if (!printed) {
      explain_failure(document, log, tex, failure);
      return false;
    }
    if (note_missing_letter(document, log)) return false;

    if (pass == 1 && bibtex) {
      g_autoptr(GBytes) listed =
          fb_tool_run((fb_tool){.arguments = list_references, .goal = "paper", .folder = folder}, &document->error);
      if (!listed) return false;
    } else if (pass == MOST_PASSES || !strstr(log, "Rerun ")) {
      return fb_tex_report_overflows(document, tex, log);
    }
  }
}
