// The four ways in which a pack of blades can answer its loads: with inertia and damping, with damping alone, in
// balance, or in a set pose. Each is followed by blade_clamp.
#pragma once

#include "models/grass/loads.h"

#define BLADE_BALANCED 1e-5f       // rad: how near to its balance every joint is brought
#define BLADE_RATE_TOLERANCE 2e-3f // rad/s: the same for the rates of a massless blade
#define BLADE_POSE_WIND 2.0f       // m/s: makes the posed bend about the mean of the real one

enum { BLADE_MOST_ROUNDS = 200 }; // of the search for that balance

FB_INLINE uint32_t blade_deeper(uint32_t a, uint32_t b) { return a > b ? a : b; }

// Stops dead on the clamp each joint that has passed it. Returns the bits of the deepest bend that any had reached:
// compared as integers they vectorise, and a NaN is the largest of all, so nothing that blew up is hidden.
FB_INLINE uint32_t blade_clamp(const blade_design *restrict design, blade_pack *restrict pack) {
  uint32_t depths[BLADE_PACK] = {0};
  for (int j = 0; j < design->segments; j++)
    for (int i = 0; i < BLADE_PACK; i++)
      depths[i] = blade_deeper(depths[i], fb_to_bitsf(fabsf(pack->joints[j].bend[i])));

  uint32_t deepest = 0;
  for (int i = 0; i < BLADE_PACK; i++) deepest = blade_deeper(deepest, depths[i]);
  if (deepest <= fb_to_bitsf(design->clamp)) return deepest;

  for (int j = 0; j < design->segments; j++)
    for (int i = 0; i < BLADE_PACK; i++) {
      blade_joint *joint = &pack->joints[j];
      const bool stopped = fabsf(joint->bend[i]) > design->clamp;
      joint->bend[i] = stopped ? copysignf(design->clamp, joint->bend[i]) : joint->bend[i];
      joint->rate[i] = stopped ? 0 : joint->rate[i];
    }
  return deepest;
}

// A joint's acceleration, times dt. It is a damped oscillator about the bend that its torque would hold. Its
// inertia is its stiffness over the blade's first frequency squared, which makes the first mode right.
FB_INLINE float blade_rate_change(const blade_design *design, const blade_pack *pack, const blade_load *loads,
                                  int joint, int lane, float dt) {
  const float frequency = design->frequency * pack->pace[lane];
  const float spring = dt * frequency * frequency;
  const float friction = dt * 2 * design->damping * frequency;

  const float gap = blade_held_bend(design, pack, loads, joint, lane) - pack->joints[joint].bend[lane];
  return spring * gap - friction * pack->joints[joint].rate[lane];
}

// With dynamics: one step of semi-implicit Euler. Leaves the loads that it applied in `loads`.
FB_INLINE void blade_advance(const blade_design *restrict design, blade_pack *restrict pack, blade_load *restrict loads,
                             float dt) {
  blade_find_loads(design, pack, loads);

  for (int j = 0; j < design->segments; j++)
    for (int i = 0; i < BLADE_PACK; i++) {
      blade_joint *joint = &pack->joints[j];
      joint->rate[i] += blade_rate_change(design, pack, loads, j, i, dt);
      joint->bend[i] += dt * joint->rate[i];
    }
}

// How far each joint is from its balance, and what share of that gap to close in one round.
typedef struct {
  blade_lanes gaps[BLADE_MOST_SEGMENTS];
  blade_lanes stride;
} blade_search;

// Records new gaps, and returns whether any exceeds `tolerance`. Closing them whole would overshoot in a strong
// wind, so each blade's stride is set from how its gaps answered the last one (Aitken's relaxation).
FB_INLINE bool blade_update_search(blade_search *restrict search, const blade_lanes *restrict gaps, int segments,
                                   float tolerance) {
  blade_lanes closed = {0};
  blade_lanes moved = {0};
  int open = 0;

  for (int j = 0; j < segments; j++)
    for (int i = 0; i < BLADE_PACK; i++) {
      const float gap = gaps[j][i];
      const float change = search->gaps[j][i] - gap;

      closed[i] += search->gaps[j][i] * change;
      moved[i] += change * change;
      open |= fabsf(gap) > tolerance;
      search->gaps[j][i] = gap;
    }

  for (int i = 0; i < BLADE_PACK; i++) {
    const bool converging = closed[i] > 0 && moved[i] > 0;
    const float secant = search->stride[i] * closed[i] / moved[i];
    search->stride[i] = converging ? fb_minf(secant, 2) : 0.5f;
  }
  return open;
}

FB_INLINE void blade_reset_search(blade_search *search, int segments) {
  for (int i = 0; i < BLADE_PACK; i++) search->stride[i] = 0;
  for (int j = 0; j < segments; j++)
    for (int i = 0; i < BLADE_PACK; i++) search->gaps[j][i] = 0;
}

// How far each joint is from the bend at which its spring would balance its load.
FB_INLINE void blade_find_bend_gaps(const blade_design *restrict design, const blade_pack *restrict pack,
                                    const blade_load *restrict loads, blade_lanes *restrict gaps) {
  for (int j = 0; j < design->segments; j++)
    for (int i = 0; i < BLADE_PACK; i++) {
      const float held = fb_clampf(blade_held_bend(design, pack, loads, j, i), -design->clamp, design->clamp);
      gaps[j][i] = held - pack->joints[j].bend[i];
    }
}

// Without dynamics: the same springs, weight and drag, with each blade at rest where they balance. Returns
// whether that was reached; if not, the next call carries on from here.
FB_INLINE bool blade_balance(const blade_design *restrict design, blade_pack *restrict pack,
                             blade_load *restrict loads) {
  blade_search search;
  blade_reset_search(&search, design->segments);
  for (int j = 0; j < design->segments; j++)
    for (int i = 0; i < BLADE_PACK; i++) pack->joints[j].rate[i] = 0;

  bool open = true;
  for (int round = 0; open && round < BLADE_MOST_ROUNDS; round++) {
    blade_find_loads(design, pack, loads);
    blade_lanes gaps[BLADE_MOST_SEGMENTS];
    blade_find_bend_gaps(design, pack, loads, gaps);
    open = blade_update_search(&search, gaps, design->segments, BLADE_BALANCED);

    for (int j = 0; j < design->segments; j++)
      for (int i = 0; i < BLADE_PACK; i++) pack->joints[j].bend[i] += search.stride[i] * search.gaps[j][i];
  }

  // A joint that leans on the clamp is left past it, for blade_clamp to put right on it.
  for (int j = 0; j < design->segments; j++)
    for (int i = 0; i < BLADE_PACK; i++) {
      const float held = blade_held_bend(design, pack, loads, j, i);
      const bool leaning = !open && fabsf(held) > design->clamp;
      pack->joints[j].bend[i] = leaning ? held : pack->joints[j].bend[i];
    }
  return !open;
}

// How far each joint's rate is from the one at which its friction would balance its load and its spring. The spring is
// taken at the end of the step, which keeps a joint with little friction stable.
FB_INLINE void blade_find_rate_gaps(const blade_design *restrict design, const blade_pack *restrict pack,
                                    const blade_load *restrict loads, float dt, blade_lanes *restrict gaps) {
  blade_lanes response; // 1/s
  for (int i = 0; i < BLADE_PACK; i++) {
    const float frequency = design->frequency * pack->pace[i];
    response[i] = frequency > 0 ? frequency / (2 * design->damping + frequency * dt) : 0;
  }

  for (int j = 0; j < design->segments; j++)
    for (int i = 0; i < BLADE_PACK; i++) {
      const blade_joint *joint = &pack->joints[j];
      const float rate = (blade_held_bend(design, pack, loads, j, i) - joint->bend[i]) * response[i];
      const float min_rate = (-design->clamp - joint->bend[i]) / dt;
      const float max_rate = (design->clamp - joint->bend[i]) / dt;
      gaps[j][i] = fb_clampf(rate, min_rate, max_rate) - joint->rate[i];
    }
}

// Without inertia: blade_advance in the limit of no mass, at the same weight and friction. The drag depends on the
// rates, so they are found by iteration, starting from those of the previous step.
FB_INLINE void blade_advance_massless(const blade_design *restrict design, blade_pack *restrict pack,
                                      blade_load *restrict loads, float dt) {
  blade_lanes link; // m
  blade_find_links(design, pack, link);
  blade_find_angles(design, pack, loads);

  blade_search search;
  blade_reset_search(&search, design->segments);

  bool open = true;
  for (int round = 0; open && round < BLADE_MOST_ROUNDS; round++) {
    blade_find_drag(design, pack, link, loads);
    blade_find_torques(design, link, loads);
    blade_lanes gaps[BLADE_MOST_SEGMENTS];
    blade_find_rate_gaps(design, pack, loads, dt, gaps);
    open = blade_update_search(&search, gaps, design->segments, BLADE_RATE_TOLERANCE);

    for (int j = 0; j < design->segments; j++)
      for (int i = 0; i < BLADE_PACK; i++) pack->joints[j].rate[i] += search.stride[i] * search.gaps[j][i];
  }

  for (int j = 0; j < design->segments; j++)
    for (int i = 0; i < BLADE_PACK; i++) pack->joints[j].bend[i] += dt * pack->joints[j].rate[i];
}

// The animator's shortcut: a bend in proportion to the wind, with no weight and no forces at all.
FB_INLINE void blade_pose(const blade_design *restrict design, blade_pack *restrict pack) {
  for (int j = 0; j < design->segments; j++)
    for (int i = 0; i < BLADE_PACK; i++) {
      const float load = design->drag * BLADE_POSE_WIND * pack->wind[i];
      const float length = pack->length[i];
      pack->joints[j].bend[i] = load * design->sag[j] * pack->give[i] * (length * length) * length;
      pack->joints[j].rate[i] = 0;
    }
}
