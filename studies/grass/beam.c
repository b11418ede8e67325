#include "studies/grass/beam.h"

#include "models/grass/grass.h"
#include "studies/grass/rig.h"

// With unit length, stiffness and drag, the Cauchy number is the wind squared.
static grass_rig *new_beam(fb_run *run) {
  const grass_params *params = fb_params(run);
  const blade_params beam = {.segments = params->blade.segments, .stiffness = 1, .mass = 1, .drag = 1};
  return grass_rig_new(run, &beam, 0, 0);
}

// The wind doubles its load by steps from what the beam last felt, so that each balance starts near the next.
// Returns whether the last was found.
static bool load_beam(grass_rig *beam, double cauchy) {
  const double wind = beam->pack->wind[0];
  double load = wind * wind;
  bool balanced = true;

  while (balanced && load < cauchy) {
    load = fmin(fmax(2 * load, 1), cauchy);
    beam->pack->wind[0] = (float)sqrt(load);
    balanced = grass_rig_balance(beam);
  }
  return balanced;
}

static double downwind_drag(const grass_rig *beam) {
  double drag = 0;
  for (int j = 0; j < beam->design.segments; j++) drag += beam->loads[j].drag[0] * beam->loads[j].cosine[0];
  return drag;
}

// Of the point that has this many segments below it.
static grass_beam_point place_of(const grass_rig *beam, int below) {
  const double link = 1.0 / beam->design.segments;
  grass_beam_point point = {0};

  for (int j = 0; j < below; j++) {
    point.x += link * beam->loads[j].sine[0];
    point.y += link * beam->loads[j].cosine[0];
  }
  return point;
}

void grass_measure_beam(fb_run *run, grass_beam_results *found) {
  const grass_params *params = fb_params(run);
  grass_rig *beam = new_beam(run);
  if (!load_beam(beam, params->cauchy)) return;

  found->beam_tip_angle = blade_tip(beam->pack, beam->design.segments, 0);
  found->beam_drag_ratio = downwind_drag(beam) / params->cauchy;
  found->beam_reach = place_of(beam, beam->design.segments).x;
}

void grass_beam_shape(fb_run *run, fb_table *table) {
  const grass_params *params = fb_params(run);
  grass_rig *beam = new_beam(run);
  if (!load_beam(beam, params->cauchy)) return;

  for (int j = 0; j <= beam->design.segments; j++) {
    const grass_beam_point point = place_of(beam, j);
    fb_add_row(table, point);
  }
}

// The law is followed from a Cauchy number of 0.1 to 1000.
constexpr int POINTS_A_DECADE = 6;
constexpr int DECADES = 4;
constexpr int LAST_POINT = DECADES * POINTS_A_DECADE;

void grass_drag_law(fb_run *run, fb_table *table) {
  grass_rig *beam = new_beam(run);

  for (int i = 0; i <= LAST_POINT; i++) {
    const double cauchy = 0.1 * pow(10, (double)i / POINTS_A_DECADE);
    if (!load_beam(beam, cauchy)) return;

    fb_add_row(table, (grass_drag_law_row){.speed = sqrt(cauchy), .drag = downwind_drag(beam)});
  }
}

void grass_measure_drag_law(fb_run *run, grass_drag_law_results *found) {
  const fb_values speed = fb_column(run, "drag_law", "speed");
  const fb_values drag = fb_column(run, "drag_law", "drag");
  if (speed.count <= LAST_POINT) return;

  const size_t last_decade = LAST_POINT - POINTS_A_DECADE;
  const fb_values strong_speed = fb_slice(speed, last_decade, speed.count);
  const fb_values strong_drag = fb_slice(drag, last_decade, drag.count);
  found->drag_exponent = fb_fit_power(strong_speed, strong_drag).slope;
}
