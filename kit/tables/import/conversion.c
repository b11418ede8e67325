#include "kit/tables/import/conversion.h"

#include "kit/tables/import/heading.h"

// 0.5 °C is 273.65 K as a temperature and 0.5 K as a difference. Both lists are allowlists: a name that neither
// accounts for is ambiguous.
static const char *const uncertainty_words[] = {"error", "errors", "err",    "uncertainty", "sigma", "sd",
                                                "std",   "stdev",  "stddev", "stderr",      "sem",   nullptr};
static const char *const difference_words[] = {"delta", "difference", "diff", "rise", "change", nullptr};
static const char *const temperature_words[] = {
    "",      "t",     "temp",  "temperature", "mean",    "avg",     "average", "min",    "max",    "initial", "final",
    "air",   "water", "room",  "ambient",     "surface", "wall",    "core",    "bath",   "sample", "sensor",  "probe",
    "point", "in",    "inlet", "out",         "outlet",  "outside", "inside",  "center", "hot",    "cold",    nullptr};

static fb_conversion_status resolve_offset(const char *column_name, fb_conversion *conversion) {
  g_autofree char *key = fb_make_name_key(column_name);
  g_auto(GStrv) words = g_strsplit(g_strdelimit(key, G_CSET_DIGITS, '_'), "_", -1);

  bool is_uncertainty = false;
  bool is_difference = false;
  bool has_unknown_word = false;
  for (char **word = words; *word; word++) {
    if (g_strv_contains(uncertainty_words, *word)) is_uncertainty = true;
    else if (g_strv_contains(difference_words, *word)) is_difference = true;
    else if (!g_strv_contains(temperature_words, *word)) has_unknown_word = true;
  }

  if (has_unknown_word && !is_uncertainty) return FB_AMBIGUOUS_OFFSET;
  if (is_uncertainty || is_difference) conversion->shift = 0;
  return FB_CONVERTIBLE;
}

// "x1000" may mean that the cells were multiplied, or that they are to be. `folded_unit` is from fb_fold_case.
static bool has_scale(const char *folded_unit) {
  return g_regex_match_simple("(?:^|(?<![a-z])x|[×*·]|^/|\\b(?:in|of) ) ?1(?:0|e[-+]?\\d|[,.' ]000)|^(?:'|’)?000"
                              "|000s\\b|thousand|[mb]illion|^(?:bn|mio\\.?)$",
                              folded_unit, 0, 0);
}

fb_conversion_status fb_find_conversion(const char *column_name, const char *stated_unit, const char *declared_unit,
                                        fb_conversion *conversion) {
  if (!g_str_equal(stated_unit, declared_unit) && fb_units_convert(stated_unit, declared_unit, conversion))
    return conversion->shift == 0 ? FB_CONVERTIBLE : resolve_offset(column_name, conversion);

  // Headings are often in capitals, as in "T (S)". A column that declares no unit takes unscaled numbers as they are.
  *conversion = (fb_conversion){.scale = 1};
  g_autofree char *stated = fb_fold_case(stated_unit);
  g_autofree char *declared = fb_fold_case(declared_unit);
  const bool is_accepted = *declared ? g_str_equal(stated, declared) : !has_scale(stated);
  return is_accepted ? FB_CONVERTIBLE : FB_INCOMPATIBLE_UNITS;
}

// Whether `name` is one call such as V(out), rather than an expression of several.
static bool is_trace(const char *name, const char *function) {
  const size_t length = strlen(function);
  const char *closing = strchr(name, ')');
  return g_ascii_strncasecmp(name, function, length) == 0 && name[length] == '(' && closing && !closing[1];
}

const char *fb_get_trace_unit(const char *name) {
  static const char *const currents[] = {"I", "Ib", "Ic", "Ie", "Id", "Ig", "Is", "Ix"};
  if (is_trace(name, "V")) return "V";

  for (size_t i = 0; i < G_N_ELEMENTS(currents); i++)
    if (is_trace(name, currents[i])) return "A";
  return g_str_has_suffix(name, "#branch") ? "A" : nullptr;
}
