// The surfaces in double, where a numerical derivative has the digits to judge their partials.
#pragma once

typedef struct {
  double z;
  double ds; // its partial in s
  double dt;
} exact_height;

exact_height surface_exact(int shape, double relief, double s, double t);
