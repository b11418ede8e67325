// In the order of the article.
#include "figures/grass/figures.h"

const fb_figure_def grass_figures[] = {
    {"field", "the field, its probe and its tracked blade", grass_field_figure, 520, .picture = true},
    {"lag", "wind and tip, the same without dynamics, and the correlogram", grass_lag_figure, 700},
    {"seeds", "lag and correlation over seeds and over blades", grass_seeds_figure, 560},
    {"blade", "one blade and its drag, at rest, in a gust and swinging back", grass_blade_figure, 390,
     .with = "ring-down"},
    {"drag", "drag along the blade", grass_drag_figure, 310},
    {"ringing", "the tip and its neighbours after a gust", grass_ringing_figure, 740, .with = "ring-down"},
    {"spread", "how alike a row's blades are, with and without dynamics", grass_spread_figure, 300},
    {"gusts", "three winds in space and time, and a row's answer to each", grass_gusts_figure, 560},
    {"coherence", "how long a gust keeps its shape", grass_coherence_figure, 300},
    {"shapes", "the tracked blade through two seconds, beside two mistakes", grass_shapes_figure, 330},
    {"joints", "each joint's swing, and its time on the clamp", grass_joints_figure, 300},
    {"calibration", "weak drag in gusts, and in a sweep of steady wind", grass_calibration_figure, 320},
    {"probe", "the correlogram from the right column and a wrong one", grass_probe_figure, 320},
    {"short", "a tall blade beside a short one", grass_short_figure, 280},
    {"hedges", "the field with and without depth jitter", grass_hedges_figure, 380, .picture = true},
    {"stroke", "a blade and the leaves under a stroke of the pointer", grass_stroke_figure, 300, .with = "stroke"},
    {"beam", "a uniform beam's shapes and its drag law", grass_beam_figure, 380},
    {"convergence", "convergence in segments and in time", grass_convergence_figure, 330},
    {0},
};
