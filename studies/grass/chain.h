// What happens along the tracked blade: how far it leans, and how each joint bends.
#pragma once

#include "kit/fieldbook.h"

#define GRASS_TIP_RESULTS(R)                                          \
  R(mean_tip, "rad", "mean lean of the tracked tip")                  \
  R(tip_swing, "rad", "standard deviation of the tracked tip's lean") \
  R(deepest_bend, "rad", "furthest that any joint in the field bends during the run")
FB_RESULTS(grass_tip_results, GRASS_TIP_RESULTS, grass_measure_tip);

#define GRASS_STEADY_RESULTS(R) R(steady_tip, "rad", "where the tip comes to rest with the gusts frozen")
FB_RESULTS(grass_steady_results, GRASS_STEADY_RESULTS, grass_measure_steady);

#define GRASS_JOINT_RESULTS(R)                                                                    \
  R(whip, "", "swing of the last joint over that of the first")                                   \
  R(clamped_joints, "", "joints of the tracked blade that touch the clamp")                       \
  R(tip_clamp_time, "", "share of the time that the tracked blade's last joint is on the clamp")  \
  R(next_clamp_time, "", "share of the time that the blade's last joint but one is on the clamp") \
  R(base_clamp_time, "", "share of the time that the tracked blade's first joint is on the clamp")
FB_RESULTS(grass_joint_results, GRASS_JOINT_RESULTS, grass_measure_joints);

#define GRASS_JOINT_COLUMNS(C) C(joint, "") C(bend, "rad") C(swing, "rad") C(clamped, "%")
FB_COLUMNS(grass_joint_row, GRASS_JOINT_COLUMNS);
void grass_joints(fb_run *run, fb_table *table);
