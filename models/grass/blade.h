// A blade of grass as a chain of hinged segments. Angles lean downwind from the vertical.
//
// Blades are kept in packs, each blade in a lane of its own. A pack holds every quantity as an array across its
// lanes, so that plain loops over the lanes vectorise at any width.
#pragma once

#include "models/wind.h"

enum { BLADE_PACK = WIND_BATCH, BLADE_MOST_SEGMENTS = 32, BLADE_MOST_SUBSTEPS = 64 };

enum { BLADE_SOFTEST_JOINT, BLADE_WHOLE }; // gravity_for
enum { BLADE_TAPERED, BLADE_UNIFORM };     // profile

#define BLADE_PARAMS(P)                                                                                          \
  P(INTEGER, segments, 5, 2, BLADE_MOST_SEGMENTS, "", FB_RESTART, "hinged segments in a blade")                  \
  P(NUMBER, stiffness, 0.06, 0.002, 1, "N·m²", FB_LIVE, "bending stiffness at the base")                         \
  P(NUMBER, taper, 2.6, 0, 4, "", FB_LIVE, "stiffness falls as the length left above, to this power")            \
  P(NUMBER, mass, 0.0063, 0.0005, 0.05, "kg/m", FB_LIVE, "mass of a metre of blade")                             \
  P(NUMBER, drag, 0.0072, 0, 0.05, "kg/m²", FB_LIVE, "half the air's density, times drag coefficient and width") \
  P(NUMBER, damping, 0.16, 0, 2, "", FB_LIVE, "damping ratio of the joints themselves")                          \
  P(NUMBER, gravity, 0.2, 0, 1, "rad", FB_LIVE, "sag of the joint that it is sized for, in a level 1 m blade")   \
  P(CHOICE, gravity_for, BLADE_SOFTEST_JOINT, "softest-joint|whole-blade", FB_LIVE,                              \
    "which joint that is: the softest, or the base")                                                             \
  P(CHOICE, profile, BLADE_TAPERED, "tapered|uniform", FB_LIVE,                                                  \
    "whether the stiffness tapers; the weight stays that of the tapered blade")                                  \
  P(NUMBER, clamp, 0.62, 0.1, 1.5, "rad", FB_LIVE, "the furthest that a joint can bend")
FB_PARAM_STRUCT(blade_params, BLADE_PARAMS);
extern const fb_param blade_param_rows[];

// What the parameters come to for the standard blade, which is 1 m long.
typedef struct {
  int segments;
  float compliance[BLADE_MOST_SEGMENTS]; // rad/(N·m)
  float sag[BLADE_MOST_SEGMENTS];        // rad for each N/m of load on a level blade
  float frequency;                       // rad/s, of the first mode
  float weight;                          // N/m
  float drag;                            // kg/m²
  float mass;                            // kg/m
  float damping;
  float clamp; // rad
  float shear;
} blade_design;

typedef float blade_lanes[BLADE_PACK];

typedef struct {
  blade_lanes bend; // rad, against the segment below
  blade_lanes rate; // rad/s
} blade_joint;

typedef struct {
  blade_lanes x;      // m, of the root
  blade_lanes z;      // m
  blade_lanes length; // m
  blade_lanes lean;   // rad, of the root
  blade_lanes give;   // compliance against the standard blade's; zero in the lanes that pad a pack
  blade_lanes pace;   // natural frequency against the standard blade's
  blade_lanes wind;   // m/s, at 1 m above the root
  blade_joint joints[];
} blade_pack;

blade_design blade_design_of(const blade_params *params, double shear);
void blade_plant(blade_pack *pack, int lane, double length, double stiffness_factor);

// How many substeps a step of `dt` needs to stay stable in this wind, for the quickest blade that there can be.
int blade_substeps(const blade_design *design, double fastest_wind, double shortest, double stiffest, double dt);

FB_INLINE size_t blade_pack_size(int segments) { return sizeof(blade_pack) + (size_t)segments * sizeof(blade_joint); }

// The tip segment's angle from where it grew.
FB_INLINE float blade_tip(const blade_pack *pack, int segments, int lane) {
  float tip = 0;
  for (int j = 0; j < segments; j++) tip += pack->joints[j].bend[lane];
  return tip;
}
