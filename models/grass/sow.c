// Where the blades grow, how tall and stiff each is, and which one is watched.
#include "models/grass/grass.h"

#define HALF_WIDTH 2.0 // m, of the nearest row
#define MOST_LEAN 0.17 // rad
#define IN_VIEW 0.7    // m to either side: where the tracked blade should stand

// A stream for each use, so that turning off the depth jitter moves nothing else.
typedef struct {
  fb_random places;
  fb_random depths;
  fb_random shapes;
} chances;

// A row is cut into equal slots, and each blade grows somewhere within its own.
static void plant(blade_pack *pack, const grass_params *params, int row, int blade, chances *random) {
  const int lane = blade % BLADE_PACK;
  const int first = grass_row_start(params, row);
  const int slots = grass_row_start(params, row + 1) - first;

  const double slot = blade - first + fb_random_between(&random->places, 0, 1);
  const double half_width = HALF_WIDTH / grass_scale(grass_row_depth(row));
  pack->x[lane] = (float)(half_width * (2 * slot / slots - 1));

  const double stray = fb_random_between(&random->depths, -0.5, 0.5);
  pack->z[lane] = (float)(grass_row_depth(row) + params->depth_jitter * GRASS_ROW_PITCH * stray);

  pack->lean[lane] = (float)fb_random_between(&random->shapes, -MOST_LEAN, MOST_LEAN);
  const double length = fb_random_between(&random->shapes, GRASS_SHORTEST, GRASS_TALLEST);
  const double stiffness = fb_random_between(&random->shapes, GRASS_SOFTEST, GRASS_STIFFEST);
  blade_plant(pack, lane, length, stiffness);
}

// The best blade to watch is tall (or short, if that is asked for), near, and in the middle of the view.
static double appeal(const grass_params *params, const blade_pack *pack, int lane, int row) {
  const double length = pack->length[lane];
  const double stature = params->tracked == GRASS_TALL ? length : -length;
  const double off_centre = fb_max(fabsf(pack->x[lane]) - IN_VIEW, 0);

  return stature + row - 2 * off_centre;
}

void grass_sow(grass_state *state, const grass_params *params, uint64_t seed) {
  chances random = {
      .places = fb_random_stream(seed, "places"),
      .depths = fb_random_stream(seed, "depths"),
      .shapes = fb_random_stream(seed, "shapes"),
  };
  double best = -INFINITY;

  for (int row = 0; row < GRASS_ROWS; row++)
    for (int blade = grass_row_start(params, row); blade < grass_row_start(params, row + 1); blade++) {
      blade_pack *pack = grass_pack(state, (size_t)blade / BLADE_PACK);
      plant(pack, params, row, blade, &random);

      const double merit = appeal(params, pack, blade % BLADE_PACK, row);
      if (merit > best) {
        best = merit;
        state->tracked = blade;
      }
    }
}
