// A scene is the picture of a state: a cairo painting, and optionally a faster GL drawing of the same thing.
#pragma once

#include "kit/scene/canvas.h"
#include "kit/sim/camera.h"
#include "kit/sim/study.h"

typedef struct fb_gl fb_gl;
typedef struct fb_cache fb_cache;

// A rectangle of the model's world. With `top` above `bottom` y points up; the other way round, down.
typedef struct {
  double left, right, bottom, top;
} fb_stage;

// What one picture is of. The kit owns all that it points to.
typedef struct {
  fb_moment now;
  fb_camera camera;
  fb_stage seen;     // the part of the world that the picture covers
  int width, height; // in real pixels
  double pixel;      // the size of one, in the world's units
  fb_cache *cache;
  fb_threads *threads;
} fb_frame;

// One way of looking at the model. Tab goes from shot to shot.
typedef struct {
  const char *name;
  fb_stage stage; // what must be seen; a picture of another shape shows more
  bool cover;     // show less instead, so that nothing outside the stage is ever seen
  bool orbit;     // dragging and the wheel move the camera
  bool depth;     // `draw` needs a depth buffer
  void (*paint)(cairo_t *cr, const fb_frame *frame);           // on paper, in the world's coordinates
  void (*draw)(fb_gl *gl, const fb_frame *frame);              // must cover every pixel
  void (*locate)(const fb_frame *frame, double *x, double *y); // turns a point of the stage into the model's pointer
  const char *pitch_parameter; // the camera's elevation in degrees, if that is a parameter: a drag then sets it
} fb_shot;

// Parameters that have no effect on the scene under some choices.
typedef struct {
  const char *parameters; // "slip_speed, spin_rate"
  const char *when;       // "motion=card, dynamics=on", all at once; NULL for always, as where only measures read them
} fb_inactive_rule;

struct fb_scene {
  const fb_shot *shots; // ended by one with no name
  double rest;          // the time of the resting picture
  double poster;        // the time of the picture that shows it best, if that is another

  const fb_inactive_rule *inactive;          // ended by {0}
  bool (*is_finished)(const fb_moment *now); // nothing more will happen, so a page starts the run again
};

// Memory that lasts from frame to frame: a baked sprite, a mesh. `make` is called when `name` is new or when
// the `key_size` bytes at `key` differ from the last ones. The cache owns the result, and frees it with `release`.
typedef struct {
  const char *name;
  const void *key;
  size_t key_size;
  void *(*make)(const fb_frame *frame);
  void (*release)(void *);
} fb_cached;

void *fb_frame_cached(const fb_frame *frame, fb_cached entry);

// For a measure that paints frames of its own. The caller owns the cache.
fb_cache *fb_cache_new(void);
void fb_cache_free(void *cache);

void fb_release_image(void *image); // the `release` of a cached cairo surface

// Memory for this frame, aligned and not zeroed. It is valid until `name` is asked for again.
void *fb_frame_scratch(const fb_frame *frame, const char *name, size_t bytes);

// Stretches an image over all that the frame sees.
void fb_paint_frame(cairo_t *cr, const fb_frame *frame, cairo_surface_t *image);

// Paints the whole frame a row at a time, on all cores. The row's first pixel is centred on (x, y), and each
// next one lies frame->pixel further right.
typedef void fb_row_painter(const fb_frame *frame, const void *context, double x, double y, fb_colour *row);
void fb_paint_rows(cairo_t *cr, const fb_frame *frame, fb_row_painter *painter, const void *context);

// Clips to a box and takes on a stage's coordinates, until cairo_restore. Returns the part that is seen.
fb_stage fb_enter_stage(cairo_t *cr, fb_box box, fb_stage stage, bool cover);
