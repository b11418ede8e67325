// The field three ways: source by source, as columns times rows, and as the shader has it.
#include "studies/ripple/counted.h"
#include "studies/ripple/questions.h"

constexpr int POINTS = 500;

static double gaussian(const ripple_shape *shape, double square, double *exp_calls) {
  ++*exp_calls;
  return exp(-shape->sharpness * square);
}

static double direct_sum(const ripple_shape *shape, vec2 cell, double *exp_calls) {
  const int columns = (int)shape->grid.x;
  const int rows = (int)shape->grid.y;
  double sum = 0;

  for (int row = -rows; row <= rows; row++)
    for (int column = -columns; column <= columns; column++) {
      const double height =
          (double)ripple_weight((float)column, shape->lit.x) * ripple_weight((float)row, shape->lit.y);
      const double across = (double)cell.x - column;
      const double up = (double)cell.y - row;
      sum += height * gaussian(shape, across * across + up * up, exp_calls);
    }
  return sum;
}

static double whole_axis(const ripple_shape *shape, double place, int grid, float lit, double *exp_calls) {
  double sum = 0;

  for (int i = -grid; i <= grid; i++)
    sum += ripple_weight((float)i, lit) * gaussian(shape, (place - i) * (place - i), exp_calls);
  return sum;
}

static double factored_sum(const ripple_shape *shape, vec2 cell, double *exp_calls) {
  const double columns = whole_axis(shape, cell.x, (int)shape->grid.x, shape->lit.x, exp_calls);
  const double rows = whole_axis(shape, cell.y, (int)shape->grid.y, shape->lit.y, exp_calls);
  return columns * rows;
}

// At seeded points over the lattice and a pitch beyond it, in full bloom.
void ripple_find_sums(fb_run *run, ripple_sums *found) {
  const ripple_shape shape = ripple_first_bloom(run);
  fb_random random = fb_random_stream(fb_seed(run), "separable");
  *found = (ripple_sums){0};

  for (int i = 0; i < POINTS; i++) {
    const double x = fb_random_between(&random, -1, 1) * (shape.grid.x + 1);
    const double y = fb_random_between(&random, -1, 1) * (shape.grid.y + 1);
    const vec2 cell = {.x = (float)x, .y = (float)y};

    const double direct = direct_sum(&shape, cell, &found->direct_exp_calls);
    const double factored = factored_sum(&shape, cell, &found->factored_exp_calls);
    const double shaded = ripple_counted_lattice(&shape, cell, &found->exp_calls);

    found->factored_error = fb_max(fabs(factored - direct), found->factored_error);
    found->separable_error = fb_max(fabs(shaded - direct), found->separable_error);
  }

  found->direct_exp_calls /= POINTS;
  found->factored_exp_calls /= POINTS;
  found->exp_calls /= POINTS;
}
