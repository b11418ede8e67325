// A tiny study that is nothing like grass, to keep the kit general and its tests quick.
#pragma once

#include "kit/fieldbook.h"

extern const fb_study pendulum_study;
