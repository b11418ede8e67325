#include "studies/leaves/recording.h"

enum { MOST_IN_COVER = 512 };

static const leaf_pack *packs_of(const fb_moment *now) {
  const leaves_state *state = now->state;
  return state->packs;
}

static double width(const fb_moment *now) { return fb_cos(leaves_pose(now, 0).spin); }
static double spin(const fb_moment *now) { return packs_of(now)->spin[0] * 0x1p-32 * 360; }
static double x(const fb_moment *now) { return packs_of(now)->x[0]; }
static double y(const fb_moment *now) { return packs_of(now)->y[0]; }

static double sideways(const fb_moment *now) {
  const leaves_state *state = now->state;
  return state->sideways;
}

static double descent(const fb_moment *now) {
  const leaves_state *state = now->state;
  return state->descent;
}

static double cover(const fb_moment *now) {
  const leaves_params *params = now->params;
  const int count = params->leaves < MOST_IN_COVER ? params->leaves : MOST_IN_COVER;

  // Summing down each lane first lets the loop vectorise.
  float sums[LEAF_PACK] = {0};
  for (int first = 0; first < count; first += LEAF_PACK) {
    float widths[LEAF_PACK];
    leaf_widths(&packs_of(now)[first / LEAF_PACK], &params->leaf, widths);

    for (int i = count - first; i < LEAF_PACK; i++) widths[i] = 0;
    for (int i = 0; i < LEAF_PACK; i++) sums[i] += fabsf(widths[i]);
  }

  double sum = 0;
  for (int i = 0; i < LEAF_PACK; i++) sum += sums[i];
  return sum / count;
}

const fb_series_def leaves_series[] = {
    {.name = "width",
     .unit = "",
     .help = "apparent width of the tracked leaf, negative from behind",
     .sample = width,
     .colour = FB_BLUE},
    {.name = "sideways", .unit = "m/s", .help = "its sideways speed", .sample = sideways, .colour = FB_RUST},
    {.name = "descent", .unit = "m/s", .help = "its downward speed", .sample = descent},
    {.name = "spin", .unit = "°", .help = "its angle about its long axis", .sample = spin},
    {.name = "x", .unit = "m", .help = "its place across the view", .sample = x},
    {.name = "y", .unit = "m", .help = "its height above the eye", .sample = y},
    {.name = "cover", .unit = "", .help = "mean apparent width of the first 512 leaves", .sample = cover},
    {0},
};

static size_t traced_leaves(const void *values) {
  const leaves_params *params = values;
  return params->leaves < LEAVES_TRACED ? (size_t)params->leaves : LEAVES_TRACED;
}

static void sample_widths(const fb_moment *now, float *row) {
  const leaves_params *params = now->params;
  const size_t count = traced_leaves(params);

  float widths[LEAVES_TRACED];
  for (size_t first = 0; first < count; first += LEAF_PACK)
    leaf_widths(&packs_of(now)[first / LEAF_PACK], &params->leaf, widths + first);
  memcpy(row, widths, count * sizeof *row);
}

static void sample_places(const fb_moment *now, float *row) {
  const size_t count = traced_leaves(now->params);

  float places[LEAVES_TRACED];
  for (size_t first = 0; first < count; first += LEAF_PACK)
    memcpy(places + first, packs_of(now)[first / LEAF_PACK].x, LEAF_PACK * sizeof(float));
  memcpy(row, places, count * sizeof *row);
}

static void sample_spins(const fb_moment *now, float *row) {
  const size_t count = traced_leaves(now->params);
  for (size_t i = 0; i < count; i++) row[i] = leaf_turns(packs_of(now)[i / LEAF_PACK].spin[i % LEAF_PACK]);
}

const fb_trace_def leaves_traces[] = {
    {.name = "widths", .every = 1, .width = traced_leaves, .sample = sample_widths},
    {.name = "places", .every = 1, .width = traced_leaves, .sample = sample_places},
    {.name = "spins", .interval = 0.1, .width = traced_leaves, .sample = sample_spins},
    {0},
};
