// Ground that the rule wets before any water could have got there: it has no wet path to the source.
#include "kit/stats/regions.h"
#include "studies/fallingwater/grid.h"
#include "studies/fallingwater/questions.h"

#define COUNT_EVERY 0.1       // m of reach
#define LEAST_LEAD (1 / 120.) // m of reach: ground that is joined sooner than this is only an artefact of the grid

// A path is wet once its last cell to get wet is.
static double wait_for_water(const void *context, double time, int from, int to, double cells) {
  (void)from;
  (void)cells;
  const double *arrivals = context;
  return fmax(time, arrivals[to]);
}

void water_stranded(fb_run *run, fb_table *table) {
  const fb_values s = fb_column(run, "arrivals", "s");
  const fb_values t = fb_column(run, "arrivals", "t");
  const fb_values arrival = fb_column(run, "arrivals", "arrival");

  double *joined = fb_alloc(run, s.count, sizeof *joined);
  for (size_t i = 0; i < s.count; i++) joined[i] = INFINITY;
  joined[0] = arrival.at[0];
  grid_earliest(run, (grid_rules){.side = water_map_side(run), .move = wait_for_water, .context = arrival.at}, joined);

  for (size_t i = 0; i < s.count; i++)
    fb_add_row(table, (stranded_row){.s = s.at[i], .t = t.at[i], .wait = joined[i] - arrival.at[i]});
}

static double time_to_reach(fb_run *run, double distance) {
  const water_params *params = fb_params(run);
  return distance / params->speed;
}

// Each stranded cell adds the time that it has still to wait, to every count at which it is stranded.
static double plainest_time(fb_run *run) {
  const fb_values arrival = fb_column(run, "arrivals", "arrival");
  const fb_values wait = fb_column(run, "stranded", "wait");
  const double interval = time_to_reach(run, COUNT_EVERY);
  const size_t counts = (size_t)(fb_most(arrival) / interval) + 2;
  double *waiting = fb_alloc(run, counts, sizeof *waiting);

  for (size_t i = 0; i < arrival.count; i++) {
    const double joined = arrival.at[i] + wait.at[i];
    for (size_t k = (size_t)(arrival.at[i] / interval) + 1; (double)k * interval < joined; k++)
      waiting[k] += joined - (double)k * interval;
  }

  size_t plainest = 0;
  for (size_t k = 0; k < counts; k++)
    if (waiting[k] > waiting[plainest]) plainest = k;
  return plainest ? (double)plainest * interval : NAN;
}

void water_sum_up_islands(fb_run *run, stranded_results *found) {
  const fb_values wait = fb_column(run, "stranded", "wait");
  const double least_wait = time_to_reach(run, LEAST_LEAD);
  double stranded = 0;
  for (size_t i = 0; i < wait.count; i++) stranded += wait.at[i] > least_wait;

  found->stranded_share = stranded / (double)wait.count;
  found->longest_wait = fb_most(wait);
  found->island_time = plainest_time(run);
}

typedef struct {
  fb_values arrival;
  size_t side;
  bool *wet;
  uint32_t *regions; // the source's is 1, if it is wet
} wet_map;

static wet_map wet_map_of(fb_run *run) {
  const fb_values arrival = fb_column(run, "arrivals", "arrival");
  return (wet_map){.arrival = arrival,
                   .side = (size_t)water_map_side(run),
                   .wet = fb_alloc(run, arrival.count, sizeof(bool)),
                   .regions = fb_alloc(run, arrival.count, sizeof(uint32_t))};
}

// Numbers the wet regions at a time, and returns how many of them are islands.
static size_t find_islands(const wet_map *map, double time) {
  for (size_t i = 0; i < map->arrival.count; i++) map->wet[i] = map->arrival.at[i] < time;

  const size_t regions = fb_label_regions(map->wet, map->side, map->side, map->regions);
  return map->wet[0] ? regions - 1 : regions;
}

void water_islands(fb_run *run, fb_table *table) {
  const wet_map map = wet_map_of(run);
  const double interval = time_to_reach(run, COUNT_EVERY);
  const int last = (int)(fb_most(map.arrival) / interval) + 1;

  for (int k = 0; k <= last; k++) {
    const size_t islands = find_islands(&map, k * interval);
    fb_add_row(table, (count_row){.t = k * interval, .islands = (double)islands});
  }
}

void water_island_cells(fb_run *run, fb_table *table) {
  const fb_values s = fb_column(run, "arrivals", "s");
  const fb_values t = fb_column(run, "arrivals", "t");
  const wet_map map = wet_map_of(run);
  find_islands(&map, fb_measure(run, "island_time"));

  const uint32_t mainland = map.regions[0];
  for (size_t i = 0; i < s.count; i++)
    if (map.regions[i] > mainland)
      fb_add_row(table, (island_row){.s = s.at[i], .t = t.at[i], .island = map.regions[i] - mainland});
}
