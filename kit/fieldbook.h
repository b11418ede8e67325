// All that a study, its figures and its scene need from the kit. A model includes only kit/core/.
#pragma once

#include "kit/gl/figure.h"
#include "kit/plot/chart.h"
#include "kit/query/fit_model.h"
#include "kit/query/run.h"
#include "kit/scene/backdrop.h"
#include "kit/scene/gl.h"
