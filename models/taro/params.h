// The taro model's parameters. Lengths are in the page's units.
#pragma once

#include "kit/core/model.h"

enum { TARO_QUIET, TARO_WARM, TARO_PLAYFUL };
enum { TARO_BENDING, TARO_RIGID };
enum { TARO_KEEP_AREA, TARO_SUM_RADII, TARO_NO_MERGE };

// The default step, and also the longest: the state has room for the drops that can land in one.
#define TARO_MAX_STEP (1.0 / 120) // s

// `register` is a keyword of C, so that row is written out in taro.c, and its field is `mood`.
#define TARO_PARAMS(P)                                                                                      \
  P(CHOICE, dynamics, 1, "off|on", FB_LIVE, "whether anything moves, or beads stay where they land")        \
  P(NUMBER, drops, 80, 0, 1000, "", FB_LIVE, "drops in a shower")                                           \
  P(NUMBER, shower, 16, 4, 120, "s", FB_LIVE, "how long a shower lasts")                                    \
  P(NUMBER, lull, 11, 0, 120, "s", FB_LIVE, "the dry spell between showers")                                \
  P(NUMBER, gravity, 1300, 100, 3000, "units/s²", FB_LIVE, "acceleration down a slope of one")              \
  P(NUMBER, friction, 2.2, 0.5, 10, "1/s", FB_LIVE, "how quickly a rolling bead loses speed")               \
  P(NUMBER, pinning, 1.6, 0, 5, "units", FB_LIVE, "grip: the slope that frees a bead, times its radius")    \
  P(NUMBER, capacity, 63, 20, 120, "units", FB_LIVE, "radius of the pool under which the stalk gives way")  \
  P(CHOICE, stalk, TARO_BENDING, "bending|rigid", FB_LIVE, "whether it sags and gives way")                 \
  P(NUMBER, most_tilt, 0.17, 0, 0.4, "", FB_LIVE, "the steepest slope that hands can add")                  \
  P(CHOICE, merge, TARO_KEEP_AREA, "keep-area|sum-radii|none", FB_LIVE, "what beads do when they meet")     \
  P(INTEGER, mist, 0, 0, 100000, "", FB_RESTART, "tiny beads on the leaf at the start")                     \
  P(NUMBER, pair, 0, 0, 40, "units", FB_RESTART, "radius of two beads that start by rolling at each other") \
  P(TEXT, words, "", "boxes of text on a 900x800 page, as: Rain @ 60,80 200x50; on taro @ 60,140 200x30")   \
  P(CHOICE, calm, 1, "off|on", FB_RESTART, "whether drops keep away from the words")

typedef struct {
  int mood;
  TARO_PARAMS(FB_FIELD)
} taro_params;
