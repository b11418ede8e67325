// The shots, and where the pointer is in the field.
#include "render/grass/scene.h"

// The pointer stirs the air about the nearest row, where it can be seen to touch the blades.
static void locate_in_field(const fb_frame *frame, double *x, double *y) {
  const grass_point root = grass_project(0, 0, GRASS_ROW_PITCH);
  const double scale = grass_scale(GRASS_ROW_PITCH);
  (void)frame;

  *x /= scale;
  *y = (*y - root.y) / scale;
}

static void locate_by_blade(const fb_frame *frame, double *x, double *y) {
  *x += grass_x(grass_tracked(&frame->now));
  *y = fmax(*y, 0);
}

static void locate_in_rows([[maybe_unused]] const fb_frame *frame, double *x, double *y) {
  const double scale = grass_scale(grass_row_depth(GRASS_NEAREST_ROW));
  *x /= scale;
  *y = fmax(*y - GRASS_ROWS_GROUND, 0) / scale;
}

static const fb_shot shots[] = {
    [GRASS_FIELD_SHOT] =
        {
            .name = "field",
            .stage = {.left = -1.5, .right = 1.5, .bottom = 0, .top = 2},
            .cover = true,
            .paint = grass_paint_field,
            .draw = grass_draw_field,
            .locate = locate_in_field,
        },
    [GRASS_BLADE_SHOT] =
        {
            .name = "blade",
            .stage = {.left = -0.42, .right = 0.8, .bottom = -0.06, .top = 1.14},
            .paint = grass_paint_blade,
            .locate = locate_by_blade,
        },
    [GRASS_ROWS_SHOT] =
        {
            .name = "rows",
            .stage = {.left = -1.9, .right = 1.9, .bottom = 0, .top = 2.54},
            .cover = true,
            .paint = grass_paint_rows,
            .draw = grass_draw_rows,
            .locate = locate_in_rows,
        },
    {0},
};

static const fb_inactive_rule inactive[] = {
    {.parameters = "damping", .when = "dynamics=off"},
    {.parameters = "damping", .when = "dynamics=posed"},
    {.parameters = "cauchy"},
    {0},
};

// At rest, a gust is crossing the middle of the default field.
const fb_scene grass_scene = {.shots = shots, .rest = 5.8, .inactive = inactive};
