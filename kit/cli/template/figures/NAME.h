#pragma once

#include "render/NAME.h"

extern const fb_figure_def pendulum_figures[];
