// New text from a parsed formula: the same formula over other runs, and its label. The caller frees each result.
#pragma once

#include "kit/formula/formula.h"
#include "kit/sim/study.h"

// `choices` go first in the brackets of every name or, with `only_bare`, of every name that has none. A column of a
// file that is the same for every run is left as it is.
char *fb_insert_choices(const fb_study *study, const fb_formula *formula, const char *choices, bool only_bare);

// The first name in the formula that has brackets, or NULL; borrowed.
const fb_term *fb_find_bracketed_name(const fb_formula *formula);

// The first reduction in the formula that names no range with `over`, or NULL; borrowed.
const fb_term *fb_find_total_reduction(const fb_formula *formula);

// What the formula measures, without the runs that it is measured over: "mean(path.x[seeds=1..8] over seeds)" gives
// "mean x". See kit/plot/names.h for `use_markup`.
char *fb_derive_label(const fb_formula *formula, bool use_markup);

// A user's label, with <i>, <sub> and <sup> as the marks of kit/scene/markup.h.
char *fb_convert_label_tags(const char *label);
