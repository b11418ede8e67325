// Falling water: how much like running water a shader can be when no point knows about any other.
#include "figures/fallingwater/figures.h"
#include "studies/fallingwater/questions.h"

static double most_islands(fb_run *run) { return fb_most(fb_column(run, "islands", "islands")); }
static double stone_slide(fb_run *run) { return fb_quantile(fb_column(run, "slides", "slide"), 0.5); }

static double blue_share(fb_run *run) {
  const fb_moment end = fb_at(run, fb_duration(run));
  const water_params *params = end.params;
  const water_design design = water_design_at(&end, fb_alloc(run, 1, water_map_size(params)));
  return surface_covered(&params->ground, water_evaluate, &design);
}

static const fb_control controls[] = {
    {.name = "slope-off", .settings = "slope=off", .help = "spread the water in quarter circles"},
    {.name = "poured", .settings = "water=poured", .help = "pour water that obeys gravity, in place of the rule"},
    {.name = "slope-height", .settings = "slope=height", .help = "wet low ground sooner, however it slopes"},
    {.name = "slope-magnitude",
     .settings = "slope=magnitude",
     .help = "wet all steep ground sooner, whichever way it faces"},
    {.name = "screen-noise", .settings = "noise=screen", .help = "fix the stones to the picture, not to the surface"},
    {0},
};

static const fb_series_def series[] = {
    {.name = "reach",
     .unit = "m",
     .help = "how far the rule's water has come on level ground",
     .sample = water_reach,
     .colour = FB_BLUE},
    {.name = "wet_share",
     .unit = "",
     .help = "share of the ground that is wet",
     .sample = water_wet_share,
     .colour = FB_RUST},
    {0},
};

static const fb_table_def tables[] = {
    {"arrivals", FB_HEADINGS(ARRIVAL_COLUMNS), "when the rule wets each point", water_arrivals},
    {"downhill", FB_HEADINGS(DOWNHILL_COLUMNS), "which way the ground falls, and how steeply", water_downhill},
    {"quarter_circle", FB_HEADINGS(CIRCLE_COLUMNS), "the wet share, a quarter circle's, and their difference",
     water_quarter_circle},
    {"front_slice", FB_HEADINGS(FRONT_COLUMNS), "the pattern along a ray from the source", water_front_slice},
    {"islands", FB_HEADINGS(COUNT_COLUMNS), "how many wet regions are cut off from the source", water_islands},
    {"island_cells", FB_HEADINGS(ISLAND_COLUMNS), "the points of each island, when they are plainest",
     water_island_cells},
    {"stranded", FB_HEADINGS(STRANDED_COLUMNS), "how long each point is wet before it is joined to the source",
     water_stranded},
    {"flood", FB_HEADINGS(FLOOD_COLUMNS), "poured water: its last depth, and when it came", water_flood},
    {"turns", FB_HEADINGS(TURN_COLUMNS), "the order in which the rule and poured water wet the ground", water_turns},
    {"overlaps", FB_HEADINGS(OVERLAP_COLUMNS), "the overlap of the two, at each wet share", water_overlaps},
    {"paths", FB_HEADINGS(PATH_COLUMNS),
     "a walker's arrival, its lead and the rule's on the quarter circles, and the fall", water_paths},
    {"slides", FB_HEADINGS(SLIDE_COLUMNS), "how the stones move when the camera turns, where they can be followed",
     water_slides},
    {0},
};

// clang-format off
static const fb_measure_def measures[] = {
    FB_MEASURES(OVERLAP_RESULTS)
    FB_MEASURES(FLOOD_RESULTS)
    FB_MEASURES(LEAD_RESULTS)
    FB_MEASURES(SHARE_RESULTS)
    {.name = "blue_share", .unit = "", .help = "share of the chart that the pattern then paints as water",
     .compute = blue_share},
    FB_MEASURES(STRANDED_RESULTS)
    {.name = "most_islands", .unit = "", .help = "most islands at once", .compute = most_islands},
    FB_MEASURES(PATH_RESULTS)
    {.name = "stone_slide", .unit = "m", .help = "median distance that the stones move when the camera turns",
     .compute = stone_slide},
    FB_MEASURES(SURFACE_PARTIALS)
    {0},
};
// clang-format on

static const fb_key keys[] = {
    SURFACE_KEY,
    {.name = "G", .help = "pour water instead", .control = "poured"},
    {.name = "D", .help = "ignore the slope", .control = "slope-off"},
    {.name = "N", .help = "fix the stones to the screen", .control = "screen-noise"},
    {0},
};

const fb_study fallingwater_study = {
    .name = "fallingwater",
    .summary = "Water that spreads over pebbles by a rule, and water that obeys gravity",
    .model = &water_model,
    .duration = 16,
    .controls = controls,
    .series = series,
    .tables = tables,
    .measures = measures,
    .headline = "overlap, downhill_lead, stranded_share",
    .figures = water_figures,
    .scene = &water_scene,
    .keys = keys,
};
