// Water that obeys gravity: a shallow layer, poured into one corner of a walled grid of cells. It follows the local
// inertial scheme of Bates, Horritt and Fewtrell (J. Hydrol. 387, 2010), with a drag that goes as the speed squared.
#pragma once

#include "models/surface/surface.h"

#define FLOW_PARAMS(P)                                                                                 \
  P(NUMBER, gravity, 9.81, 0, 30, "m/s^2", FB_LIVE, "what pulls poured water downhill")                \
  P(NUMBER, inflow, 3, 0.25, 8, "m^3/s", FB_RESTART, "how fast it is poured")                          \
  P(NUMBER, volume, 48, 1, 200, "m^3", FB_RESTART, "how much is poured in all")                        \
  P(NUMBER, drag, 0.2, 0.02, 2, "", FB_LIVE, "the bed's stress on it, over density and speed squared") \
  P(INTEGER, cells, 80, 16, 256, "", FB_RESTART, "cells a side of the grid that it flows on")

FB_PARAM_STRUCT(flow_params, FLOW_PARAMS);
extern const fb_param flow_param_rows[];

// A flow is one block of FLOW_FIELDS arrays. Each holds the cells row by row, with a cell of wall between rows and a
// row of wall at each end, so that one loop with no tests for the edges serves them all.
typedef enum {
  FLOW_GROUND,    // height (m)
  FLOW_DEPTH,     // (m)
  FLOW_ALONG_S,   // discharge into the next cell of the row, a metre of width (m²/s)
  FLOW_ALONG_T,   // and into the next row
  FLOW_FIRST_WET, // when the cell first was (s), or zero if it never has been
  FLOW_FIELDS
} flow_field;

FB_INLINE int flow_stride(int cells) { return cells + 1; }
FB_INLINE int flow_index(int cells, int column, int row) { return (row + 1) * flow_stride(cells) + column + 1; }

// The floats in one field, with room for a loop to run over into the walls.
FB_INLINE int flow_field_length(int cells) { return ((cells + 2) * flow_stride(cells) + 31) / 16 * 16; }

FB_INLINE float flow_at(const float *flow, int cells, flow_field field, int column, int row) {
  return flow[(int)field * flow_field_length(cells) + flow_index(cells, column, row)];
}

// In bytes. The caller owns both blocks, and a flow starts zeroed.
size_t flow_size(const flow_params *params);
size_t flow_scratch_size(const flow_params *params);

// Puts a surface under whatever water there is.
void flow_lay_ground(float *flow, const flow_params *params, const surface_params *surface);

// Goes from `time` to `time + dt`, and returns whether the water is still finite.
bool flow_advance(float *flow, float *scratch, const flow_params *params, double time, double dt);

double flow_speed(const float *flow, int cells, int column, int row); // m/s
double flow_wet_share(const float *flow, int cells);
