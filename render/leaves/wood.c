// The backdrop: ranks of bare trees in a mist, with a low sun behind them.
#include "render/leaves/scene.h"

#define HALF_WIDTH 1.6 // m: a little more than the stage
#define SUN_X 0.1
#define SUN_Y 0.5

constexpr int RANKS = 4;
constexpr int RANKS_BEHIND_SUN = 2;
constexpr int PIECES = 12;
constexpr int TRUNK_FORKS = 2;
enum { MIST = 0x628f90, SHADE = 0x10272e, SUNLIGHT = 0xffe6b0 };

// A place along a limb.
typedef struct {
  double x;
  double y;
  double lean;  // rad, from the vertical
  double girth; // m, half of its width
} knot;

// A limb wanders, curves upwards and tapers. A trunk wanders least, and tapers least.
static void grow(knot *knots, fb_random *random, double length, int forks) {
  const double taper = forks == TRUNK_FORKS ? 0.55 : 0.95;

  for (int i = 1; i <= PIECES; i++) {
    const knot below = knots[i - 1];
    const double wander = fb_random_between(random, -0.035, 0.035) * (TRUNK_FORKS + 1 - forks);
    knots[i] = (knot){
        .x = below.x + length / PIECES * sin(below.lean),
        .y = below.y + length / PIECES * cos(below.lean),
        .lean = 0.92 * below.lean + wander,
        .girth = knots[0].girth * (1 - taper * i / PIECES),
    };
  }
}

static void line_to_side(cairo_t *cr, knot at, double side) {
  cairo_line_to(cr, at.x + side * at.girth * cos(at.lean), at.y - side * at.girth * sin(at.lean));
}

// Adds a limb, and those that fork from it. All wind one way, to fill as one shape.
static void trace_limb(cairo_t *cr, fb_random *random, knot base, double length, int forks) {
  knot knots[PIECES + 1] = {base};
  grow(knots, random, length, forks);

  cairo_new_sub_path(cr);
  for (int i = 0; i <= PIECES; i++) line_to_side(cr, knots[i], 1);
  for (int i = PIECES; i >= 0; i--) line_to_side(cr, knots[i], -1);
  if (forks == 0) return;

  for (int i = 4; i < PIECES; i += 2) {
    const double side = i % 4 ? 1 : -1;
    knot fork = knots[i];
    fork.lean += side * fb_random_between(random, 0.45, 0.9);
    fork.girth *= 0.4;

    const bool sprouts = fb_random_between(random, 0, 1) < 0.55;
    if (sprouts) trace_limb(cr, random, fork, 0.38 * length, forks - 1);
  }
}

static double nearness(int rank) { return (rank + 1.0) / RANKS; }

static double ground_at(int rank, double x) {
  const double level = -0.56 - 0.028 * rank * (rank + 0.6);
  return level + 0.035 * fb_noise((uint32_t)(17 * rank), (float)(1.3 * x));
}

// `place` runs from -1 to 1. The nearer ranks part in the middle, to leave a glade.
static void trace_tree(cairo_t *cr, fb_random *random, int rank, double place) {
  const double near = nearness(rank);
  const double parted = copysign(pow(fabs(place), 1 - 0.55 * near), place);

  knot foot = {.x = 0.15 + HALF_WIDTH * parted};
  foot.y = ground_at(rank, foot.x) - 0.03;
  foot.girth = (0.01 + 0.055 * near * near) * fb_random_between(random, 0.7, 1.3);
  foot.lean = fb_random_between(random, -0.06, 0.06);
  trace_limb(cr, random, foot, 2.3, TRUNK_FORKS);
}

static void trace_ground(cairo_t *cr, int rank) {
  constexpr int POINTS = 80;

  cairo_move_to(cr, -HALF_WIDTH, -1.1);
  cairo_line_to(cr, HALF_WIDTH, -1.1);
  for (int i = 0; i <= POINTS; i++) {
    const double x = fb_mix(HALF_WIDTH, -HALF_WIDTH, (double)i / POINTS);
    cairo_line_to(cr, x, ground_at(rank, x));
  }
}

static void paint_rank(cairo_t *cr, fb_random *random, int rank) {
  static const int trees[RANKS] = {16, 10, 6, 4};

  for (int i = 0; i < trees[rank]; i++) {
    const double slot = i + fb_random_between(random, 0.15, 0.85);
    trace_tree(cr, random, rank, 2 * slot / trees[rank] - 1);
  }
  trace_ground(cr, rank);

  const double near = nearness(rank);
  fb_ink(cr, fb_colour_mix(MIST, SHADE, 0.2 + 0.64 * near * near), 1);
  cairo_fill(cr);
}

// A fallen leaf, larger the nearer it lies.
static void trace_fleck(cairo_t *cr, fb_random *random, int rank) {
  const double x = fb_random_between(random, -1.55, 1.55);
  const double y = ground_at(rank, x) - fb_random_between(random, 0, 0.04 + 0.16 * nearness(rank));
  const double half = (-0.5 - y) * 0.05 + 0.005;
  const double tilt = half * fb_random_between(random, -0.35, 0.35);

  cairo_move_to(cr, x - half, y - tilt);
  cairo_curve_to(cr, x - half / 2, y + half / 2, x + half / 3, y + half / 3, x + half, y + tilt);
  cairo_curve_to(cr, x + half / 3, y - half / 3, x - half / 2, y - half / 2, x - half, y - tilt);
}

static void strew(cairo_t *cr, fb_random *random, int rank) {
  static const fb_colour litter[] = {0x8c2a22, 0xb8501f, 0xcf8424, 0x6e3a22};
  const int flecks = 200 - 25 * rank;

  for (size_t kind = 0; kind < FB_COUNT(litter); kind++) {
    for (int i = 0; i < flecks; i++) trace_fleck(cr, random, rank);
    fb_ink(cr, litter[kind], 0.2 + 0.22 * nearness(rank));
    cairo_fill(cr);
  }
}

void leaves_paint_wood(cairo_t *cr) {
  fb_random trees = fb_random_stream(3, "wood");
  fb_random litter = fb_random_stream(3, "litter");
  fb_ink(cr, MIST, 1);
  cairo_paint(cr);

  for (int rank = 0; rank < RANKS; rank++) {
    if (rank == RANKS_BEHIND_SUN) {
      cairo_rectangle(cr, -2, -2, 4, 4);
      fb_fill_glow(cr, SUN_X, SUN_Y, 1.9, SUNLIGHT, 1);
    }
    paint_rank(cr, &trees, rank);
    strew(cr, &litter, rank);
  }
}
