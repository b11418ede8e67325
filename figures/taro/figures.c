// In the order of the article.
#include "figures/taro/figures.h"

const fb_figure_def taro_figures[] = {
    {"leaf", "the leaf in a shower", taro_leaf_figure, 400, .picture = true},
    {"terrain", "the height field with its slopes and the beads' tracks, at rest and in a pour", taro_terrain_figure,
     360},
    {"sizes", "each bead's radius through a shower, beside two controls", taro_sizes_figure, 330},
    {"merge", "two beads merging, with slices through their distance field", taro_merge_figure, 272, .picture = true},
    {"laws", "the slope that frees a bead, and the neck between two", taro_laws_figure, 340},
    {"ledger", "where the water is, and the residual, with the right merge and a wrong one", taro_ledger_figure, 520},
    {"cycle", "four moments of a pour", taro_cycle_figure, 245},
    {"pours", "the pool and the dip in time, and what pours remove over seeds", taro_pours_figure, 640},
    {"hand", "a scripted hand rolls the water into one bead", taro_hand_figure, 250, .with = "hand"},
    {"gathering", "the largest bead's share, with that hand and without", taro_gathering_figure, 270, .with = "hand"},
    {"words", "words over the leaf, and where drops land with the rule and without", taro_words_figure, 310,
     .with = "words"},
    {0},
};
