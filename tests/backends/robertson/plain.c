// The same integration with no fieldbook: `plain N` prints the amounts after N outputs a tenth of a second apart.
#include "models/kinetics.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  const long output_count = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
  kinetics_solver *solver = create_solver();
  for (long i = 0; i < output_count; i++)
    if (!advance_solver(solver, (double)(i + 1) * 0.1)) return EXIT_FAILURE;

  const kinetics_point point = get_point(solver);
  printf("%.17g %.17g %.17g\n", point.amounts[0], point.amounts[1], point.amounts[2]);
  destroy_solver(solver);
  return EXIT_SUCCESS;
}
