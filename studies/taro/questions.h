// What the taro study asks, by the file that answers.
#pragma once

#include "render/taro/scene.h"

FB_INLINE const taro_params *taro_params_of(fb_run *run) { return fb_params(run); }
FB_INLINE const taro_state *taro_state_at(fb_run *run, double seconds) { return fb_at(run, seconds).state; }
FB_INLINE double taro_last(fb_values values) { return values.count ? values.at[values.count - 1] : NAN; }

// The same rain on a leaf that starts dry.
FB_INLINE fb_run *taro_drops_alone(fb_run *run) { return fb_with(run, "mist=0, pair=0"); }

// series.c

extern const fb_series_def taro_series[];

// ledger.c: whether the water adds up, and what each pour takes away.

#define TARO_LEDGER(R)                                                                       \
  R(area_error, "", "worst relative residual of the ledger")                                 \
  R(drops_landed, "", "drops of rain that landed")                                           \
  R(calm_landings, "", "drops and beads of mist that landed within the margin of the words") \
  R(most_beads, "", "most beads on the leaf at once")                                        \
  R(gathered, "", "the largest bead's share of the water at the end")                        \
  R(starting_water, "", "water on the leaf at the start, in full pools")
FB_RESULTS(taro_ledger, TARO_LEDGER, taro_find_ledger);

#define TARO_POUR_COLUMNS(C) \
  C(start, "s") C(length, "s") C(pool, "units") C(water, "units²") C(removed, "units²") C(by_tip, "units²")
FB_COLUMNS(taro_pour_row, TARO_POUR_COLUMNS);
void taro_pours(fb_run *run, fb_table *table);

#define TARO_POURING(R)                                                                             \
  R(pour_count, "", "pours that began and ended")                                                   \
  R(pour_share, "", "of the water on the leaf or landing during a pour, the share that it removes") \
  R(tip_share, "", "share of the poured water that leaves within 50 units of the tip")              \
  R(pour_pool, "units", "mean radius of the pool as a pour begins")                                 \
  R(pour_length, "s", "mean length of a pour")                                                      \
  R(pour_start, "s", "when the stalk first gives way")                                              \
  R(pour_middle, "s", "when half of the first pour has left the tip")                               \
  R(pour_end, "s", "when the stalk starts to rise again")
FB_RESULTS(taro_pouring, TARO_POURING, taro_find_pouring);

// stranding.c: what one shower leaves behind.

#define TARO_STRANDING(R)                                                                                 \
  R(stranded_water, "", "share of a shower's water that comes to rest outside the cup, on a rigid stalk") \
  R(stranded_beads, "", "beads that come to rest outside the cup, for each drop that fell")               \
  R(resting_time, "s", "when the last bead has stopped, to the second")                                   \
  R(cup_radius, "units", "how far from the join the cup is taken to reach")
FB_RESULTS(taro_stranding, TARO_STRANDING, taro_find_stranding);

#define TARO_RESTING_COLUMNS(C) C(x, "units") C(y, "units") C(radius, "units")
FB_COLUMNS(taro_resting_row, TARO_RESTING_COLUMNS);
void taro_resting(fb_run *run, fb_table *table);

double taro_mist_swept(fb_run *run);

// terrain.c: the lie of the leaf, and the ways that drops take over it.

#define TARO_EDGE_COLUMNS(C) C(u, "units") C(v, "units")
FB_COLUMNS(taro_edge_row, TARO_EDGE_COLUMNS);
void taro_edge(fb_run *run, fb_table *table);

#define TARO_TERRAIN_COLUMNS(C) C(u, "units") C(v, "units") C(resting, "units") C(bowed, "units")
FB_COLUMNS(taro_terrain_row, TARO_TERRAIN_COLUMNS);
void taro_terrain(fb_run *run, fb_table *table);

#define TARO_SLOPE_COLUMNS(C) \
  C(u, "units") C(v, "units") C(resting_u, "") C(resting_v, "") C(bowed_u, "") C(bowed_v, "")
FB_COLUMNS(taro_slope_row, TARO_SLOPE_COLUMNS);
void taro_slopes(fb_run *run, fb_table *table);

#define TARO_TRACK_COLUMNS(C) C(drop, "") C(t, "s") C(u, "units") C(v, "units") C(radius, "units")
FB_COLUMNS(taro_track_row, TARO_TRACK_COLUMNS);
void taro_tracks(fb_run *run, fb_table *table);
void taro_gathering(fb_run *run, fb_table *table);
void taro_draining(fb_run *run, fb_table *table);

#define TARO_LANDING_COLUMNS(C) C(t, "s") C(x, "units") C(y, "units") C(radius, "units")
FB_COLUMNS(taro_landing_row, TARO_LANDING_COLUMNS);
void taro_landings(fb_run *run, fb_table *table);

#define TARO_SIZES(R)                                                                \
  R(leaf_length, "units", "from the stalk's join to the tip")                        \
  R(smallest_drop, "units", "least radius of a drop that landed")                    \
  R(largest_drop, "units", "greatest radius of a drop that landed")                  \
  R(calm_margin, "units", "round the words, where no drop may land")                 \
  R(cup_curvature, "1/units", "curvature of the level leaf along its midrib")        \
  R(gutter_curvature, "1/units", "curvature of the level leaf across its midrib")    \
  R(fold_curvature, "1/units", "curvature across the midrib that a dip of one adds") \
  R(crest, "units", "where the midrib levels off")                                   \
  R(full_dip, "", "the slope that a stalk adds once it has given way")               \
  R(rolling_grip, "", "share of the pinning that a rolling bead still feels")
FB_RESULTS(taro_sizes, TARO_SIZES, taro_find_sizes);

// beads.c: experiments on one bead and on two.

#define TARO_RELEASE_COLUMNS(C) C(radius, "units") C(slope, "")
FB_COLUMNS(taro_release_row, TARO_RELEASE_COLUMNS);
void taro_release(fb_run *run, fb_table *table);

#define TARO_RELEASE_LAW(R)                                                     \
  R(release_exponent, "", "power of the radius that the freeing slope goes as") \
  R(release_scale, "", "slope that frees a bead of radius one")
FB_RESULTS(taro_release_law, TARO_RELEASE_LAW, taro_find_release_law);

#define TARO_NECK_COLUMNS(C) C(gap, "units") C(width, "units")
FB_COLUMNS(taro_neck_row, TARO_NECK_COLUMNS);
void taro_necks(fb_run *run, fb_table *table);

#define TARO_NECK(R)                                                                     \
  R(neck_radius, "units", "radius of the two beads whose neck is measured")              \
  R(blend_width, "units", "the smooth minimum's k for the beads whose neck is measured") \
  R(bridge_gap, "units", "widest gap between two beads that the smooth minimum bridges") \
  R(touching_neck, "units", "width of the neck when they just touch")
FB_RESULTS(taro_neck, TARO_NECK, taro_find_neck);

#define TARO_MERGING(R)                                            \
  R(touch_time, "s", "when the two beads of control `pair` touch") \
  R(merge_time, "s", "how long they then take to become one")      \
  R(merged_radius, "", "radius of two equal beads once merged, against that of each")
FB_RESULTS(taro_merging, TARO_MERGING, taro_find_merging);

#define TARO_FRAME_COLUMNS(C) C(t, "s")
FB_COLUMNS(taro_frame_row, TARO_FRAME_COLUMNS);
void taro_merge_frames(fb_run *run, fb_table *table);

#define TARO_SLICE_COLUMNS(C) C(frame, "") C(x, "units") C(distance, "units")
FB_COLUMNS(taro_slice_row, TARO_SLICE_COLUMNS);
void taro_merge_slices(fb_run *run, fb_table *table);
