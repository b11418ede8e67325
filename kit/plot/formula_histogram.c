// Draws formulas as histograms, all with the same bins.
#include "kit/plot/bins.h"
#include "kit/plot/formula_panel.h"
#include "kit/plot/panel.h"

constexpr size_t MAX_TINTED_HISTOGRAMS = 3;

fb_bins fb_choose_common_bins(fb_run *run, const fb_plot_def *def, const fb_layer_data *layers, size_t count) {
  size_t value_count = 0;
  for (size_t i = 0; i < count; i++) value_count += layers[i].value->value.count;

  double *pooled = fb_alloc(run, value_count, sizeof *pooled);
  for (size_t i = 0, offset = 0; i < count; offset += layers[i++].value->value.count)
    memcpy(pooled + offset, layers[i].value->value.values, layers[i].value->value.count * sizeof *pooled);

  const fb_axis *axis = &def->x_axis.axis;
  fb_bins bins = def->bins;
  bins.from = fmin(axis->from, axis->to);
  bins.to = fmax(axis->from, axis->to);

  const fb_values edges = fb_bin(run, (fb_values){.at = pooled, .count = value_count}, bins, axis->log).edges;
  if (!edges.count) return bins;
  return (fb_bins){
      .count = (int)edges.count - 1, .from = edges.at[0], .to = edges.at[edges.count - 1], .density = bins.density};
}

static size_t get_group(const fb_shape *shape, size_t run_index) {
  size_t group = 0;
  for (size_t axis = 0; axis < shape->axis_count; axis++)
    if (fb_is_group_axis(shape, axis, FB_NO_AXIS))
      group = group * shape->axes[axis]->count + fb_shape_step(shape, run_index, axis);
  return group;
}

static void draw_group(fb_panel *panel, const fb_panel_data *data, const fb_layer_data *layer, size_t group) {
  const fb_quantity *values = &layer->value->value;
  const size_t group_count = fb_count_groups(data->def, layer);
  GArray *sample = fb_keep(data->run, g_array_new(FALSE, FALSE, sizeof(double)), (GDestroyNotify)g_array_unref);
  size_t member_run = 0;
  for (size_t run = 0; run < fb_shape_runs(&values->shape); run++) {
    if (group_count > 1 && get_group(&values->shape, run) != group) continue;

    const size_t first = fb_shape_start(&values->shape, run);
    g_array_append_vals(sample, values->values + first, (guint)(fb_shape_start(&values->shape, run + 1) - first));
    member_run = run;
  }

  const fb_values members = {.at = (double *)(void *)sample->data, .count = sample->len};
  fb_style style = fb_choose_style(data, layer, group, member_run);
  const size_t histogram_count = group_count * data->layer_count;
  style.marker = 0;
  style.hollow = histogram_count > 1;

  // Solid bars would hide one another, so several histograms are outlines, and a few of them are tinted.
  if (style.hollow && histogram_count <= MAX_TINTED_HISTOGRAMS) {
    fb_histogram(panel, members, data->bins, (fb_style){.colour = style.colour, .alpha = 0.16});
    fb_get_newest_layer(panel)->repeats = true;
  }
  fb_histogram(panel, members, data->bins, style);
}

void fb_draw_histograms(fb_panel *panel, const fb_panel_data *data) {
  for (size_t i = 0; i < data->layer_count; i++)
    for (size_t group = 0; group < fb_count_groups(data->def, &data->layers[i]); group++)
      draw_group(panel, data, &data->layers[i], group);
}
