// From the parameters to a blade's stiffness, weight and natural frequency.
#include "models/grass/blade.h"

FB_PARAM_ROWS(blade_param_rows, blade_params, BLADE_PARAMS);

// Each hinge bends as much as the piece of beam that it stands for.
static void size_joints(blade_design *design, double stiffness, double taper) {
  const double link = 1.0 / design->segments;

  for (int j = 0; j < design->segments; j++) {
    // Half a link at the root makes the chain converge on a beam at second order.
    const double piece = j == 0 ? link / 2 : link;
    const double above = 1 - j * link;

    design->compliance[j] = (float)(piece / (stiffness * fb_pow(above, taper)));
    design->sag[j] = design->compliance[j] * (float)(above * above / 2);
  }
}

// The weight under which the chosen joint of a level blade would sag by `gravity`.
static float weight_for(const blade_design *design, const blade_params *params) {
  float sag = design->sag[0];
  if (params->gravity_for == BLADE_SOFTEST_JOINT)
    for (int j = 1; j < design->segments; j++) sag = fb_maxf(sag, design->sag[j]);

  return (float)params->gravity / sag;
}

// Rayleigh's quotient, on the shape that a level load gives.
static float first_frequency(const blade_design *design, double mass) {
  const double link = 1.0 / design->segments;
  double strain = 0;
  double inertia = 0;
  double slope = 0;
  double shift = 0;

  for (int j = 0; j < design->segments; j++) {
    const double bend = design->sag[j];
    strain += bend * bend / design->compliance[j];

    slope += bend;
    const double middle = shift + slope * link / 2;
    inertia += link * middle * middle;
    shift += slope * link;
  }
  return (float)sqrt(strain / inertia / mass);
}

blade_design blade_design_of(const blade_params *params, double shear) {
  blade_design design = {
      .segments = params->segments,
      .drag = (float)params->drag,
      .mass = (float)params->mass,
      .damping = (float)params->damping,
      .clamp = (float)params->clamp,
      .shear = (float)shear,
  };

  // The weight is found first, so that making the blade uniform does not also make it heavier.
  size_joints(&design, params->stiffness, params->taper);
  design.weight = weight_for(&design, params);
  if (params->profile == BLADE_UNIFORM) size_joints(&design, params->stiffness, 0);

  design.frequency = first_frequency(&design, params->mass);
  return design;
}

// A hinge's stiffness is the beam's over the link's length, so longer blades have softer joints.
void blade_plant(blade_pack *pack, int lane, double length, double stiffness_factor) {
  pack->length[lane] = (float)length;
  pack->give[lane] = (float)(length / stiffness_factor);
  pack->pace[lane] = (float)(sqrt(stiffness_factor) / (length * length));
}

// Semi-implicit Euler with a step h is stable while spring·h² + 2·friction·h < 4. This keeps it under 2.
int blade_substeps(const blade_design *design, double fastest_wind, double shortest, double stiffest, double dt) {
  const double standard = design->frequency;
  const double quickest = standard * sqrt(stiffest) / (shortest * shortest);

  double sag = 0;
  for (int j = 0; j < design->segments; j++) sag += design->sag[j];

  // Weight and drag turn with the blade, and so act as further springs.
  const double load = design->weight + 2 * design->drag * fastest_wind * fastest_wind;
  const double spring = quickest * quickest + standard * standard * sag * load / shortest;

  // Drag brakes hardest on a segment that whips upwind.
  const double friction = 2 * design->damping * quickest + 3 * design->drag * fastest_wind / design->mass;

  const double needed = dt * (friction + sqrt(friction * friction + 2 * spring)) / 2;
  return (int)fb_min(floor(needed) + 1, 1e6);
}
