#include "kit/plot/names.h"

#include "kit/scene/markup.h"
#include "kit/sim/text.h"

// The caller frees the result, which is NULL for a word that is no symbol.
static char *format_symbol(const char *word) {
  // In Unicode's order, which has a final sigma.
  static const char *const greek[] = {"alpha",   "beta", "gamma", "delta",  "epsilon", "zeta", "eta",
                                      "theta",   "iota", "kappa", "lambda", "mu",      "nu",   "xi",
                                      "omicron", "pi",   "rho",   "",       "sigma",   "tau",  "upsilon",
                                      "phi",     "chi",  "psi",   "omega"};
  if (!*word) return nullptr;
  if (g_ascii_isalpha(*word) && !word[1]) return g_strdup_printf(FB_ITALIC("%s"), word);

  for (guint i = 0; i < G_N_ELEMENTS(greek); i++) {
    if (g_ascii_strcasecmp(word, greek[i]) != 0) continue;

    const gunichar letter = (g_ascii_isupper(*word) ? U'Α' : U'α') + i;
    return g_ucs4_to_utf8(&letter, 1, nullptr, nullptr, nullptr);
  }
  return nullptr;
}

char *fb_format_name(const char *name, bool use_markup) {
  g_auto(GStrv) parts = g_strsplit(name, "_", 2);
  g_autofree char *symbol = use_markup && parts[0] ? format_symbol(parts[0]) : nullptr;
  if (!symbol) return g_strdelimit(g_strdup(name), "_", ' ');
  if (!parts[1]) return g_steal_pointer(&symbol);
  return g_strdup_printf("%s" FB_SUB("%s"), symbol, g_strdelimit(parts[1], "_", ' '));
}

char *fb_format_heading(const char *name, const char *unit) {
  return unit && *unit ? g_strdup_printf("%s (%s)", name, unit) : g_strdup(name);
}

char *fb_format_choices(const char *choices) {
  g_auto(GStrv) items = fb_split(choices, ',');
  GString *text = g_string_new(nullptr);
  for (char **item = items; *item; item++) {
    g_auto(GStrv) sides = g_strsplit(*item, "=", 2);
    g_string_append_printf(text, "%s%s", text->len ? ", " : "", g_strdelimit(g_strstrip(sides[0]), "-_", ' '));
    if (sides[1]) g_string_append_printf(text, " = %s", g_strstrip(sides[1]));
  }
  return g_string_free(text, FALSE);
}

char *fb_format_setting(const char *name, const char *value, const char *unit) {
  g_autofree char *label = fb_format_name(name, true);
  if (g_regex_match_simple("^1/\\pL+$", unit, 0, 0))
    return g_strdup_printf("%s = %s %s⁻¹", label, value, unit + strlen("1/"));

  const bool is_spaced = *unit && !g_str_equal(unit, "%") && !g_str_equal(unit, "°");
  return g_strdup_printf("%s = %s%s%s", label, value, is_spaced ? " " : "", unit);
}
