#include "kit/plot/stored.h"

#include "kit/plot/manifest.h"
#include "kit/sim/activity.h"

#include <pango/pango.h>

typedef struct {
  fb_store *store;
  const fb_spec *spec;
  const fb_figure_def *def;
  fb_figure_options options;
} drawing;

// JSON of the entry and of the type that was kept, a zero byte, and the file.
static GBytes *draw(void *context, GError **error) {
  const drawing *self = context;
  if (!fb_store_prepare_drawing(self->store, self->spec, self->def, error)) return NULL;

  g_autoptr(GPtrArray) uses = fb_uses_new();
  double type_kept = 1;
  fb_figure_options options = self->options;
  options.type_kept = &type_kept;

  const fb_activity activity = {.spec = self->spec, .kind = "figure", .name = self->def->name};
  const fb_activity *outer = fb_enter_activity(&activity);
  g_autoptr(GBytes) file = fb_figure_make(self->store, self->spec, self->def, options, uses, error);
  fb_enter_activity(outer);

  g_autoptr(json_t) entry = file ? fb_manifest_entry(self->store, self->spec, self->def, file, uses, error) : NULL;
  if (!entry) return NULL;

  g_autoptr(json_t) facts = json_pack("{sO sf}", "entry", entry, "type_kept", type_kept);
  g_autofree char *text = json_dumps(facts, JSON_COMPACT);
  GString *both = g_string_new_len(text, (gssize)strlen(text) + 1);
  g_string_append_len(both, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));
  return g_string_free_to_bytes(both);
}

static char *describe(const drawing *self) {
  const fb_figure_options *options = &self->options;
  const fb_camera *camera = &self->spec->camera;
  g_autofree char *run = fb_spec_key(self->spec);
  g_autofree char *gnuplot = g_find_program_in_path("gnuplot");

  return g_strdup_printf("figure %s, camera %d %a %a %a, page %d %a %a %d %d %d, tools %" G_GUINT64_FORMAT " %s %s",
                         run, camera->shot, camera->yaw, camera->pitch, camera->zoom, (int)options->format,
                         options->width, options->font_size, options->print, options->white, options->letters,
                         gnuplot ? fb_file_stamp(gnuplot) : 0, cairo_version_string(), pango_version_string());
}

GBytes *fb_stored_figure(fb_store *store, const fb_spec *spec, const fb_figure_def *def, fb_figure_options options,
                         json_t **entry, GError **error) {
  drawing self = {.store = store, .spec = spec, .def = def, .options = options};
  g_autofree char *words = describe(&self);
  const fb_recipe recipe = {.words = words, .study = spec->study, .figure = def};
  g_autoptr(GBytes) both = fb_store_file(store, recipe, draw, &self, error);
  if (!both) return NULL;

  const char *text = g_bytes_get_data(both, NULL);
  const size_t start = strlen(text) + 1;
  g_autoptr(json_t) facts = json_loads(text, 0, NULL);
  if (entry) *entry = json_incref(json_object_get(facts, "entry"));
  if (options.type_kept) *options.type_kept = json_number_value(json_object_get(facts, "type_kept"));

  return g_bytes_new_from_bytes(both, start, g_bytes_get_size(both) - start);
}
