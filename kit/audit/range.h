// A claim's range under the audit's variants, as the page's cards and the paper's appendix state it.
#pragma once

#include "kit/audit/audit.h"

// "0.31 m to 0.34 m", with enough digits to tell the two apart, or one value if they agree. The caller frees it.
char *fb_format_range(double min, double max, const char *unit);

// "0.31 m to 0.34 m under 10 variants; changes sign at seed=4". NULL if the claim is NULL, has no variants, or has not
// been audited. The caller frees it.
char *fb_describe_audit_range(const fb_varied_claim *claim);

// A verified claim's value in the unit that its text writes; NULL if that is the formula's own, or for a comparison or
// a list. `formula` is bound, and its binder has run. The caller frees it.
char *fb_format_in_text_unit(const fb_notebook *notebook, const fb_claim *claim, const fb_formula *formula);
