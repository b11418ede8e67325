// One standard blade out of the field, so that the model's own force code can be checked against outside truth.
#pragma once

#include "kit/fieldbook.h"
#include "models/grass/motion.h"

// The blade is lane 0 of the pack.
typedef struct {
  blade_design design;
  blade_pack *pack;
  blade_load loads[BLADE_MOST_SEGMENTS];
} grass_rig;

// Upright, in a steady wind, and never clamped. It lasts until the asking function returns.
grass_rig *grass_rig_new(fb_run *run, const blade_params *params, double shear, double wind);

void grass_rig_find_loads(grass_rig *rig);
void grass_rig_advance(grass_rig *rig, double dt);
bool grass_rig_balance(grass_rig *rig); // returns whether the balance was found
