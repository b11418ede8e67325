#include "kit/host/spec.h"

void fb_release_spec(void *spec) { fb_spec_free(spec); }

char *fb_spec_key(const fb_spec *spec) {
  g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
  const double head[] = {(double)spec->seed, (double)spec->ticks, spec->dt,
                         spec->study->command ? spec->asked_duration : 0};
  g_checksum_update(digest, (const guchar *)spec->study->name, -1);
  g_checksum_update(digest, (const guchar *)head, sizeof head);
  g_checksum_update(digest, spec->params, (gssize)spec->model->params_size);

  for (size_t i = 0; i < spec->input_count; i++) {
    const fb_input *input = &spec->inputs[i];
    const double fields[] = {(double)input->tick, input->kind,    input->index,
                             input->down,         input->x + 0.0, input->y + 0.0};
    g_checksum_update(digest, (const guchar *)fields, sizeof fields);
  }
  return g_strdup(g_checksum_get_string(digest));
}

char *fb_describe_spec(const fb_spec *spec) {
  g_autoptr(fb_spec) defaults = fb_spec_new(spec->study);
  GString *label = g_string_new(spec->study->name);

  FB_EACH(row, fb_spec_rows(spec))
    if (fb_param_differs(row, spec->params, defaults->params))
      g_string_append_printf(label, " %s=%.60s,", row->name, fb_param_typed(row, spec->params).text);
  if (spec->dt != defaults->dt) g_string_append_printf(label, " dt=%s,", fb_exact(spec->dt).text);
  if (spec->asked_duration != defaults->asked_duration)
    g_string_append_printf(label, " duration=%s,", fb_exact(fb_spec_duration(spec)).text);

  g_string_append_printf(label, " seed=%" G_GUINT64_FORMAT "%s", spec->seed, spec->input_count ? ", with inputs" : "");
  return g_string_free(label, FALSE);
}
