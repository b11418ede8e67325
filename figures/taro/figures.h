// The taro article's figures. Where a run could belie a title, the title is worked out from the run.
#pragma once

#include "render/taro/scene.h"

extern const fb_figure_def taro_figures[];

// pictures.c
fb_drawing taro_leaf_figure, taro_merge_figure, taro_cycle_figure;

// plans.c
fb_drawing taro_resting_figure, taro_hand_figure, taro_words_figure;

// history.c
fb_drawing taro_ledger_figure, taro_pours_figure, taro_sizes_figure, taro_gathering_figure;

// laws.c
fb_drawing taro_terrain_figure, taro_stranding_figure, taro_laws_figure;
