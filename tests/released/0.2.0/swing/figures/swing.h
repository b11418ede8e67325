#pragma once

#include "render/swing.h"

extern const fb_figure_def pendulum_figures[];
