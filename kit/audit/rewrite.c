#include "kit/audit/rewrite.h"

#include "kit/claims/notebook.h"
#include "kit/claims/pattern.h"
#include "kit/formula/brackets.h"
#include "kit/formula/names.h"

enum { MAX_DEPTH = 16 }; // of brackets within brackets, and of controls within controls

// One name. Offsets are in the formula's text.
typedef struct {
  size_t offset; // just inside its "[", or where brackets would go
  bool has_brackets;
  bool is_setting;
  bool is_from_file; // a column of a data file, which no run changes
  fb_spec *spec;     // its study's default run
  GPtrArray *fixed;  // the names of the settings that its brackets or their controls assign
  char *inherited;   // the brackets that it takes from another name, or NULL
} reference;

// A number in a list of seeds.
typedef struct {
  fb_span span;
  guint64 seed;
} listed_seed;

struct fb_rewriter {
  fb_store *store;
  fb_formula *formula; // with inherited brackets written out
  GArray *references;
  GArray *seeds;
};

static void clear_reference(void *memory) {
  reference *self = memory;
  fb_spec_free(self->spec);
  g_ptr_array_unref(self->fixed);
  g_free(self->inherited);
}

void fb_rewriter_free(fb_rewriter *rewriter) {
  if (!rewriter) return;
  g_array_unref(rewriter->references);
  g_array_unref(rewriter->seeds);
  fb_formula_free(rewriter->formula);
  g_free(rewriter);
}

// Reading the formula.

FB_PATTERN(seed_list, G_REGEX_RAW | G_REGEX_CASELESS,
           "(?:^|,) *seeds? *= *\\K\\d+ *(?:\\.\\. *\\d+|(?:, *\\d+ *(?=,|$))+)")
FB_PATTERN(digits, G_REGEX_RAW, "\\d+")

static void collect_fixed(const reference *name, const char *choices, int depth) {
  g_auto(GStrv) items = fb_split(choices, ',');
  for (char **item = items; *item; item++) {
    const fb_control *control = FB_FIND(name->spec->study->controls, "", *item, NULL);
    if (strchr(*item, '=')) g_ptr_array_add(name->fixed, g_strstrip(g_strndup(*item, strcspn(*item, "="))));
    else if (control && depth < MAX_DEPTH) collect_fixed(name, control->settings, depth + 1);
  }
}

static void read_choices(const fb_rewriter *rewriter, const reference *name, const char *choices) {
  collect_fixed(name, choices, 0);

  fb_match list;
  if (!fb_find_match(seed_list(), choices, 0, strlen(choices), &list)) return;

  // A list is marked "seeds", and one fixed seed "seed".
  for (guint i = name->fixed->len; i-- > 0;)
    if (fb_same_name(name->fixed->pdata[i], "seed")) g_ptr_array_remove_index(name->fixed, i);
  g_ptr_array_add(name->fixed, g_strdup("seeds"));

  g_autoptr(GArray) numbers = fb_find_matches(digits(), choices, list.start, list.end);
  FB_EACH_IN(number, fb_match, numbers) {
    const listed_seed seed = {.span = {.start = name->offset + number->start, .end = name->offset + number->end},
                              .seed = g_ascii_strtoull(choices + number->start, NULL, 10)};
    g_array_append_val(rewriter->seeds, seed);
  }
}

static bool read_formula(const fb_rewriter *rewriter, const fb_study *study, const fb_formula *formula, size_t offset,
                         int depth);

// Formulas in the brackets are read for their own names, and then blanked so that their commas split nothing.
static bool read_brackets(const fb_rewriter *rewriter, reference name, const char *choices, int depth) {
  g_autoptr(GArray) formulas = fb_find_embedded(name.spec, choices, NULL);
  if (!formulas || depth == MAX_DEPTH) return false;

  g_autofree char *blanked = g_strdup(choices);
  FB_EACH_IN(embedded, fb_embedded, formulas) {
    const size_t start = embedded->start + strspn(choices + embedded->start, " ");
    if (!read_formula(rewriter, name.spec->study, embedded->formula, name.offset + start, depth + 1)) return false;
    memset(blanked + embedded->start, '_', embedded->end - embedded->start);
  }

  read_choices(rewriter, &name, blanked);
  return true;
}

static char *get_inherited(const fb_project *project, const fb_study *study, const fb_term *term,
                           const fb_referent *referent) {
  fb_referent donor;
  if (!term->donor_choices || (referent->table && referent->table->csv)) return NULL;
  const bool inherits =
      fb_find_referent(project, study, term->donor_name, &donor, NULL) && donor.study == referent->study;
  return inherits ? g_strdup(term->donor_choices) : NULL;
}

// A fit chooses its own parameters' values, which brackets would override.
static void fix_fitted(const fb_rewriter *rewriter, const fb_term *call, size_t start) {
  FB_EACH_IN(name, reference, rewriter->references) {
    if (name->offset <= start || name->offset > start + (size_t)call->length) continue;
    for (size_t i = 0; i < call->fit->count; i++) g_ptr_array_add(name->fixed, g_strdup(call->fit->names[i]));
  }
}

// `offset` is that of `formula` within the whole text.
static bool read_formula(const fb_rewriter *rewriter, const fb_study *study, const fb_formula *formula, size_t offset,
                         int depth) {
  const fb_project *project = fb_store_project(rewriter->store);
  for (guint i = 0; i < formula->terms->len; i++) {
    const fb_term *term = formula->terms->pdata[i];
    fb_referent referent;
    if (term->operation != FB_NAMED) continue;
    if (!fb_find_referent(project, study, term->name, &referent, NULL)) return false;

    const size_t end = offset + (size_t)(term->text - formula->text) + (size_t)term->length;
    const reference name = {.offset = term->choices ? end - 1 - strlen(term->choices) : end,
                            .has_brackets = term->choices != NULL,
                            .is_setting = referent.origin == FB_OF_SETTING,
                            .is_from_file = referent.table && referent.table->csv,
                            .spec = fb_spec_new(referent.study),
                            .fixed = g_ptr_array_new_with_free_func(g_free),
                            .inherited = get_inherited(project, study, term, &referent)};
    g_array_append_val(rewriter->references, name);
    if (term->choices && !read_brackets(rewriter, name, term->choices, depth)) return false;
  }

  for (guint i = 0; i < formula->terms->len; i++) {
    const fb_term *term = formula->terms->pdata[i];
    if (term->fit) fix_fitted(rewriter, term, offset + (size_t)(term->text - formula->text));
  }
  return true;
}

const fb_formula *fb_get_rewriter_formula(const fb_rewriter *rewriter) { return rewriter->formula; }

bool fb_quotes_only_settings(const fb_rewriter *rewriter) {
  FB_EACH_IN(name, reference, rewriter->references)
    if (!name->is_setting) return false;
  return true;
}

const fb_spec *fb_get_default_run(const fb_rewriter *rewriter, const char *choice) {
  FB_EACH_IN(name, reference, rewriter->references)
    if (fb_spec_setting(name->spec, choice, &(fb_param){0}, NULL) ||
        FB_FIND(name->spec->study->controls, "", choice, NULL))
      return name->spec;
  return NULL;
}

// Deciding where a change applies.

static bool fixes_setting(const reference *name, const char *setting) {
  for (guint i = 0; i < name->fixed->len; i++)
    if (fb_same_name(name->fixed->pdata[i], setting)) return true;
  return false;
}

static bool can_change(const fb_rewriter *rewriter, const reference *name, const char *setting) {
  fb_param spare;
  const fb_param *row = fb_spec_setting(name->spec, setting, &spare, NULL);
  if (!row || name->is_from_file) return false;
  if (row != &spare) return !fixes_setting(name, row->name);

  FB_EACH_IN(other, reference, rewriter->references)
    if (fixes_setting(other, row->name)) return false;
  if (g_str_equal(row->name, "seed") && fixes_setting(name, "seeds")) return false;
  return fb_study_uses_setting(rewriter->store, name->spec->study, row->name);
}

static void append_choice(GString *choices, const char *name, const char *value) {
  g_string_append_printf(choices, "%s%s%s%s", choices->len ? ", " : "", name, value ? "=" : "", value ? value : "");
}

// What the variant adds to one name's brackets, which may be "". The caller frees it.
static char *get_choices(const fb_rewriter *rewriter, const reference *name, const fb_variant *variant) {
  GString *choices = g_string_new(NULL);
  FB_EACH_IN(change, fb_change, variant->changes) {
    if (change->kind == FB_CHANGE_CONTROL) {
      if (FB_FIND(name->spec->study->controls, "", change->name, NULL)) append_choice(choices, change->name, NULL);
    } else if (change->kind != FB_CHANGE_NEXT_SEEDS && can_change(rewriter, name, change->name)) {
      g_autofree char *value = fb_resolve_change(change, name->spec, NULL);
      if (value) append_choice(choices, change->name, value);
    }
  }
  return g_string_free(choices, FALSE);
}

// Editing the text.

typedef struct {
  fb_span span;
  char *text;
} edit;

static void clear_edit(void *memory) { g_free(((edit *)memory)->text); }

static GArray *new_edits(void) {
  GArray *edits = g_array_new(FALSE, FALSE, sizeof(edit));
  g_array_set_clear_func(edits, clear_edit);
  return edits;
}

// They go first, so that what the brackets hold already overrides a control.
static void insert_choices(GArray *edits, const reference *name, const char *choices) {
  const edit insertion = {.span = {.start = name->offset, .end = name->offset},
                          .text = name->has_brackets ? g_strconcat(choices, ", ", NULL)
                                                     : g_strconcat("[", choices, "]", NULL)};
  g_array_append_val(edits, insertion);
}

// All lists move by the same amount, so that two which were disjoint stay so.
static void shift_seeds(GArray *edits, const fb_rewriter *rewriter) {
  guint64 min = G_MAXUINT64;
  guint64 max = 0;
  FB_EACH_IN(listed, listed_seed, rewriter->seeds) {
    min = MIN(min, listed->seed);
    max = MAX(max, listed->seed);
  }

  FB_EACH_IN(listed, listed_seed, rewriter->seeds) {
    const edit shift = {.span = listed->span,
                        .text = g_strdup_printf("%" G_GUINT64_FORMAT, listed->seed + max - min + 1)};
    g_array_append_val(edits, shift);
  }
}

static int compare_edits(const void *a, const void *b) {
  const edit *first = a;
  const edit *second = b;
  return (first->span.start > second->span.start) - (first->span.start < second->span.start);
}

static char *apply_edits(const char *text, fb_span span, GArray *edits) {
  GString *result = g_string_new(NULL);
  size_t copied = span.start;
  g_array_sort(edits, compare_edits);
  FB_EACH_IN(each, edit, edits) {
    if (each->span.start <= span.start || each->span.end > span.end) continue;

    g_string_append_len(result, text + copied, (gssize)(each->span.start - copied));
    g_string_append(result, each->text);
    copied = each->span.end;
  }
  g_string_append_len(result, text + copied, (gssize)(span.end - copied));
  return g_string_free(result, FALSE);
}

static char *apply_to_formula(const fb_rewriter *rewriter, GArray *edits) {
  const char *text = rewriter->formula->text;
  return edits->len ? apply_edits(text, (fb_span){.end = strlen(text)}, edits) : NULL;
}

// A name that gets brackets of its own inherits none, so those that it would inherit are written out first.
fb_rewriter *fb_rewriter_new(fb_store *store, const fb_study *study, const char *text) {
  fb_rewriter *rewriter = g_new(fb_rewriter, 1);
  *rewriter = (fb_rewriter){.store = store,
                            .formula = fb_formula_parse(text, NULL),
                            .references = g_array_new(FALSE, FALSE, sizeof(reference)),
                            .seeds = g_array_new(FALSE, FALSE, sizeof(listed_seed))};
  g_array_set_clear_func(rewriter->references, clear_reference);
  const bool is_read = rewriter->formula && read_formula(rewriter, study, rewriter->formula, 0, 0);

  g_autoptr(GArray) edits = new_edits();
  FB_EACH_IN(name, reference, rewriter->references)
    if (name->inherited) insert_choices(edits, name, name->inherited);
  if (is_read && !edits->len) return rewriter;

  g_autofree char *expanded = is_read ? apply_to_formula(rewriter, edits) : NULL;
  fb_rewriter_free(rewriter);
  return expanded ? fb_rewriter_new(store, study, expanded) : NULL;
}

char *fb_rewrite_formula(const fb_rewriter *rewriter, const fb_variant *variant) {
  g_autoptr(GArray) edits = new_edits();
  FB_EACH_IN(name, reference, rewriter->references) {
    if (variant->study && variant->study != name->spec->study) continue;

    g_autofree char *choices = get_choices(rewriter, name, variant);
    if (*choices) insert_choices(edits, name, choices);
  }

  bool shifts_seeds = false;
  FB_EACH_IN(change, fb_change, variant->changes) shifts_seeds |= change->kind == FB_CHANGE_NEXT_SEEDS;
  if (shifts_seeds) shift_seeds(edits, rewriter);

  return apply_to_formula(rewriter, edits);
}

char *fb_rewrite_term(const fb_rewriter *rewriter, const fb_term *term, const char *setting, const char *value) {
  const bool is_seed_list = g_str_equal(setting, "seeds");
  g_autofree char *choice = g_strconcat(setting, "=", value, NULL);
  g_autoptr(GArray) edits = new_edits();
  FB_EACH_IN(name, reference, rewriter->references)
    if (!name->is_setting && can_change(rewriter, name, is_seed_list ? "seed" : setting))
      insert_choices(edits, name, choice);

  const size_t start = (size_t)(term->text - rewriter->formula->text);
  return apply_edits(rewriter->formula->text, (fb_span){.start = start, .end = start + (size_t)term->length}, edits);
}
