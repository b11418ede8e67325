#include "kit/claims/links.h"

#include "kit/host/files.h"

struct fb_pages {
  GHashTable *by_path;
  GPtrArray *opened; // those that were read only for their headings
};

static void free_notebook(void *notebook) { fb_notebook_free(notebook); }

fb_pages *fb_pages_new(const GPtrArray *notebooks) {
  fb_pages *pages = g_new(fb_pages, 1);
  pages->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  pages->opened = g_ptr_array_new_with_free_func(free_notebook);

  for (guint i = 0; i < notebooks->len; i++) {
    fb_notebook *notebook = notebooks->pdata[i];
    g_hash_table_insert(pages->by_path, g_canonicalize_filename(notebook->path, NULL), notebook);
  }
  return pages;
}

void fb_pages_free(fb_pages *pages) {
  g_hash_table_unref(pages->by_path);
  g_ptr_array_unref(pages->opened);
  g_free(pages);
}

static const fb_notebook *open_page(fb_pages *pages, const char *path, GError **error) {
  g_autofree char *key = g_canonicalize_filename(path, NULL);
  fb_notebook *page = g_hash_table_lookup(pages->by_path, key);
  if (page) return page;

  g_autofree char *text = fb_read_text(path, error);
  if (!text) return NULL;

  page = fb_notebook_parse(path, text);
  g_ptr_array_add(pages->opened, page);
  g_hash_table_insert(pages->by_path, g_steal_pointer(&key), page);
  return page;
}

static bool check_anchor(const fb_notebook *page, const char *written, GError **error) {
  g_autofree char *unescaped = g_uri_unescape_string(written, NULL);
  g_autofree char *valid = g_utf8_make_valid(unescaped ? unescaped : written, -1);
  g_autofree char *name = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);

  const bool is_top = !*name || g_ascii_strcasecmp(name, "top") == 0;
  if (is_top || g_hash_table_contains(page->anchors, name)) return true;

  g_autofree char *lower = g_strdelimit(g_utf8_strdown(name, -1), " _", '-');
  if (g_hash_table_contains(page->anchors, lower))
    return fb_error(error, "%s has no heading #%s; did you mean #%s?", page->path, name, lower);
  return fb_error(error, "%s has no heading #%s", page->path, name);
}

static bool check_link(const fb_notebook *notebook, fb_pages *pages, const char *target, GError **error) {
  const char *hash = strchr(target, '#');
  if (strcspn(target, "#?") == 0) return !hash || check_anchor(notebook, hash + 1, error);

  g_autofree char *path = fb_image_path(notebook, target);
  if (!path) return true;
  if (*path && !g_file_test(path, G_FILE_TEST_EXISTS)) {
    const bool lacks_scheme = g_str_has_prefix(target, "www.");
    return fb_error(error, "there is no file %s%s", path, lacks_scheme ? "; start a web address with https://" : "");
  }

  // What follows the # of any other file is that file's own business, as with a PDF's #page=3.
  if (!hash || !fb_is_notebook_name(path)) return true;

  const fb_notebook *page = open_page(pages, path, error);
  return page && check_anchor(page, hash + 1, error);
}

void fb_check_links(fb_review *review, fb_pages *pages) {
  FB_EACH_IN(link, fb_link, review->notebook->links) {
    g_autoptr(GError) error = NULL;
    if (!check_link(review->notebook, pages, link->target, &error))
      fb_review_add(review, link->offset, "link", g_strconcat("this link is dead: ", error->message, NULL));
  }
}
