// Documents' claims under variants: the stored audit, and the values behind a page's `explore:` controls.
#pragma once

#include "kit/audit/variation.h"
#include "kit/publish/document.h"

// With explore.js and explore.css, a page's controls then cost under 100 kB.
enum { FB_MAX_EXPLORE_BYTES = 75'000 };

// The documents' default audits, from the store alone. An invalid `audit:` field becomes a notice. The caller owns it.
fb_variation *fb_load_document_audits(fb_store *store, GArray *documents);

// For each document, the data that explore.js reads, deflated and in base64, or NULL if it has no controls. All runs
// form one batch. With `is_stored_only` nothing is stepped, and a document whose runs are missing gets a notice. An
// invalid `explore:` field becomes a problem. With `has_failed_jobs` a missing run failed on the cluster, and makes its
// claims undefined. The caller owns the array.
GPtrArray *fb_explore_documents(fb_store *store, GArray *documents, bool is_stored_only, bool has_failed_jobs);
