// Computes the text that would replace a placeholder or a wrong number.
#pragma once

#include "kit/claims/interpretation.h"

// Adds a correction to the verdict, if some text in the number's notation holds for all of `values`. `last_digit` is
// the place value to round to, or 0 to choose one.
void fb_offer_correction(const fb_trial *trial, const fb_interpretation *interpretation, fb_value_field field,
                         fb_values values, double last_digit);

// The place value to which a placeholder's uncertainty is rounded: its first digit's, or its second's if the first
// is 1.
double fb_get_uncertainty_digit(double uncertainty);
