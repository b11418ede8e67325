// An audit as text and as JSON. The caller owns each result.
#pragma once

#include "kit/audit/audit.h"
#include "kit/host/files.h"

// The claims that fail, reverse or drift, worst first, and then the totals. Unless `is_complete`, each drift after the
// tenth takes one line, and rounding is only counted.
char *fb_format_audit(const fb_variation *audit, bool is_complete);

// The parameters that matter most to each claim, most sensitive claim first. `is_complete` lists every parameter.
char *fb_format_sensitivity(const fb_variation *audit, bool is_complete);

json_t *fb_audit_to_json(const fb_variation *audit);

size_t fb_count_verdicts(const fb_variation *audit, fb_audit_verdict verdict);

// Shared by the two texts: `path:line: label: "text" = formula`, without a line end.
void fb_append_claim_heading(GString *text, const fb_varied_claim *claim, const char *label);

// Its value in the text's unit, or its comparison with values, or "undefined".
char *fb_format_outcome(const fb_varied_claim *claim, const fb_outcome *outcome);
