// The picture twice from one field: by the shader, and pixel by pixel for cairo.
#include "render/ripple/scene.h"

static fb_colour colour_of(const char *text) {
  fb_colour colour;
  ripple_read_colour(text, &colour);
  return colour;
}

#define SET_NUMBER(name) fb_gl_set(gl, "shape." #name, shape->name)
#define SET_POINT(name) fb_gl_set(gl, "shape." #name, shape->name.x, shape->name.y)

static void set_shape(fb_gl *gl, const ripple_shape *shape) {
  SET_NUMBER(pitch);
  SET_NUMBER(threshold);
  SET_NUMBER(sharpness);
  SET_NUMBER(far_share);
  SET_POINT(lit);

  SET_NUMBER(per_rim_squared);
  SET_POINT(drift);
  SET_NUMBER(squeeze);
  SET_NUMBER(twirl);

  SET_POINT(origin);
  SET_NUMBER(ripple);
  SET_NUMBER(wavenumber);
  SET_NUMBER(ripple_phase);
  SET_NUMBER(wobble);
  SET_NUMBER(wobble_phase);

  SET_POINT(pointer);
  SET_NUMBER(push);
  SET_NUMBER(push_sharpness);
}

static void draw(fb_gl *gl, const fb_frame *frame) {
  const ripple_params *params = frame->now.params;
  const ripple_shape shape = ripple_shape_of(&frame->now);

  fb_gl_use(gl, "render/ripple/ink.glsl", FB_OPAQUE);
  fb_gl_set_colour(gl, "ink", colour_of(params->ink));
  fb_gl_set_colour(gl, "paper", colour_of(params->paper));
  set_shape(gl, &shape);
  fb_gl_fill(gl);
}

// The field at every pixel, with one more row and column to take differences against.
typedef struct {
  const fb_frame *frame;
  ripple_shape shape;
  fb_rgb ink;
  fb_rgb paper;
  float *field;
  size_t stride;
} painting;

static void sample_row(void *context, size_t row) {
  const painting *self = context;
  const fb_frame *frame = self->frame;
  const vec2 first = {.x = (float)(frame->seen.left + frame->pixel / 2),
                      .y = (float)(frame->seen.top - ((double)row + 0.5) * frame->pixel)};

  ripple_sample_row(&self->shape, first, (float)frame->pixel, frame->width + 1, self->field + row * self->stride, NULL);
}

FB_INLINE fb_colour channel(float paper, float ink, float cover) {
  return (fb_colour)(int)(255 * fb_mixf(paper, ink, cover) + 0.5f);
}

FB_VECTORISED void ripple_ink_row(const painting *self, const float *field, int width, fb_colour *restrict pixels) {
  const float *below = field + self->stride;

  for (int i = 0; i < width; i++) {
    const float change = fabsf(field[i + 1] - field[i]) + fabsf(below[i] - field[i]);
    const float cover = ripple_cover(field[i], self->shape.threshold, change);
    pixels[i] = channel(self->paper.r, self->ink.r, cover) << 16 | channel(self->paper.g, self->ink.g, cover) << 8 |
                channel(self->paper.b, self->ink.b, cover);
  }
}

static void paint_row(const fb_frame *frame, const void *context, double x, double y, fb_colour *pixels) {
  const painting *self = context;
  const size_t row = (size_t)((frame->seen.top - y) / frame->pixel);
  (void)x;

  ripple_ink_row(self, self->field + row * self->stride, frame->width, pixels);
}

static void paint(cairo_t *cr, const fb_frame *frame) {
  const ripple_params *params = frame->now.params;
  const size_t stride = (size_t)frame->width + 1;
  const size_t rows = (size_t)frame->height + 1;
  painting self = {
      .frame = frame,
      .shape = ripple_shape_of(&frame->now),
      .ink = fb_rgb_of(colour_of(params->ink)),
      .paper = fb_rgb_of(colour_of(params->paper)),
      .field = fb_frame_scratch(frame, "field", rows * stride * sizeof(float)),
      .stride = stride,
  };

  frame->threads->each(frame->threads, rows, sample_row, &self);
  fb_paint_rows(cr, frame, paint_row, &self);
}

static const fb_shot shots[] = {
    {.name = "lattice",
     .stage = {.left = -0.9, .right = 0.9, .bottom = -0.9, .top = 0.9},
     .paint = paint,
     .draw = draw},
    {0},
};

static const fb_inactive_rule inactive[] = {
    {.parameters = "ripple_max, twirl_max, drift_max, squeeze_max, wobble_max, wavelength", .when = "dynamics=off"},
    {.parameters = "ripple_rate, twirl_rate, drift_rate, wobble_rate", .when = "dynamics=off"},
    {.parameters = "cursor_push, cursor_radius", .when = "dynamics=off"},
    {0},
};

// The resting picture is the clean lattice, at zero energy.
const fb_scene ripple_scene = {.shots = shots, .rest = 0, .poster = 4.4, .inactive = inactive};
