#include "kit/formula/inheritance.h"

// The names that give a term its runs, which those in its clauses do not.
static void collect_names(const fb_term *term, GPtrArray *names) {
  if (!term || term->fit) return;
  if (term->operation == FB_NAMED) g_ptr_array_add(names, GSIZE_TO_POINTER(term));

  collect_names(term->left, names);
  if (term->operation != FB_WHERE) collect_names(term->right, names);
}

static bool has_unbracketed(const GPtrArray *names, const char *name) {
  for (guint i = 0; i < names->len; i++) {
    const fb_term *term = names->pdata[i];
    if (!term->choices && !term->donor_choices && fb_same_name(term->name, name)) return true;
  }
  return false;
}

// NULL if no name has brackets, or if the names compare different runs, as x[fast] - x does.
static const fb_term *find_donor(const GPtrArray *names) {
  const fb_term *donor = NULL;
  for (guint i = 0; i < names->len; i++) {
    const fb_term *term = names->pdata[i];
    if (!term->choices || !*term->choices) continue;
    if ((donor && !g_str_equal(donor->choices, term->choices)) || has_unbracketed(names, term->name)) return NULL;
    if (!donor) donor = term;
  }
  return donor;
}

static bool is_abscissa_of(const char *name, const char *donor_name) {
  const char *dot = strrchr(donor_name, '.');
  if (fb_same_name(name, "t")) return true;
  return dot && g_ascii_strncasecmp(name, donor_name, (size_t)(dot - donor_name) + 1) == 0 &&
         !fb_same_name(name, donor_name);
}

static void assign_donor(fb_term *term, const fb_term *donor, bool is_x) {
  if (!term || term->fit) return;

  const bool inherits = term->operation == FB_NAMED && !term->choices && !term->donor_choices;
  if (inherits && (!is_x || is_abscissa_of(term->name, donor->name))) {
    term->donor_name = donor->name;
    term->donor_choices = donor->choices;
  }

  fb_term *const children[] = {term->left, term->right, term->third, term->keys[0], term->keys[1]};
  for (size_t i = 0; i < G_N_ELEMENTS(children); i++) assign_donor(children[i], donor, is_x);
}

static void inherit_brackets(fb_term *heir, const fb_term *value, bool is_x) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  collect_names(value, names);
  const fb_term *donor = find_donor(names);
  if (donor) assign_donor(heir, donor, is_x);
}

void fb_inherit_brackets(fb_term *clause, const fb_term *value) { inherit_brackets(clause, value, false); }
void fb_inherit_x_brackets(fb_term *x, const fb_term *y) { inherit_brackets(x, y, true); }
