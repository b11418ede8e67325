// The leaves article's figures. Where one compares two runs it sets the difference on both sides, or calls one of
// them "this run", so that its labels stay true whichever run it is drawn for.
#pragma once

#include "render/leaves/scene.h"

extern const fb_figure_def leaves_figures[];

// The choices that really give a leaf a sway of its own, whatever else the run has chosen.
#define LEAVES_OWN_SWAY "dynamics=on, motion=coupled, independent-slip"

// pictures.c
fb_drawing leaves_fall_figure, leaves_sheet_figure, leaves_strobe_figure;

// trick.c
fb_drawing leaves_vanishing_figure, leaves_faces_figure, leaves_coupling_figure, leaves_phases_figure,
    leaves_rhythm_figure;

// card.c
fb_drawing leaves_cards_figure, leaves_verdict_figure, leaves_tilts_figure, leaves_regimes_figure;
