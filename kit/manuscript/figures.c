#include "kit/manuscript/figures.h"

#include "kit/plot/manifest.h"

#include <math.h>

static void clear_figure(void *memory) {
  fb_print_figure *figure = memory;
  fb_spec_free(figure->spec);
  g_free(figure->directory);
}

// The run that a directory's name gives: STUDY or STUDY/CONTROL. NULL if it gives none.
static fb_spec *find_named_run(const fb_project *project, const char *directory) {
  g_autofree char *name = g_path_get_basename(directory);
  g_autofree char *parent = g_path_get_dirname(directory);
  g_autofree char *parent_name = g_path_get_basename(parent);

  const fb_study *study = fb_study_find(project, parent_name, NULL);
  g_autoptr(fb_spec) spec = study && FB_FIND(study->controls, "", name, NULL) ? fb_spec_new(study) : NULL;
  if (spec && fb_spec_choose(spec, name, NULL)) return g_steal_pointer(&spec);

  study = fb_study_find(project, name, NULL);
  return study ? fb_spec_new(study) : NULL;
}

// The run that `figures --out` drew there. A default run follows the study's defaults of today.
static fb_spec *find_listed_run(const fb_project *project, const char *path) {
  g_autoptr(json_t) manifest = fb_manifest_read(path, NULL);
  json_t *run = json_object_get(manifest, "run");
  if (!run) return NULL;
  if (!json_is_true(json_object_get(manifest, "default"))) return fb_spec_from_json(project, run, NULL);

  const fb_study *study = fb_study_find(project, fb_json_string(run, "study"), NULL);
  return study ? fb_spec_new(study) : NULL;
}

static void plan_figure(GArray *figures, const fb_project *project, const fb_manuscript *manuscript,
                        const fb_tex_graphic *graphic) {
  g_autofree char *directory = g_path_get_dirname(graphic->path);
  g_autoptr(fb_spec) spec = find_named_run(project, directory);
  if (!spec) spec = find_listed_run(project, graphic->path);
  if (!spec) return;

  FB_EACH(def, spec->study->figures) {
    g_autofree char *name = g_strconcat(def->name, ".pdf", NULL);
    g_autofree char *path = g_build_filename(directory, name, NULL);
    if (!g_str_equal(path + (g_str_equal(directory, ".") ? strlen("./") : 0), graphic->path)) continue;

    const fb_figure_options options = {.format = FB_FORMAT_PDF,
                                       .width = round(graphic->width) * FB_MM,
                                       .font_size = manuscript->font_size * FB_PT,
                                       .print = true,
                                       .letters = true};
    const fb_print_figure figure = {
        .spec = g_steal_pointer(&spec), .directory = g_steal_pointer(&directory), .def = def, .options = options};
    g_array_append_val(figures, figure);
    return;
  }
}

GArray *fb_plan_print_figures(const fb_project *project, const GPtrArray *manuscripts) {
  GArray *figures = g_array_new(FALSE, FALSE, sizeof(fb_print_figure));
  g_array_set_clear_func(figures, clear_figure);
  g_autoptr(GHashTable) planned_paths = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < manuscripts->len; i++) {
    const fb_manuscript *manuscript = manuscripts->pdata[i];
    FB_EACH_IN(graphic, fb_tex_graphic, manuscript->graphics)
      if (g_hash_table_add(planned_paths, graphic->path)) plan_figure(figures, project, manuscript, graphic);
  }
  return figures;
}
