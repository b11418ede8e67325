// Which names take their brackets from another: in mean(path.x[seeds=1..8] where path.t > 10), each run's own times
// select its rows.
#pragma once

#include "kit/formula/formula.h"

// For a condition or a key of `by`: each name in `clause` that has no brackets inherits those in `value`.
void fb_inherit_brackets(fb_term *clause, const fb_term *value);

// For the x of a curve: only `t`, and the other columns of a table in `y`, inherit.
void fb_inherit_x_brackets(fb_term *x, const fb_term *y);
