// Leaves: what makes a falling thing read as a leaf, and how far that trick is from aerodynamics. Each header below
// asks one question, and declares the measures and tables that answer it.
#include "figures/leaves/figures.h"
#include "studies/leaves/card.h"
#include "studies/leaves/looks.h"
#include "studies/leaves/recording.h"
#include "studies/leaves/rhythm.h"
#include "studies/leaves/survey.h"

static const fb_control controls[] = {
    {.name = "dynamics-off", .settings = "dynamics=off", .help = "let the leaves sink, with no tumble and no slip"},
    {.name = "no-tumble", .settings = "tumble=off", .help = "turn each leaf only within the picture"},
    {.name = "independent-slip", .settings = "slip=independent", .help = "sway each leaf by a sine of its own"},
    {.name = "shared-rates", .settings = "rates=shared", .help = "give every leaf the mean rates of spin and roll"},
    {.name = "one-face", .settings = "faces=one", .help = "paint the back like the front"},
    {.name = "billboard",
     .settings = "sprite=billboard",
     .help = "keep each leaf facing the eye, as a point sprite would"},
    {0},
};

static const fb_table_def tables[] = {
    {.name = "cast",
     .columns = FB_HEADINGS(LEAVES_CAST_COLUMNS),
     .help = "every leaf at the start",
     .fill = leaves_cast},
    {.name = "survey",
     .columns = FB_HEADINGS(LEAVES_SURVEY_COLUMNS),
     .help = "many leaves, each through an unbroken fall",
     .fill = leaves_survey},
    {.name = "cycle",
     .columns = FB_HEADINGS(LEAVES_CYCLE_COLUMNS),
     .help = "the tracked leaf through one turn",
     .fill = leaves_cycle},
    {.name = "turn",
     .columns = FB_HEADINGS(LEAVES_TURN_COLUMNS),
     .help = "a painted leaf's area through one turn",
     .fill = leaves_turn},
    {.name = "tones",
     .columns = FB_HEADINGS(LEAVES_TONE_COLUMNS),
     .help = "its two faces in each colour",
     .fill = leaves_tones},
    {.name = "spectrum",
     .columns = FB_HEADINGS(LEAVES_SPECTRUM_COLUMNS),
     .help = "the spectrum of the cover",
     .fill = leaves_spectrum},
    {.name = "card_path",
     .columns = FB_HEADINGS(LEAVES_CARD_PATH_COLUMNS),
     .help = "a falling card from its release, without dimensions",
     .fill = leaves_card_path},
    {.name = "card_cycle",
     .columns = FB_HEADINGS(LEAVES_CARD_CYCLE_COLUMNS),
     .help = "the card through one period",
     .fill = leaves_card_cycle},
    {.name = "card_twins",
     .columns = FB_HEADINGS(LEAVES_CARD_TWIN_COLUMNS),
     .help = "the gap between two cards released almost alike, against the first gap",
     .fill = leaves_card_twins},
    {0},
};

// clang-format off
static const fb_measure_def measures[] = {
    FB_MEASURES(LEAVES_SURVEY_RESULTS)
    FB_MEASURES(LEAVES_CYCLE_RESULTS)
    FB_MEASURES(LEAVES_AREA_RESULTS)
    FB_MEASURES(LEAVES_TONE_RESULTS)
    FB_MEASURES(LEAVES_COVER_RESULTS)
    FB_MEASURES(LEAVES_BEAT_RESULTS)
    FB_MEASURES(LEAVES_CARD_RESULTS)
    FB_MEASURES(LEAVES_STROKE_RESULTS)
    FB_MEASURES(LEAVES_TWIN_RESULTS)
    FB_MEASURES(LEAVES_TRANSITION_RESULTS)
    FB_MEASURES(LEAVES_COEFFICIENT_RESULTS)
    {0},
};
// clang-format on

static const fb_key keys[] = {
    {.name = "M", .help = "swap trick and physics", .cycle = "motion"},
    {.name = "W", .help = "start or stop the wind", .cycle = "air"},
    {.name = "G", .help = "send a gust", .action = "gust"},
    {.name = "D", .help = "toggle the dynamics", .control = "dynamics-off"},
    {0},
};

const fb_study leaves_study = {
    .name = "leaves",
    .summary = "Leaves that tumble edge-on and slip as they do, beside a real falling card",
    .model = &leaves_model,
    .duration = 30,
    .controls = controls,
    .series = leaves_series,
    .traces = leaves_traces,
    .tables = tables,
    .measures = measures,
    .headline = "slip_correlation, card_peak_tilt",
    .figures = leaves_figures,
    .scene = &leaves_scene,
    .keys = keys,
};
