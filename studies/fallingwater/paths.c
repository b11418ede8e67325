// A front that has to travel: a walker takes the quickest path over the surface, at a speed that rises downhill and
// falls uphill. It has no weight, and climbs every hill in the end.
#include "studies/fallingwater/grid.h"
#include "studies/fallingwater/questions.h"

constexpr int STRIDE = GRID_MOST_STRIDE; // 32 directions, so a straight path is at most 1.3% too long

typedef struct {
  const water_params *params;
  const double *z;
  double cell_width;
} terrain;

static double walking_time(const water_params *params, double across, double drop) {
  const double squared = across * across + drop * drop;
  return squared / (params->speed * (sqrt(squared) + params->hurry * drop));
}

static double walk(const void *context, double time, int from, int to, double cells) {
  const terrain *self = context;
  return time + walking_time(self->params, cells * self->cell_width, self->z[from] - self->z[to]);
}

void water_paths(fb_run *run, fb_table *table) {
  const water_params *params = fb_params(run);
  const fb_values s = fb_column(run, "arrivals", "s");
  const fb_values t = fb_column(run, "arrivals", "t");
  const fb_values z = fb_column(run, "arrivals", "z");
  const fb_values by_rule = fb_column(run, "arrivals", "arrival");
  const fb_values by_circles = fb_column(fb_with(run, "slope-off"), "arrivals", "arrival");

  const int side = water_map_side(run);
  const terrain ground = {.params = params, .z = z.at, .cell_width = surface_cell_width(side)};
  const double source = surface_at(&params->ground, -SURFACE_EDGE, -SURFACE_EDGE).value;

  // The cells within one move of the source are walked to in a straight line.
  double *times = fb_alloc(run, s.count, sizeof *times);
  for (size_t i = 0; i < s.count; i++) {
    const double across = hypot(s.at[i] + SURFACE_EDGE, t.at[i] + SURFACE_EDGE);
    times[i] = across < STRIDE * ground.cell_width ? walking_time(params, across, source - z.at[i]) : INFINITY;
  }
  grid_earliest(run, (grid_rules){.side = side, .stride = STRIDE, .move = walk, .context = &ground}, times);

  for (size_t i = 0; i < s.count; i++) {
    const path_row row = {.s = s.at[i],
                          .t = t.at[i],
                          .arrival = times[i],
                          .path_lead = by_circles.at[i] - times[i],
                          .lead = by_circles.at[i] - by_rule.at[i],
                          .drop = source - z.at[i]};
    fb_add_row(table, row);
  }
}

void water_sum_up_paths(fb_run *run, path_results *found) {
  const fb_values walker_lead = fb_column(run, "paths", "path_lead");
  const fb_values rule_lead = fb_column(run, "paths", "lead");

  double squares = 0;
  for (size_t i = 0; i < rule_lead.count; i++) {
    const double gap = rule_lead.at[i] - walker_lead.at[i];
    squares += gap * gap;
  }

  found->path_error = sqrt(squares / (double)rule_lead.count);
  found->path_delay = -fb_mean(walker_lead);
  found->lead_agreement = fb_pearson(rule_lead, walker_lead);
  found->drop_agreement = fb_pearson(fb_column(run, "paths", "drop"), walker_lead);
}
