#include "render/leaves/artwork.h"

// A leaf turns from its rim inwards, so each hue has the next colour at its heart.
static const fb_colour ramp[LEAF_HUES + 1] = {0x8c1c26, 0xb5281f, 0xd5441b, 0xe66c18,
                                              0xee9418, 0xf2b322, 0xf0cb3a, 0xbfc04a};

enum { UNDERSIDE = 0xe0d0a4, BACK_VEIN = 0xf6edd6, BARK = 0x5a2a14, SUNLIGHT = 0xffe9a8 };
enum { DARK_HUES = 3, FRECKLES = 14 };

typedef struct {
  double x;
  double y;
} point;

static point on_midrib(int species, double y) { return (point){.x = leaf_bow(species) * y * y, .y = y}; }
static point place_of(leaf_edge_point at) { return (point){.x = at.x, .y = at.y}; }

// A share of the way from a to b, and then to the right by a share of that distance.
static point beside(point a, point b, double along, double aside) {
  const double dx = b.x - a.x;
  const double dy = b.y - a.y;
  return (point){.x = a.x + along * dx + aside * dy, .y = a.y + along * dy - aside * dx};
}

static point between(point a, point b, double share) { return beside(a, b, share, 0); }
static double distance(point a, point b) { return hypot(b.x - a.x, b.y - a.y); }

// A quadratic curve, as the cubic that cairo takes.
static void curve_to(cairo_t *cr, point pull, point end) {
  point start;
  cairo_get_current_point(cr, &start.x, &start.y);

  const point first = between(start, pull, 2 / 3.);
  const point second = between(end, pull, 2 / 3.);
  cairo_curve_to(cr, first.x, first.y, second.x, second.y, end.x, end.y);
}

static void trace_edge(cairo_t *cr, int species) {
  for (int i = 0; i < leaf_edge_count(species); i++) {
    const leaf_edge_point at = leaf_edge_at(species, i);
    if (at.sharp) {
      cairo_line_to(cr, at.x, at.y);
      continue;
    }

    const leaf_edge_point next = leaf_edge_at(species, i + 1);
    curve_to(cr, place_of(at), between(place_of(at), place_of(next), next.sharp ? 1 : 0.5));
  }
  cairo_close_path(cr);
}

// Adds a sliver that tapers to nothing, bent by a share of its length.
static void trace_vein(cairo_t *cr, point from, point to, double width, double bend) {
  const double half = width / 2 / distance(from, to);
  const point start = beside(from, to, 0, half);

  cairo_move_to(cr, start.x, start.y);
  curve_to(cr, beside(from, to, 0.5, bend + 0.7 * half), to);
  curve_to(cr, beside(from, to, 0.5, bend - 0.7 * half), beside(from, to, 0, -half));
}

static void trace_branched_vein(cairo_t *cr, point from, point to, double bend) {
  const double length = distance(from, to);
  trace_vein(cr, from, to, 0.006 + 0.022 * length, bend);

  const int branches = (int)(11 * length);
  for (int i = 0; i < branches; i++) {
    const double along = 0.28 + 0.55 * i / branches;
    const double bulge = 2 * bend * along * (1 - along);
    const double side = i % 2 ? 0.17 : -0.17;
    trace_vein(cr, beside(from, to, along, bulge), beside(from, to, along + 0.2, bulge + side), 0.006, 0.4 * side);
  }
}

static void trace_veins(cairo_t *cr, int species) {
  for (int i = 0; i < leaf_edge_count(species); i++) {
    const leaf_edge_point at = leaf_edge_at(species, i);
    if (at.vein == 0) continue;

    const point root = on_midrib(species, at.vein);
    trace_branched_vein(cr, root, between(root, place_of(at), 0.92), copysign(0.06, at.x));
  }
}

// The midrib and the stem are one stroke of the bow.
static void trace_midrib(cairo_t *cr, int species) {
  const point stem = on_midrib(species, -LEAF_HALF_LENGTH);
  const point tip = on_midrib(species, 0.46);
  trace_vein(cr, stem, tip, 0.026, -0.473 * leaf_bow(species));
}

static fb_colour tint(leaf_look look, fb_colour colour) {
  return look.back ? fb_colour_mix(colour, UNDERSIDE, 0.5) : colour;
}

static fb_colour vein_colour(leaf_look look) {
  if (look.back) return BACK_VEIN;
  return fb_colour_mix(ramp[look.hue], look.hue < DARK_HUES ? SUNLIGHT : BARK, 0.5);
}

static void paint_blade(cairo_t *cr, leaf_look look) {
  const fb_colour heart = tint(look, ramp[look.hue + 1]);
  const fb_colour rim = tint(look, ramp[look.hue]);
  const fb_colour tips = fb_colour_mix(rim, tint(look, ramp[0]), 0.22);

  cairo_pattern_t *turning = cairo_pattern_create_radial(0, -0.12, 0.05, 0, -0.04, 0.46);
  fb_add_stop(turning, 0, fb_rgb_of(heart), 1);
  fb_add_stop(turning, 0.7, fb_rgb_of(rim), 1);
  fb_add_stop(turning, 1, fb_rgb_of(tips), 1);

  trace_edge(cr, look.species);
  fb_fill_with(cr, turning);
}

// A shadow to the right of the midrib.
static void paint_fold(cairo_t *cr, leaf_look look) {
  const double reach = 0.3;
  cairo_pattern_t *shadow = cairo_pattern_create_linear(0, 0, reach, 0);
  fb_add_stop(shadow, 0, fb_rgb_of(BARK), look.back ? 0.1 : 0.2);
  fb_add_stop(shadow, 1, fb_rgb_of(BARK), 0);

  for (int i = -5; i <= 5; i++) {
    const point at = on_midrib(look.species, i / 10.0);
    cairo_line_to(cr, at.x, at.y);
  }
  cairo_line_to(cr, reach, 0.5);
  cairo_line_to(cr, reach, -0.5);
  fb_fill_with(cr, shadow);
}

static void paint_freckles(cairo_t *cr, leaf_look look) {
  fb_random random = fb_random_stream((uint64_t)look.species * LEAF_HUES + (uint64_t)look.hue, "freckles");
  fb_ink(cr, BARK, 0.16);

  for (int i = 0; i < FRECKLES; i++) {
    const double x = fb_random_between(&random, -0.35, 0.35);
    const double y = fb_random_between(&random, -0.3, 0.4);
    const double radius = fb_random_between(&random, 0.003, 0.013);
    cairo_arc(cr, x, y, radius, 0, FB_TAU);
    cairo_fill(cr);
  }
}

static void paint_leaf(cairo_t *cr, leaf_look look) {
  paint_blade(cr, look);

  // These tint only where there is leaf.
  cairo_set_operator(cr, CAIRO_OPERATOR_ATOP);
  paint_fold(cr, look);
  paint_freckles(cr, look);
  trace_veins(cr, look.species);
  fb_ink(cr, vein_colour(look), 0.7);
  cairo_fill(cr);
  cairo_set_operator(cr, CAIRO_OPERATOR_OVER);

  const fb_colour stem_to_vein[] = {tint(look, fb_colour_mix(ramp[look.hue], BARK, 0.55)), vein_colour(look)};
  trace_midrib(cr, look.species);
  fb_fill_upward(cr, -0.4, -0.1, stem_to_vein, FB_COUNT(stem_to_vein));
}

cairo_surface_t *leaf_bake(leaf_look look, int side) {
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);

  cairo_t *cr = cairo_create(image);
  fb_enter_stage(cr, (fb_box){.width = side, .height = side}, LEAF_STAGE, false);
  paint_leaf(cr, look);
  cairo_destroy(cr);

  cairo_surface_flush(image);
  return image;
}
