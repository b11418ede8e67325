// A study for the tests of claims: many units, a clock in years, and answers that are known in closed form.
#pragma once

#include "kit/sim/study.h"

extern const fb_study lab_study;

// It and the pendulum.
extern const fb_project lab_project;
