#include "kit/claims/notebook.h"

static void clear_claim(void *claim) { g_free(((fb_claim *)claim)->formula); }
static void clear_image(void *image) { g_free(((fb_image *)image)->source); }
static void clear_link(void *link) { g_free(((fb_link *)link)->target); }
static void clear_flaw(void *flaw) { g_free(((fb_flaw *)flaw)->reason); }

static GArray *new_list(guint item_size, GDestroyNotify clear) {
  GArray *list = g_array_new(FALSE, FALSE, item_size);
  g_array_set_clear_func(list, clear);
  return list;
}

fb_notebook *fb_notebook_new(const char *path, const char *text) {
  fb_notebook *notebook = g_new(fb_notebook, 1);
  *notebook = (fb_notebook){
      .path = g_strdup(path),
      .text = g_strdup(text),
      .plain = g_string_new(NULL),
      .offsets = new_list(sizeof(guint32), NULL),
      .roles = g_byte_array_new(),
      .blocks = new_list(sizeof(fb_block), NULL),
      .claims = new_list(sizeof(fb_claim), clear_claim),
      .images = new_list(sizeof(fb_image), clear_image),
      .links = new_list(sizeof(fb_link), clear_link),
      .flaws = new_list(sizeof(fb_flaw), clear_flaw),
      .anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
  };
  return notebook;
}

void fb_notebook_free(fb_notebook *notebook) {
  if (!notebook) return;

  g_hash_table_unref(notebook->anchors);
  g_array_unref(notebook->flaws);
  g_array_unref(notebook->links);
  g_array_unref(notebook->images);
  g_array_unref(notebook->claims);
  g_array_unref(notebook->blocks);
  g_byte_array_unref(notebook->roles);
  g_array_unref(notebook->offsets);
  g_string_free(notebook->plain, TRUE);
  g_free(notebook->study);
  g_free(notebook->text);
  g_free(notebook->manuscript);
  g_free(notebook->path);
  g_free(notebook);
}

bool fb_language_has_decimal_comma(const char *tag) {
  // From the Unicode CLDR's number symbols. The regions are those that differ from their language.
  static const char languages[] =
      "^(?!(?:de|it)[-_](?:CH|LI)|es[-_](?:MX|US|419|DO|GT|HN|NI|PA|PE|PR|SV))"
      "(?:af|az|be|bg|bs|ca|cs|da|de|el|es|et|eu|fi|fo|fr|gl|hr|hu|hy|id|is|it|ka|kk|ky|lb|lt|lv|mk|nb|nl|nn|no|pl|pt"
      "|ro|ru|sk|sl|sq|sr|sv|tr|uk|uz|vi)(?:[-_]|$)";
  return g_regex_match_simple(languages, tag, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool fb_is_notebook_name(const char *path) {
  static const char *const endings[] = {".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd"};
  const char *dot = strrchr(path, '.');
  for (size_t i = 0; dot && i < G_N_ELEMENTS(endings); i++)
    if (g_ascii_strcasecmp(dot, endings[i]) == 0) return true;
  return false;
}

size_t fb_notebook_offset(const fb_notebook *notebook, size_t plain_position) {
  return g_array_index(notebook->offsets, guint32, plain_position);
}

fb_block *fb_notebook_block(const fb_notebook *notebook, size_t index) {
  return &g_array_index(notebook->blocks, fb_block, index);
}

char *fb_notebook_masked(const fb_notebook *notebook, size_t start, size_t end, unsigned roles) {
  char *text = g_strndup(notebook->plain->str + start, end - start);
  for (size_t at = start; at < end; at++) {
    const unsigned role = 1u << notebook->roles->data[at];
    if (!(roles & role)) text[at - start] = '\n';
  }
  return text;
}

char *fb_notebook_study_name(const fb_notebook *notebook) {
  if (notebook->study) return g_strdup(notebook->study);

  g_autofree char *file = g_path_get_basename(notebook->manuscript ? notebook->manuscript : notebook->path);
  return g_strndup(file, strcspn(file, "."));
}

char *fb_image_path(const fb_notebook *notebook, const char *source) {
  if (g_uri_peek_scheme(source) || g_str_has_prefix(source, "//")) return NULL;

  g_autofree char *written = g_strndup(source, strcspn(source, "#?"));
  g_autofree char *unescaped = g_uri_unescape_string(written, NULL);
  const char *name = unescaped ? unescaped : written;

  // A Git host reads a leading slash from the project's root.
  if (*name == '/') return g_strdup(g_file_test(name, G_FILE_TEST_EXISTS) ? name : name + 1);

  g_autofree char *folder = g_path_get_dirname(notebook->path);
  return g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL);
}
