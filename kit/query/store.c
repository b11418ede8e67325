// The store's memory: its runs, its answers, and who is waiting for which.
#include "kit/backend/placeholders.h"
#include "kit/host/pool.h"
#include "kit/query/memory.h"

enum { DEEPEST_QUESTION = 200 };

struct fb_answer {
  bool done;
  int depth;      // how many questions led to this one
  GSList *askers; // the unfinished answers that are waiting for it
  void *value;
  GDestroyNotify release;
  GError *error;

  GHashTable *inputs; // a set of dependency lists; NULL while there are none
  bool is_uncacheable;
};

static _Thread_local fb_answer *current_answer;

fb_answer *fb_current_answer(void) { return current_answer; }

fb_answer *fb_work_for(fb_answer *answer) {
  fb_answer *outer = current_answer;
  current_answer = answer;
  return outer;
}

static void free_answer(void *memory) {
  fb_answer *self = memory;
  if (self->value) self->release(self->value);
  g_clear_error(&self->error);
  g_clear_pointer(&self->inputs, g_hash_table_unref);
  g_free(self);
}

static void free_entry(void *memory) {
  fb_entry *entry = memory;
  fb_spec_free(entry->spec);
  g_free(entry->key);
  g_free(entry);
}

fb_store *fb_store_branch(fb_store *parent) {
  fb_store *store = g_new0(fb_store, 1);
  store->parent = parent;
  store->root = parent ? parent->root : store;
  store->swept_among = parent ? parent->swept_among : 1;
  store->is_job = parent && parent->is_job;
  store->entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_entry);
  store->answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_answer);
  return store;
}

static void close_backends(fb_store *store) {
  g_clear_pointer(&store->backends.launcher, fb_launcher_free);
  g_clear_pointer(&store->dependencies, fb_dependency_cache_free);
  g_clear_pointer(&store->run_directory, g_free);
}

void fb_store_configure(fb_store *store, fb_store_options options) {
  close_backends(store);
  store->options = options;
  if (options.folder) store->disk = fb_disk_new(options.folder, options.limit);

  g_auto(GStrv) own_environment = g_get_environ();
  store->dependencies =
      fb_dependency_cache_new(store->disk, options.environment ? options.environment : own_environment);
  store->run_directory = options.folder ? g_build_filename(options.folder, "runs", NULL) : g_strdup(g_get_tmp_dir());
  store->backends.launcher = fb_launcher_new(store->dependencies, fb_threads_count(store->backends.threads));
  store->backends.run_directory = store->run_directory;
}

fb_store *fb_store_new(const fb_project *project, fb_threads *threads) {
  fb_store *store = fb_store_branch(NULL);
  store->project = project;
  store->backends = (fb_backend_context){
      .codebase = fb_codebase_new(project), .threads = threads, .templates = fb_template_cache_new()};
  store->used_inputs = g_hash_table_new(NULL, NULL);
  pthread_mutex_init(&store->lock, NULL);
  pthread_mutex_init(&store->voice_lock, NULL);
  pthread_cond_init(&store->answered, NULL);

  fb_store_configure(store, (fb_store_options){0});
  return store;
}

void fb_store_free(fb_store *store) {
  if (!store) return;
  g_hash_table_unref(store->answers); // first, since a stepped run points to its entry's spec
  g_hash_table_unref(store->entries);

  close_backends(store);
  g_clear_pointer(&store->used_inputs, g_hash_table_unref);
  g_clear_pointer(&store->put_off, g_hash_table_unref);
  g_clear_pointer(&store->disk, fb_disk_free);
  g_clear_pointer(&store->backends.templates, fb_template_cache_free);
  g_clear_pointer(&store->backends.codebase, fb_codebase_free);
  g_free(store);
}

fb_store_options fb_store_options_of(const fb_store *store) { return store->root->options; }
const fb_project *fb_store_project(const fb_store *store) { return store->root->project; }
fb_threads *fb_store_threads(const fb_store *store) { return store->root->backends.threads; }
fb_codebase *fb_store_codebase(const fb_store *store) { return store->root->backends.codebase; }
void fb_store_expect(fb_store *store, const fb_batch *batch) { store->root->expected = batch; }
void fb_store_cancel(fb_store *store) { store->root->cancelled = true; }
size_t fb_store_runs_stepped(const fb_store *store) { return store->root->runs_stepped; }

fb_entry *fb_entry_for(fb_store *store, const fb_spec *spec) {
  g_autofree char *key = fb_spec_key(spec);
  fb_entry *entry = NULL;

  pthread_mutex_lock(&store->root->lock);
  for (const fb_store *holder = store; holder && !entry; holder = holder->parent)
    entry = g_hash_table_lookup(holder->entries, key);
  if (!entry) {
    entry = g_new(fb_entry, 1);
    *entry = (fb_entry){.store = store, .spec = fb_spec_copy(spec), .key = g_steal_pointer(&key)};
    g_hash_table_insert(store->entries, entry->key, entry);
  }
  pthread_mutex_unlock(&store->root->lock);
  return entry;
}

void fb_store_hold(fb_store *store, const fb_spec *spec) { fb_entry_for(store, spec); }

// Inputs. The static functions are called with the lock held.

static void add_input(fb_answer *answer, void *list) {
  if (!answer->inputs) answer->inputs = g_hash_table_new(NULL, NULL);
  g_hash_table_add(answer->inputs, list);
}

static void inherit_inputs(fb_answer *asker, const fb_answer *answer) {
  asker->is_uncacheable |= answer->is_uncacheable;
  if (!answer->inputs) return;

  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, answer->inputs);
  for (void *list; g_hash_table_iter_next(&iterator, &list, NULL);) add_input(asker, list);
}

void fb_add_current_inputs(fb_store *store, const GPtrArray *lists) {
  if (!lists->len) return;

  pthread_mutex_lock(&store->root->lock);
  for (guint i = 0; i < lists->len; i++) {
    if (current_answer) add_input(current_answer, lists->pdata[i]);
    g_hash_table_add(store->root->used_inputs, lists->pdata[i]);
  }
  pthread_mutex_unlock(&store->root->lock);
}

void fb_mark_uncacheable(fb_store *store) {
  pthread_mutex_lock(&store->root->lock);
  if (current_answer) current_answer->is_uncacheable = true;
  pthread_mutex_unlock(&store->root->lock);
}

static void add_key_to_array(void *key, [[maybe_unused]] void *value, void *array) { g_ptr_array_add(array, key); }

GPtrArray *fb_get_current_inputs(fb_store *store) {
  pthread_mutex_lock(&store->root->lock);
  GPtrArray *lists = current_answer->is_uncacheable ? NULL : g_ptr_array_new();
  if (lists && current_answer->inputs) g_hash_table_foreach(current_answer->inputs, add_key_to_array, lists);
  pthread_mutex_unlock(&store->root->lock);
  return lists;
}

fb_answer *fb_begin_result(void) {
  fb_answer *result = g_new(fb_answer, 1);
  *result = (fb_answer){.depth = current_answer ? current_answer->depth : 0,
                        .askers = current_answer ? g_slist_prepend(NULL, current_answer) : NULL};
  current_answer = result;
  return result;
}

void fb_end_result(fb_store *store, fb_answer *result) {
  current_answer = result->askers ? result->askers->data : NULL;
  pthread_mutex_lock(&store->root->lock);
  if (current_answer) inherit_inputs(current_answer, result);
  pthread_mutex_unlock(&store->root->lock);

  g_slist_free(result->askers);
  free_answer(result);
}

static void add_project_files(void *list, [[maybe_unused]] void *value, void *paths) {
  fb_add_project_files(list, paths);
}

GPtrArray *fb_store_project_inputs(fb_store *store) {
  GPtrArray *result = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  pthread_mutex_lock(&store->root->lock);
  g_hash_table_foreach(store->root->used_inputs, add_project_files, paths);
  pthread_mutex_unlock(&store->root->lock);

  for (const fb_study *const *study = store->root->project->studies; *study; study++)
    FB_EACH(template, (*study)->command ? (*study)->command->templates : NULL)
      g_hash_table_add(paths, g_strdup(template->source));

  g_hash_table_foreach(paths, add_key_to_array, result);
  g_hash_table_steal_all(paths);
  return result;
}

// Whether `waiter` cannot finish until `answer` has.
static bool waits_for(const fb_answer *waiter, const fb_answer *answer) {
  if (waiter == answer) return true;
  for (const GSList *link = answer ? answer->askers : NULL; link; link = link->next)
    if (waits_for(waiter, link->data)) return true;
  return false;
}

// Called, and returns, with the lock held.
static void work_out(fb_answer *answer, fb_entry *entry, fb_question question) {
  fb_store *root = entry->store->root;
  pthread_mutex_unlock(&root->lock);

  fb_answer *outer = fb_work_for(answer);
  if (answer->depth <= DEEPEST_QUESTION || question.is_leaf)
    answer->value = question.compute(entry, question.context, &answer->error);
  else
    fb_set_error(&answer->error, "%s %s asks for other runs more than %d deep; does it depend on itself?",
                 question.kind, question.name, DEEPEST_QUESTION);
  fb_work_for(outer);

  pthread_mutex_lock(&root->lock);
  answer->done = true;
  pthread_cond_broadcast(&root->answered);
}

static void *recall(fb_entry *entry, const char *subject, fb_question question, GError **error) {
  fb_store *root = entry->store->root;
  GHashTable *answers = question.lasting ? root->answers : entry->store->answers;
  g_autofree char *key = g_strconcat(subject, " ", question.kind, " ", question.name, NULL);
  fb_answer *asker = current_answer;

  pthread_mutex_lock(&root->lock);
  fb_answer *answer = g_hash_table_lookup(answers, key);
  const bool is_new = !answer;
  if (is_new) {
    answer = g_new(fb_answer, 1);
    *answer = (fb_answer){.depth = asker ? asker->depth + 1 : 0, .release = question.release};
    g_hash_table_insert(answers, g_steal_pointer(&key), answer);
  }

  const bool circular = !answer->done && waits_for(answer, asker);
  if (!answer->done && !circular) {
    if (asker) answer->askers = g_slist_prepend(answer->askers, asker);
    if (is_new) work_out(answer, entry, question);
    while (!answer->done) pthread_cond_wait(&root->answered, &root->lock);
    if (asker) answer->askers = g_slist_remove(answer->askers, asker);
  }
  if (asker && !circular) inherit_inputs(asker, answer);
  pthread_mutex_unlock(&root->lock);

  if (circular) {
    fb_set_error(error, "%s %s depends on itself", question.kind, question.name);
    return NULL;
  }
  if (answer->error) g_propagate_error(error, g_error_copy(answer->error));
  return answer->value;
}

void *fb_recall(fb_entry *entry, fb_question question, GError **error) {
  return recall(entry, entry->key, question, error);
}

void *fb_recall_for_study(fb_entry *entry, fb_question question, GError **error) {
  question.lasting = true;
  return recall(entry, entry->spec->study->name, question, error);
}

enum { INTERRUPTION = 1 };

bool fb_is_interruption(const GError *error) { return error && error->code == INTERRUPTION; }

bool fb_as_interruption(GError **error) {
  if (error && *error) (*error)->code = INTERRUPTION;
  return false;
}

void fb_store_say(fb_store *store, const char *format, ...) {
  fb_store *root = store->root;
  if (!root->options.say) return;

  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  pthread_mutex_lock(&root->voice_lock);
  root->options.say(root->options.context, message);
  pthread_mutex_unlock(&root->voice_lock);
}

void fb_store_count(fb_store *store, long planned, long done, double under_way) {
  fb_store *root = store->root;
  if (!root->options.progress) return;

  pthread_mutex_lock(&root->voice_lock);
  root->runs_planned += (size_t)planned;
  root->runs_done += (size_t)done;
  root->runs_under_way += under_way;

  const double finished = (double)root->runs_done + root->runs_under_way;
  const double share = root->runs_planned ? finished / (double)root->runs_planned : 1;
  root->options.progress(root->options.context, root->runs_done, root->runs_planned, share);
  pthread_mutex_unlock(&root->voice_lock);
}
