// The handle itself: its memory, its failure and its trail.
#include "kit/query/handle.h"
#include "kit/sim/activity.h"

#include <setjmp.h>
#include <stdlib.h>

typedef struct {
  void *object;
  void (*release)(void *);
} kept_object;

// Shared by the handle that a question starts with and by all that it derives.
typedef struct {
  jmp_buf escape;
  fb_store *store;
  fb_asking *asking;
  GError *error;
  GArray *kept;
  const void *context;
} shared_part;

struct fb_run {
  shared_part *shared;
  fb_entry *entry;
  const char *with;
};

static void free_use(void *memory) {
  fb_use *use = memory;
  g_free(use->with);
  g_free(use->name);
  g_free(use);
}

GPtrArray *fb_uses_new(void) { return g_ptr_array_new_with_free_func(free_use); }

bool fb_is_drawing(const fb_run *run) { return run->shared->asking->uses != NULL; }

void fb_note_use(fb_run *run, const char *kind, const char *name) {
  GPtrArray *uses = run->shared->asking->uses;
  run->shared->asking->has_read_run = true;
  if (!uses) return;
  for (guint i = 0; i < uses->len; i++) {
    const fb_use *old = uses->pdata[i];
    if (g_str_equal(old->with, run->with) && g_str_equal(old->kind, kind) && g_str_equal(old->name, name)) return;
  }

  const fb_use use = {.with = g_strdup(run->with), .kind = kind, .name = g_strdup(name)};
  g_ptr_array_add(uses, g_memdup2(&use, sizeof use));
}

void fb_note_source(fb_run *run, unsigned sources) { run->shared->asking->sources |= sources; }

bool fb_has_read_numbers(const fb_run *run) {
  const GPtrArray *uses = run->shared->asking->uses;
  for (guint i = 0; uses && i < uses->len; i++) {
    const fb_use *use = uses->pdata[i];
    if (!g_str_equal(use->kind, "state") && !g_str_equal(use->kind, "parameters")) return true;
  }
  return false;
}

static void attempt(fb_run *run) {
  if (setjmp(run->shared->escape) == 0) run->shared->asking->ask(run, run->shared->asking->context);
}

static void release_kept(GArray *kept) {
  for (guint i = kept->len; i-- > 0;) {
    const kept_object *item = &g_array_index(kept, kept_object, i);
    item->release(item->object);
  }
  g_array_unref(kept);
}

bool fb_ask_entry(fb_entry *entry, fb_asking *asking, GError **error) {
  if (!fb_spec_check(entry->spec, error)) return false;
  shared_part shared = {
      .store = entry->store, .asking = asking, .kept = g_array_new(FALSE, FALSE, sizeof(kept_object))};

  const fb_activity activity = {.spec = entry->spec, .kind = asking->kind, .name = asking->name};
  const fb_activity *outer = fb_enter_activity(asking->name ? &activity : fb_current_activity);
  attempt(&(fb_run){.shared = &shared, .entry = entry, .with = ""});
  fb_enter_activity(outer);
  release_kept(shared.kept);

  if (!shared.error) return true;
  g_propagate_error(error, shared.error);
  return false;
}

bool fb_ask(fb_store *store, const fb_spec *spec, void (*question)(fb_run *run, void *context), void *context,
            GPtrArray *uses, GError **error) {
  fb_asking asking = {.ask = question, .context = context, .uses = uses};
  return fb_ask_entry(fb_entry_for(store, spec), &asking, error);
}

void fb_set_context(fb_run *run, const void *context) { run->shared->context = context; }
const void *fb_context(const fb_run *run) { return run->shared->context; }

fb_entry *fb_entry_of(const fb_run *run) { return run->entry; }
const fb_spec *fb_spec_of(const fb_run *run) { return run->entry->spec; }
fb_store *fb_store_of(const fb_run *run) { return run->entry->store; }
GError **fb_slot(fb_run *run) { return &run->shared->error; }

_Noreturn void fb_unwind(fb_run *run) { longjmp(run->shared->escape, 1); }

_Noreturn void fb_fail(fb_run *run, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *reason = fb_keep(run, g_strdup_vprintf(format, arguments), g_free);
  va_end(arguments);

  fb_set_error(fb_slot(run), "%s", reason);
  fb_unwind(run);
}

void *fb_keep(fb_run *run, void *object, void (*release)(void *)) {
  const kept_object item = {.object = object, .release = release};
  if (object) g_array_append_val(run->shared->kept, item);
  return object;
}

void *fb_alloc(fb_run *run, size_t count, size_t size) {
  void *memory = NULL;
  gsize bytes;
  if (!g_size_checked_mul(&bytes, MAX(count, 1), size) || posix_memalign(&memory, FB_STATE_ALIGNMENT, bytes) != 0)
    fb_fail(run, "not enough memory for %zu values", count);

  memset(memory, 0, bytes);
  return fb_keep(run, memory, free);
}

const char *fb_format(fb_run *run, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = fb_keep(run, g_strdup_vprintf(format, arguments), g_free);
  va_end(arguments);
  return text;
}

fb_run *fb_with(fb_run *run, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *choices = fb_keep(run, g_strdup_vprintf(format, arguments), g_free);
  va_end(arguments);
  if (!*choices) return run;

  fb_spec *spec = fb_spec_copy(run->entry->spec);
  const bool chosen = fb_spec_choose(spec, choices, fb_slot(run)) && fb_spec_check(spec, fb_slot(run));
  fb_entry *entry = chosen ? fb_entry_for(run->shared->store, spec) : NULL;
  fb_spec_free(spec);
  fb_must(run, chosen);

  fb_run *other = fb_alloc(run, 1, sizeof *other);
  other->shared = run->shared;
  other->entry = entry;
  other->with = *run->with ? fb_format(run, "%s, %s", run->with, choices) : choices;
  return other;
}
