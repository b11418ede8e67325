#include "plain.h"

extern const fb_model debt_model;
PLAIN_STUDY(debt, &debt_model);
