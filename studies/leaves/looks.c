#include "studies/leaves/looks.h"

#include "render/leaves/scene.h"

constexpr int SIDE = 64; // pixels

typedef struct {
  double area;       // pixels
  double lightness;  // the mean of the brightest and dimmest channels
  double saturation; // their difference, over the brightest
} impression;

static cairo_surface_t *paint_alone(fb_run *run, fb_cache *cache, leaf_pose leaf) {
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
  fb_keep(run, image, fb_release_image);

  const fb_box box = {.width = SIDE, .height = SIDE};
  const fb_frame frame = {.pixel = 1.0 / SIDE, .cache = cache};
  cairo_t *cr = cairo_create(image);
  fb_enter_stage(cr, box, LEAF_STAGE, false);
  leaf_paint(cr, &frame, &leaf, 1);
  cairo_destroy(cr);

  cairo_surface_flush(image);
  return image;
}

static impression look_at(fb_run *run, fb_cache *cache, leaf_pose leaf) {
  const void *bytes = cairo_image_surface_get_data(paint_alone(run, cache, leaf));
  const uint32_t *pixels = bytes;
  double area = 0;
  double brightest = 0;
  double dimmest = 0;

  // Colours are premultiplied, so each pixel counts by how much of it is leaf.
  for (int i = 0; i < SIDE * SIDE; i++) {
    const fb_rgb rgb = fb_rgb_of(pixels[i]);
    area += (pixels[i] >> 24) / 255.0;
    brightest += fb_maxf(rgb.r, fb_maxf(rgb.g, rgb.b));
    dimmest += fb_minf(rgb.r, fb_minf(rgb.g, rgb.b));
  }
  return (impression){
      .area = area, .lightness = (brightest + dimmest) / 2 / area, .saturation = 1 - dimmest / brightest};
}

static leaf_pose specimen(fb_run *run, double turns) {
  const leaves_params *params = fb_params(run);
  return leaf_specimen(&params->leaf, turns);
}

void leaves_turn(fb_run *run, fb_table *table) {
  fb_cache *cache = fb_keep(run, fb_cache_new(), fb_cache_free);
  const double full = look_at(run, cache, specimen(run, 0)).area;

  for (int angle = 0; angle <= 360; angle += 5) {
    const double area = look_at(run, cache, specimen(run, angle / 360.0)).area;
    fb_add_row(table, (leaves_turn_row){.angle = angle, .area = 100 * area / full});
  }
}

void leaves_measure_area(fb_run *run, leaves_area_results *found) {
  found->least_area = fb_least(fb_column(run, "turn", "area"));
}

void leaves_tones(fb_run *run, fb_table *table) {
  fb_cache *cache = fb_keep(run, fb_cache_new(), fb_cache_free);
  leaf_pose facing = specimen(run, 0);
  leaf_pose turned = specimen(run, 0.5);

  for (int hue = 0; hue < LEAF_HUES; hue++) {
    facing.hue = ((float)hue + 0.5f) / LEAF_HUES;
    turned.hue = facing.hue;
    const impression front = look_at(run, cache, facing);
    const impression back = look_at(run, cache, turned);

    const leaves_tone_row row = {
        .hue = hue,
        .front_lightness = front.lightness,
        .back_lightness = back.lightness,
        .front_saturation = front.saturation,
        .back_saturation = back.saturation,
    };
    fb_add_row(table, row);
  }
}

void leaves_measure_tones(fb_run *run, leaves_tone_results *found) {
  found->front_lightness = fb_mean(fb_column(run, "tones", "front_lightness"));
  found->back_lightness = fb_mean(fb_column(run, "tones", "back_lightness"));
  found->front_saturation = fb_mean(fb_column(run, "tones", "front_saturation"));
  found->back_saturation = fb_mean(fb_column(run, "tones", "back_saturation"));
}
