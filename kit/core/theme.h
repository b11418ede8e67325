// The one theme of cairo, gnuplot and GL, as data.
#pragma once

#include "kit/core/maths.h"

#define FB_TYPEFACE "Inter"
#define FB_TYPEFACE_FALLBACKS "Helvetica, Arial, sans-serif"

// A colour is 0xRRGGBB. In an options struct, zero means the default.
typedef uint32_t fb_colour;

enum {
  FB_PAPER = 0xfbf9f4,
  FB_RULE = 0xe6e1d6,  // grid lines and borders
  FB_GREY = 0x9a968c,  // axes, forces and reference marks
  FB_MUTED = 0x6b675e, // secondary text
  FB_INK = 0x26241f,

  // Data, chosen to stay apart for readers with red-green colour blindness.
  FB_BLUE = 0x2166ac, // what drives a system
  FB_RUST = 0xc0501e, // how it answers
  FB_TEAL = 0x1b8a7d,
  FB_GOLD = 0xd9a01b,
  FB_PURPLE = 0x6a3d8f, // a control run
};

// In pixels.
constexpr int FB_SMALL_TEXT = 12;
constexpr int FB_BODY_TEXT = 13;
constexpr int FB_TITLE_TEXT = 14;

typedef struct {
  float r, g, b;
} fb_rgb;

FB_INLINE fb_rgb fb_rgb_of(fb_colour colour) {
  return (fb_rgb){(float)(colour >> 16 & 255) / 255, (float)(colour >> 8 & 255) / 255, (float)(colour & 255) / 255};
}

FB_INLINE fb_colour fb_colour_mix(fb_colour from, fb_colour to, double share) {
  fb_colour mixed = 0;
  for (int shift = 0; shift < 24; shift += 8)
    mixed |= (fb_colour)(fb_mix(from >> shift & 255, to >> shift & 255, fb_clamp(share, 0, 1)) + 0.5) << shift;
  return mixed;
}
