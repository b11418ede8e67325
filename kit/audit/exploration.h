// A notebook's `explore:` field: the reader's controls, and its claims under every combination of their options.
#pragma once

#include "kit/audit/variation.h"
#include "kit/host/files.h"

constexpr int FB_MAX_COMBINATIONS = FB_MAX_VARIANTS;

typedef struct fb_exploration fb_exploration;

// Adds the notebook to `variation` under every combination. The notebook and the variation must outlive the result.
// Returns NULL with no error if the notebook has no `explore:`. `study` may be NULL.
fb_exploration *fb_plan_exploration(fb_variation *variation, const fb_notebook *notebook, const fb_study *study,
                                    GError **error);
void fb_exploration_free(fb_exploration *exploration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_exploration, fb_exploration_free)

// Whether every outcome was judged, once the variation has run.
bool fb_is_exploration_complete(const fb_exploration *exploration);

// The name of the first control that no claim depends on, or NULL. The exploration owns it.
const char *fb_find_unused_control(const fb_exploration *exploration);

// An array of {name, help, study, kind, original, options: [{value, label, choices}]}. `kind` is "slider", "menu" or
// "switch". `original` indexes the option of the author's run, whose `choices` is "". The caller owns it.
json_t *fb_encode_controls(const fb_exploration *exploration);

// {text, controls, statuses, texts, details}, or NULL if no combination changes the claim's formula. `controls` has the
// indices of those that it depends on. The last three have an item
// for each combination, with the last control varying fastest. `statuses` is a string: "." holds or only has other
// digits, "s" changes sign, "f" is false, "t" is a retraction that comes true, "u" is undefined. A text is "" where the
// author's stays. A detail has the values that the text does not show, or "". The caller owns it.
json_t *fb_encode_explored_claim(const fb_exploration *exploration, const fb_claim *claim);
