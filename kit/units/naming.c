// Writing units out, for messages and for LaTeX.
#include "kit/units/typeset.h"
#include "kit/units/words.h"

#include <math.h>

static void append_power(GString *name, double power) {
  const double whole = round(power);
  if (fabs(power - whole) > 1e-9 || whole > 9) g_string_append_printf(name, "^%s", fb_rounded(power, 4).text);
  else if (whole != 1) g_string_append(name, fb_raised_text((int)whole));
}

// Those above the stroke, or with a `sign` of -1 those below it.
static size_t append_factors(GString *name, const fb_unit *unit, double sign) {
  size_t count = 0;
  for (size_t i = 0; i < unit->count; i++) {
    const double power = sign * unit->factors[i].power;
    if (power < 0) continue;

    // A study's own words are often one name, as "lattice units" is.
    const bool own = unit->factors[i].word->traits & FB_WORD_OWN;
    if (count++) g_string_append(name, own ? " " : "·");
    g_string_append(name, unit->factors[i].word->text);
    append_power(name, power);
  }
  return count;
}

const char *fb_unit_name(const fb_unit *unit) {
  if (!unit->count) return "";

  g_autoptr(GString) name = g_string_new(NULL);
  g_autoptr(GString) below = g_string_new(NULL);
  const size_t above_count = append_factors(name, unit, 1);
  const size_t below_count = append_factors(below, unit, -1);

  if (below_count) g_string_append(name, above_count ? "/" : "1/");
  g_string_append_printf(name, below_count > 1 ? "(%s)" : "%s", below->str);
  return fb_interned(name->str);
}

// Only what pdfLaTeX sets with no package is used.
static const char *latex_of(gunichar letter) {
  static const struct {
    const char *letter, *latex;
  } special[] = {{"°", "\\ensuremath{^\\circ}"},
                 {"º", "\\ensuremath{^\\circ}"},
                 {"℃", "\\ensuremath{^\\circ}C"},
                 {"℉", "\\ensuremath{^\\circ}F"},
                 {"\u00b5", "\\ensuremath{\\mu}"},
                 {"\u03bc", "\\ensuremath{\\mu}"},
                 {"\u03a9", "\\ensuremath{\\Omega}"},
                 {"\u2126", "\\ensuremath{\\Omega}"},
                 {"\u00c5", "\\AA{}"},
                 {"\u212b", "\\AA{}"},
                 {"·", "\\ensuremath{\\cdot}"},
                 {"⋅", "\\ensuremath{\\cdot}"},
                 {"*", "\\ensuremath{\\cdot}"},
                 {"×", "\\ensuremath{\\times}"},
                 {"√", "\\ensuremath{\\surd}"},
                 {"′", "\\ensuremath{'}"},
                 {"″", "\\ensuremath{''}"},
                 {"☉", "\\ensuremath{_\\odot}"},
                 {"Δ", "\\ensuremath{\\Delta}"},
                 {"ε", "\\ensuremath{\\varepsilon}"},
                 {"λ", "\\ensuremath{\\lambda}"},
                 {"π", "\\ensuremath{\\pi}"},
                 {"σ", "\\ensuremath{\\sigma}"},
                 {"τ", "\\ensuremath{\\tau}"},
                 {"<", "\\ensuremath{<}"},
                 {">", "\\ensuremath{>}"},
                 {"|", "\\ensuremath{|}"},
                 {"‰", "\\textperthousand{}"},
                 {"\\", "\\textbackslash{}"},
                 {"^", "\\textasciicircum{}"},
                 {"~", "\\textasciitilde{}"},
                 {"\n", " "}};
  for (size_t i = 0; i < FB_COUNT(special); i++)
    if (g_utf8_get_char(special[i].letter) == letter) return special[i].latex;
  return NULL;
}

// Reads "⁻¹", "^-1" or "^(1/2)" into `power`, and returns where it ends.
static const char *read_power(const char *text, GString *power) {
  if (*text == '^') {
    const bool bracketed = text[1] == '(' || text[1] == '{';
    const char *start = text + 1 + bracketed;
    const size_t length = strspn(start, bracketed ? "-./" G_CSET_DIGITS : "-." G_CSET_DIGITS);
    if (!length || (bracketed && start[length] != ')' && start[length] != '}')) return text;

    g_string_append_len(power, start, (gssize)length);
    return start + length + bracketed;
  }

  for (;; text = g_utf8_find_next_char(text, NULL)) {
    const int digit = fb_raised_digit(g_utf8_get_char(text));
    if (digit >= 0) g_string_append_c(power, (char)('0' + digit));
    else if (g_str_has_prefix(text, "⁻")) g_string_append_c(power, '-');
    else return text;
  }
}

static void append_latex_letter(GString *latex, gunichar letter) {
  const char *special = latex_of(letter);
  if (special) {
    g_string_append(latex, special);
    return;
  }

  if (letter < 128 && strchr("%&#$_{}", (int)letter)) g_string_append_c(latex, '\\');
  g_string_append_unichar(latex, letter);
}

char *fb_unit_latex(const char *declared) {
  g_autofree char *unit = g_utf8_make_valid(declared, -1);
  const bool spaced = *unit && !g_str_equal(unit, "°") && !g_str_equal(unit, "%");
  GString *latex = g_string_new(spaced ? "\\," : "");

  for (const char *at = unit; *at;) {
    g_autoptr(GString) power = g_string_new(NULL);
    at = read_power(at, power);
    if (power->len) {
      g_string_append_printf(latex, power->len > 1 ? "\\ensuremath{^{%s}}" : "\\ensuremath{^%s}", power->str);
    } else {
      append_latex_letter(latex, g_utf8_get_char(at));
      at = g_utf8_find_next_char(at, NULL);
    }
  }
  return g_string_free(latex, FALSE);
}
