// The site around the pages: its index, the ways from one page to the next, and the files that they share.
#include "kit/publish/page.h"
#include "kit/publish/pandoc.h"

#define INDEX "index"
enum { MOST_ONWARD_CARDS = 2 };

static const char *const shared_files[] = {"site.css", "site.js"};

GPtrArray *fb_site_addresses(const GPtrArray *notebooks, const char *folder) {
  GPtrArray *addresses = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(addresses, g_strdup(INDEX ".html"));
  for (size_t i = 0; i < FB_COUNT(shared_files); i++)
    g_ptr_array_add(addresses, g_strconcat(FB_SITE_FILES, shared_files[i], NULL));

  for (guint i = 0; i < notebooks->len; i++) {
    const fb_notebook *notebook = notebooks->pdata[i];
    g_autofree char *name = fb_document_name(notebook->path, folder);
    g_ptr_array_add(addresses, g_strconcat(name, ".html", NULL));
  }
  return addresses;
}

static void add_asset(const fb_site *site, const char *name) {
  g_autofree char *asset = g_strconcat("kit/publish/site/", name, NULL);
  g_autofree char *address = g_strconcat(FB_SITE_FILES, name, NULL);
  fb_output_add_text(site->output, address, fb_asset_text(fb_kit_assets, asset));
}

static bool copy_in(const fb_site *site, const char *folder, const char *name, const char *inner, GError **error) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *address = g_strconcat(FB_SITE_FILES, inner, name, NULL);
  g_autoptr(GBytes) bytes = fb_file_bytes(path, error);
  if (bytes) fb_output_add(site->output, address, bytes);
  return bytes != NULL;
}

static bool copy_katex(const fb_site *site, GError **error) {
  g_autofree char *fonts = g_build_filename(fb_katex_folder(), "fonts", NULL);
  g_autoptr(GDir) entries = g_dir_open(fonts, 0, error);
  if (!entries) return false;

  for (const char *name; (name = g_dir_read_name(entries));)
    if (g_str_has_suffix(name, ".woff2") && !copy_in(site, fonts, name, "katex/fonts/", error)) return false;
  return copy_in(site, fb_katex_folder(), "katex.min.css", "katex/", error);
}

static bool add_live_study(const fb_site_page *page, const fb_study *study, GString *head, GError **error) {
  const fb_site *site = page->site;
  g_autofree char *script = study ? g_strconcat(study->name, ".js", NULL) : NULL;
  if (!fb_site_is_live(site, study)) return true;

  if (!strstr(head->str, "live.css"))
    fb_html(head,
            "<link rel=\"stylesheet\" href=\"%s" FB_SITE_FILES "live/live.css\">\n<script defer src=\"%s" FB_SITE_FILES
            "live/live.js\" data-program=\"%s%s\"></script>\n",
            page->root, page->root, fb_get_program_prefix(), g_get_prgname());
  g_autofree char *tag =
      g_markup_printf_escaped("<script defer src=\"%s" FB_SITE_FILES "live/%s\"></script>\n", page->root, script);
  if (strstr(head->str, tag)) return true;

  g_string_append(head, tag);
  return copy_in(site, site->options.live, "live.css", "live/", error) &&
         copy_in(site, site->options.live, "live.js", "live/", error) &&
         copy_in(site, site->options.live, script, "live/", error);
}

static void add_explore_controls(const fb_site_page *page, json_t *parts) {
  const fb_site *site = page->site;
  const char *data = site->explore_data->pdata[page->document - &g_array_index(site->documents, fb_document, 0)];
  if (!data) return;

  g_autoptr(GString) html = g_string_new(NULL);
  g_autoptr(json_t) fields = json_pack("{ss ss}", "root", page->root, "data", data);
  fb_html_fill(html, "explore.html", fields);
  json_object_set_new(parts, "explore", json_string_nocheck(html->str));
  add_asset(site, "explore.css");
  add_asset(site, "explore.js");
}

// The styles and scripts that this page needs besides those of every page.
static bool set_head(const fb_site_page *page, json_t *parts, GError **error) {
  g_autoptr(GString) head = g_string_new(NULL);
  if (json_array_size(page->document->equations))
    fb_html(head, "<link rel=\"stylesheet\" href=\"%s" FB_SITE_FILES "katex/katex.min.css\">\n", page->root);

  if (!add_live_study(page, page->document->review->study, head, error)) return false;
  FB_EACH_IN(image, fb_page_image, page->images)
    if (image->generated && image->generated->spec && !add_live_study(page, image->generated->spec->study, head, error))
      return false;

  json_object_set_new(parts, "head", json_string_nocheck(head->str));
  return true;
}

static void append_card(GString *html, const fb_site_page *from, const fb_site_page *page) {
  g_autofree char *address = g_strconcat(page->document->name, ".html", NULL);
  g_autofree char *href = fb_page_href(from, address);
  fb_html(html, "<li><a href=\"%s\">", href);

  const fb_picture *picture = fb_page_picture(page);
  if (picture) {
    g_autofree char *source = fb_page_href(from, picture->address);
    fb_html(html, "<img src=\"%s\" alt=\"\" loading=\"lazy\">", source);
  }
  fb_html(html, "<strong>%s</strong></a><p>%s</p></li>\n", fb_json_string(page->document->outline, "title"),
          fb_page_summary(page));
}

static bool is_index(const fb_site_page *page) { return g_str_equal(page->document->name, INDEX); }

// The pages that follow `first`, round to the start, leaving out the index and the page that they are shown on.
static json_t *cards_of(const GArray *pages, const fb_site_page *from, guint first, guint most) {
  g_autoptr(GString) html = g_string_new(NULL);
  guint count = 0;
  for (guint i = 0; i < pages->len && count < most; i++) {
    const fb_site_page *page = &g_array_index(pages, fb_site_page, (first + i) % pages->len);
    if (page == from || is_index(page)) continue;
    append_card(html, from, page);
    count++;
  }
  return count ? json_sprintf("<ul class=\"cards\">\n%s</ul>", html->str) : json_string("");
}

static char *source_address(const fb_site *site) {
  g_autofree char *name = g_path_get_basename(site->options.source);
  return g_strconcat(FB_SITE_FILES, name, NULL);
}

static bool is_on_the_web(const char *source) { return g_uri_peek_scheme(source) != NULL; }

static void set_source(const fb_site_page *page, json_t *parts) {
  const char *source = page->site->options.source;
  if (!source) {
    fb_html_part(parts, "source", "Ask the author for its source");
    return;
  }
  g_autofree char *address = source_address(page->site);
  g_autofree char *href = is_on_the_web(source) ? g_strdup(source) : fb_page_href(page, address);
  if (page->site->options.archive)
    fb_html_part(parts, "source",
                 "Get <a href=\"%s\">its source</a> (<a href=\"%s" FB_LISTING_SUFFIX "\">list of files</a>)", href,
                 href);
  else fb_html_part(parts, "source", "Get <a href=\"%s\">its source</a>", href);
}

static void add_page(const fb_site_page *page, const char *name, const char *file, json_t *parts) {
  fb_html_part(parts, "root", "%s", page->root);
  fb_html_part(parts, "program", "%s", g_get_prgname());
  if (!g_str_equal(g_get_prgname(), "fieldbook")) fb_html_part(parts, "toolkit", ", which needs the fieldbook toolkit");
  set_source(page, parts);

  g_autoptr(GString) html = g_string_new(NULL);
  fb_html_fill(html, fb_is_yaml_project() ? "program_yaml.html" : "program.html", parts);
  json_object_set_new(parts, "about", json_string_nocheck(html->str));

  g_autofree char *address = g_strconcat(name, ".html", NULL);
  fb_html_fill(g_string_truncate(html, 0), file, parts);
  fb_output_add_text(page->site->output, address, html->str);
}

// A notebook named index is the site's first page, with the cards of all the others at its end.
static bool add_pages(const fb_site *site, const GArray *pages, GError **error) {
  bool has_index = false;
  for (guint i = 0; i < pages->len; i++) {
    const fb_site_page *page = &g_array_index(pages, fb_site_page, i);
    g_autoptr(json_t) parts = fb_page_parts(page);
    if (!set_head(page, parts, error)) return false;
    add_explore_controls(page, parts);

    has_index = has_index || is_index(page);
    json_object_set_new(parts, "cards",
                        is_index(page) ? cards_of(pages, page, 0, G_MAXUINT)
                                       : cards_of(pages, page, i + 1, MOST_ONWARD_CARDS));
    add_page(page, page->document->name, "page.html", parts);
  }
  if (has_index) return true;

  char no_root[] = "";
  const fb_site_page top = {.site = site, .root = no_root};
  g_autoptr(json_t) parts = json_pack("{so}", "cards", cards_of(pages, &top, 0, G_MAXUINT));
  add_page(&top, INDEX, "index.html", parts);
  return true;
}

static bool add_shared_files(const fb_site *site, GError **error) {
  for (size_t i = 0; i < FB_COUNT(shared_files); i++) add_asset(site, shared_files[i]);

  if (site->options.archive) {
    g_autofree char *address = source_address(site);
    g_autofree char *listing_address = g_strconcat(address, FB_LISTING_SUFFIX, NULL);
    fb_output_add(site->output, address, site->options.archive->bytes);
    fb_output_add_text(site->output, listing_address, site->options.archive->listing);
  } else if (site->options.source && !is_on_the_web(site->options.source)) {
    g_autofree char *address = source_address(site);
    g_autoptr(GBytes) bytes = fb_file_bytes(site->options.source, error);
    if (!bytes) return false;
    fb_output_add(site->output, address, bytes);
  }

  FB_EACH_IN(document, fb_document, site->documents)
    if (json_array_size(document->equations)) return copy_katex(site, error);
  return true;
}

typedef struct {
  const fb_site *site;
  GArray *pages;
} building;

static void open_page(void *context, size_t index) {
  const building *self = context;
  fb_document *document = &g_array_index(self->site->documents, fb_document, index);
  g_array_index(self->pages, fb_site_page, index) = fb_page_open(self->site, document);
}

static void draw_page(void *context, size_t index) {
  const building *self = context;
  fb_page_draw(&g_array_index(self->pages, fb_site_page, index));
}

bool fb_site_make(fb_store *store, GArray *documents, fb_site_options options, fb_output *output, GError **error) {
  g_autoptr(fb_plotters) plotters = fb_plotters_new();
  fb_site site = {.store = store, .options = options, .output = output, .documents = documents, .plotters = plotters};
  g_autoptr(GArray) pages = g_array_new(FALSE, TRUE, sizeof(fb_site_page));
  g_array_set_size(pages, documents->len);
  g_array_set_clear_func(pages, fb_page_clear);

  building work = {.site = &site, .pages = pages};
  fb_threads *threads = fb_store_threads(store);
  threads->each(threads, pages->len, open_page, &work);
  if (fb_documents_problem_count(documents) && !options.draft) return true;

  g_autoptr(GPtrArray) explore_data =
      fb_explore_documents(store, documents, options.is_preview, options.has_failed_jobs);
  if (fb_documents_problem_count(documents) && !options.draft) return true;

  g_autoptr(fb_variation) audit = fb_load_document_audits(store, documents);
  site.explore_data = explore_data;
  site.audit = audit;
  threads->each(threads, pages->len, draw_page, &work);
  return fb_documents_succeeded(documents, error) && add_pages(&site, pages, error) && add_shared_files(&site, error);
}
