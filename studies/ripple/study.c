// Ripple: how much of a blooming lattice of blobs falls out of one thresholded field.
#include "figures/ripple/figures.h"
#include "studies/ripple/questions.h"

static const ripple_state *state_of(const fb_moment *now) { return now->state; }
static double strength(const fb_moment *now) { return state_of(now)->strength; }
static double pointer_x(const fb_moment *now) { return state_of(now)->pointer_x; }
static double pointer_y(const fb_moment *now) { return state_of(now)->pointer_y; }
static double ripple_phase(const fb_moment *now) { return state_of(now)->ripple; }
static double twirl_phase(const fb_moment *now) { return state_of(now)->twirl; }
static double drift_phase(const fb_moment *now) { return state_of(now)->drift; }
static double wobble_phase(const fb_moment *now) { return state_of(now)->wobble; }

static double shift(const fb_moment *now) {
  const ripple_shape shape = ripple_shape_of(now);
  const vec2 probe = {.x = 2 * shape.pitch};

  return sqrtf(ripple_square(ripple_between(probe, ripple_warp(shape, probe))));
}

static const fb_control controls[] = {
    {.name = "dynamics-off", .settings = "dynamics=off", .help = "warp nothing; the lattice still opens"},
    {.name = "no-ripple", .settings = "ripple_max=0", .help = "leave out the rings"},
    {.name = "no-twirl", .settings = "twirl_max=0", .help = "leave out the twirl"},
    {.name = "no-drift", .settings = "drift_max=0", .help = "keep the rim centred"},
    {.name = "no-squeeze", .settings = "squeeze_max=0", .help = "leave the lattice its corners"},
    {.name = "no-wobble", .settings = "wobble_max=0", .help = "leave out the wobble"},
    {.name = "lone-source", .settings = "grid_nx=0, grid_ny=0", .help = "light one source, with no neighbours"},
    {.name = "no-fold", .settings = "ripple_max=0.03", .help = "keep the rings too gentle to fold the lattice"},
    {.name = "zooming", .settings = "zoom=0.25", .help = "grow the pitch with the bloom"},
    {.name = "shared-rate",
     .settings = "bloom_sec=8, ripple_rate=0.125, twirl_rate=0.125, drift_rate=0.125, wobble_rate=0.125",
     .help = "run the bloom and every warp on one 8 s cycle"},
    {.name = "per-frame-lerp",
     .settings = "easing=per-frame",
     .help = "ease the pointer by a fixed share of each frame"},
    {.name = "hover",
     .settings = "duration=8",
     .help = "hold the pointer between two blobs",
     .script = ripple_hover_script},
    {.name = "visit",
     .settings = "duration=4",
     .help = "bring the pointer in, move it once, and take it away",
     .script = ripple_visit_script},
    {0},
};

static const fb_series_def series[] = {
    {.name = "energy",
     .unit = "",
     .help = "how far into the bloom the picture is",
     .sample = ripple_energy,
     .colour = FB_BLUE},
    {.name = "shift",
     .unit = "",
     .help = "how far the warp moves the point two pitches right of the middle",
     .sample = shift,
     .colour = FB_RUST},
    {.name = "strength", .unit = "", .help = "eased strength of the pointer", .sample = strength, .colour = FB_TEAL},
    {.name = "pointer_x", .unit = "", .help = "its eased position, across", .sample = pointer_x},
    {.name = "pointer_y", .unit = "", .help = "and up", .sample = pointer_y},
    {.name = "ripple_phase", .unit = "turns", .help = "phase of the rings", .sample = ripple_phase},
    {.name = "twirl_phase", .unit = "turns", .help = "phase of the twirl", .sample = twirl_phase},
    {.name = "drift_phase", .unit = "turns", .help = "phase of the drift", .sample = drift_phase},
    {.name = "wobble_phase", .unit = "turns", .help = "phase of the wobble", .sample = wobble_phase},
    {0},
};

static const fb_table_def tables[] = {
    {.name = "slices",
     .columns = FB_HEADINGS(RIPPLE_SLICE_COLUMNS),
     .help = "the field at rest along a row and a diagonal",
     .fill = ripple_slices},
    {.name = "single_slices",
     .columns = FB_HEADINGS(RIPPLE_SLICE_COLUMNS),
     .help = "each source's part of them",
     .fill = ripple_single_slices},
    {.name = "field_map",
     .columns = FB_HEADINGS(RIPPLE_MAP_COLUMNS),
     .help = "the field at rest and in full bloom",
     .fill = ripple_field_map},
    {.name = "outline",
     .columns = FB_HEADINGS(RIPPLE_OUTLINE_COLUMNS),
     .help = "the middle blob at rest",
     .fill = ripple_outline},
    {.name = "thresholds",
     .columns = FB_HEADINGS(RIPPLE_THRESHOLD_COLUMNS),
     .help = "blobs at rest against the threshold",
     .fill = ripple_thresholds},
    {.name = "bearings",
     .columns = FB_HEADINGS(RIPPLE_BEARING_COLUMNS),
     .help = "share of the outline at each angle to a circle round the middle",
     .fill = ripple_bearings},
    {.name = "turns",
     .columns = FB_HEADINGS(RIPPLE_TURN_COLUMNS),
     .help = "how far the long axis of the ink turns in each full bloom",
     .fill = ripple_turns},
    {.name = "growth",
     .columns = FB_HEADINGS(RIPPLE_GROWTH_COLUMNS),
     .help = "the ink's area and the blobs' spacing through the first bloom",
     .fill = ripple_growth},
    {.name = "census",
     .columns = FB_HEADINGS(RIPPLE_CENSUS_COLUMNS),
     .help = "the labelled picture through that bloom, frame by frame",
     .fill = ripple_census},
    {.name = "departure",
     .columns = FB_HEADINGS(RIPPLE_DEPARTURE_COLUMNS),
     .help = "how unlike the resting picture three blooms are",
     .fill = ripple_departure},
    {.name = "blooms",
     .columns = FB_HEADINGS(RIPPLE_BLOOM_COLUMNS),
     .help = "how unlike the first each later full bloom is",
     .fill = ripple_blooms},
    {.name = "shifts",
     .columns = FB_HEADINGS(RIPPLE_SHIFT_COLUMNS),
     .help = "how the warp moves the ink in full bloom",
     .fill = ripple_shifts},
    {.name = "drift_shifts",
     .columns = FB_HEADINGS(RIPPLE_SHIFT_COLUMNS),
     .help = "the drift's part of that",
     .fill = ripple_drift_shifts},
    {.name = "follow",
     .columns = FB_HEADINGS(RIPPLE_FOLLOW_COLUMNS),
     .help = "the eased pointer at each update of a visit",
     .fill = ripple_follow},
    {0},
};

static const fb_measure_def measures[] = {
    {.name = "blobs_at_rest",
     .unit = "",
     .help = "connected regions of ink in the resting picture",
     .compute = ripple_blobs_at_rest},
    {.name = "merge_threshold",
     .unit = "",
     .help = "threshold below which the middle blob joins its neighbour",
     .compute = ripple_merge_threshold},
    {.name = "merge_sigma", .unit = "pitch", .help = "sigma above which it does", .compute = ripple_merge_sigma},
    {.name = "least_stretch",
     .unit = "",
     .help = "least Jacobian of the warp in full bloom; below zero it folds",
     .compute = ripple_least_stretch},
    {.name = "greatest_shift",
     .unit = "",
     .help = "furthest that it moves the ink in the table of shifts",
     .compute = ripple_greatest_shift},
    {.name = "greatest_drift_shift",
     .unit = "",
     .help = "most that the drift adds to that",
     .compute = ripple_greatest_drift_shift},
    {.name = "return_difference",
     .unit = "",
     .help = "share of the ink that differs from the start after any of three blooms",
     .compute = ripple_return_difference},
    {.name = "rate_gap",
     .unit = "",
     .help = "most that the pointer's strength differs between 60 and 120 Hz",
     .compute = ripple_rate_gap},
    {.name = "parting",
     .unit = "pitch",
     .help = "width of the gap under a hovering pointer, at rest",
     .compute = ripple_parting},
    // clang-format off
    FB_MEASURES(RIPPLE_RADII)
    FB_MEASURES(RIPPLE_RINGS)
    FB_MEASURES(RIPPLE_TURNING)
    FB_MEASURES(RIPPLE_SWELLING)
    FB_MEASURES(RIPPLE_EVENTS)
    FB_MEASURES(RIPPLE_REPEATS)
    FB_MEASURES(RIPPLE_EFFECTS)
    FB_MEASURES(RIPPLE_SUMS)
    FB_MEASURES(RIPPLE_EASING)
    {0},
    // clang-format on
};

static const fb_key keys[] = {
    {.name = "D", .help = "toggle the warp", .control = "dynamics-off"},
    {.name = "L", .help = "toggle the neighbours", .control = "lone-source"},
    {0},
};

const fb_study ripple_study = {
    .name = "ripple",
    .summary = "A lattice of blobs that blooms into a spiral, all from one thresholded field",
    .model = &ripple_model,
    .duration = 24,
    .controls = controls,
    .series = series,
    .tables = tables,
    .measures = measures,
    .headline = "ring_share, ring_share_at_rest, axis_excess",
    .figures = ripple_figures,
    .scene = &ripple_scene,
    .keys = keys,
};
