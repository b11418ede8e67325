// Whether a claim's words agree with its formula.
#pragma once

#include "kit/claims/verdict.h"

fb_verdict fb_judge(const fb_notebook *notebook, const fb_claim *claim, const fb_formula *formula);
void fb_verdict_clear(fb_verdict *verdict);
