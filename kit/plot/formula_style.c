// Tells a formula plot's curves apart: by colour, and by marker or dash for a greyscale page.
#include "kit/plot/formula_panel.h"
#include "kit/plot/names.h"

constexpr size_t MAX_KEY_ENTRIES = 10; // of one layer; past this, only some of its curves are labelled

static const fb_colour palette[] = {FB_BLUE, FB_RUST, FB_TEAL, FB_GOLD, FB_INK, FB_GREY};
static const fb_colour ramp[] = {FB_BLUE, FB_TEAL, FB_GOLD, FB_RUST}; // from cool to warm
static const fb_colour control_palette[] = {FB_PURPLE, FB_GOLD, FB_TEAL, FB_GREY};

// A histogram pools a sweep's values, unless each of them has a sample of its own.
static bool has_groups(const fb_plot_def *def, const fb_shape *shape) {
  return def->kind != FB_PLOT_HISTOGRAM || shape->rows || fb_find_seed_axis(shape) != FB_NO_AXIS;
}

size_t fb_count_groups(const fb_plot_def *def, const fb_layer_data *layer) {
  const fb_shape *shape = &layer->value->value.shape;
  size_t count = 1;
  for (size_t axis = 0; axis < shape->axis_count; axis++)
    if (has_groups(def, shape) && fb_is_group_axis(shape, axis, layer->x_range)) count *= shape->axes[axis]->count;
  return count;
}

static const char *create_label(const fb_panel_data *data, const fb_layer_data *layer, size_t run_index) {
  const fb_shape *shape = &layer->value->value.shape;
  const char *label = layer->label;
  for (size_t axis = 0; has_groups(data->def, shape) && axis < shape->axis_count; axis++) {
    const fb_list_axis *range = shape->axes[axis];
    if (!fb_is_group_axis(shape, axis, layer->x_range)) continue;

    const char *value = fb_format_axis_value(data->run, range, fb_shape_step(shape, run_index, axis));
    const char *setting = fb_keep(data->run, fb_format_setting(range->name, value, range->unit), g_free);
    label = label ? fb_format(data->run, "%s, %s", label, setting) : setting;
  }
  return label;
}

// Whether the groups are the values of one numeric range, which a ramp of colours shows in order.
static bool are_groups_ordered(const fb_layer_data *layer) {
  const fb_shape *shape = &layer->value->value.shape;
  size_t numeric_count = 0;
  for (size_t axis = 0; axis < shape->axis_count; axis++) {
    if (!fb_is_group_axis(shape, axis, layer->x_range)) continue;
    if (shape->axes[axis]->labels) return false;
    numeric_count++;
  }
  return numeric_count == 1;
}

static fb_colour choose_group_colour(const fb_layer_data *layer, size_t group, size_t group_count) {
  if (group_count <= 2 || (!are_groups_ordered(layer) && group_count <= FB_COUNT(palette))) return palette[group];

  const size_t last_stop = FB_COUNT(ramp) - 1;
  if (group_count <= FB_COUNT(ramp)) return ramp[group * last_stop / (group_count - 1)];

  const double position = (double)(group * last_stop) / (double)(group_count - 1);
  const size_t stop = MIN((size_t)position, last_stop - 1);
  return fb_colour_mix(ramp[stop], ramp[stop + 1], position - (double)stop);
}

fb_style fb_choose_style(const fb_panel_data *data, const fb_layer_data *layer, size_t group, size_t run_index) {
  const size_t group_count = fb_count_groups(data->def, layer);
  const size_t variant = layer->control_number + layer->index;
  const char *label = create_label(data, layer, run_index);
  fb_style style = {.colour = palette[layer->index % FB_COUNT(palette)],
                    .label = label,
                    .name = label ? label : layer->def->name,
                    .marker = (fb_marker)(FB_CIRCLE + (variant + group) % FB_WEDGE),
                    .dash = (fb_dash)(variant % (FB_LONG_DASHES + 1))};

  if (layer->control_number) style.colour = control_palette[(layer->control_number - 1) % FB_COUNT(control_palette)];
  else if (group_count > 1) style.colour = choose_group_colour(layer, group, group_count);

  const size_t key_stride = (group_count + MAX_KEY_ENTRIES - 1) / MAX_KEY_ENTRIES;
  if (group % key_stride && group + 1 != group_count) style.label = nullptr;
  return style;
}
