#include "kit/backend/code.h"

#include "kit/backend/kit_digests.h"
#include "kit/backend/linking.h"
#include "kit/backend/sources.h"
#include "kit/sim/memory.h"
#include "kit/sim/spec.h"

#include <pthread.h>

typedef struct {
  fb_code code;
  fb_reach *reach;
  char *impurity;
  GPtrArray *sources;
} analysis;

struct fb_codebase {
  const fb_project *project;
  pthread_mutex_t lock;
  fb_objects *objects; // NULL until it is first needed, as is `link`
  fb_link_record link;
  fb_sources *sources;
  GHashTable *analyses; // by study and subject
  GHashTable *purities; // by symbol
};

static void free_analysis(void *memory) {
  analysis *self = memory;
  fb_reach_free(self->reach);
  g_free(self->impurity);
  g_clear_pointer(&self->sources, g_ptr_array_unref);
  g_free(self);
}

fb_codebase *fb_codebase_new(const fb_project *project) {
  fb_codebase *codebase = g_new(fb_codebase, 1);
  *codebase = (fb_codebase){.project = project,
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .sources = fb_sources_new(project),
                            .analyses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_analysis),
                            .purities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  return codebase;
}

void fb_codebase_free(fb_codebase *codebase) {
  g_hash_table_unref(codebase->analyses);
  g_hash_table_unref(codebase->purities);
  g_clear_pointer(&codebase->objects, fb_objects_free);
  fb_clear_link_record(&codebase->link);
  fb_sources_free(codebase->sources);
  g_free(codebase);
}

// The part of a study that is compiled, or NULL.
static const fb_study *get_compiled_study(const fb_study *study) { return study->definition ? study->base : study; }

// Where the compiled study's struct lies among the objects; nowhere if the build did not keep them.
static fb_place locate_study(fb_codebase *codebase, const fb_study *study) {
  const fb_project *project = codebase->project;
  if (!codebase->objects) {
    codebase->objects = fb_objects_new(project->code);
    codebase->link = fb_read_link_record();
  }

  for (size_t i = 0; project->symbols && project->symbols[i]; i++)
    if (get_compiled_study(project->studies[i]) == study) return fb_find_symbol(codebase->objects, project->symbols[i]);
  return (fb_place){0};
}

static fb_purity get_purity(fb_codebase *codebase, const char *name) {
  void *cached;
  if (g_hash_table_lookup_extended(codebase->purities, name, NULL, &cached)) return GPOINTER_TO_UINT(cached);

  const fb_purity purity = fb_get_symbol_purity(name);
  g_hash_table_insert(codebase->purities, g_strdup(name), GUINT_TO_POINTER(purity));
  return purity;
}

// gcc calls a function's own variable "name.0", and clang "function.name".
static char *describe_variable(const char *name) {
  const char *dot = strrchr(name, '.');
  const size_t length = dot && g_ascii_isdigit(dot[1]) ? (size_t)(dot - name) : strlen(name);
  return g_strdup_printf("uses the static or global variable %.*s", (int)length, name);
}

static int compare_strings(const void *a, const void *b) { return strcmp(a, b); }

static void judge_purity(fb_codebase *codebase, analysis *self) {
  fb_code *code = &self->code;
  const char *worst_call = NULL;
  g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(self->reach->outside), compare_strings);

  for (const GList *link = names; link; link = link->next) {
    const fb_purity purity = get_purity(codebase, link->data);
    if (purity == FB_HAS_HIDDEN_STATE && !code->library_call && !fb_is_system_symbol(link->data))
      code->library_call = link->data;
    if (fb_is_random_generator(link->data)) code->random_call = link->data;
    code->allocates |= purity == FB_ALLOCATES;
    if (purity > code->purity) worst_call = link->data;
    code->purity = MAX(code->purity, purity);
  }

  if (self->reach->variables->len) self->impurity = describe_variable(self->reach->variables->pdata[0]);
  else if (worst_call) self->impurity = g_strconcat("calls ", worst_call, NULL);
  if (self->reach->variables->len || !code->is_known) code->purity = FB_HAS_HIDDEN_STATE;

  code->has_variables = self->reach->variables->len > 0;
  code->impurity = self->impurity;
}

static void add_shaders(fb_reach *reach, fb_codebase *codebase) {
  g_autoptr(GPtrArray) shaders = fb_shaders_of(codebase->sources, reach);
  for (guint i = 0; i < shaders->len; i++) {
    const fb_asset *shader = fb_find_asset(codebase->project->assets, shaders->pdata[i]);
    fb_digest_add(&reach->digest, shader->bytes, shader->size);
  }
}

static void update_digest(const fb_codebase *codebase, analysis *self) {
  self->code.digest = self->code.is_known ? self->reach->digest : fb_digest_of_file("/proc/self/exe");
  FB_DIGEST_ADD(&self->code.digest, codebase->link.digest);
}

static char *make_key(const fb_study *study, const char *subject) {
  return g_strconcat(study->name, " ", subject, NULL);
}

static analysis *lookup_analysis(const fb_codebase *codebase, const fb_study *study, const char *subject) {
  g_autofree char *key = make_key(study, subject);
  return g_hash_table_lookup(codebase->analyses, key);
}

// Takes over the reach.
static analysis *add_analysis(fb_codebase *codebase, const fb_study *study, const char *subject, fb_reach *reach,
                              fb_place root) {
  // Through its study's struct, code can get at any part of the study.
  if (g_hash_table_contains(reach->outside, "fb_study_of")) fb_reach_place(reach, root);
  add_shaders(reach, codebase);

  analysis *self = g_new(analysis, 1);
  *self = (analysis){.reach = reach, .code.is_known = root.section != NULL};
  judge_purity(codebase, self);
  update_digest(codebase, self);
  g_hash_table_insert(codebase->analyses, make_key(study, subject), self);
  return self;
}

// A parameter's default, range and help do not enter a step, since a run holds its values.
static void reach_model(fb_reach *reach, const fb_study *study, fb_place root) {
  static const size_t functions[] = {offsetof(fb_model, start),           offsetof(fb_model, step),
                                     offsetof(fb_model, refusal),         offsetof(fb_model, live_size),
                                     offsetof(fb_model, scratch_size),    offsetof(fb_model, longest_step),
                                     offsetof(fb_model, create_state),    offsetof(fb_model, destroy_state),
                                     offsetof(fb_model, serialize_state), offsetof(fb_model, deserialize_state)};
  const fb_place place = fb_follow(reach->objects, root, offsetof(fb_study, model));
  if (!place.section) fb_reach_pointer(reach, root, offsetof(fb_study, model));
  for (size_t i = 0; i < FB_COUNT(functions); i++) fb_reach_pointer(reach, place, functions[i]);

  const fb_model *model = fb_model_of(study);
  FB_DIGEST_ADD(&reach->digest, model->state_size);
  FB_EACH(action, model->actions) FB_DIGEST_ADD(&reach->digest, action->held);

  FB_OWNED fb_param *rows = fb_params_flatten(model->params);
  FB_EACH(row, rows) {
    const size_t layout[] = {row->offset, row->type};
    FB_DIGEST_ADD(&reach->digest, layout);
  }
}

static void reach_samplers(fb_reach *reach, const fb_study *study, fb_place root) {
  const fb_place series = fb_follow(reach->objects, root, offsetof(fb_study, series));
  if (!series.section) fb_reach_pointer(reach, root, offsetof(fb_study, series));
  FB_EACH(def, study->series)
    fb_reach_pointer(reach, series, (size_t)(def - study->series) * sizeof *def + offsetof(fb_series_def, sample));

  const fb_place traces = fb_follow(reach->objects, root, offsetof(fb_study, traces));
  if (!traces.section) fb_reach_pointer(reach, root, offsetof(fb_study, traces));
  FB_EACH(def, study->traces) {
    const size_t start = (size_t)(def - study->traces) * sizeof *def;
    fb_reach_pointer(reach, traces, start + offsetof(fb_trace_def, width));
    fb_reach_pointer(reach, traces, start + offsetof(fb_trace_def, sample));
    FB_DIGEST_ADD(&reach->digest, def->every);
    FB_DIGEST_ADD(&reach->digest, def->interval);
  }
}

static bool calls_kit(const fb_reach *reach) {
  g_autoptr(GList) names = g_hash_table_get_keys(reach->outside);
  for (const GList *link = names; link; link = link->next)
    if (g_str_has_prefix(link->data, "fb_")) return true;
  return false;
}

// The analyses are called, and return, with the lock held. `study` is a compiled one.

static analysis *analyse_stepping(fb_codebase *codebase, const fb_study *study) {
  analysis *self = lookup_analysis(codebase, study, "stepping");
  if (self) return self;

  const fb_place root = locate_study(codebase, study);
  fb_reach *reach = fb_reach_new(codebase->objects);
  reach_model(reach, study, root);
  reach_samplers(reach, study, root);
  self = add_analysis(codebase, study, "stepping", reach, root);

  // Pure code can observe nothing that other code does.
  if (self->code.purity != FB_PURE) fb_reach_hidden_roots(reach, fb_is_used_by_libraries, &codebase->link);
  if (calls_kit(reach)) fb_digest_add_text(&reach->digest, fb_kit_measuring_digest);
  update_digest(codebase, self);
  return self;
}

static analysis *analyse_measuring(fb_codebase *codebase, const fb_study *study) {
  static const size_t lists[] = {offsetof(fb_study, model),  offsetof(fb_study, controls),
                                 offsetof(fb_study, series), offsetof(fb_study, traces),
                                 offsetof(fb_study, tables), offsetof(fb_study, measures)};
  analysis *self = lookup_analysis(codebase, study, "measuring");
  if (self) return self;

  const fb_place root = locate_study(codebase, study);
  fb_reach *reach = fb_reach_copy(analyse_stepping(codebase, study)->reach);
  for (size_t i = 0; i < FB_COUNT(lists); i++) fb_reach_pointer(reach, root, lists[i]);
  return add_analysis(codebase, study, "measuring", reach, root);
}

static analysis *analyse_sources(fb_codebase *codebase, const fb_study *study) {
  analysis *self = lookup_analysis(codebase, study, "sources");
  if (self) return self;

  const fb_study *compiled = get_compiled_study(study);
  const fb_place root = compiled ? locate_study(codebase, compiled) : (fb_place){0};
  self = g_new0(analysis, 1);
  self->reach = fb_reach_new(codebase->objects);
  fb_reach_place(self->reach, root);
  g_hash_table_insert(codebase->analyses, make_key(study, "sources"), self);

  if (root.section || !compiled) self->sources = fb_sources_of(codebase->sources, self->reach);
  if (self->sources && study->definition) g_ptr_array_add(self->sources, g_strdup(study->definition->name));
  return self;
}

static GHashTable *list_own_libraries(fb_codebase *codebase, const fb_reach *reach) {
  GHashTable *libraries = g_hash_table_new(g_str_hash, g_str_equal); // each to the first name that is called there
  g_autoptr(GList) names = g_list_reverse(g_list_sort(g_hash_table_get_keys(reach->outside), compare_strings));
  for (const GList *link = names; link; link = link->next) {
    const char *library =
        get_purity(codebase, link->data) == FB_HAS_HIDDEN_STATE ? fb_find_own_library(link->data) : NULL;
    if (library) g_hash_table_insert(libraries, GSIZE_TO_POINTER(library), link->data);
  }
  return libraries;
}

static const char *find_shared_call(fb_codebase *codebase, const fb_reach *callback, const fb_reach *stepping) {
  g_autoptr(GHashTable) called = list_own_libraries(codebase, callback);
  g_autoptr(GHashTable) stepped = list_own_libraries(codebase, stepping);
  g_autoptr(GList) libraries = g_hash_table_get_keys(called);
  for (const GList *link = libraries; link; link = link->next)
    if (g_hash_table_contains(stepped, link->data)) return g_hash_table_lookup(called, link->data);
  return NULL;
}

// An entry of one of a study's lists or, with no size, all that one of its pointers leads to.
typedef struct {
  size_t list_offset; // in fb_study
  size_t index, size;
} declaration;

static analysis *analyse_declaration(fb_codebase *codebase, const fb_study *study, declaration entry) {
  g_autofree char *subject = g_strdup_printf("%zu %zu", entry.list_offset, entry.index);
  analysis *self = lookup_analysis(codebase, study, subject);
  if (self) return self;

  const fb_place root = locate_study(codebase, study);
  fb_reach *reach = fb_reach_new(codebase->objects);
  fb_place location = fb_follow(reach->objects, root, entry.list_offset);
  if (!location.section || !entry.size) fb_reach_pointer(reach, root, entry.list_offset);
  location.offset += entry.index * entry.size;
  fb_reach_bytes(reach, location, entry.size);

  // Any callback can ask for a control's run, whose script is then called.
  const fb_place controls = fb_follow(reach->objects, root, offsetof(fb_study, controls));
  FB_EACH(control, study->controls)
    fb_reach_pointer(reach, controls,
                     (size_t)(control - study->controls) * sizeof *control + offsetof(fb_control, script));

  self = add_analysis(codebase, study, subject, reach, root);
  const fb_reach *stepping = analyse_stepping(codebase, study)->reach;
  self->code.shared_variable = fb_find_shared_variable(reach, stepping);
  if (self->code.library_call) self->code.shared_call = find_shared_call(codebase, reach, stepping);
  return self;
}

static const fb_code no_code = {.is_known = true};

static const fb_code *get_declaration_code(fb_codebase *codebase, const fb_study *compiled, declaration entry) {
  pthread_mutex_lock(&codebase->lock);
  const analysis *result = analyse_declaration(codebase, compiled, entry);
  pthread_mutex_unlock(&codebase->lock);
  return &result->code;
}

// Every list's entries start with a name. Those of the compiled study come first.
static const fb_code *get_entry_code(fb_codebase *codebase, const fb_study *study, size_t list_offset,
                                     const void *entry, size_t size) {
  const fb_study *compiled = get_compiled_study(study);
  const char *list = *(const char *const *)(const void *)((const char *)study + list_offset);
  const char *compiled_list =
      compiled ? *(const char *const *)(const void *)((const char *)compiled + list_offset) : NULL;
  const size_t index = (size_t)((const char *)entry - list) / size;

  for (size_t i = 0; i <= index; i++)
    if (!compiled_list || !*(const char *const *)(const void *)(compiled_list + i * size)) return &no_code;

  const declaration location = {.list_offset = list_offset, .index = index, .size = size};
  return get_declaration_code(codebase, compiled, location);
}

const fb_code *fb_get_measure_code(fb_codebase *codebase, const fb_study *study, const fb_measure_def *measure) {
  return get_entry_code(codebase, study, offsetof(fb_study, measures), measure, sizeof *measure);
}

const fb_code *fb_get_table_code(fb_codebase *codebase, const fb_study *study, const fb_table_def *table) {
  return get_entry_code(codebase, study, offsetof(fb_study, tables), table, sizeof *table);
}

const fb_code *fb_get_figure_code(fb_codebase *codebase, const fb_study *study, const fb_figure_def *figure) {
  return get_entry_code(codebase, study, offsetof(fb_study, figures), figure, sizeof *figure);
}

const fb_code *fb_get_scene_code(fb_codebase *codebase, const fb_study *study) {
  const fb_study *compiled = get_compiled_study(study);
  if (!compiled) return &no_code;

  const declaration pointer = {.list_offset = offsetof(fb_study, scene)};
  return get_declaration_code(codebase, compiled, pointer);
}

const fb_code *fb_get_stepping_code(fb_codebase *codebase, const fb_study *study) {
  const fb_study *compiled = get_compiled_study(study);
  if (!compiled) return &no_code;

  pthread_mutex_lock(&codebase->lock);
  const analysis *result = analyse_stepping(codebase, compiled);
  pthread_mutex_unlock(&codebase->lock);
  return &result->code;
}

fb_digest fb_get_measuring_digest(fb_codebase *codebase, const fb_study *study) {
  const fb_study *compiled = get_compiled_study(study);
  pthread_mutex_lock(&codebase->lock);
  fb_digest digest = compiled ? analyse_measuring(codebase, compiled)->code.digest : (fb_digest){0};
  pthread_mutex_unlock(&codebase->lock);

  if (study->definition) fb_digest_add(&digest, study->definition->bytes, study->definition->size);
  return digest;
}

static void copy_component(void *name, void *digest, void *components) {
  g_hash_table_insert(components, g_strdup(name), g_strdup(digest));
}

void fb_add_stepping_components(fb_codebase *codebase, const fb_study *study, GHashTable *components) {
  const fb_study *compiled = get_compiled_study(study);
  if (!compiled) return;

  pthread_mutex_lock(&codebase->lock);
  g_autoptr(GPtrArray) names = fb_sources_of(codebase->sources, analyse_stepping(codebase, compiled)->reach);
  pthread_mutex_unlock(&codebase->lock);

  for (guint i = 0; i < names->len; i++)
    g_hash_table_insert(components, g_strdup(names->pdata[i]),
                        g_strdup(fb_digest_text(fb_source_digest(codebase, names->pdata[i])).text));
  g_hash_table_foreach(codebase->link.components, copy_component, components);
}

const GPtrArray *fb_study_sources(fb_codebase *codebase, const fb_study *study) {
  pthread_mutex_lock(&codebase->lock);
  const analysis *result = analyse_sources(codebase, study);
  pthread_mutex_unlock(&codebase->lock);
  return result->sources;
}

fb_digest fb_source_digest(const fb_codebase *codebase, const char *name) {
  const fb_project *project = codebase->project;
  const fb_asset *file = fb_find_asset(project->code, name);
  if (!file) file = fb_find_asset(project->assets, name);

  for (const fb_study *const *study = project->studies; !file && *study; study++)
    if ((*study)->definition && g_str_equal((*study)->definition->name, name)) file = (*study)->definition;
  return file ? fb_digest_of_lines((const char *)file->bytes, file->size) : (fb_digest){0};
}
