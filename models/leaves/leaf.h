// Falling leaves, a pack at a time, for any study that wants some. x runs right, y up and z away from the viewer,
// in metres. A leaf's spin turns it about its own long axis, and its roll turns that axis within the picture.
#pragma once

#include "models/leaves/card.h"
#include "models/wind.h"

enum { LEAF_PACK = WIND_BATCH };
enum { LEAF_COUPLED, LEAF_CARD };       // motion
enum { LEAF_BY_TUMBLE, LEAF_BY_SINE };  // slip
enum { LEAF_OWN_RATES, LEAF_ONE_RATE }; // rates
enum { LEAF_ONE_FACE, LEAF_TWO_FACES }; // faces
enum { LEAF_QUAD, LEAF_BILLBOARD };     // sprite

#define LEAF_PARAMS(P)                                                                                          \
  P(CHOICE, dynamics, 1, "off|on", FB_LIVE, "whether leaves tumble and slip, or only sink")                     \
  P(CHOICE, motion, LEAF_COUPLED, "coupled|card", FB_LIVE, "the animator's trick, or a falling card's physics") \
  P(CHOICE, tumble, 1, "off|on", FB_LIVE, "whether a leaf is shown turning through the picture")                \
  P(CHOICE, slip, LEAF_BY_TUMBLE, "coupled|independent", FB_LIVE, "what drives the slip, unless the card does") \
  P(CHOICE, rates, LEAF_OWN_RATES, "own|shared", FB_LIVE, "whether each leaf turns at its own rates")           \
  P(CHOICE, faces, LEAF_TWO_FACES, "one|two", FB_LIVE, "whether the back differs from the front")               \
  P(CHOICE, sprite, LEAF_QUAD, "quad|billboard", FB_LIVE, "a picture that turns, or one that faces the eye")    \
  P(NUMBER, fall_speed, 0.4, 0.02, 3, "m/s", FB_LIVE, "mean speed of descent")                                  \
  P(NUMBER, slip_speed, 0.45, 0, 3, "m/s", FB_LIVE, "mean sideways speed when edge-on")                         \
  P(NUMBER, spin_rate, 0.4, 0, 2, "Hz", FB_LIVE, "mean turns a second about the long axis")                     \
  P(NUMBER, roll_rate, 0.12, 0, 2, "Hz", FB_LIVE, "most turns a second within the picture, either way")         \
  P(NUMBER, size, 0.25, 0.01, 0.4, "m", FB_LIVE, "mean length of a leaf with its stem")                         \
  P(NUMBER, inertia, 1.4, 0.3, 5, "", FB_LIVE, "how hard the card is to turn, against the air round it")        \
  P(NUMBER, card_clock, 5, 0.5, 10, "1/s", FB_LIVE, "mean units of the card's time in a second")                \
  P(NUMBER, card_length, 0.13, 0.01, 0.5, "m", FB_LIVE, "the card's unit of length")
FB_PARAM_STRUCT(leaf_params, LEAF_PARAMS);
extern const fb_param leaf_param_rows[];

// Angles are in 2^-32 of a turn, so they wrap exactly and never lose precision.
typedef struct {
  _Alignas(FB_STATE_ALIGNMENT) float x[LEAF_PACK];
  float y[LEAF_PACK];
  float z[LEAF_PACK];
  uint32_t spin[LEAF_PACK];
  uint32_t roll[LEAF_PACK];
  uint32_t identity[LEAF_PACK]; // fixes every trait; a recycled leaf gets a new one
  float carried_x[LEAF_PACK];   // m/s, taken up from the wind
  float carried_y[LEAF_PACK];
  float card[CARD_SPEEDS][LEAF_PACK];
} leaf_pack;

// The space that leaves fall through, as it is at z = 0. Further off it is larger, so as to look the same size.
// A leaf that leaves by a side comes back by the other; one that leaves by the bottom is recycled at the top.
typedef struct {
  float half_width; // m
  float bottom;     // m
  float top;        // m
  float depth;      // m, of the farthest layer
  float flare;      // 1/m: it grows by 1 + flare * z
  int layers;
  bool endless; // nothing is brought back
} leaf_room;

FB_INLINE float leaf_room_growth(const leaf_room *room, float z) { return 1 + room->flare * z; }

// Scatters `count` leaves through the room, the nearest first, into as many packs as that takes.
void leaf_sow(leaf_pack *packs, int count, const leaf_room *room, uint64_t seed);

typedef struct {
  const leaf_params *params;
  const leaf_room *room;
  const wind_field *wind; // NULL in still air
  int64_t tick;
  double dt; // s
} leaf_weather;

// Moves packs on by a tick. Returns whether they are still finite.
bool leaf_step(leaf_pack *packs, size_t count, const leaf_weather *weather);

// A leaf as it is to be shown.
typedef struct {
  float x; // m
  float y;
  float z;
  float length; // m
  float spin;   // rad
  float roll;   // rad
  float opacity;
  float species; // on [0, 1)
  float hue;     // on [0, 1)
  bool back;     // whether it wears the colours of its back
} leaf_pose;

leaf_pose leaf_pose_of(const leaf_pack *packs, int index, const leaf_params *params);

// An upright, opaque leaf of unit length at the origin, as it would be shown after this many turns of spin.
leaf_pose leaf_specimen(const leaf_params *params, double turns);

// The apparent widths of a pack's leaves, against their true ones: negative when they are seen from behind.
void leaf_widths(const leaf_pack *pack, const leaf_params *params, float *widths);

// From minus a half to a half.
FB_INLINE float leaf_turns(uint32_t angle) { return (float)(int32_t)angle * 0x1p-32f; }
