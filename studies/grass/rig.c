#include "studies/grass/rig.h"

grass_rig *grass_rig_new(fb_run *run, const blade_params *params, double shear, double wind) {
  grass_rig *rig = fb_alloc(run, 1, sizeof *rig);
  rig->design = blade_design_of(params, shear);
  rig->design.clamp = INFINITY;
  rig->pack = fb_alloc(run, 1, blade_pack_size(params->segments));

  blade_plant(rig->pack, 0, 1, 1);
  rig->pack->wind[0] = (float)wind;
  return rig;
}

FB_VECTORISED void grass_rig_loads(grass_rig *rig) { blade_find_loads(&rig->design, rig->pack, rig->loads); }
FB_VECTORISED void grass_rig_step(grass_rig *rig, float dt) { blade_advance(&rig->design, rig->pack, rig->loads, dt); }
FB_VECTORISED bool grass_rig_settle(grass_rig *rig) { return blade_balance(&rig->design, rig->pack, rig->loads); }

bool grass_rig_balance(grass_rig *rig) { return grass_rig_settle(rig); }
void grass_rig_find_loads(grass_rig *rig) { grass_rig_loads(rig); }
void grass_rig_advance(grass_rig *rig, double dt) { grass_rig_step(rig, (float)dt); }
