#include "kit/plot/colour_map.h"

#include <gsl/gsl_interp.h>

constexpr int STOPS = 64;

typedef struct {
  double lightness, a, b;
} oklab;

// A line through colour space, with the distance along it to each stop.
typedef struct {
  oklab stops[STOPS];
  double distances[STOPS];
  size_t count;
} path;

static double light_of(fb_colour colour, int shift) {
  const double level = (colour >> shift & 255) / 255.0;
  return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
}

static fb_colour level_of(double light) {
  light = fb_clamp(light, 0, 1);
  return (fb_colour)round(255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055));
}

static oklab to_oklab(fb_colour colour) {
  const double red = light_of(colour, 16);
  const double green = light_of(colour, 8);
  const double blue = light_of(colour, 0);

  const double l = cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
  const double m = cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
  const double s = cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
  return (oklab){.lightness = 0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                 .a = 1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                 .b = 0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

static double cube(double x) { return x * x * x; }

static fb_colour from_oklab(oklab colour) {
  const double l = cube(colour.lightness + 0.3963377774 * colour.a + 0.2158037573 * colour.b);
  const double m = cube(colour.lightness - 0.1055613458 * colour.a - 0.0638541728 * colour.b);
  const double s = cube(colour.lightness - 0.0894841775 * colour.a - 1.2914855480 * colour.b);

  const fb_colour red = level_of(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s);
  const fb_colour green = level_of(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s);
  const fb_colour blue = level_of(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s);
  return red << 16 | green << 8 | blue;
}

static void extend(path *self, oklab stop) {
  if (self->count) {
    const oklab last = self->stops[self->count - 1];
    const double step = hypot(stop.lightness - last.lightness, hypot(stop.a - last.a, stop.b - last.b));
    self->distances[self->count] = self->distances[self->count - 1] + fmax(step, 1e-9);
  }
  self->stops[self->count++] = stop;
}

static fb_colour along(const path *self, double share) {
  const double distance = share * self->distances[self->count - 1];
  const size_t i = gsl_interp_bsearch(self->distances, distance, 0, self->count - 1);
  const double part = (distance - self->distances[i]) / (self->distances[i + 1] - self->distances[i]);

  const oklab from = self->stops[i];
  const oklab to = self->stops[i + 1];
  return from_oklab((oklab){.lightness = fb_mix(from.lightness, to.lightness, part),
                            .a = fb_mix(from.a, to.a, part),
                            .b = fb_mix(from.b, to.b, part)});
}

// On past the colour, as more of the same ink would go. Mixing in black would draw a false edge on a pale map.
static path one_hue(fb_colour paper, fb_colour colour, bool deepen) {
  const oklab start = to_oklab(paper);
  const oklab end = to_oklab(colour);
  path self = {0};
  extend(&self, start);
  extend(&self, end);

  const oklab deeper = {.lightness = end.lightness - 0.25 * (start.lightness - end.lightness), .a = end.a, .b = end.b};
  if (deepen) extend(&self, to_oklab(from_oklab(deeper)));
  return self;
}

// A spiral that grows steadily lighter, so that it reads the same in grey. Screens have no strong cyan, so it is
// quietest in the middle.
static path many_hues(void) {
  path self = {0};
  for (int i = 0; i < STOPS; i++) {
    const double share = i / (STOPS - 1.0);
    const double hue = fb_mix(310, 100, share) * FB_PI / 180;
    const double chroma = 0.092 + 0.16 * (share - 0.42) * (share - 0.42);
    extend(&self, (oklab){.lightness = fb_mix(0.27, 0.92, share), .a = chroma * cos(hue), .b = chroma * sin(hue)});
  }
  return self;
}

// Both arms are on one scale, so that a value and its opposite look as strong as each other.
static fb_colour_map diverging(const fb_axis *z, fb_colour colour, fb_colour paper) {
  const path below = one_hue(paper, FB_RUST, false);
  const path above = one_hue(paper, colour, false);
  const double reach = fmax(fabs(z->from), fabs(z->to));

  fb_colour_map map;
  for (int i = 0; i < FB_MAP_COLOURS; i++) {
    const double value = fb_mix(z->from, z->to, i / (FB_MAP_COLOURS - 1.0));
    map.at[i] = along(value < 0 ? &below : &above, fabs(value) / reach);
  }
  return map;
}

fb_colour_map fb_make_colour_map(const fb_axis *z, fb_colour colour, fb_colour paper) {
  if (z->from < 0 && z->to > 0 && !z->one_way && !z->many_hues) return diverging(z, colour, paper);

  const path line = z->many_hues ? many_hues() : one_hue(paper, colour, true);
  fb_colour_map map;
  for (int i = 0; i < FB_MAP_COLOURS; i++) map.at[i] = along(&line, i / (FB_MAP_COLOURS - 1.0));
  return map;
}
