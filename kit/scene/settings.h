// How a player's settings relate to its scene: which of them have an effect, and which one a drag sets.
#pragma once

#include "kit/scene/scene.h"
#include "kit/sim/player.h"

// Fails if the scene's `inactive` rules or a shot's pitch_parameter name something that the model does not declare.
bool fb_scene_check_names(const fb_study *study, fb_fault **error);

// Whether the scene declares that only measures read the parameter `row`.
bool fb_scene_ignores_parameter(const fb_scene *scene, const fb_param *row);

// The choice whose option in `params` leaves `row` without effect on the scene, or NULL.
const fb_param *fb_find_disabling_choice(const fb_spec *spec, const void *params, const fb_param *row);

// The same for all that toggling `control` would change; NULL if any of that has an effect.
const fb_param *fb_find_control_disabling_choice(fb_player *player, const fb_control *control);

// The value of `row` as it is shown: the shot's pitch_parameter includes the pitch of a drag in progress.
double fb_get_displayed_value(fb_player *player, const fb_shot *shot, fb_camera camera, const fb_param *row);

// Ends a drag: moves the camera's pitch into the shot's pitch_parameter, if it has one.
bool fb_commit_pitch(fb_player *player, const fb_shot *shot, fb_camera *camera, fb_fault **error);

// Restores the camera's direction and zoom, and the shot's pitch_parameter as the run was opened.
bool fb_reset_camera(fb_player *player, const fb_shot *shot, fb_camera *camera, fb_fault **error);
