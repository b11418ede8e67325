// The questions that the fallingwater study asks, by the file that answers them.
#pragma once

#include "models/fallingwater/look.h"
#include "studies/surface_questions.h"

#define PLACE_COLUMNS(C) C(s, "m") C(t, "m")

// front.c

// "arrivals" lists a grid of this many cells a side, row by row from the source.
int water_map_side(fb_run *run);

#define ARRIVAL_COLUMNS(C) PLACE_COLUMNS(C) C(z, "m") C(descent, "") C(arrival, "s")
FB_COLUMNS(arrival_row, ARRIVAL_COLUMNS);
void water_arrivals(fb_run *run, fb_table *table);

#define LEAD_RESULTS(R)                                                                                             \
  R(downhill_lead, "s", "how much sooner than with the slope off the rule wets ground that falls away, on average") \
  R(uphill_lead, "s", "how much sooner than with the slope off the rule wets ground that rises, on average")        \
  R(flood_time, "s", "when the rule wets the last ground")
FB_RESULTS(lead_results, LEAD_RESULTS, water_leads);

#define DOWNHILL_COLUMNS(C) PLACE_COLUMNS(C) C(fall_s, "") C(fall_t, "")
FB_COLUMNS(downhill_row, DOWNHILL_COLUMNS);
void water_downhill(fb_run *run, fb_table *table);

#define CIRCLE_COLUMNS(C) C(t, "s") C(wet, "") C(share, "") C(excess, "")
FB_COLUMNS(circle_row, CIRCLE_COLUMNS);
void water_quarter_circle(fb_run *run, fb_table *table);

#define SHARE_RESULTS(R)                                                        \
  R(circle_gap, "", "furthest that the wet share gets from a quarter circle's") \
  R(final_wet_share, "", "the wet share at the run's end")
FB_RESULTS(share_results, SHARE_RESULTS, water_shares);

#define FRONT_COLUMNS(C) C(distance, "m") C(z, "m") C(seeming, "m") C(reach, "m") C(cover, "") C(red, "") C(blue, "")
FB_COLUMNS(front_row, FRONT_COLUMNS);
void water_front_slice(fb_run *run, fb_table *table);

// islands.c

#define STRANDED_COLUMNS(C) PLACE_COLUMNS(C) C(wait, "s")
FB_COLUMNS(stranded_row, STRANDED_COLUMNS);
void water_stranded(fb_run *run, fb_table *table);

#define COUNT_COLUMNS(C) C(t, "s") C(islands, "")
FB_COLUMNS(count_row, COUNT_COLUMNS);
void water_islands(fb_run *run, fb_table *table);

#define STRANDED_RESULTS(R)                                                                        \
  R(stranded_share, "", "share of the chart that the rule wets before it is joined to the source") \
  R(longest_wait, "s", "longest that any point is wet before it is joined to the source")          \
  R(island_time, "s", "when islands are plainest: the most ground has the longest still to wait")
FB_RESULTS(stranded_results, STRANDED_RESULTS, water_sum_up_islands);

#define ISLAND_COLUMNS(C) PLACE_COLUMNS(C) C(island, "")
FB_COLUMNS(island_row, ISLAND_COLUMNS);
void water_island_cells(fb_run *run, fb_table *table);

// poured.c

// A point's turn is the share of the chart that is wet once the point is. It is blank if that never happens.
#define FLOOD_COLUMNS(C) PLACE_COLUMNS(C) C(z, "m") C(depth, "m") C(arrival, "s") C(turn, "")
FB_COLUMNS(flood_row, FLOOD_COLUMNS);
void water_flood(fb_run *run, fb_table *table);

#define FLOOD_RESULTS(R)                                                                          \
  R(flooded_share, "", "share of the chart that poured water has reached when the pouring ends")  \
  R(volume_error, "", "the water on the ground then, less what was poured, over what was poured") \
  R(ground_side, "m", "length of a side of the ground")                                           \
  R(wet_depth, "m", "the depth above which poured water counts as wetting the ground")
FB_RESULTS(flood_results, FLOOD_RESULTS, water_sum_up_flood);

// `reached` is 1 where poured water has been by the time that it has wet the compared share.
#define TURN_COLUMNS(C) PLACE_COLUMNS(C) C(arrival, "s") C(rule_turn, "") C(poured_turn, "") C(reached, "")
FB_COLUMNS(turn_row, TURN_COLUMNS);
void water_turns(fb_run *run, fb_table *table);

#define OVERLAP_COLUMNS(C) C(share, "") C(overlap, "")
FB_COLUMNS(overlap_row, OVERLAP_COLUMNS);
void water_overlaps(fb_run *run, fb_table *table);

#define OVERLAP_RESULTS(R)                                                                                             \
  R(overlap, "", "share of the rule's wet ground that poured water has reached too, once each has the compared share") \
  R(rule_time, "s", "when the rule has wet the compared share of the ground")                                          \
  R(poured_time, "s", "when poured water has")
FB_RESULTS(overlap_results, OVERLAP_RESULTS, water_compare);

// paths.c

#define PATH_COLUMNS(C) PLACE_COLUMNS(C) C(arrival, "s") C(path_lead, "s") C(lead, "s") C(drop, "m")
FB_COLUMNS(path_row, PATH_COLUMNS);
void water_paths(fb_run *run, fb_table *table);

#define PATH_RESULTS(R)                                                                      \
  R(path_error, "s", "RMS gap between the rule's arrival times and a walker's")              \
  R(path_delay, "s", "mean time by which the walker trails the quarter circles")             \
  R(lead_agreement, "", "correlation of the rule's lead on plain circles with the walker's") \
  R(drop_agreement, "", "correlation of the fall from the source with the walker's lead")
FB_RESULTS(path_results, PATH_RESULTS, water_sum_up_paths);

// slide.c

#define SLIDE_COLUMNS(C) PLACE_COLUMNS(C) C(slide_s, "m") C(slide_t, "m") C(slide, "m")
FB_COLUMNS(slide_row, SLIDE_COLUMNS);
void water_slides(fb_run *run, fb_table *table);
