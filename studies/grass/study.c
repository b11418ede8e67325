// Grass: what inertia does to a field in the wind, and each way of getting it wrong. Each header below asks one
// question, and declares the measures and tables that answer it.
#include "figures/grass/figures.h"
#include "studies/grass/beam.h"
#include "studies/grass/chain.h"
#include "studies/grass/drag.h"
#include "studies/grass/gusts.h"
#include "studies/grass/integrator.h"
#include "studies/grass/lag.h"
#include "studies/grass/recording.h"
#include "studies/grass/ringing.h"
#include "studies/grass/rows.h"
#include "studies/grass/stroke.h"

static const fb_control controls[] = {
    {.name = "dynamics-off", .settings = "dynamics=off", .help = "take away the blades' inertia and all their damping"},
    {.name = "massless", .settings = "dynamics=massless", .help = "take away their inertia, and keep their damping"},
    {.name = "frictionless", .settings = "damping=0", .help = "take away the hinges' friction, and keep the inertia"},
    {.name = "dispersive", .settings = "gusts=dispersive", .help = "give the sines one frequency, and so three speeds"},
    {.name = "jitter", .settings = "gusts=jitter", .help = "give each blade a wind of its own"},
    {.name = "uniform-stiffness", .settings = "profile=uniform", .help = "make the tip as stiff as the base"},
    {.name = "heavy", .settings = "gravity_for=whole-blade", .help = "size gravity for the whole blade"},
    {.name = "weak-drag", .settings = "drag=0.0018", .help = "use a quarter of the drag"},
    {.name = "probe-offset", .settings = "probe_offset=1.8", .help = "put the probe in the wrong column"},
    {.name = "short-blade", .settings = "tracked=short", .help = "track a short blade"},
    {.name = "no-depth-jitter", .settings = "depth_jitter=0", .help = "plant each row on a line"},
    {.name = "ring-down",
     .settings = "wind_speed=0, gustiness=0, duration=12",
     .help = "send one gust through still air",
     .script = grass_gust_script},
    {.name = "stroke",
     .settings = "duration=9",
     .help = "draw the pointer across the field",
     .script = grass_stroke_script},
    {.name = "one-gust",
     .settings = "gustiness=0, duration=12",
     .help = "send one gust through a steady wind",
     .script = grass_gust_script},
    {.name = "posed",
     .settings = "dynamics=posed",
     .help = "bend each blade in proportion to the wind, with no forces"},
    {0},
};

static const fb_table_def tables[] = {
    {.name = "correlogram",
     .columns = FB_HEADINGS(GRASS_CORRELOGRAM_COLUMNS),
     .help = "wind against tip at each shift",
     .fill = grass_correlogram},
    {.name = "blade_lags",
     .columns = FB_HEADINGS(GRASS_BLADE_LAG_COLUMNS),
     .help = "each blade against its own wind",
     .fill = grass_blade_lags},
    {.name = "blades",
     .columns = FB_HEADINGS(GRASS_BLADE_COLUMNS),
     .help = "every blade as it was sown",
     .fill = grass_blades},
    {.name = "row_map",
     .columns = FB_HEADINGS(GRASS_ROW_MAP_COLUMNS),
     .help = "the nearest row's tips, each in its own standard deviations",
     .fill = grass_row_map},
    {.name = "row_spreads",
     .columns = FB_HEADINGS(GRASS_SPREAD_COLUMNS),
     .help = "the tips' standard deviation within a row",
     .fill = grass_row_spreads},
    {.name = "waves",
     .columns = FB_HEADINGS(GRASS_WAVE_COLUMNS),
     .help = "the wind's sines at the start",
     .fill = grass_waves},
    {.name = "wind_map",
     .columns = FB_HEADINGS(GRASS_WIND_MAP_COLUMNS),
     .help = "the wind across the field and in time",
     .fill = grass_wind_map},
    {.name = "gust_shape",
     .columns = FB_HEADINGS(GRASS_GUST_SHAPE_COLUMNS),
     .help = "how like its earlier self the wind's pattern is",
     .fill = grass_gust_shape},
    {.name = "joints",
     .columns = FB_HEADINGS(GRASS_JOINT_COLUMNS),
     .help = "each joint of the tracked blade",
     .fill = grass_joints},
    {.name = "drag_profile",
     .columns = FB_HEADINGS(GRASS_DRAG_COLUMNS),
     .help = "mean drag on each segment, and its ratio to a still segment's",
     .fill = grass_drag_profile},
    {.name = "ring_curve",
     .columns = FB_HEADINGS(GRASS_RING_CURVE_COLUMNS),
     .help = "the damped wave fitted to the tip after a gust in still air",
     .fill = grass_ring_curve},
    {.name = "neighbours",
     .columns = FB_HEADINGS(GRASS_NEIGHBOUR_COLUMNS),
     .help = "three tall neighbours after that gust",
     .fill = grass_neighbours},
    {.name = "agreement",
     .columns = FB_HEADINGS(GRASS_AGREEMENT_COLUMNS),
     .help = "how well tall neighbours keep in step after it",
     .fill = grass_agreement},
    {.name = "beam_shape",
     .columns = FB_HEADINGS(GRASS_BEAM_SHAPE_COLUMNS),
     .help = "the joints of a uniform beam in an even wind, in lengths",
     .fill = grass_beam_shape},
    {.name = "drag_law",
     .columns = FB_HEADINGS(GRASS_DRAG_LAW_COLUMNS),
     .help = "its drag against the wind, in units of its stiffness",
     .fill = grass_drag_law},
    {.name = "integrator",
     .columns = FB_HEADINGS(GRASS_INTEGRATOR_COLUMNS),
     .help = "semi-implicit Euler against rk8pd",
     .fill = grass_integrator},
    {0},
};

// clang-format off
static const fb_measure_def measures[] = {
    FB_MEASURES(GRASS_LAG_RESULTS)
    FB_MEASURES(GRASS_TIP_RESULTS)
    FB_MEASURES(GRASS_STEADY_RESULTS)
    FB_MEASURES(GRASS_PROBE_RESULTS)
    FB_MEASURES(GRASS_FIELD_LAG_RESULTS)
    FB_MEASURES(GRASS_PLANTING_RESULTS)
    FB_MEASURES(GRASS_ROW_RESULTS)
    FB_MEASURES(GRASS_WIND_RESULTS)
    FB_MEASURES(GRASS_GUST_RESULTS)
    FB_MEASURES(GRASS_JOINT_RESULTS)
    FB_MEASURES(GRASS_DRAG_RESULTS)
    FB_MEASURES(GRASS_LOSS_RESULTS)
    FB_MEASURES(GRASS_SWING_RESULTS)
    FB_MEASURES(GRASS_BREEZE_RESULTS)
    FB_MEASURES(GRASS_RING_RESULTS)
    FB_MEASURES(GRASS_AGREEMENT_RESULTS)
    FB_MEASURES(GRASS_LEAF_RESULTS)
    FB_MEASURES(GRASS_STROKE_RESULTS)
    FB_MEASURES(GRASS_BEAM_RESULTS)
    FB_MEASURES(GRASS_DRAG_LAW_RESULTS)
    FB_MEASURES(GRASS_INTEGRATOR_RESULTS)
    FB_MEASURES(GRASS_METHOD_RESULTS)
    {0},
};
// clang-format on

static const fb_key keys[] = {
    {.name = "G", .help = "send a gust", .action = "gust"},
    {.name = "D", .help = "toggle the dynamics", .control = "dynamics-off"},
    {0},
};

const fb_study grass_study = {
    .name = "grass",
    .summary = "Blades that answer a travelling wind late, each by its own amount",
    .model = &grass_model,
    .duration = 30,
    .controls = controls,
    .series = grass_series,
    .traces = grass_traces,
    .tables = tables,
    .measures = measures,
    .headline = "lag, correlation, row_coherence",
    .figures = grass_figures,
    .scene = &grass_scene,
    .keys = keys,
};
