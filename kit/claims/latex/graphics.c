// \includegraphics: which file it shows, and how wide.
#include "kit/claims/latex/reader.h"

FB_PATTERN(width_setting, G_REGEX_RAW, "(?:^|,) *+width *+= *+\\{?([^,{}]++)")
FB_PATTERN(braced_directory, G_REGEX_RAW, "\\{([^{}]*+)\\}")
FB_PATTERN(graphic_extension, G_REGEX_RAW | G_REGEX_CASELESS, "\\.(?:pdf|png|jpe?g|eps|ps|mps|svg|tiff?)$")

void fb_tex_read_graphics_path(fb_tex_reader *self, fb_tex_token) {
  g_autofree char *list = fb_tex_take_name(self);
  g_autoptr(GArray) matches = fb_find_matches(braced_directory(), list, 0, strlen(list));
  FB_EACH_IN(match, fb_match, matches) {
    g_autofree char *name = fb_span_text(list, match->groups[1]);
    g_ptr_array_add(self->graphics_directories, fb_tex_resolve_path(self->manuscript->directory, name));
  }
}

// The file that pdfLaTeX would take or, if none exists, the one to draw. The caller frees it.
static char *find_graphic(const fb_tex_reader *self, const char *name) {
  static const char *const extensions[] = {".pdf", ".png", ".jpg", ".jpeg", ".PDF", ".PNG", ".JPG", ".JPEG", ".eps"};
  const bool has_extension = fb_find_match(graphic_extension(), name, 0, strlen(name), NULL);
  const GPtrArray *search_path = self->graphics_directories;
  const char *own_directory = self->input->directory ? self->input->directory : self->manuscript->directory;

  for (size_t i = 0; i < (has_extension ? 1 : FB_COUNT(extensions)); i++) {
    g_autofree char *file_name = g_strconcat(name, has_extension ? "" : extensions[i], NULL);
    for (guint j = 0; j < search_path->len + 2; j++) {
      const char *directory = j == 0 ? self->manuscript->directory : j == 1 ? own_directory : search_path->pdata[j - 2];
      g_autofree char *path = fb_tex_resolve_path(directory, file_name);
      if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) return g_steal_pointer(&path);
    }
  }

  // A name that repeats the search directory, as "figures/a" does under {figures/}, starts from the manuscript's.
  g_autofree char *file_name = g_strconcat(name, has_extension ? "" : ".pdf", NULL);
  g_autofree char *direct = fb_tex_resolve_path(self->manuscript->directory, file_name);
  if (!search_path->len || g_str_has_prefix(direct, search_path->pdata[0])) return g_steal_pointer(&direct);
  return fb_tex_resolve_path(search_path->pdata[0], file_name);
}

static void add_image(const fb_tex_reader *self, const char *path, size_t offset) {
  // An image's source is a URL, in which a leading slash starts from the project's root.
  fb_notebook *notebook = self->input->notebook;
  g_autofree char *escaped = g_uri_escape_string(path, "/", TRUE);
  const fb_image image = {.offset = offset,
                          .block = notebook->blocks->len - 1,
                          .source = g_strconcat(*path == '/' ? "" : "/", escaped, NULL),
                          .start = notebook->plain->len,
                          .end = notebook->plain->len};
  g_array_append_val(notebook->images, image);
}

static void read_graphic_name(fb_tex_reader *self, fb_tex_token command, double width) {
  g_autoptr(GArray) tokens = fb_tex_take_argument(self);
  g_autofree char *written = fb_tex_expand_name(self, tokens);
  g_autoptr(GString) name = g_string_new(written);
  for (const char *const *mark = (const char *const[]){"{", "}", "\"", NULL}; *mark; mark++)
    g_string_replace(name, *mark, "", 0);

  if (g_str_has_prefix(name->str, "example-image")) return; // TeX's own placeholders
  if (!name->len || strchr(name->str, '\\')) {
    fb_tex_report(self, command.offset, "cannot tell which file '%s' names; write the name out", written);
    return;
  }

  const fb_tex_graphic graphic = {.path = find_graphic(self, name->str), .width = width};
  g_array_append_val(self->manuscript->graphics, graphic);
  add_image(self, graphic.path, command.offset);
  fb_tex_add_file_name(self, tokens, graphic.path);
}

void fb_tex_read_graphic(fb_tex_reader *self, fb_tex_token command) {
  const fb_tex_mode mode = fb_tex_get_mode(self);
  fb_tex_accept_character(self, '*');
  g_autoptr(GArray) option = fb_tex_take_option(self);
  fb_tex_skip_option(self);

  g_autofree char *settings = option ? fb_tex_expand_name(self, option) : g_strdup("");
  fb_match match;
  const bool has_width = fb_find_match(width_setting(), settings, 0, strlen(settings), &match);
  g_autofree char *length = has_width ? fb_span_text(settings, match.groups[1]) : NULL;
  const double width = length ? fb_tex_parse_length(length, mode) : 0;

  const int count = fb_tex_is_command(command, "plottwo") ? 2 : 1;
  for (int i = 0; i < count; i++) read_graphic_name(self, command, width > 0 ? width : mode.line_width / count);
}
