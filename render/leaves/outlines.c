#include "render/leaves/outlines.h"

#include "kit/core/maths.h"

// Right halves, from the base to the tip.

static const leaf_edge_point maple[] = {
    {.x = 0, .y = -0.2, .sharp = true},
    {.x = 0.12, .y = -0.28},
    {.x = 0.33, .y = -0.26, .sharp = true, .vein = -0.2},
    {.x = 0.25, .y = -0.17},
    {.x = 0.29, .y = -0.11},
    {.x = 0.43, .y = -0.05, .sharp = true},
    {.x = 0.36, .y = 0.01},
    {.x = 0.39, .y = 0.1},
    {.x = 0.46, .y = 0.22, .sharp = true, .vein = -0.2},
    {.x = 0.33, .y = 0.16},
    {.x = 0.29, .y = 0.25, .sharp = true},
    {.x = 0.19, .y = 0.11},
    {.x = 0.09, .y = 0.06},
    {.x = 0.13, .y = 0.21},
    {.x = 0.21, .y = 0.35, .sharp = true, .vein = 0.1},
    {.x = 0.08, .y = 0.3},
    {.x = 0, .y = LEAF_HALF_LENGTH, .sharp = true},
};

static const leaf_edge_point oak[] = {
    {.x = 0, .y = -0.35, .sharp = true},
    {.x = 0.05, .y = -0.36},
    {.x = 0.17, .y = -0.25, .vein = -0.32},
    {.x = 0.13, .y = -0.19},
    {.x = 0.04, .y = -0.21},
    {.x = 0.13, .y = -0.13},
    {.x = 0.27, .y = -0.07, .vein = -0.21},
    {.x = 0.23, .y = 0.02},
    {.x = 0.05, .y = -0.04},
    {.x = 0.15, .y = 0.06},
    {.x = 0.32, .y = 0.14, .vein = -0.06},
    {.x = 0.26, .y = 0.23},
    {.x = 0.06, .y = 0.13},
    {.x = 0.13, .y = 0.24},
    {.x = 0.23, .y = 0.33, .vein = 0.11},
    {.x = 0.16, .y = 0.39},
    {.x = 0.06, .y = 0.3},
    {.x = 0.09, .y = 0.42},
    {.x = 0.05, .y = LEAF_HALF_LENGTH},
    {.x = 0, .y = LEAF_HALF_LENGTH, .sharp = true},
};

static const leaf_edge_point elm[] = {
    {.x = 0, .y = -0.33, .sharp = true},
    {.x = 0.1, .y = -0.33},
    {.x = 0.175, .y = -0.22, .sharp = true, .vein = -0.31},
    {.x = 0.17, .y = -0.21, .sharp = true},
    {.x = 0.23, .y = -0.17},
    {.x = 0.245, .y = -0.09, .sharp = true, .vein = -0.23},
    {.x = 0.228, .y = -0.085, .sharp = true},
    {.x = 0.265, .y = -0.03},
    {.x = 0.255, .y = 0.04, .sharp = true, .vein = -0.13},
    {.x = 0.232, .y = 0.04, .sharp = true},
    {.x = 0.25, .y = 0.1},
    {.x = 0.22, .y = 0.17, .sharp = true, .vein = -0.02},
    {.x = 0.195, .y = 0.165, .sharp = true},
    {.x = 0.195, .y = 0.23},
    {.x = 0.155, .y = 0.28, .sharp = true, .vein = 0.1},
    {.x = 0.135, .y = 0.27, .sharp = true},
    {.x = 0.12, .y = 0.33},
    {.x = 0.08, .y = 0.37, .sharp = true, .vein = 0.23},
    {.x = 0.065, .y = 0.36, .sharp = true},
    {.x = 0.025, .y = 0.41},
    {.x = 0, .y = LEAF_HALF_LENGTH, .sharp = true},
};

static const leaf_edge_point lime[] = {
    {.x = 0, .y = -0.17, .sharp = true},
    {.x = 0.08, .y = -0.27},
    {.x = 0.27, .y = -0.25, .vein = -0.17},
    {.x = 0.37, .y = -0.05, .vein = -0.17},
    {.x = 0.3, .y = 0.16, .vein = -0.12},
    {.x = 0.16, .y = 0.29, .vein = 0.04},
    {.x = 0.04, .y = 0.36},
    {.x = 0, .y = LEAF_HALF_LENGTH, .sharp = true},
};

static const struct {
  const leaf_edge_point *half;
  int count;
  double bow;
} outlines[LEAF_SPECIES] = {
    {.half = maple, .count = FB_COUNT(maple), .bow = 0.03},
    {.half = oak, .count = FB_COUNT(oak), .bow = -0.14},
    {.half = elm, .count = FB_COUNT(elm), .bow = 0.16},
    {.half = lime, .count = FB_COUNT(lime), .bow = -0.1},
};

double leaf_bow(int species) { return outlines[species].bow; }
int leaf_edge_count(int species) { return 2 * outlines[species].count - 1; }

leaf_edge_point leaf_edge_at(int species, int index) {
  const int tip = outlines[species].count - 1;
  const bool left = index > tip;
  leaf_edge_point at = outlines[species].half[left ? 2 * tip - index : index];

  // The left half is a little narrower and lower.
  if (left) {
    at.y -= 0.06 * at.x;
    at.x *= -0.95;
  }

  at.x += leaf_bow(species) * at.y * at.y;
  return at;
}

double leaf_reach(int species) {
  double reach = 0;
  for (int i = 0; i < leaf_edge_count(species); i++) reach = fmax(reach, fabs(leaf_edge_at(species, i).x));

  const double rim = 0.5 - LEAF_HALF_LENGTH;
  return reach + rim;
}
