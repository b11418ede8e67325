// Where the water is at each tick, and how the leaf lies.
#include "studies/taro/questions.h"

static const taro_state *state_of(const fb_moment *now) { return now->state; }

static double rain(const fb_moment *now) { return state_of(now)->weather.intensity; }
static double landed(const fb_moment *now) { return taro_total(state_of(now)->landed); }
static double on_leaf(const fb_moment *now) { return taro_area_on_leaf(now->state); }
static double spilled(const fb_moment *now) { return taro_total(state_of(now)->spilled); }
static double by_tip(const fb_moment *now) { return taro_total(state_of(now)->spilled_by_tip); }
static double beads(const fb_moment *now) { return (double)state_of(now)->count; }
static double pool(const fb_moment *now) { return taro_radius_of(state_of(now)->load.pool); }
static double dip(const fb_moment *now) { return state_of(now)->leaf.dip; }
static double pouring(const fb_moment *now) { return state_of(now)->leaf.pouring; }
static double tilt(const fb_moment *now) { return taro_length(state_of(now)->leaf.tilt.x, state_of(now)->leaf.tilt.y); }

static double residual(const fb_moment *now) {
  return landed(now) > 0 ? (on_leaf(now) + spilled(now) - landed(now)) / landed(now) : 0;
}

static double pool_share(const fb_moment *now) {
  return state_of(now)->count ? state_of(now)->load.pool / on_leaf(now) : NAN;
}

const fb_series_def taro_series[] = {
    {.name = "rain",
     .unit = "",
     .help = "how hard it rains, against the height of a playful shower",
     .sample = rain,
     .colour = FB_GREY},
    {.name = "area_landed", .unit = "units²", .help = "all the water that has landed, mist included", .sample = landed},
    {.name = "area_on_leaf",
     .unit = "units²",
     .help = "the beads' areas, summed afresh",
     .sample = on_leaf,
     .colour = FB_BLUE},
    {.name = "area_spilled", .unit = "units²", .help = "all that has gone over the edge", .sample = spilled},
    {.name = "area_by_tip", .unit = "units²", .help = "the part of that which left by the tip", .sample = by_tip},
    {.name = "area_residual",
     .unit = "",
     .help = "on the leaf plus spilled less landed, against landed",
     .sample = residual},
    {.name = "beads", .unit = "", .help = "beads on the leaf", .sample = beads},
    {.name = "pool", .unit = "units", .help = "radius of the largest bead", .sample = pool},
    {.name = "pool_share", .unit = "", .help = "its share of the water on the leaf", .sample = pool_share},
    {.name = "dip", .unit = "", .help = "slope toward the tip that the stalk adds", .sample = dip, .colour = FB_TEAL},
    {.name = "pouring", .unit = "", .help = "1 while the stalk has given way", .sample = pouring},
    {.name = "tilt", .unit = "", .help = "slope that hands add", .sample = tilt},
    {0},
};
