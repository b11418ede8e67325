// A page's links, claims and notices, and its HTML with every slot filled.
#include "kit/publish/page.h"

#include "kit/audit/range.h"
#include "kit/publish/privacy.h"

#include <stdlib.h>

#define SLOT "\xef\xb7\x90" // U+FDD0, which is no character; see page.lua

static const fb_document *document_at(const fb_site *site, const char *path) {
  g_autofree char *wanted = realpath(path, NULL);
  FB_EACH_IN(document, fb_document, site->documents) {
    g_autofree char *own = realpath(document->review->notebook->path, NULL);
    if (g_strcmp0(own, wanted) == 0) return document;
  }
  return NULL;
}

// Markdown that has no page is published as text, under the same rules of privacy as a notebook.
static void publish_markdown(fb_site_page *page, const char *target, char *path, const char *address) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  g_ptr_array_add(paths, path);
  g_autofree char *text = fb_read_text(path, &error);
  g_autoptr(GHashTable) ignored = text ? fb_find_ignored_paths(paths, &error) : NULL;
  if (!ignored) {
    fb_document_problem(page->document, target, "%s", error->message);
    return;
  }

  const char *reason = fb_get_privacy_reason(address, text, g_hash_table_contains(ignored, path));
  if (reason) {
    fb_document_problem(page->document, target, "%s is not published, since %s; remove this link", target, reason);
    return;
  }
  const fb_visibility_options options = {.targets = FB_TARGET_ALL, .removes_comments = true};
  g_autofree char *visible_text = fb_remove_hidden_content(path, text, options);
  fb_output_add_text(page->site->output, address, visible_text);
}

// A link to a notebook leads to its page, and any other file is published.
static char *settle_link(fb_site_page *page, const char *target) {
  const fb_site *site = page->site;
  g_autofree char *path = NULL;
  g_autofree char *address = fb_linked_address(page->document, site->options.notebooks, target, &path);
  if (!address) return g_strdup(target);

  const fb_document *other = document_at(site, path);
  if (!other && fb_is_notebook_name(path)) {
    publish_markdown(page, target, path, address);
    return fb_page_href(page, address);
  }
  g_autofree char *page_address = other ? g_strconcat(other->name, ".html", NULL) : NULL;
  if (!other) {
    g_autoptr(GError) error = NULL;
    g_autoptr(fb_generated) figure = fb_generated_find(site->store, path);
    g_autoptr(GBytes) bytes = fb_file_bytes(path, &error);
    if (figure && figure->staleness)
      fb_document_problem(page->document, target, "%s is stale: %s; run %s", path, figure->staleness,
                          fb_get_figures_command());
    if (bytes) fb_output_add(site->output, address, bytes);
    else fb_document_problem(page->document, target, "%s", error->message);
  }

  g_autofree char *href = fb_page_href(page, other ? page_address : address);
  return g_strconcat(href, target + strcspn(target, "#?"), NULL);
}

static void check_settings(fb_document *document) {
  const fb_study *study = document->review->study;
  const char *sliders = fb_document_setting(document, "sliders");
  const char *control = fb_document_setting(document, "control");
  g_autoptr(GError) error = NULL;

  if (*sliders && study) fb_page_check_sliders(document, study, sliders, "sliders:");
  if (*sliders && !study) fb_document_problem(document, "sliders:", "sliders need a study; name one with 'study:'");
  if (*control && study && !fb_same_name(control, "none") && !FB_FIND(study->controls, "control", control, &error))
    fb_document_problem(document, "control:", "%s", error->message);
}

static char *root_from(const char *name) {
  GString *root = g_string_new(NULL);
  for (const char *at = name; *at; at++)
    if (*at == '/') g_string_append(root, "../");
  return g_string_free(root, FALSE);
}

fb_site_page fb_page_open(const fb_site *site, fb_document *document) {
  fb_site_page page = {.site = site,
                       .document = document,
                       .root = root_from(document->name),
                       .links = g_ptr_array_new_with_free_func(g_free),
                       .images = g_array_new(FALSE, FALSE, sizeof(fb_page_image))};
  g_array_set_clear_func(page.images, fb_page_image_clear);
  check_settings(document);

  size_t index;
  json_t *item;
  json_array_foreach(json_object_get(document->outline, "links"), index, item)
    g_ptr_array_add(page.links, settle_link(&page, fb_json_string(item, "target")));
  json_array_foreach(json_object_get(document->outline, "images"), index, item) {
    fb_page_image image = {.given = item};
    fb_page_image_open(&page, &image);
    g_array_append_val(page.images, image);
  }
  return page;
}

void fb_page_clear(void *memory) {
  fb_site_page *page = memory;
  g_free(page->root);
  g_ptr_array_unref(page->links);
  g_array_unref(page->images);
  fb_picture_clear(&page->still);
  g_free(page->film);
}

// The scene is the first part, and the images are the rest.
static void draw_part(void *context, size_t index) {
  fb_site_page *page = context;
  if (index == 0) fb_page_shoot_scene(page, &page->document->error);
  else fb_page_image_draw(page, &g_array_index(page->images, fb_page_image, index - 1));
}

void fb_page_draw(fb_site_page *page) {
  fb_threads *threads = fb_store_threads(page->site->store);
  threads->each(threads, page->images->len + 1, draw_part, page);
  FB_EACH_IN(image, fb_page_image, page->images)
    if (!page->document->error) page->document->error = g_steal_pointer(&image->error);
}

const fb_picture *fb_page_picture(const fb_site_page *page) {
  if (page->still.address) return &page->still;
  FB_EACH_IN(image, fb_page_image, page->images)
    if (image->picture.address && !(image->generated && image->generated->staleness)) return &image->picture;
  return NULL;
}

const char *fb_page_summary(const fb_site_page *page) {
  const char *subtitle = fb_json_string(page->document->outline, "subtitle");
  const fb_study *study = page->document->review->study;
  return !*subtitle && study && study->summary ? study->summary : subtitle;
}

static bool is_given(const fb_finding *finding) { return finding && g_str_equal(finding->kind, "given"); }

static void append_claim(GString *html, const fb_finding *finding, size_t index) {
  const char *kind = is_given(finding) ? "given" : "checked";
  const bool fails = !finding || finding->verdict.problem;
  fb_html(html, " class=\"claim %s%s\" href=\"#fb-evidence-%zu\" aria-describedby=\"fb-evidence-%zu\"", kind,
          fails ? " failing" : "", index + 1, index + 1);
}

// The value in the sentence's unit follows, where that differs from the formula's.
static void append_measured(GString *html, const fb_notebook *notebook, const fb_finding *finding) {
  fb_html(html, "<dt>Measured</dt><dd>%s</dd>", finding->verdict.measured);
  if (!finding->formula || finding->verdict.problem) return;

  g_autofree char *converted = fb_format_in_text_unit(notebook, finding->claim, finding->formula);
  if (converted) fb_html(html, "<dt>Converted</dt><dd>%s</dd>", converted);
}

static void append_evidence(const fb_site_page *page, GString *html, const fb_finding *finding) {
  if (!finding) {
    g_string_append(html, "<dt>Fails</dt><dd>This was not checked.</dd>");
    return;
  }
  if (is_given(finding)) {
    g_string_append(html, "<dt>Given</dt><dd>This number is quoted, not measured.</dd>");
    return;
  }

  g_autofree char *formula = g_strstrip(g_strdup(finding->claim->formula));
  if (finding->claim->struck && !finding->verdict.problem)
    g_string_append(html, "<dt>Retracted</dt><dd>This statement was checked, and is false.</dd>");
  fb_html(html, "<dt>Formula</dt><dd><code>%s</code></dd>", formula);
  if (finding->verdict.measured) append_measured(html, page->document->review->notebook, finding);
  fb_page_append_audit(fb_variation_find(page->site->audit, finding->claim), html);
  if (finding->verdict.problem) fb_html(html, "<dt>Fails</dt><dd>%s</dd>", finding->verdict.problem);

  g_autofree char *command = finding->formula ? fb_claim_command(finding->formula) : NULL;
  if (command)
    fb_html(html, "<dt>Reproduce</dt><dd><pre class=\"command\">%s%s</pre></dd>", fb_get_program_prefix(), command);
}

static void append_slot(const fb_site_page *page, GString *html, const char *slot) {
  const fb_document *document = page->document;
  const char *space = strchr(slot, ' ');
  const size_t index = space ? g_ascii_strtoull(space, NULL, 10) : SIZE_MAX;
  const fb_page_image *image = index < page->images->len ? &g_array_index(page->images, fb_page_image, index) : NULL;

  if (g_str_has_prefix(slot, "claim") && index < document->claims->len)
    append_claim(html, document->claims->pdata[index], index);
  if (g_str_has_prefix(slot, "link") && index < page->links->len)
    fb_html(html, "%s", (char *)page->links->pdata[index]);
  if (g_str_has_prefix(slot, "figure") && image) g_string_append(html, image->attributes->str);
  if (g_str_has_prefix(slot, "image") && image) g_string_append(html, image->html->str);
  if (g_str_has_prefix(slot, "tools") && image) g_string_append(html, image->tools->str);
  if (!g_str_has_prefix(slot, "equation")) return;

  const char *typeset = fb_json_string(json_array_get(document->equations, index), "html");
  json_t *written = json_array_get(json_object_get(document->outline, "equations"), index);
  if (*typeset) g_string_append(html, typeset);
  else fb_html(html, "<code class=\"failing\">%s</code>", fb_json_string(written, "tex"));
}

static json_t *with_slots_filled(const fb_site_page *page, const char *text) {
  g_autoptr(GString) html = g_string_new(NULL);
  g_auto(GStrv) pieces = g_strsplit(text, SLOT, -1);
  for (size_t i = 0; pieces[i]; i++) {
    if (i % 2) append_slot(page, html, pieces[i]);
    else g_string_append(html, pieces[i]);
  }
  return json_string_nocheck(html->str);
}

static void append_failures(GString *html, const fb_document *document) {
  g_autoptr(GString) items = g_string_new(NULL);
  FB_EACH_IN(finding, fb_finding, document->review->findings)
    if (finding->verdict.problem) fb_html(items, "<li>Line %zu: %s</li>", finding->line, finding->verdict.problem);
  FB_EACH_IN(remark, fb_remark, document->remarks) {
    g_autofree char *item = g_markup_printf_escaped("<li>Line %zu: %s</li>", remark->line, remark->message);
    if (!remark->is_notice && !strstr(items->str, item)) g_string_append(items, item);
  }
  if (items->len)
    g_string_append_printf(html, "<aside class=\"draft\"><strong>Draft: these checks fail</strong><ul>%s</ul></aside>",
                           items->str);
}

static void append_key(GString *html, const fb_document *document, bool is_draft) {
  bool has_checked = false;
  bool has_given = false;
  FB_EACH_IN(finding, fb_finding, document->review->findings) {
    has_given = has_given || is_given(finding);
    has_checked = has_checked || (finding->claim && !is_given(finding));
  }
  if (!has_checked) return;

  const char *checked = is_draft ? "is checked against the running model, and in this draft some checks fail"
                                 : "was checked against the running model when this page was built";
  const char *given =
      has_given ? ", unless <span class=\"claim given\">its dots are grey</span>, which means that it is only quoted"
                : "";
  g_autoptr(json_t) words = json_pack("{ss ss}", "checked", checked, "given", given);
  fb_html_fill(html, "key.html", words);
}

static void set_part(json_t *parts, const char *name, GString *html) {
  json_object_set_new(parts, name, json_string_nocheck(html->str));
  g_string_truncate(html, 0);
}

json_t *fb_page_parts(const fb_site_page *page) {
  const fb_document *document = page->document;
  json_t *parts = json_object();
  const char *name;
  json_t *text;
  json_object_foreach(json_object_get(document->outline, "html"), name, text)
    json_object_set_new(parts, name, with_slots_filled(page, json_string_value(text)));

  fb_html_part(parts, "lang", "%s", fb_json_string(document->outline, "lang"));
  fb_html_part(parts, "title", "%s", fb_json_string(document->outline, "title"));
  fb_html_part(parts, "summary", "%s", fb_page_summary(page));

  g_autoptr(GString) html = g_string_new(NULL);
  fb_page_append_scene(page, html);
  set_part(parts, "scene", html);

  append_failures(html, document);
  const bool is_draft = html->len;
  set_part(parts, "failures", html);

  append_key(html, document, is_draft);
  set_part(parts, "key", html);

  for (guint i = 0; i < document->claims->len; i++) {
    fb_html(html, "<dl id=\"fb-evidence-%u\">", i + 1);
    append_evidence(page, html, document->claims->pdata[i]);
    g_string_append(html, "</dl>\n");
  }
  set_part(parts, "evidence", html);
  return parts;
}
