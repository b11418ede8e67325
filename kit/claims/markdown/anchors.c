// The anchors that headings and figures get without being given one.
#include "kit/claims/markdown/reading.h"

typedef char *(*anchor_rule)(const char *lower_case);

// Keeps letters, digits, combining marks, '_' and '-', and makes a '-' of every space.
static char *github_anchor(const char *heading) {
  GString *anchor = g_string_new(NULL);
  for (const char *at = heading; *at; at = g_utf8_find_next_char(at, NULL)) {
    const gunichar letter = g_utf8_get_char(at);
    const bool is_word = g_unichar_isalpha(letter) || g_unichar_isdigit(letter) || g_unichar_ismark(letter);
    if (letter == ' ') g_string_append_c(anchor, '-');
    else if (is_word || letter == '_' || letter == '-') g_string_append_unichar(anchor, letter);
  }
  return g_string_free(anchor, FALSE);
}

// Starts at the first letter, keeps '.' but no combining marks, and makes one '-' of each run of spaces.
static char *pandoc_anchor(const char *heading) {
  GString *anchor = g_string_new(NULL);
  bool after_space = false;
  for (const char *at = heading; *at; at = g_utf8_find_next_char(at, NULL)) {
    const gunichar letter = g_utf8_get_char(at);
    const bool is_kept = g_unichar_isalnum(letter) || letter == '_' || letter == '-' || letter == '.';
    after_space |= g_unichar_isspace(letter);
    if (!is_kept || (!anchor->len && !g_unichar_isalpha(letter))) continue;

    if (after_space && anchor->len) g_string_append_c(anchor, '-');
    g_string_append_unichar(anchor, letter);
    after_space = false;
  }

  if (!anchor->len) g_string_append(anchor, "section");
  return g_string_free(anchor, FALSE);
}

// A name that comes again gets -1, then -2.
static void add_numbered(const fb_notebook *notebook, GHashTable *counts, const char *name) {
  const guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name));
  g_hash_table_insert(counts, g_strdup(name), GUINT_TO_POINTER(earlier + 1));
  g_hash_table_add(notebook->anchors, earlier ? g_strdup_printf("%s-%u", name, earlier) : g_strdup(name));
}

// In lower case and composed. The caller frees it.
static char *folded(const char *text, size_t size) {
  g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
  g_autofree char *lower = g_utf8_strdown(valid, -1);
  return g_strstrip(g_utf8_normalize(lower, -1, G_NORMALIZE_NFC));
}

static void name_headings(const fb_notebook *notebook, anchor_rule rule) {
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  FB_EACH_IN(block, fb_block, notebook->blocks) {
    if (!block->heading) continue;

    g_autofree char *heading = folded(notebook->plain->str + block->start, block->end - block->start);
    g_autofree char *name = rule(heading);
    add_numbered(notebook, counts, name);
  }
}

// The published page calls figures/lag.svg "fig-lag".
static void name_figures(const fb_notebook *notebook) {
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  FB_EACH_IN(image, fb_image, notebook->images) {
    g_autofree char *path = fb_image_path(notebook, image->source);
    g_autofree char *file = g_path_get_basename(path ? path : image->source);
    const char *dot = strrchr(file, '.');

    g_autofree char *stem = folded(file, dot ? (size_t)(dot - file) : strlen(file));
    g_autofree char *name = g_strconcat("fig-", g_strdelimit(stem, "_ ", '-'), NULL);
    add_numbered(notebook, counts, name);
  }
}

void fb_name_anchors(const fb_reading *self) {
  name_headings(self->notebook, github_anchor);
  name_headings(self->notebook, pandoc_anchor);
  name_figures(self->notebook);
}
