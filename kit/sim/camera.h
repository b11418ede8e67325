// Where a scene is looked at from.
#pragma once

// All zero is the scene's own default.
typedef struct {
  int shot;          // which of the scene's shots
  double yaw, pitch; // rad, added to the default direction
  double zoom;       // doublings of the default size
} fb_camera;
