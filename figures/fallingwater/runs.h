// The runs that the fallingwater's measures and figures both look at.
#pragma once

#include "kit/fieldbook.h"
#include "models/fallingwater/fallingwater.h"

// The same ground under poured water, until the pouring ends. What only the rule or the comparison reads is fixed, so
// that the water is poured once for all the rules that it is compared with.
FB_INLINE fb_run *water_poured(fb_run *run) {
  const water_params *params = fb_params(run);
  const double pouring_time = ceil(params->flow.volume / params->flow.inflow);
  return fb_with(run, "water=poured, slope=off, slope_gain=0, compared_share=0.5, duration=%g", pouring_time);
}

// The same ground wet by the rule, with one of the options of `slope`.
FB_INLINE fb_run *water_by_rule(fb_run *run, const char *slope) { return fb_with(run, "water=rule, slope=%s", slope); }

// How each rule is named and drawn, in every figure.
typedef struct {
  const char *slope;
  fb_style style;
} water_rule;

enum { NO_TERM, SLOPE_TERM, HEIGHT_TERM, COMPARED_RULES };

static const water_rule water_rules[COMPARED_RULES] = {
    [NO_TERM] = {.slope = "off", .style = {.colour = FB_PURPLE, .label = "plain circles", .dashed = true}},
    [SLOPE_TERM] = {.slope = "downhill", .style = {.colour = FB_RUST, .label = "slope rule"}},
    [HEIGHT_TERM] = {.slope = "height", .style = {.colour = FB_TEAL, .label = "height rule", .dash = FB_DASH_DOT}},
};
