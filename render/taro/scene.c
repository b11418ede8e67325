// The taro study's one shot: the leaf from above.
#include "render/taro/scene.h"

static const fb_shot shots[] = {
    {
        .name = "leaf",
        .stage = {.left = 0, .right = TARO_PAGE_WIDTH, .bottom = TARO_PAGE_HEIGHT, .top = 0},
        .paint = taro_paint,
        .draw = taro_draw,
    },
    {0},
};

static const fb_inactive_rule inactive[] = {
    {.parameters = "friction, most_tilt, stalk", .when = "dynamics=off"},
    {.parameters = "capacity", .when = "stalk=rigid"},
    {0},
};

const fb_scene taro_scene = {.shots = shots, .rest = 11, .inactive = inactive};
