#include "kit/backend/placeholders.h"

#include <pthread.h>

struct fb_template_cache {
  pthread_mutex_t lock;
  GHashTable *templates; // by path
  GHashTable *names;     // each study to the set of placeholders that its command has
};

fb_template_cache *fb_template_cache_new(void) {
  fb_template_cache *cache = g_new(fb_template_cache, 1);
  *cache = (fb_template_cache){
      .lock = PTHREAD_MUTEX_INITIALIZER,
      .templates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
      .names = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref)};
  return cache;
}

void fb_template_cache_free(fb_template_cache *cache) {
  g_hash_table_unref(cache->templates);
  g_hash_table_unref(cache->names);
  g_free(cache);
}

// Called with the lock held.
static GBytes *load_template(fb_template_cache *cache, const char *path, GError **error) {
  GBytes *template = g_hash_table_lookup(cache->templates, path);
  char *text;
  gsize size;
  if (template || !g_file_get_contents(path, &text, &size, error)) return template;

  template = g_bytes_new_take(text, size);
  g_hash_table_insert(cache->templates, g_strdup(path), template);
  return template;
}

GBytes *fb_get_template(fb_template_cache *cache, const char *path, GError **error) {
  pthread_mutex_lock(&cache->lock);
  GBytes *template = load_template(cache, path, error);
  pthread_mutex_unlock(&cache->lock);
  return template;
}

typedef struct {
  const fb_spec *spec;
  const char *project;
  GHashTable *used_names; // may be NULL
  GString *result;
} expansion;

// Programs that read a count refuse "1e+06".
static fb_digits format_number(double number) {
  fb_digits digits = fb_exact(number);
  if (number == floor(number) && fabs(number) < 1e15) g_snprintf(digits.text, sizeof digits.text, "%.0f", number);
  return digits;
}

// NULL for an unknown name.
static char *get_value(const fb_spec *spec, const char *project, const char *name) {
  if (g_str_equal(name, "project")) return g_strdup(project);
  if (g_str_equal(name, "cores")) return g_strdup_printf("%d", MAX(spec->study->command->cores, 1));
  if (g_str_equal(name, "seed")) return g_strdup(format_number((double)spec->seed).text);
  if (g_str_equal(name, "dt") && fb_has_clock(spec->study)) return g_strdup(format_number(spec->dt).text);
  if (g_str_equal(name, "duration") && spec->study->duration > 0)
    return g_strdup(format_number(spec->asked_duration).text);

  FB_EACH(row, fb_spec_rows(spec)) {
    if (!g_str_equal(name, row->name)) continue;
    const bool is_number = row->type == FB_NUMBER || row->type == FB_INTEGER;
    return is_number ? g_strdup(format_number(fb_param_get(row, spec->params)).text) : fb_param_text(row, spec->params);
  }
  return NULL;
}

// Returns the length of the known placeholder that `text` starts with, or zero.
static size_t expand_placeholder(const expansion *self, const char *text, size_t size) {
  constexpr size_t MAX_NAME_BYTES = 200;
  const char *end = *text == '{' ? memchr(text, '}', MIN(size, MAX_NAME_BYTES)) : NULL;
  g_autofree char *name = end ? g_strndup(text + 1, (size_t)(end - text) - 1) : NULL;
  g_autofree char *value = name ? get_value(self->spec, self->project, name) : NULL;
  if (!value) return 0;

  g_string_append(self->result, value);
  if (self->used_names) g_hash_table_add(self->used_names, g_steal_pointer(&name));
  return (size_t)(end - text) + 1;
}

static GString *expand(expansion self, const char *text, size_t size, bool is_template) {
  self.result = g_string_sized_new(size);
  for (size_t i = 0; i < size;) {
    const bool is_escape = !is_template && (text[i] == '{' || text[i] == '}') && text[i + 1] == text[i];
    const bool is_variable = is_template && i > 0 && text[i - 1] == '$';
    const size_t length = is_escape || is_variable ? 0 : expand_placeholder(&self, text + i, size - i);
    if (!length) g_string_append_c(self.result, text[i]);
    i += length ? length : is_escape ? 2 : 1;
  }
  return self.result;
}

char *fb_expand_argument(const char *text, const fb_spec *spec, const char *project) {
  return g_string_free(expand((expansion){.spec = spec, .project = project}, text, strlen(text), false), FALSE);
}

GString *fb_expand_template(GBytes *template, const fb_spec *spec, const char *project) {
  return expand((expansion){.spec = spec, .project = project}, g_bytes_get_data(template, NULL),
                g_bytes_get_size(template), true);
}

static GHashTable *find_used_names(fb_template_cache *cache, const fb_study *study) {
  g_autoptr(fb_spec) spec = fb_spec_new(study);
  const expansion self = {
      .spec = spec, .project = "", .used_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};

  const fb_command_def *command = study->command;
  const char *const *const lists[] = {command->arguments, command->environment, command->inputs};
  for (size_t i = 0; i < FB_COUNT(lists); i++)
    for (const char *const *text = lists[i]; text && *text; text++)
      g_string_free(expand(self, *text, strlen(*text), false), TRUE);

  FB_EACH(template, command->templates) {
    GBytes *bytes = load_template(cache, template->source, NULL);
    if (bytes) g_string_free(expand(self, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), true), TRUE);
  }
  return self.used_names;
}

// The cache owns the set, which does not change.
static GHashTable *get_used_names(fb_template_cache *cache, const fb_study *study) {
  pthread_mutex_lock(&cache->lock);
  GHashTable *names = g_hash_table_lookup(cache->names, study);
  if (!names) {
    names = find_used_names(cache, study);
    g_hash_table_insert(cache->names, GSIZE_TO_POINTER(study), names);
  }
  pthread_mutex_unlock(&cache->lock);
  return names;
}

bool fb_command_has_placeholder(fb_template_cache *cache, const fb_study *study, const char *name) {
  return g_hash_table_contains(get_used_names(cache, study), name);
}

static int compare_strings(const void *a, const void *b) { return strcmp(a, b); }

fb_digest fb_digest_command_settings(fb_template_cache *cache, const fb_spec *spec) {
  g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(get_used_names(cache, spec->study)), compare_strings);
  fb_digest digest = {0};
  for (const GList *link = names; link; link = link->next) {
    g_autofree char *value = get_value(spec, "", link->data);
    fb_digest_add_text(&digest, link->data);
    fb_digest_add_text(&digest, value);
  }
  return digest;
}
