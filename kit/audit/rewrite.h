// Applies a variant to a formula by writing it into each name's brackets: under seed=3, `lag / lag[dynamics-off]` is
// `lag[seed=3] / lag[seed=3, dynamics-off]`. The result is an ordinary formula, which `measure` accepts too.
#pragma once

#include "kit/audit/variant.h"
#include "kit/formula/formula.h"
#include "kit/query/store.h"

// The names in a formula, including those inside brackets, and the settings that each one's brackets fix.
typedef struct fb_rewriter fb_rewriter;

// `study` may be NULL. Returns NULL if `text` cannot be parsed, or has an unknown name.
fb_rewriter *fb_rewriter_new(fb_store *store, const fb_study *study, const char *text);
void fb_rewriter_free(fb_rewriter *rewriter);

// Its own unbound parse of the formula.
const fb_formula *fb_get_rewriter_formula(const fb_rewriter *rewriter);

// Whether every name is a parameter or another setting, so that the formula measures nothing.
bool fb_quotes_only_settings(const fb_rewriter *rewriter);

// The default run of the first study in the formula that has this setting or control, or NULL. The rewriter owns it.
const fb_spec *fb_get_default_run(const fb_rewriter *rewriter, const char *choice);

// A parameter is left alone in a name whose brackets or control set it. The seed, dt and duration are left alone in
// the whole formula if any name sets them, since `error[dt=0.01] < error` is about those two steps.
// Returns NULL if the variant changes nothing. The caller frees the result.
char *fb_rewrite_formula(const fb_rewriter *rewriter, const fb_variant *variant);

// The stretch of `term` alone, which belongs to that parse, with `setting=value` wherever it would apply.
char *fb_rewrite_term(const fb_rewriter *rewriter, const fb_term *term, const char *setting, const char *value);
