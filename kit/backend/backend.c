#include "kit/backend/backend.h"

#include "kit/backend/server.h"

const fb_backend *fb_choose_backend(fb_codebase *codebase, const fb_study *study) {
  if (study->command) return &fb_command_backend;

  const bool is_pure = !study->model || fb_get_stepping_code(codebase, study)->purity == FB_PURE;
  return is_pure || !fb_can_start_servers() ? &fb_in_process_backend : &fb_worker_backend;
}

bool fb_check_uncontested(fb_run_request *request, fb_server *server, GError **error) {
  request->contested_file = fb_find_contested_file(server);
  if (!request->contested_file) return true;

  g_clear_error(error);
  return fb_error(error, "several runs of %s write %s at once", request->spec->study->name, request->contested_file);
}

void fb_report_observed_inputs(const fb_run_request *request, fb_observer *observer, bool are_declared) {
  if (!request->report_inputs) return;

  g_autoptr(GPtrArray) lists = g_ptr_array_new();
  g_autoptr(GError) gap = NULL;
  fb_collect_observations(observer, are_declared, lists, &gap);
  request->report_inputs(request, lists, gap ? gap->message : NULL);
}

void fb_add_component(fb_digest *fingerprint, GHashTable *components, const char *name, fb_digest digest) {
  FB_DIGEST_ADD(fingerprint, digest);
  if (components) g_hash_table_insert(components, g_strdup(name), g_strdup(fb_digest_text(digest).text));
}
