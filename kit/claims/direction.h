// Reads a word of direction against a formula: "12% lower" states a change of -0.12, and "2 times smaller" a ratio of
// 0.5.
#pragma once

#include "kit/claims/interpretation.h"

// Whether the direction decides the sign of `term`, whose value is `quantity`. One outside the link does not if the
// number is a level or a position: "higher ([12%])" for a share, or "[2 m] below the surface" for a depth.
bool fb_direction_is_checked(const fb_mention *mention, const fb_term *term, const fb_quantity *quantity);

// Sets the statement's `transform`, `takes_log` and `min`.
bool fb_apply_direction(const fb_trial *trial, fb_interpretation *interpretation, GError **error);

// Whether the number is a factor, or its term a quotient of two like quantities.
bool fb_is_ratio(const fb_interpretation *interpretation);
