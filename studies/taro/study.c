// Taro: how rain gathers on a leaf that it cannot wet, with every drop accounted for.
#include "figures/taro/figures.h"
#include "studies/taro/questions.h"

// Once the shower is over, the pointer circles the leaf twice, as a window would sample it.
static void circling_hand(fb_script *script) {
  for (int frame = 0; frame <= 720; frame += 2) {
    const double turn = 2 * FB_TAU * frame / 720 + 2;
    const double reach = 250 * fb_smoothstep(0, 60, frame);

    fb_script_pointer(script, 16 + frame / 60.0, round(TARO_JOIN_X + reach * fb_cos(turn)),
                      round(TARO_JOIN_Y + reach * fb_sin(turn)));
  }
  fb_script_leave(script, 28);
}

static const fb_control controls[] = {
    {.name = "dynamics-off", .settings = "dynamics=off", .help = "leave each bead where it lands"},
    {.name = "no-pinning", .settings = "pinning=0", .help = "let the smallest beads roll as freely as the largest"},
    {.name = "no-merging", .settings = "merge=none", .help = "let beads pass through one another"},
    {.name = "misty", .settings = "mist=3000", .help = "start with a fine mist on the leaf"},
    {.name = "sum-radii", .settings = "merge=sum-radii", .help = "merge beads wrongly, by adding their radii"},
    {.name = "words",
     .settings = "words=\"Rain on taro @ 520,250 300x56; every drop accounted for @ 170,560 260x28\"",
     .help = "lay sample words over the leaf"},
    {.name = "no-calm", .settings = "calm=off", .help = "let drops land on and near the words"},
    {.name = "hand",
     .settings = "drops=46, lull=30, duration=32",
     .help = "after a light shower, roll the water about with the pointer",
     .script = circling_hand},
    {.name = "pair",
     .settings = "pair=20, drops=0, mist=0, words=, duration=4",
     .help = "let two beads roll together on a dry leaf"},
    {0},
};

static const fb_table_def tables[] = {
    {.name = "pours",
     .columns = FB_HEADINGS(TARO_POUR_COLUMNS),
     .help = "each pour, with the water that was on the leaf or landed during it",
     .fill = taro_pours},
    {.name = "resting",
     .columns = FB_HEADINGS(TARO_RESTING_COLUMNS),
     .help = "where the beads of one shower come to rest, on a rigid stalk",
     .fill = taro_resting},
    {.name = "edge",
     .columns = FB_HEADINGS(TARO_EDGE_COLUMNS),
     .help = "the leaf's outline, along and across its midrib",
     .fill = taro_edge},
    {.name = "terrain",
     .columns = FB_HEADINGS(TARO_TERRAIN_COLUMNS),
     .help = "its height at rest and in a pour",
     .fill = taro_terrain},
    {.name = "forces",
     .columns = FB_HEADINGS(TARO_SLOPE_COLUMNS),
     .help = "its downhill slope at both times",
     .fill = taro_slopes},
    {.name = "tracks",
     .columns = FB_HEADINGS(TARO_TRACK_COLUMNS),
     .help = "each drop through the first shower and lull, with no mist",
     .fill = taro_tracks},
    {.name = "gathering",
     .columns = FB_HEADINGS(TARO_TRACK_COLUMNS),
     .help = "the same up to the first pour",
     .fill = taro_gathering},
    {.name = "draining", .columns = FB_HEADINGS(TARO_TRACK_COLUMNS), .help = "and during it", .fill = taro_draining},
    {.name = "landings",
     .columns = FB_HEADINGS(TARO_LANDING_COLUMNS),
     .help = "where each drop of the first two minutes landed on the page",
     .fill = taro_landings},
    {.name = "release",
     .columns = FB_HEADINGS(TARO_RELEASE_COLUMNS),
     .help = "the tilt at which a lone bead lets go",
     .fill = taro_release},
    {.name = "necks",
     .columns = FB_HEADINGS(TARO_NECK_COLUMNS),
     .help = "the neck that the distance field draws between two beads",
     .fill = taro_necks},
    {.name = "merge_frames",
     .columns = FB_HEADINGS(TARO_FRAME_COLUMNS),
     .help = "six moments of their merge",
     .fill = taro_merge_frames},
    {.name = "merge_slices",
     .columns = FB_HEADINGS(TARO_SLICE_COLUMNS),
     .help = "the distance field along their line at each",
     .fill = taro_merge_slices},
    {0},
};

static const fb_measure_def measures[] = {
    {.name = "mist_swept",
     .unit = "",
     .help = "share of the mist that is gone when the second shower is due",
     .compute = taro_mist_swept},
    // clang-format off
    FB_MEASURES(TARO_STRANDING)
    FB_MEASURES(TARO_POURING)
    FB_MEASURES(TARO_LEDGER)
    FB_MEASURES(TARO_SIZES)
    FB_MEASURES(TARO_RELEASE_LAW)
    FB_MEASURES(TARO_NECK)
    FB_MEASURES(TARO_MERGING)
    {0},
    // clang-format on
};

static const fb_key keys[] = {
    {.name = "Enter", .help = "pour", .action = "pour"},
    {.name = "Left", .help = "tilt left", .action = "left"},
    {.name = "Right", .help = "tilt right", .action = "right"},
    {.name = "Up", .help = "tilt up", .action = "up"},
    {.name = "Down", .help = "tilt down", .action = "down"},
    {.name = "M", .help = "next mood", .cycle = "register"},
    {.name = "W", .help = "toggle the words", .control = "words"},
    {.name = "D", .help = "toggle the dynamics", .control = "dynamics-off"},
    {0},
};

const fb_study taro_study = {
    .name = "taro",
    .summary = "Rain that beads, rolls and merges on a leaf, until the leaf bows and pours it off",
    .model = &taro_model,
    .duration = 54,
    .controls = controls,
    .series = taro_series,
    .tables = tables,
    .measures = measures,
    .headline = "stranded_water, pour_share, area_error",
    .figures = taro_figures,
    .scene = &taro_scene,
    .keys = keys,
};
