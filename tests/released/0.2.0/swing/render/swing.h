#pragma once

#include "kit/fieldbook.h"

extern const fb_scene pendulum_scene;
