#include "render/leaves/scene.h"

// A larger fall is thinned to this many, which already hide the wood.
enum { MOST_DRAWN = 6000 };

#define VISIBILITY 8.0f // m

// Distance makes a leaf smaller, slower and fainter.
static leaf_pose staged(leaf_pose leaf) {
  const float scale = 1 / (1 + leaf.z / LEAVES_EYE);
  leaf.x *= scale;
  leaf.y *= scale;
  leaf.length *= scale;
  leaf.opacity *= fb_expf(-leaf.z * leaf.z / (VISIBILITY * VISIBILITY));
  return leaf;
}

typedef struct {
  leaf_pose *poses; // the frame owns them
  size_t count;
} cast;

// Those that can be seen, far layers first.
static cast cast_of(const fb_frame *frame) {
  const leaves_params *params = frame->now.params;
  const int last = params->leaves - 1;
  const int stride = last / MOST_DRAWN + 1;
  cast shown = {.poses = fb_frame_scratch(frame, "leaf poses", MOST_DRAWN * sizeof(leaf_pose))};

  for (int index = last - last % stride; index >= 0; index -= stride) {
    const leaf_pose leaf = staged(leaves_pose(&frame->now, index));
    const bool across = fabsf(leaf.x) < frame->seen.right + leaf.length;
    const bool upward = fabsf(leaf.y) < frame->seen.top + leaf.length;
    if (across && upward) shown.poses[shown.count++] = leaf;
  }
  return shown;
}

static void paint(cairo_t *cr, const fb_frame *frame) {
  const cast shown = cast_of(frame);
  fb_paint_backdrop(cr, frame, leaves_paint_wood);
  leaf_paint(cr, frame, shown.poses, shown.count);
}

static void draw(fb_gl *gl, const fb_frame *frame) {
  const cast shown = cast_of(frame);
  fb_draw_backdrop(gl, frame, leaves_paint_wood);
  leaf_draw(gl, frame, shown.poses, shown.count);
}

static const fb_shot shots[] = {
    {
        .name = "fall",
        .stage = {.left = -LEAVES_HALF_WIDTH,
                  .right = LEAVES_HALF_WIDTH,
                  .bottom = -LEAVES_HALF_HEIGHT,
                  .top = LEAVES_HALF_HEIGHT},
        .cover = true,
        .paint = paint,
        .draw = draw,
    },
    {0},
};

static const fb_inactive_rule inactive[] = {
    {.parameters = "motion, tumble, slip, faces, sprite, slip_speed, spin_rate, inertia, card_clock, card_length",
     .when = "dynamics=off"},
    {.parameters = "slip, slip_speed, spin_rate", .when = "motion=card"},
    {.parameters = "fall_speed", .when = "motion=card, dynamics=on"},
    {.parameters = "inertia, card_clock, card_length", .when = "motion=coupled"},
    {.parameters = "faces, sprite", .when = "tumble=off"},
    {.parameters = "wind_speed, gustiness", .when = "air=still"},
    {0},
};

const fb_scene leaves_scene = {.shots = shots, .rest = 12, .inactive = inactive};
