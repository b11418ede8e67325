// The outlines of four kinds of leaf, each of unit length about the origin, with its stem towards -y.
#pragma once

#include <stdbool.h>

enum { LEAF_SPECIES = 4 };

#define LEAF_HALF_LENGTH 0.485 // leaves a clear rim, so that neighbours on a sheet do not bleed into each other

typedef struct {
  double x;
  double y;
  bool sharp;  // the edge passes through a sharp point, and is only drawn towards any other
  double vein; // a vein runs here from this height on the midrib, unless it is zero
} leaf_edge_point;

// The points run up the right half and down the left, and the last is the first again.
int leaf_edge_count(int species);
leaf_edge_point leaf_edge_at(int species, int index);

double leaf_bow(int species);   // the midrib is x = bow * y²
double leaf_reach(int species); // how far its paint extends to either side
