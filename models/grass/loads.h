// The forces on a pack of blades. All is inline, so that it vectorises within whatever steps the pack.
#pragma once

#include "models/grass/blade.h"

// What acts on one segment of each blade.
typedef struct {
  blade_lanes sine; // of the segment's angle
  blade_lanes cosine;
  blade_lanes air;    // m/s: the wind's speed across the segment
  blade_lanes own;    // m/s: the segment's own speed in that direction
  blade_lanes drag;   // N, across the segment
  blade_lanes torque; // N·m about its joint, from all that lies above
} blade_load;

// The length of each blade's segments, in metres.
FB_INLINE void blade_find_links(const blade_design *restrict design, const blade_pack *restrict pack,
                                float *restrict link) {
  const float fraction = 1 / (float)design->segments;
  for (int i = 0; i < BLADE_PACK; i++) link[i] = pack->length[i] * fraction;
}

// A segment's angle is the root's lean plus every bend below it.
FB_INLINE void blade_find_angles(const blade_design *restrict design, const blade_pack *restrict pack,
                                 blade_load *restrict loads) {
  blade_lanes angle;
  for (int i = 0; i < BLADE_PACK; i++) angle[i] = pack->lean[i];

  for (int j = 0; j < design->segments; j++) {
    for (int i = 0; i < BLADE_PACK; i++) angle[i] += pack->joints[j].bend[i];
    fb_sincos_eachf(angle, loads[j].sine, loads[j].cosine, BLADE_PACK);
  }
}

// Up the chain: how high each segment is, how it moves, and so the quadratic drag across it.
FB_INLINE void blade_find_drag(const blade_design *restrict design, const blade_pack *restrict pack,
                               const float *restrict link, blade_load *restrict loads) {
  blade_lanes spin = {0};    // rad/s, of the segment
  blade_lanes height = {0};  // m, of its joint
  blade_lanes speed_x = {0}; // m/s, of its joint
  blade_lanes speed_y = {0};

  for (int j = 0; j < design->segments; j++)
    for (int i = 0; i < BLADE_PACK; i++) {
      const float sine = loads[j].sine[i];
      const float cosine = loads[j].cosine[i];

      spin[i] += pack->joints[j].rate[i];
      const float sweep = spin[i] * link[i];
      const float half_rise = 0.5f * link[i] * cosine;
      const float middle = height[i] + half_rise;

      const float air = wind_aloft(pack->wind[i], design->shear, middle) * cosine;
      const float own = speed_x[i] * cosine - speed_y[i] * sine + 0.5f * sweep;
      const float felt = air - own;
      loads[j].air[i] = air;
      loads[j].own[i] = own;
      loads[j].drag[i] = design->drag * link[i] * fabsf(felt) * felt;

      height[i] = middle + half_rise;
      speed_x[i] += sweep * cosine;
      speed_y[i] -= sweep * sine;
    }
}

// Down the chain: drag and weight act at each segment's middle, and every joint carries all that lies above it.
FB_INLINE void blade_find_torques(const blade_design *restrict design, const float *restrict link,
                                  blade_load *restrict loads) {
  blade_lanes torque = {0};
  blade_lanes downwind = {0}; // N, from the segments above
  blade_lanes downward = {0};

  for (int j = design->segments - 1; j >= 0; j--)
    for (int i = 0; i < BLADE_PACK; i++) {
      const float sine = loads[j].sine[i];
      const float cosine = loads[j].cosine[i];
      const float drag = loads[j].drag[i];
      const float weight = design->weight * link[i];

      const float across = cosine * downwind[i] + sine * (downward[i] + 0.5f * weight) + 0.5f * drag;
      torque[i] += link[i] * across;
      loads[j].torque[i] = torque[i];

      downwind[i] += drag * cosine;
      downward[i] += drag * sine + weight;
    }
}

// Fills one load for each segment.
FB_INLINE void blade_find_loads(const blade_design *restrict design, const blade_pack *restrict pack,
                                blade_load *restrict loads) {
  blade_lanes link;
  blade_find_links(design, pack, link);
  blade_find_angles(design, pack, loads);
  blade_find_drag(design, pack, link, loads);
  blade_find_torques(design, link, loads);
}

// The bend at which a joint's spring would balance its torque.
FB_INLINE float blade_held_bend(const blade_design *design, const blade_pack *pack, const blade_load *loads, int joint,
                                int lane) {
  const float compliance = design->compliance[joint] * pack->give[lane];
  return loads[joint].torque[lane] * compliance;
}
