// The part of a gnuplot script that draws grids: heat maps, their colour bars, and contours.
#include "kit/plot/colour_map.h"
#include "kit/plot/script.h"

typedef struct {
  guint8 red, green, blue, alpha;
} pixel;

// Between two of a grid's columns, or two of its rows.
typedef struct {
  size_t before;
  double share;
} crossing;

// One side of a map's picture.
typedef struct {
  double start, length; // on the page
  size_t count;         // of pixels
  crossing *crossings;  // where the middle of each lies in the grid
} side;

static pixel pixel_of(const fb_colour_map *map, double share) {
  if (isnan(share)) return (pixel){0};

  const fb_colour colour = map->at[(int)(fb_clamp(share, 0, 1) * (FB_MAP_COLOURS - 1) + 0.5)];
  return (pixel){.red = (guint8)(colour >> 16), .green = (guint8)(colour >> 8), .blue = (guint8)colour, .alpha = 255};
}

// The rows run down the page. gnuplot places a picture by the middle of its first pixel.
static void say_picture(fb_gnuplot_script *script, fb_box box, const pixel *pixels, size_t width, size_t height) {
  const double dx = box.width / (double)width;
  const double dy = box.height / (double)height;
  g_string_append(script->clauses, ", ");
  fb_say_source(script->clauses, script, pixels, width * height * sizeof *pixels);
  g_string_append_printf(script->clauses, " array=(%zu,%zu) origin=(%.6f,%.6f) dx=%.9f dy=%.9f", width, height,
                         box.x + dx / 2, box.y + dy / 2, dx, dy);
  g_string_append(script->clauses, " format='%4uchar' with rgbalpha");
}

// Where a grid's columns or rows lie on the page.
static fb_values grid_places(const fb_panel *panel, const fb_layer *layer, fb_role role) {
  const size_t count = role == FB_X ? layer->grid_width : layer->rows / layer->grid_width;
  double *places = fb_alloc(panel->run, count, sizeof *places);
  for (size_t i = 0; i < count; i++) {
    const double place = role == FB_X ? fb_page_x(panel, layer->columns[FB_X][i])
                                      : fb_page_y(panel, layer->columns[FB_Y][i * layer->grid_width]);
    places[i] = isinf(place) ? copysign(1e6, place) : place; // zero, on a log axis
  }
  return (fb_values){.at = places, .count = count};
}

static crossing find_crossing(fb_values places, double place) {
  const bool rising = places.at[places.count - 1] > places.at[0];
  size_t low = 0;
  size_t high = places.count - 1;
  while (high - low > 1) {
    const size_t middle = (low + high) / 2;
    if ((places.at[middle] <= place) == rising) low = middle;
    else high = middle;
  }

  const double share = (place - places.at[low]) / (places.at[high] - places.at[low]);
  return (crossing){.before = low, .share = isfinite(share) ? fb_clamp(share, 0, 1) : 0};
}

// A browser blends an SVG's picture as it enlarges it, so there a smooth map needs few pixels.
static size_t pixels_along(const fb_figure *figure, const fb_layer *layer, double length, double cell) {
  const double finest = length * (figure->format == FB_FORMAT_SVG ? 2 : fmin(figure->ratio, 3));
  if (layer->style.cells || figure->format != FB_FORMAT_SVG) return (size_t)fmax(ceil(finest), 2);
  return (size_t)fmax(ceil(fb_clamp(length / cell + 1, length / 4, finest)), 2);
}

static side side_of(const fb_figure *figure, const fb_panel *panel, const fb_layer *layer, fb_role role) {
  const fb_values places = grid_places(panel, layer, role);
  const size_t last = places.count - 1;
  const double spill = layer->style.cells ? 0.5 : 0;
  const double first_edge = places.at[0] + spill * (places.at[0] - places.at[1]);
  const double last_edge = places.at[last] + spill * (places.at[last] - places.at[last - 1]);

  const double start = role == FB_X ? panel->plot.x : panel->plot.y;
  const double end = start + (role == FB_X ? panel->plot.width : panel->plot.height);
  side self = {.start = fmax(fmin(first_edge, last_edge), start)};
  self.length = fmin(fmax(first_edge, last_edge), end) - self.start;
  if (!(self.length > 0) || !isfinite(first_edge + last_edge)) return self;

  self.count = pixels_along(figure, layer, self.length, fabs(last_edge - first_edge) / (double)last);
  self.crossings = fb_alloc(panel->run, self.count, sizeof *self.crossings);
  for (size_t i = 0; i < self.count; i++)
    self.crossings[i] = find_crossing(places, self.start + self.length * ((double)i + 0.5) / (double)self.count);
  return self;
}

// Beside a gap there is nothing to blend with, and the nearest value stands.
static double sample(const fb_layer *layer, const double *shares, crossing across, crossing down) {
  const double *above = shares + down.before * layer->grid_width + across.before;
  const double *below = above + layer->grid_width;
  const double nearest = (down.share < 0.5 ? above : below)[across.share < 0.5 ? 0 : 1];
  if (layer->style.cells) return nearest;

  const double blend =
      fb_mix(fb_mix(above[0], above[1], across.share), fb_mix(below[0], below[1], across.share), down.share);
  return isfinite(blend) ? blend : nearest;
}

static bool has_area(const fb_layer *layer) { return layer->grid_width > 1 && layer->rows >= 2 * layer->grid_width; }

void fb_say_heat_map(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer) {
  if (!has_area(layer)) return;
  const side across = side_of(script->figure, panel, layer, FB_X);
  const side down = side_of(script->figure, panel, layer, FB_Y);
  if (!across.count || !down.count) return;

  const fb_axis *z = &panel->scales[FB_Z].axis;
  g_autofree double *shares = g_new(double, layer->rows);
  for (size_t i = 0; i < layer->rows; i++)
    shares[i] = isfinite(layer->columns[FB_Z][i]) ? fb_axis_share(z, layer->columns[FB_Z][i]) : NAN;

  const fb_colour_map map = fb_make_colour_map(z, layer->style.colour, script->figure->paper);
  g_autofree pixel *pixels = g_new(pixel, across.count * down.count);
  for (size_t row = 0; row < down.count; row++)
    for (size_t column = 0; column < across.count; column++)
      pixels[row * across.count + column] =
          pixel_of(&map, sample(layer, shares, across.crossings[column], down.crossings[row]));

  const fb_box box = {.x = across.start, .y = down.start, .width = across.length, .height = down.length};
  say_picture(script, box, pixels, across.count, down.count);
}

void fb_say_colour_bar(fb_gnuplot_script *script, const fb_panel *panel) {
  enum { COLUMNS = 2 }; // the fewest that gnuplot takes for a picture
  if (!panel->scales[FB_Z].label) return;

  fb_colour colour = FB_INK;
  FB_EACH_LAYER(layer, panel)
    if (layer->kind == FB_HEAT_MAP) colour = layer->style.colour;

  const fb_colour_map map = fb_make_colour_map(&panel->scales[FB_Z].axis, colour, script->figure->paper);
  pixel pixels[FB_MAP_COLOURS][COLUMNS];
  for (int row = 0; row < FB_MAP_COLOURS; row++)
    for (int column = 0; column < COLUMNS; column++)
      pixels[row][column] = pixel_of(&map, 1 - row / (FB_MAP_COLOURS - 1.0));

  fb_box bar = panel->plot;
  bar.x += bar.width + FB_COLOUR_BAR_GAP;
  bar.width = FB_COLOUR_BAR_WIDTH;
  fb_begin_plot(script, bar);
  say_picture(script, bar, pixels[0], COLUMNS, FB_MAP_COLOURS);
  fb_end_plot(script);
}

// Levels that the data never reach are left out, since gnuplot takes an empty result for an error.
static bool say_levels(fb_gnuplot_script *script, const fb_layer *layer, const fb_axis *heights) {
  int count = 0;
  for (size_t i = 0; i < layer->levels.count; i++) {
    const double share = fb_axis_share(heights, layer->levels.at[i]);
    if (share > 0 && share < 1) fb_say(script, "%s%.17g", count++ ? ", " : "set cntrparam levels discrete ", share);
  }
  return count > 0;
}

// Heights go as shares of their range, since gnuplot takes a surface of very small numbers for a flat one.
void fb_say_contours(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer) {
  const double *z = layer->columns[FB_Z];
  fb_axis heights = {.from = INFINITY, .to = -INFINITY};
  for (size_t i = 0; i < layer->rows; i++) {
    if (!isfinite(z[i])) continue;
    heights.from = fmin(heights.from, z[i]);
    heights.to = fmax(heights.to, z[i]);
  }
  if (!has_area(layer) || !say_levels(script, layer, &heights)) return;

  const fb_values across = grid_places(panel, layer, FB_X);
  const fb_values down = grid_places(panel, layer, FB_Y);
  g_autofree double *points = g_new(double, 3 * layer->rows);
  for (size_t i = 0; i < layer->rows; i++) {
    points[3 * i] = across.at[i % across.count];
    points[3 * i + 1] = down.at[i / across.count];
    points[3 * i + 2] = isfinite(z[i]) ? fb_axis_share(&heights, z[i]) : NAN;
  }

  const int table = script->contours++;
  fb_say(script, "\nset contour\nunset surface\nset table $contours%d\nsplot ", table);
  fb_say_source(script->text, script, points, 3 * layer->rows * sizeof *points);
  fb_say(script, " record=(%zu,%zu) format='%%3float64' using 1:2:3 with lines\n", across.count, down.count);
  fb_say(script, "unset table\nunset contour\n");

  // Gaps may leave no contour at all, of which gnuplot would complain, so the table gets a point off the page.
  fb_say(script, "set print $contours%d append\nprint ''\nprint '-1000 -1000 0'\nunset print\n", table);

  g_string_append_printf(script->clauses, ", $contours%d with lines", table);
  fb_say_stroke(script->clauses, script, fb_line_style(layer));
}
