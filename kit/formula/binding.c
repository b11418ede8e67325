#include "kit/formula/binding.h"

#include "kit/formula/brackets.h"
#include "kit/formula/fit.h"

enum { MOST_KEPT_RUNS = 64, MOST_STAGES = 8 };

// A source whose brackets hold formulas, which must be worked out before its runs are known.
typedef struct {
  fb_source *source;
  char *choices;
  GArray *formulas;
} waiting;

struct fb_binder {
  fb_store *store;
  fb_batch *batch;
  char *const *controls;
  const fb_spec *start;
  const fb_study *only_study; // that names may belong to, or NULL for any

  GPtrArray *all_sources;
  GHashTable *sources;  // by study, name and brackets
  GHashTable *fits;     // by fb_get_fit_key
  GHashTable *lexicons; // by study
  GHashTable *kept;     // the keys of control runs
  GPtrArray *planned;   // the sources that the next stage settles
  GArray *waiting;
  int depth; // of the brackets being bound
};

static void free_source(void *source) { fb_source_free(source); }
static void free_lexicon(void *lexicon) { fb_lexicon_free(lexicon); }

static void clear_waiting(void *memory) {
  waiting *self = memory;
  g_free(self->choices);
  g_array_unref(self->formulas);
}

fb_binder *fb_binder_new(fb_store *store, fb_batch *batch, char *const *controls) {
  fb_binder *binder = g_new(fb_binder, 1);
  *binder = (fb_binder){
      .store = store,
      .batch = batch,
      .controls = controls,
      .all_sources = g_ptr_array_new_with_free_func(free_source),
      .sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
      .fits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, fb_bound_fit_free),
      .lexicons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_lexicon),
      .kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
      .planned = g_ptr_array_new(),
      .waiting = g_array_new(FALSE, FALSE, sizeof(waiting)),
  };
  g_array_set_clear_func(binder->waiting, clear_waiting);
  return binder;
}

fb_binder *fb_binder_new_within(fb_store *store, fb_batch *batch, const fb_spec *spec) {
  fb_binder *binder = fb_binder_new(store, batch, NULL);
  binder->start = spec;
  binder->only_study = spec->study;
  return binder;
}

const GPtrArray *fb_binder_get_sources(const fb_binder *binder) { return binder->all_sources; }

void fb_binder_free(fb_binder *binder) {
  g_array_unref(binder->waiting);
  g_ptr_array_unref(binder->planned);
  g_hash_table_unref(binder->kept);
  g_hash_table_unref(binder->lexicons);
  g_hash_table_unref(binder->fits);
  g_hash_table_unref(binder->sources);
  g_ptr_array_unref(binder->all_sources);
  g_free(binder);
}

void fb_binder_start_from(fb_binder *binder, const fb_spec *spec) { binder->start = spec; }

const fb_lexicon *fb_binder_lexicon(fb_binder *binder, const fb_study *study) {
  const char *key = study ? study->name : "";
  fb_lexicon *lexicon = g_hash_table_lookup(binder->lexicons, key);
  if (lexicon) return lexicon;

  lexicon = fb_lexicon_new();
  for (const fb_study *const *each = fb_store_project(binder->store)->studies; *each; each++)
    if (!study || *each == study) fb_lexicon_add_study(lexicon, *each);
  g_hash_table_insert(binder->lexicons, g_strdup(key), lexicon);
  return lexicon;
}

// Measures often compare their run with its control, so a claim's own control run is kept for them to share.
static void keep_if_control(const fb_binder *binder, const fb_source *source) {
  if (!source->readings || source->readings->len > 1 || g_hash_table_size(binder->kept) >= MOST_KEPT_RUNS) return;

  g_auto(GStrv) items = fb_split(source->choices, ',');
  for (char **item = items; *item; item++) {
    if (strchr(*item, '=')) continue;
    g_hash_table_add(binder->kept, fb_spec_key(source->spec));
    fb_store_hold(binder->store, source->spec);
  }
}

static bool plan(fb_binder *binder, fb_source *source, const char *choices, fb_batch *batch, GError **error) {
  if (!fb_source_plan(source, choices, batch, error)) return false;

  keep_if_control(binder, source);
  g_ptr_array_add(binder->planned, source);
  return true;
}

// A control or setting that the study lacks belongs to another study, and is skipped.
static bool apply_choice(fb_spec *spec, const char *choice, GError **error) {
  if (!strchr(choice, '='))
    return !FB_FIND(spec->study->controls, "", choice, NULL) || fb_spec_control(spec, choice, error);

  fb_param spare;
  g_autofree char *name = g_strndup(choice, strcspn(choice, "="));
  return !fb_spec_setting(spec, name, &spare, NULL) || fb_spec_assign(spec, choice, error);
}

static bool apply_controls(const fb_binder *binder, fb_spec *spec, GError **error) {
  for (char *const *control = binder->controls; control && *control; control++)
    if (!apply_choice(spec, *control, error)) return false;
  return true;
}

// The names in a source's brackets are those of its own study.
static bool plan_or_wait(fb_binder *binder, fb_source *source, const char *choices, GError **error) {
  g_autoptr(GArray) formulas = fb_find_embedded(source->spec, choices, error);
  if (!formulas) return false;
  if (!formulas->len) return plan(binder, source, choices, binder->batch, error);
  if (binder->depth == MOST_STAGES) return fb_error(error, "brackets are nested more than %d deep", MOST_STAGES);

  bool bound = true;
  binder->depth++;
  for (guint i = 0; bound && i < formulas->len; i++)
    bound = fb_bind(binder, g_array_index(formulas, fb_embedded, i).formula, source->referent.study, error);
  binder->depth--;
  if (!bound) return false;

  const waiting later = {.source = source, .choices = g_strdup(choices), .formulas = g_steal_pointer(&formulas)};
  g_array_append_val(binder->waiting, later);
  return true;
}

static bool find_referent(const fb_binder *binder, const fb_study *study, const char *name, fb_referent *referent,
                          GError **error) {
  const fb_project own = {.studies = (const fb_study *const[]){binder->only_study, NULL}};
  return fb_find_referent(binder->only_study ? &own : fb_store_project(binder->store), study, name, referent, error);
}

// The run that a study's names start from. The caller frees it.
static fb_spec *create_start_spec(const fb_binder *binder, const fb_study *study, GError **error) {
  const bool has_start = binder->start && binder->start->study == study;
  g_autoptr(fb_spec) spec = has_start ? fb_spec_copy(binder->start) : fb_spec_new(study);
  return apply_controls(binder, spec, error) ? g_steal_pointer(&spec) : NULL;
}

// Inherited brackets mean nothing to another study, or to a file, which is the same in every run.
static const char *get_choices(const fb_binder *binder, const fb_term *term, const fb_study *study,
                               const fb_referent *referent) {
  if (term->choices) return term->choices;
  if (!term->donor_choices || (referent->table && referent->table->csv)) return "";

  fb_referent donor;
  const bool inherits = find_referent(binder, study, term->donor_name, &donor, NULL) && donor.study == referent->study;
  return inherits ? term->donor_choices : "";
}

static bool bind_name(fb_binder *binder, fb_term *term, const fb_study *study, GError **error) {
  fb_referent referent;
  if (!find_referent(binder, study, term->name, &referent, error)) return false;

  const char *choices = get_choices(binder, term, study, &referent);
  g_autofree char *key = g_strconcat(study ? study->name : "", " ", term->name, " ", choices, NULL);
  term->source = g_hash_table_lookup(binder->sources, key);
  if (term->source) return true;

  fb_spec *spec = create_start_spec(binder, referent.study, error);
  if (!spec) return false;

  fb_source *source = fb_source_new(referent, spec);
  if (!plan_or_wait(binder, source, choices, error)) {
    fb_source_free(source);
    return false;
  }

  g_hash_table_insert(binder->sources, g_steal_pointer(&key), source);
  g_ptr_array_add(binder->all_sources, source);
  term->source = source;
  return true;
}

static const fb_study *find_first_study(const fb_term *term) {
  if (!term || term->source) return term ? term->source->referent.study : NULL;
  const fb_study *study = find_first_study(term->left);
  return study ? study : find_first_study(term->right);
}

// Its parameters are those of the study that its model names.
static bool bind_fit(fb_binder *binder, fb_term *call, const fb_study *study, GError **error) {
  const fb_study *fitted_study = find_first_study(call->left);
  if (!fitted_study) return fb_error(error, "the model in %.*s names no result of a run", FB_TERM_TEXT(call));

  fb_spec *spec = create_start_spec(binder, fitted_study, error);
  fb_bound_fit *fit = spec ? fb_bind_fit(call, binder->store, spec, study, error) : NULL;
  if (!fit) return false;

  g_autofree char *key = fb_get_fit_key(call, fit);
  if (g_hash_table_contains(binder->fits, key)) fb_bound_fit_free(fit);
  else g_hash_table_insert(binder->fits, g_strdup(key), fit);
  call->bound_fit = g_hash_table_lookup(binder->fits, key);
  return true;
}

bool fb_bind(fb_binder *binder, fb_formula *formula, const fb_study *study, GError **error) {
  const fb_study *first = study;
  bool several = false;
  if (!fb_units_load(error)) return false;

  for (guint i = 0; i < formula->terms->len; i++) {
    fb_term *term = formula->terms->pdata[i];
    if (term->fit && !bind_fit(binder, term, study, error)) return false;
    if (term->operation != FB_NAMED) continue;
    if (!bind_name(binder, term, study, error)) return false;

    if (!first) first = term->source->referent.study;
    if (term->source->referent.study != first) several = true;
  }

  formula->study = first ? first->name : NULL;
  if (!binder->only_study) formula->lexicon = fb_binder_lexicon(binder, several ? NULL : first);
  return true;
}

static bool is_due(const waiting *item) {
  if (item->source->settled) return false;

  for (guint i = 0; i < item->formulas->len; i++) {
    const GPtrArray *terms = g_array_index(item->formulas, fb_embedded, i).formula->terms;
    for (guint k = 0; k < terms->len; k++) {
      const fb_term *term = terms->pdata[k];
      if (term->source && !term->source->settled) return false;
    }
  }
  return true;
}

// A source comes after those that it waits for, so one pass reaches all that a failure settles.
static void plan_due(fb_binder *binder, fb_batch *batch) {
  for (guint i = 0; i < binder->waiting->len; i++) {
    const waiting *item = &g_array_index(binder->waiting, waiting, i);
    if (!is_due(item)) continue;

    fb_source *source = item->source;
    g_autofree char *choices = fb_fill_embedded(item->choices, item->formulas, !batch, &source->error);
    if (!choices || !plan(binder, source, choices, batch, &source->error)) source->settled = true;
  }
}

static void settle_planned(const fb_binder *binder, fb_batch *batch) {
  fb_sources_settle(binder->planned, binder->store, batch);

  // A study's own formulas allow undefined values, and so print no cause.
  for (guint i = 0; !binder->only_study && i < binder->planned->len; i++)
    fb_find_undefined_cause(binder->planned->pdata[i], binder->store);
}

void fb_binder_run(fb_binder *binder) {
  plan_due(binder, binder->batch);
  if (!binder->store) return;

  settle_planned(binder, binder->batch);

  while (binder->waiting->len) {
    g_autoptr(fb_batch) batch = fb_batch_new(binder->store);
    g_ptr_array_set_size(binder->planned, 0);
    plan_due(binder, batch);
    if (!binder->planned->len) return;

    settle_planned(binder, batch);
  }
}

char *fb_claim_command(const fb_formula *formula) {
  if (!formula->study) return NULL;

  g_autofree char *typed = g_strconcat("= ", formula->text, NULL);
  g_autofree char *word = fb_shell_word(typed);
  return g_strdup_printf("%s measure %s %s", g_get_prgname(), formula->study, word);
}
