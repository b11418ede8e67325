// In the order of the article.
#include "figures/leaves/figures.h"

const fb_figure_def leaves_figures[] = {
    {"fall", "the leaves in their wood", leaves_fall_figure, 390, .picture = true},
    {"sheet", "each outline through one turn", leaves_sheet_figure, 350},
    {"vanishing", "a leaf's area through a turn, and how often it vanishes", leaves_vanishing_figure, 300},
    {"faces", "lightness and saturation of the two faces", leaves_faces_figure, 300},
    {"strobe", "one leaf's fall in flashes, beside each control", leaves_strobe_figure, 555,
     .with = "recycle=off, leaves=1"},
    {"coupling", "width and sideways speed, coupled and not", leaves_coupling_figure, 440,
     .with = "recycle=off, leaves=1"},
    {"phases", "their phase and correlation for many leaves", leaves_phases_figure, 340},
    {"rhythm", "the whole fall's cover and its spectrum, with own and shared rates", leaves_rhythm_figure, 320},
    {"cards", "a card that flutters, one that tumbles and a chaotic one", leaves_cards_figure, 500},
    {"regimes", "the card's speeds against its inertia, and how twin cards part", leaves_regimes_figure, 330},
    {"verdict", "the coupling beside the card through one turn", leaves_verdict_figure, 330},
    {0},
};
