// The questions that the ripple study asks, by the file that answers them.
#pragma once

#include "studies/ripple/survey.h"

// blob.c: the lattice at rest.

#define RIPPLE_SLICE_COLUMNS(C) C(distance, "pitch") C(axis, "") C(diagonal, "")
FB_COLUMNS(ripple_slice_row, RIPPLE_SLICE_COLUMNS);
void ripple_slices(fb_run *run, fb_table *table);
void ripple_single_slices(fb_run *run, fb_table *table);

#define RIPPLE_MAP_COLUMNS(C) C(x, "") C(y, "") C(rest, "") C(bloom, "")
FB_COLUMNS(ripple_map_row, RIPPLE_MAP_COLUMNS);
void ripple_field_map(fb_run *run, fb_table *table);

#define RIPPLE_OUTLINE_COLUMNS(C) C(angle, "°") C(radius, "pitch") C(x, "pitch") C(y, "pitch")
FB_COLUMNS(ripple_outline_row, RIPPLE_OUTLINE_COLUMNS);
void ripple_outline(fb_run *run, fb_table *table);

#define RIPPLE_THRESHOLD_COLUMNS(C) C(threshold, "") C(blobs, "")
FB_COLUMNS(ripple_threshold_row, RIPPLE_THRESHOLD_COLUMNS);
void ripple_thresholds(fb_run *run, fb_table *table);

#define RIPPLE_RADII(R)                                                           \
  R(axis_radius, "pitch", "how far the middle blob reaches along a row")          \
  R(diagonal_radius, "pitch", "how far the middle blob reaches along a diagonal") \
  R(axis_excess, "", "how much further the middle blob reaches along a row than along a diagonal")
FB_RESULTS(ripple_radii, RIPPLE_RADII, ripple_find_radii);

double ripple_blobs_at_rest(fb_run *run);
double ripple_merge_threshold(fb_run *run);
double ripple_merge_sigma(fb_run *run);

// rings.c: whether the bloom has rings, and which way it turns.

#define RIPPLE_BEARING_COLUMNS(C) C(angle, "°") C(rest, "") C(bloom, "")
FB_COLUMNS(ripple_bearing_row, RIPPLE_BEARING_COLUMNS);
void ripple_bearings(fb_run *run, fb_table *table);

#define RIPPLE_TURN_COLUMNS(C) C(bloom, "") C(turn, "°")
FB_COLUMNS(ripple_turn_row, RIPPLE_TURN_COLUMNS);
void ripple_turns(fb_run *run, fb_table *table);

#define RIPPLE_RINGS(R)                                                                                                \
  R(ring_share, "", "share of the outline that runs within 22.5° of a circle round the middle, over many full blooms") \
  R(ring_share_at_rest, "", "share of the resting outline that runs within 22.5° of a circle round the middle")        \
  R(spoke_share, "", "share of the outline that runs within 22.5° of straight outwards, over many full blooms")
FB_RESULTS(ripple_rings, RIPPLE_RINGS, ripple_find_rings);

#define RIPPLE_TURNING(R)                                                                     \
  R(greatest_turn, "°", "furthest that the long axis of the ink turns in any compared bloom") \
  R(clockwise_share, "", "share of the compared blooms in which the ink turns clockwise")
FB_RESULTS(ripple_turning, RIPPLE_TURNING, ripple_find_turning);

// census.c: the blobs through the first bloom.

constexpr int RIPPLE_CENSUS_FRAMES = 240;

#define RIPPLE_CENSUS_COLUMNS(C) \
  C(t, "s")                      \
  C(blobs, "")                   \
  C(ink, "pitch²")               \
  C(pitch, "")                   \
  C(bridges, "")                 \
  C(slivers, "")                 \
  C(rim_slivers, "")             \
  C(merges, "")                  \
  C(pinches, "") C(blobs_at_merge, "") C(blobs_at_pinch, "") C(piece, "pitch²") C(piece_x, "") C(piece_y, "")
FB_COLUMNS(ripple_census_row, RIPPLE_CENSUS_COLUMNS);
void ripple_census(fb_run *run, fb_table *table);

#define RIPPLE_GROWTH_COLUMNS(C) C(t, "s") C(ink, "pitch²") C(pitch, "")
FB_COLUMNS(ripple_growth_row, RIPPLE_GROWTH_COLUMNS);
void ripple_growth(fb_run *run, fb_table *table);

// summary.c: what those two tables add up to.

#define RIPPLE_SWELLING(R)                                             \
  R(ink_at_rest, "pitch²", "area of the ink at rest")                  \
  R(most_ink, "pitch²", "greatest area of the ink in the first bloom") \
  R(pitch_at_rest, "", "spacing of the blobs, from their centroids")   \
  R(pitch_change, "", "furthest that the blobs' spacing strays in the first bloom, as a share")
FB_RESULTS(ripple_swelling, RIPPLE_SWELLING, ripple_find_swelling);

#define RIPPLE_EVENTS(R)                                                              \
  R(most_blobs, "", "most blobs in any frame of the first bloom")                     \
  R(bridges, "", "most blobs at once that span two sources or more")                  \
  R(most_slivers, "", "most blobs at once that are over three times as long as wide") \
  R(rim_slivers, "", "share of slivers whose source is dark at rest")                 \
  R(merges, "", "times that two blobs become one in the first bloom")                 \
  R(pinches, "", "times that one blob becomes two in the first bloom")                \
  R(pinch_time, "s", "when the largest piece comes off a blob")                       \
  R(pinch_x, "", "x at which the largest piece comes off a blob")                     \
  R(pinch_y, "", "y at which the largest piece comes off a blob")
FB_RESULTS(ripple_events, RIPPLE_EVENTS, ripple_find_events);

// loop.c: how one picture differs from another.

enum { RIPPLE_COMPARED_BLOOMS = 60 };

#define RIPPLE_DEPARTURE_COLUMNS(C) C(t, "s") C(difference, "")
FB_COLUMNS(ripple_departure_row, RIPPLE_DEPARTURE_COLUMNS);
void ripple_departure(fb_run *run, fb_table *table);
double ripple_return_difference(fb_run *run);

#define RIPPLE_BLOOM_COLUMNS(C) C(bloom, "") C(difference, "")
FB_COLUMNS(ripple_bloom_row, RIPPLE_BLOOM_COLUMNS);
void ripple_blooms(fb_run *run, fb_table *table);

#define RIPPLE_REPEATS(R)                                                                      \
  R(bloom_difference, "", "share of the ink that differs between the first two full blooms")   \
  R(closest_bloom, "", "least share of the ink by which a later bloom differs from the first") \
  R(blooms_compared, "", "blooms that are compared with one another")
FB_RESULTS(ripple_repeats, RIPPLE_REPEATS, ripple_find_repeats);

#define RIPPLE_EFFECTS(R)                                                                   \
  R(warp_effect, "", "share of the first full bloom's ink that differs with no warp")       \
  R(ripple_effect, "", "share of the first full bloom's ink that differs with no ripple")   \
  R(squeeze_effect, "", "share of the first full bloom's ink that differs with no squeeze") \
  R(twirl_effect, "", "share of the first full bloom's ink that differs with no twirl")     \
  R(drift_effect, "", "share of the first full bloom's ink that differs with no drift")     \
  R(wobble_effect, "", "share of the first full bloom's ink that differs with no wobble")
FB_RESULTS(ripple_effects, RIPPLE_EFFECTS, ripple_find_effects);

// warps.c: what the warp does in the first full bloom.

#define RIPPLE_SHIFT_COLUMNS(C) C(x, "") C(y, "") C(dx, "") C(dy, "") C(length, "")
FB_COLUMNS(ripple_shift_row, RIPPLE_SHIFT_COLUMNS);
void ripple_shifts(fb_run *run, fb_table *table);
void ripple_drift_shifts(fb_run *run, fb_table *table);

double ripple_greatest_shift(fb_run *run);
double ripple_greatest_drift_shift(fb_run *run);
double ripple_least_stretch(fb_run *run);

// separable.c: three ways of summing the sources.

#define RIPPLE_SUMS(R)                                                                                \
  R(separable_error, "", "worst gap between the shader's field and the direct sum")                   \
  R(factored_error, "", "worst gap between all columns times all rows and the direct sum, in double") \
  R(exp_calls, "", "exponentials that the shader's sum takes at a point")                             \
  R(factored_exp_calls, "", "exponentials that all columns times all rows take at a point")           \
  R(direct_exp_calls, "", "exponentials that the direct sum takes at a point")
FB_RESULTS(ripple_sums, RIPPLE_SUMS, ripple_find_sums);

// pointer.c: a scripted pointer.

void ripple_hover_script(fb_script *script);
void ripple_visit_script(fb_script *script);

#define RIPPLE_FOLLOW_COLUMNS(C) C(t, "s") C(strength, "") C(x, "")
FB_COLUMNS(ripple_follow_row, RIPPLE_FOLLOW_COLUMNS);
void ripple_follow(fb_run *run, fb_table *table);

#define RIPPLE_EASING(R)                                                                               \
  R(ease_time, "s", "time constant of the pointer's arrival: when its strength is within 1/e of full") \
  R(heal_time, "s", "time for the pointer's strength to fall to 1/e once it has left")                 \
  R(settle_time, "s", "time for the pointer's strength to come within 5% of full")
FB_RESULTS(ripple_easing, RIPPLE_EASING, ripple_find_easing);

double ripple_rate_gap(fb_run *run);
double ripple_parting(fb_run *run);
