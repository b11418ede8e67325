#include "kit/publish/variants.h"

#include "kit/audit/audit.h"
#include "kit/audit/exploration.h"

#include <zlib.h>

// A remark gets its own path and line.
static const char *skip_location(const GError *error, const char *field) {
  const char *start = strstr(error->message, field);
  return start ? start : error->message;
}

fb_variation *fb_load_document_audits(fb_store *store, GArray *documents) {
  fb_variation *audit = fb_variation_new_stored(store);
  FB_EACH_IN(document, fb_document, documents) {
    g_autoptr(GError) error = NULL;
    if (!fb_plan_audit(audit, document->review->notebook, (fb_audit_options){0}, &error))
      fb_document_notice(document, "audit:", "%s", skip_location(error, "audit: "));
  }
  fb_variation_run(audit);
  return audit;
}

static char *compress_json(json_t *data) {
  g_autofree char *text = json_dumps(data, JSON_COMPACT);
  const uLong text_size = strlen(text);
  uLongf size = compressBound(text_size);
  g_autofree unsigned char *deflated = g_malloc(size);
  if (compress(deflated, &size, (const unsigned char *)text, text_size) != Z_OK) g_error("zlib is out of memory");
  return g_base64_encode(deflated, size);
}

// `claims` follows the page's numbering, with null for a claim that no control changes.
static char *encode_exploration(fb_document *document, const fb_exploration *exploration) {
  const char *unused_name = fb_find_unused_control(exploration);
  if (unused_name) fb_document_notice(document, "explore:", "explore: no claim depends on %s", unused_name);

  json_t *claims = json_array();
  for (guint i = 0; i < document->claims->len; i++) {
    const fb_finding *finding = document->claims->pdata[i];
    json_t *claim = finding ? fb_encode_explored_claim(exploration, finding->claim) : NULL;
    json_array_append_new(claims, claim ? claim : json_null());
  }

  g_autoptr(json_t) data = json_pack("{so so}", "controls", fb_encode_controls(exploration), "claims", claims);
  g_autofree char *encoded = compress_json(data);
  if (strlen(encoded) <= FB_MAX_EXPLORE_BYTES) return g_steal_pointer(&encoded);

  fb_document_problem(document,
                      "explore:", "explore: its results take %zu bytes, above the maximum of %d; list fewer values",
                      strlen(encoded), FB_MAX_EXPLORE_BYTES);
  return NULL;
}

GPtrArray *fb_explore_documents(fb_store *store, GArray *documents, bool is_stored_only, bool has_failed_jobs) {
  g_autoptr(fb_variation) variation = is_stored_only ? fb_variation_new_stored(store) : fb_variation_new(store);
  g_autoptr(GPtrArray) explorations = g_ptr_array_new();
  FB_EACH_IN(document, fb_document, documents) {
    g_autoptr(GError) error = NULL;
    const fb_review *review = document->review;
    g_ptr_array_add(explorations, fb_plan_exploration(variation, review->notebook, review->study, &error));
    if (error) fb_document_problem(document, "explore:", "%s", skip_location(error, "explore: "));
  }
  fb_variation_run(variation);
  if (has_failed_jobs) fb_variation_fail_missing(variation, "its run failed on the cluster");

  GPtrArray *results = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_set_size(results, (int)documents->len);
  for (guint i = 0; i < documents->len; i++) {
    fb_document *document = &g_array_index(documents, fb_document, i);
    g_autoptr(fb_exploration) exploration = explorations->pdata[i];
    if (!exploration) continue;

    if (fb_is_exploration_complete(exploration)) results->pdata[i] = encode_exploration(document, exploration);
    else if (is_stored_only)
      fb_document_notice(document,
                         "explore:", "the preview has no controls until building the article has stored their runs");
    else fb_document_problem(document, "explore:", "explore: its runs were interrupted");
  }
  return results;
}
