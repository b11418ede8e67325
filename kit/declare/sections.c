#include "kit/declare/sections.h"

constexpr size_t MAX_NAME_LENGTH = 64;

const fb_yaml_node *fb_get_section(const fb_declaration *declaration, const char *key) {
  return fb_yaml_get(declaration->document->root, key);
}

void *fb_extend_list(fb_declaration *declaration, const void *list, size_t stride, const fb_yaml_node *section,
                     void **first_new) {
  size_t count = 0;
  while (list && *(const char *const *)(const void *)((const char *)list + count * stride)) count++;

  char *extended = fb_yaml_allocate(declaration->document, count + fb_yaml_count_entries(section) + 1, stride);
  if (count) memcpy(extended, list, count * stride);
  *first_new = extended + count * stride;
  return extended;
}

bool fb_check_unique(const fb_yaml_node *key, const void *list, size_t stride, const char *kind, GError **error) {
  const char *const *existing = fb_find(list, stride, kind, key->text, nullptr);
  return !existing ||
         fb_yaml_fail(key, error, "the study has a %s \"%s\" already%s", kind, *existing,
                      g_str_equal(*existing, key->text) ? ""
                                                        : "; names ignore letter case, and '-' is the same as '_'");
}

bool fb_check_formula_name(const fb_yaml_node *key, const char *kind, GError **error) {
  if (fb_is_claim_name(key->text) && strlen(key->text) <= MAX_NAME_LENGTH) return true;
  return fb_yaml_fail(key, error,
                      "a formula could not name the %s '%.80s': use up to %zu ASCII letters, digits and underscores, "
                      "starting with a letter, and no word of the formula language",
                      kind, key->text, MAX_NAME_LENGTH);
}

bool fb_check_label_name(const fb_yaml_node *key, const char *kind, GError **error) {
  const size_t length = strspn(key->text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_");
  if (g_ascii_isalnum(*key->text) && !key->text[length] && length <= MAX_NAME_LENGTH) return true;
  return fb_yaml_fail(key, error, "the %s '%.80s' needs a name of up to %zu ASCII letters, digits, '-' and '_'", kind,
                      key->text, MAX_NAME_LENGTH);
}

const fb_formula *fb_read_formula(fb_declaration *declaration, const fb_yaml_node *node, GError **error) {
  g_autofree char *text = g_strstrip(g_strdelimit(g_strdup(node->text), "\n\t", ' '));
  fb_formula *formula = fb_formula_parse(text + strspn(text, "= "), error);
  if (formula) g_ptr_array_add(declaration->formulas, formula);
  else fb_yaml_locate_error(node, error);
  return formula;
}

const char *fb_join_items(fb_declaration *declaration, const fb_yaml_node *list) {
  GString *joined = g_string_new(nullptr);
  for (size_t i = 0; i < fb_yaml_count_entries(list); i++)
    g_string_append_printf(joined, "%s%s", i ? ", " : "", fb_yaml_get_entry(list, i).value->text);
  return fb_yaml_retain(declaration->document, g_string_free(joined, FALSE));
}

bool fb_is_within_directory(const char *path) {
  g_auto(GStrv) parts = g_strsplit(path, "/", -1);
  return *path && *path != '/' && !g_strv_contains((const char *const *)parts, "..");
}
