#include "kit/plot/manifest.h"

#include "kit/backend/kit_digests.h"
#include "kit/plot/mark.h"
#include "kit/plot/output.h"
#include "kit/plot/uses.h"

#define FORMAT "fieldbook-manifest"
#define FILE_NAME "manifest.json"
#define KIT_SOURCE "(fieldbook)" // stands among the sources for the kit's own drawing code

// Version 2 adds "sources", and each figure's "code". A figure without that is checked by all the rest.
enum { VERSION = 2 };

// A figure's code may read files or globals that no list of uses covers. Only drawing it again shows a change to those.
static const char *get_impurity(fb_store *store, const fb_spec *spec, const fb_figure_def *def) {
  const fb_code *code = fb_get_figure_code(fb_store_codebase(store), spec->study, def);
  return code->purity > FB_ALLOCATES ? code->impurity : NULL;
}

static char *checksum_default_drawing(fb_store *store, const fb_spec *spec, const fb_figure_def *def, GError **error) {
  g_autoptr(GPtrArray) uses = fb_uses_new();
  g_autoptr(GBytes) file = fb_store_prepare_drawing(store, spec, def, error)
                               ? fb_figure_make(store, spec, def, (fb_figure_options){0}, uses, error)
                               : NULL;
  return file ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file) : NULL;
}

static bool check_drawing(fb_store *store, const fb_spec *spec, const fb_figure_def *def, json_t *entry,
                          GError **error) {
  const char *impurity = get_impurity(store, spec, def);
  g_autofree char *checksum = impurity ? checksum_default_drawing(store, spec, def, error) : NULL;
  if (!checksum) return !impurity;

  return g_str_equal(checksum, fb_json_string(entry, "drawing")) ||
         fb_error(error, "its code %s, and now draws something else", impurity);
}

json_t *fb_manifest_entry(fb_store *store, const fb_spec *spec, const fb_figure_def *def, GBytes *file,
                          const GPtrArray *uses, GError **error) {
  g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file);
  const bool is_pure = !get_impurity(store, spec, def);
  g_autofree char *drawing = is_pure ? NULL : checksum_default_drawing(store, spec, def, error);
  json_t *recorded = is_pure || drawing ? fb_record_uses(store, spec, uses, error) : NULL;
  if (!recorded) return NULL;

  return json_pack("{ss ss* ss ss* so}", "figure", def->name, "with", def->with, "sha256", checksum, "drawing", drawing,
                   "uses", recorded);
}

static char *path_beside(const char *figure_path) {
  g_autofree char *folder = g_path_get_dirname(figure_path);
  return g_build_filename(folder, FILE_NAME, NULL);
}

// Web projects keep manifest.json files of their own. One of ours may be damaged, as by a merge.
static bool is_someone_elses(const char *path) {
  g_autofree char *text = NULL;
  return g_file_get_contents(path, &text, NULL, NULL) && *text && !strstr(text, "\"" FORMAT "\"");
}

json_t *fb_manifest_read(const char *figure_path, GError **error) {
  g_autofree char *path = path_beside(figure_path);
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || is_someone_elses(path)) return NULL;
  return fb_read_json(path, FORMAT, VERSION, error);
}

json_t *fb_manifest_find(json_t *manifest, const char *figure_path) {
  g_autofree char *name = g_path_get_basename(figure_path);
  return json_object_get(json_object_get(manifest, "figures"), name);
}

static bool matches_checksum(json_t *entry, const char *figure_path) {
  g_autofree char *checksum = fb_file_checksum(figure_path);
  return g_str_equal(checksum, fb_json_string(entry, "sha256"));
}

static bool check_manifest_is_ours(const char *path, GError **error) {
  return !is_someone_elses(path) ||
         fb_error(error, "%s belongs to something else; draw the figures into another folder", path);
}

bool fb_manifest_may_draw(const char *figure_path, GError **error) {
  g_autofree char *path = path_beside(figure_path);
  if (!check_manifest_is_ours(path, error)) return false;
  if (fb_may_replace_picture(figure_path, NULL)) return true;

  // A figure from before there were marks is known by its manifest.
  g_autoptr(json_t) manifest = fb_manifest_read(figure_path, NULL);
  return matches_checksum(fb_manifest_find(manifest, figure_path), figure_path) ||
         fb_may_replace_picture(figure_path, error);
}

// Sources.

enum { SHORT_DIGEST = 16 };

static json_t *digest_today(const fb_store *store, const char *source) {
  if (g_str_equal(source, KIT_SOURCE)) return json_stringn(fb_kit_drawing_digest, SHORT_DIGEST);
  return json_stringn(fb_digest_text(fb_source_digest(fb_store_codebase(store), source)).text, SHORT_DIGEST);
}

// Each with its digest; NULL for a program that does not know its own.
static json_t *sources_of(const fb_store *store, const fb_study *study) {
  const GPtrArray *names = fb_study_sources(fb_store_codebase(store), study);
  if (!names) return NULL;

  json_t *sources = json_object();
  for (guint i = 0; i < names->len; i++)
    json_object_set_new(sources, names->pdata[i], digest_today(store, names->pdata[i]));
  json_object_set_new(sources, KIT_SOURCE, digest_today(store, KIT_SOURCE));
  return sources;
}

static json_t *digest_of_all(json_t *sources) {
  g_autofree char *text = json_dumps(sources, JSON_COMPACT | JSON_SORT_KEYS);
  return json_stringn(fb_digest_text(fb_digest_of(text, text ? strlen(text) : 0)).text, SHORT_DIGEST);
}

// The list is the manifest's, not today's: another compiler may reach other files, but no file can come to matter
// unless one that is listed changes.
static bool check_sources(const fb_store *store, const fb_study *study, json_t *manifest, json_t *entry,
                          GError **error) {
  json_t *code = json_object_get(entry, "code");
  if (!code || !fb_study_sources(fb_store_codebase(store), study)) return true;

  json_t *sources = json_object_get(manifest, "sources");
  const char *name;
  json_t *then;
  json_object_foreach(sources, name, then) {
    g_autoptr(json_t) now = digest_today(store, name);
    if (json_equal(then, now)) continue;
    return fb_error(error, "%s has changed since it was drawn",
                    g_str_equal(name, KIT_SOURCE) ? "fieldbook itself" : name);
  }

  g_autoptr(json_t) all = digest_of_all(sources);
  return json_equal(all, code) || fb_error(error, "the study's code has changed since it was drawn");
}

// Writing.

static bool is_of_run(json_t *manifest, json_t *run) {
  json_t *old_run = json_object_get(manifest, "run");
  g_autofree char *text = fb_json_text(run);
  g_autofree char *old_text = old_run ? fb_json_text(old_run) : NULL;
  return g_strcmp0(text, old_text) == 0;
}

// In the study's order. `old` may be NULL.
static json_t *merged_entries(const char *folder, const fb_study *study, json_t *fresh, json_t *old) {
  json_t *figures = json_object();
  FB_EACH(def, study->figures)
    for (fb_file_format format = FB_FORMAT_SVG; format <= FB_FORMAT_PDF; format++) {
      g_autofree char *name = g_strconcat(def->name, ".", fb_format_extension(format), NULL);
      g_autofree char *file = g_build_filename(folder, name, NULL);

      json_t *entry = json_object_get(fresh, name);
      if (!entry && g_file_test(file, G_FILE_TEST_EXISTS)) entry = fb_manifest_find(old, name);
      if (entry) json_object_set(figures, name, entry);
    }
  return figures;
}

bool fb_manifest_write(fb_store *store, const char *folder, const fb_spec *spec, json_t *entries, GError **error) {
  g_autofree char *path = g_build_filename(folder, FILE_NAME, NULL);
  if (!check_manifest_is_ours(path, error)) return false;

  g_autoptr(json_t) sources = sources_of(store, spec->study);
  const char *name;
  json_t *entry;
  json_object_foreach(sources ? entries : NULL, name, entry) json_object_set_new(entry, "code", digest_of_all(sources));

  g_autoptr(json_t) old = fb_manifest_read(path, NULL);
  g_autoptr(json_t) run = fb_spec_to_json(spec, NULL);
  json_t *figures = merged_entries(folder, spec->study, entries, is_of_run(old, run) ? old : NULL);
  g_autoptr(json_t) manifest = json_pack("{ss si sb sO sO* so}", "format", FORMAT, "version", VERSION, "default",
                                         fb_spec_is_default(spec), "run", run, "sources", sources, "figures", figures);
  return fb_write_json(path, manifest, error);
}

// Checking.

fb_spec *fb_manifest_run(const fb_project *project, const char *figure_path, GError **error) {
  g_autoptr(json_t) manifest = fb_manifest_read(figure_path, error);
  json_t *entry = fb_manifest_find(manifest, figure_path);
  if (!entry) {
    if (!*error) fb_set_error(error, "%s is not a generated figure: no " FILE_NAME " beside it lists it", figure_path);
    return NULL;
  }
  g_autoptr(fb_spec) spec = fb_spec_from_json(project, json_object_get(manifest, "run"), error);
  if (spec && fb_spec_choose(spec, fb_json_string(entry, "with"), error)) return g_steal_pointer(&spec);
  g_prefix_error(error, "the manifest of %s: ", figure_path);
  return NULL;
}

void fb_manifest_plan(fb_store *store, fb_batch *batch, json_t *manifest, json_t *entry) {
  g_autoptr(fb_spec) spec = fb_spec_from_json(fb_store_project(store), json_object_get(manifest, "run"), NULL);
  if (spec && check_sources(store, spec->study, manifest, entry, NULL))
    fb_plan_uses(store, batch, spec, json_object_get(entry, "uses"));
}

typedef struct {
  fb_store *store;
  const fb_spec *spec;
  json_t *uses;
} comparison;

static GBytes *compare(void *context, GError **error) {
  const comparison *self = context;
  return fb_compare_uses(self->store, self->spec, self->uses, error) ? g_bytes_new(NULL, 0) : NULL;
}

// That they agree is stored, since finding it out means loading every series that the figure read.
static bool check_uses(fb_store *store, const fb_spec *spec, const fb_figure_def *def, json_t *uses, GError **error) {
  g_autofree char *run = fb_spec_key(spec);
  g_autofree char *listed = json_dumps(uses, JSON_COMPACT);
  g_autofree char *words = g_strconcat("uses agree ", run, listed, NULL);

  comparison self = {.store = store, .spec = spec, .uses = uses};
  const fb_recipe recipe = {.words = words, .study = spec->study, .figure = def};
  g_autoptr(GBytes) agreed = fb_store_file(store, recipe, compare, &self, error);
  return agreed != NULL;
}

bool fb_manifest_check(fb_store *store, json_t *manifest, json_t *entry, const char *figure_path, GError **error) {
  if (!matches_checksum(entry, figure_path)) return fb_error(error, "the file has changed since it was drawn");

  g_autoptr(fb_spec) spec = fb_spec_from_json(fb_store_project(store), json_object_get(manifest, "run"), error);
  if (!spec) return false;
  if (json_is_true(json_object_get(manifest, "default")) && !fb_spec_is_default(spec))
    return fb_error(error, "the study's defaults have changed");

  const fb_figure_def *def = FB_FIND(spec->study->figures, "figure", fb_json_string(entry, "figure"), error);
  if (!def) return false;
  if (!g_str_equal(def->with ? def->with : "", fb_json_string(entry, "with")))
    return fb_error(error, "the figure is now drawn from another run");

  return check_sources(store, spec->study, manifest, entry, error) &&
         check_uses(store, spec, def, json_object_get(entry, "uses"), error) &&
         check_drawing(store, spec, def, entry, error);
}
