// The kit's side of a scene: choosing a shot, fitting it to a picture, painting it and pointing at it.
#pragma once

#include "kit/scene/scene.h"

const fb_shot *fb_scene_shot(const fb_scene *scene, int index); // wraps round

// Sets the frame's size, and what a picture of that size sees of the shot.
void fb_frame_fit(fb_frame *frame, const fb_shot *shot, int width, int height);

void fb_shot_paint(cairo_t *cr, fb_box box, const fb_shot *shot, fb_frame frame);

// Turns a point of the box that shows the shot into the model's pointer.
void fb_shot_locate(const fb_shot *shot, fb_frame frame, fb_box box, double *x, double *y);

// What a drag of so many pixels, and so many notches of the wheel, do in a shot that orbits.
void fb_camera_turn(fb_camera *camera, double dx, double dy);
void fb_camera_zoom(fb_camera *camera, double notches);
