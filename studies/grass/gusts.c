#include "studies/grass/gusts.h"

#include "studies/grass/recording.h"

void grass_waves(fb_run *run, fb_table *table) {
  const fb_moment start = fb_at(run, 0);
  const wind_field wind = grass_wind(&start);

  for (int w = 0; w < WIND_WAVES; w++) {
    const grass_wave_row row = {
        .amplitude = wind.waves[w].amplitude,
        .wavelength = 1.0 / wind.waves[w].along,
        .phase = FB_TAU * wind.waves[w].phase,
        .noise_cell = wind.cell,
    };
    fb_add_row(table, row);
  }
}

void grass_measure_wind(fb_run *run, grass_wind_results *found) {
  const fb_values wavelengths = fb_column(run, "waves", "wavelength");
  found->wave_count = (double)wavelengths.count;
  found->longest_wave = fb_most(wavelengths);
  found->shortest_wave = fb_least(wavelengths);

  const grass_params *params = fb_params(run);
  const fb_trace line = fb_trace_of(run, "wind_line");
  const size_t count = line.rows * line.width;
  double squares = 0;
  for (size_t i = 0; i < count; i++) {
    const double gust = line.at[i] - params->wind.wind_speed;
    squares += gust * gust;
  }
  found->wind_rms = sqrt(squares / (double)count);
}

#define MAP_HALF_WIDTH 4.0f // m

void grass_wind_map(fb_run *run, fb_table *table) {
  const fb_trace line = fb_trace_of(run, "wind_line");
  const size_t first = grass_rows_in(line, GRASS_WARM_UP);
  const size_t last = first + grass_rows_in(line, GRASS_MAP_TIME);

  for (size_t k = first; k <= last && k < line.rows; k++)
    for (size_t i = 0; i < line.width; i++) {
      if (fabsf(grass_line_x(i)) > MAP_HALF_WIDTH) continue;

      const double wind = grass_for_map(line.at[k * line.width + i]);
      fb_add_row(table, (grass_wind_map_row){.x = grass_line_x(i), .t = (double)k * line.interval, .wind = wind});
    }
}

// A stretch of wind is followed as an eye would follow it: at each glance the view slides downwind by whatever
// small step keeps it most like the first sight. The wind alone is stepped, for as long as that takes.

#define FOLLOW_STEP 0.125 // m between the points of the view
#define GLANCE_RATE 30.0  // Hz
#define LEAST_FOLLOW 8.0  // s
#define MOST_FOLLOW 60.0  // s

enum {
  VIEW_POINTS = 8 * WIND_BATCH,
  MOST_SLIDE = 8, // points in a glance, which is 30 m/s
};

// The wind from a point onwards, with room to slide.
static fb_values look(const wind_state *state, const wind_params *params, size_t from, double *speeds) {
  enum { COUNT = VIEW_POINTS + MOST_SLIDE };
  const float z[COUNT] = {0};
  float x[COUNT];
  for (size_t i = 0; i < COUNT; i++) x[i] = (float)(FOLLOW_STEP * (double)(from + i));

  const wind_field wind = wind_now(state, params);
  float sampled[COUNT];
  wind_sample(&wind, x, z, sampled, COUNT);

  for (size_t i = 0; i < COUNT; i++) speeds[i] = sampled[i];
  return (fb_values){.at = speeds, .count = COUNT};
}

typedef struct {
  size_t slide;
  double correlation;
} match;

static match best_match(fb_values first_sight, fb_values view) {
  match best = {.slide = 0, .correlation = fb_pearson(first_sight, view)};

  for (size_t slide = 1; slide <= MOST_SLIDE; slide++) {
    const double correlation = fb_pearson(first_sight, fb_slice(view, slide, view.count));
    if (correlation > best.correlation) best = (match){.slide = slide, .correlation = correlation};
  }
  return best;
}

void grass_gust_shape(fb_run *run, fb_table *table) {
  const fb_moment start = fb_at(run, 0);
  const grass_params *params = start.params;
  const grass_state *state = start.state;
  wind_state wind = state->wind;

  double first_speeds[VIEW_POINTS + MOST_SLIDE];
  const fb_values first_sight = fb_slice(look(&wind, &params->wind, 0, first_speeds), 0, VIEW_POINTS);
  size_t place = 0;
  bool lost = false;

  for (int glance = 0; glance <= GLANCE_RATE * (lost ? LEAST_FOLLOW : MOST_FOLLOW); glance++) {
    double speeds[VIEW_POINTS + MOST_SLIDE];
    const match best = best_match(first_sight, look(&wind, &params->wind, place, speeds));
    if (isnan(best.correlation)) return;

    fb_add_row(table, (grass_gust_shape_row){.delay = glance / GLANCE_RATE, .correlation = best.correlation});
    place += best.slide;
    lost = lost || best.correlation < GRASS_LOST_SHAPE;

    wind_step(&wind, &params->wind, &(fb_hands){0}, false, 1 / GLANCE_RATE);
  }
}

void grass_measure_gusts(fb_run *run, grass_gust_results *found) {
  const fb_values delays = fb_column(run, "gust_shape", "delay");
  const fb_values likeness = fb_column(run, "gust_shape", "correlation");

  size_t i = 0;
  while (i < likeness.count && likeness.at[i] >= GRASS_LOST_SHAPE) i++;
  if (i < likeness.count) found->gust_life = delays.at[i];
}
