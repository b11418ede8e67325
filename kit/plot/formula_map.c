// Draws a formula over two ranges, or over two columns that list a grid, as a heat map.
#include "kit/plot/formula_panel.h"
#include "kit/plot/panel.h"

#include <gsl/gsl_sort_double.h>
#include <stdlib.h>

constexpr size_t MAX_CELLS_PER_VALUE = 4; // past this, the points are scattered rather than a grid with holes
constexpr size_t MAX_SHOWN_CELLS = 64;    // along a side; a finer grid is blended

static const double *get_coordinates(fb_run *run, const fb_quantity *z, const double *given, size_t axis) {
  if (given) return given;

  const fb_list_axis *range = z->shape.axes[axis];
  double *coordinates = fb_alloc(run, z->count, sizeof *coordinates);
  for (size_t i = 0; i < z->count; i++) {
    const size_t step = fb_shape_step(&z->shape, i, axis);
    coordinates[i] = range->labels ? (double)step : range->values[step];
  }
  return coordinates;
}

static fb_values sort_distinct(fb_run *run, const double *values, size_t count) {
  double *sorted = fb_alloc(run, count, sizeof *sorted);
  size_t finite_count = 0;
  for (size_t i = 0; i < count; i++)
    if (isfinite(values[i])) sorted[finite_count++] = values[i];
  gsl_sort(sorted, 1, finite_count);

  size_t distinct_count = 0;
  for (size_t i = 0; i < finite_count; i++)
    if (!distinct_count || sorted[i] != sorted[distinct_count - 1]) sorted[distinct_count++] = sorted[i];
  return (fb_values){.at = sorted, .count = distinct_count};
}

static int compare_numbers(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static size_t find_index(fb_values sorted, double value) {
  return (size_t)((const double *)bsearch(&value, sorted.at, sorted.count, sizeof value, compare_numbers) - sorted.at);
}

void fb_draw_map(fb_panel *panel, const fb_panel_data *data) {
  fb_run *run = data->run;
  const fb_layer_data *layer = data->layers;
  const fb_quantity *z = &layer->value->value;
  const double *x = get_coordinates(run, z, layer->x, layer->x_range);
  const double *y = get_coordinates(run, z, layer->y, layer->y_range);
  const fb_values columns = sort_distinct(run, x, z->count);
  const fb_values rows = sort_distinct(run, y, z->count);
  const size_t cell_count = columns.count * rows.count;
  if (columns.count < 2 || rows.count < 2 || cell_count > MAX_CELLS_PER_VALUE * z->count)
    fb_fail(run,
            "a map needs a grid of at least 2 by 2, but the %zu values of %s lie at %zu distinct x and %zu distinct y",
            z->count, layer->def->value->text, columns.count, rows.count);

  // Values at one point, such as those of several seeds, are averaged.
  double *sums = fb_alloc(run, cell_count, sizeof *sums);
  double *counts = fb_alloc(run, cell_count, sizeof *counts);
  for (size_t i = 0; i < z->count; i++) {
    if (!isfinite(x[i]) || !isfinite(y[i]) || fb_is_gap(z->values[i])) continue;

    const size_t cell = find_index(rows, y[i]) * columns.count + find_index(columns, x[i]);
    sums[cell] += z->values[i];
    counts[cell]++;
  }

  double *cell_x = fb_alloc(run, cell_count, sizeof *cell_x);
  double *cell_y = fb_alloc(run, cell_count, sizeof *cell_y);
  for (size_t cell = 0; cell < cell_count; cell++) {
    cell_x[cell] = columns.at[cell % columns.count];
    cell_y[cell] = rows.at[cell / columns.count];
    sums[cell] = counts[cell] > 0 ? sums[cell] / counts[cell] : NAN;
  }

  const fb_values grid[] = {{cell_x, cell_count}, {cell_y, cell_count}, {sums, cell_count}};
  const bool has_cells = MAX(columns.count, rows.count) <= MAX_SHOWN_CELLS;
  fb_heat_map(panel, grid[0], grid[1], grid[2],
              (fb_style){.colour = FB_BLUE, .cells = has_cells, .name = layer->def->name});
  if (!data->def->contours.count) return;

  const fb_values levels = data->def->contours;
  const char *label = fb_format(run, "%s =", layer->def->name);
  for (size_t i = 0; i < levels.count; i++)
    label = fb_format(run, "%s%s %s", label, i ? "," : "", fb_exact(levels.at[i]).text);

  // A pale edge keeps the lines visible on dark cells.
  fb_contours(panel, grid[0], grid[1], grid[2], levels, (fb_style){.colour = FB_PAPER, .width = 3.6});
  fb_get_newest_layer(panel)->repeats = true;
  fb_contours(panel, grid[0], grid[1], grid[2], levels, (fb_style){.label = label, .width = 1.4});
}
