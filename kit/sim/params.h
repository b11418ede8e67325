// Reading and writing a parameter in its struct, by its table row.
#pragma once

#include "kit/core/param.h"
#include "kit/sim/text.h"

// A model's table with its groups spliced in, ended like any table. The caller frees it.
fb_param *fb_params_flatten(const fb_param *rows);

void fb_param_reset(const fb_param *row, void *params);
void fb_param_copy(const fb_param *row, void *to, const void *from);
bool fb_param_differs(const fb_param *row, const void *a, const void *b);

// A choice is its index. Neither applies to text.
double fb_param_get(const fb_param *row, const void *params);
void fb_param_put(const fb_param *row, void *params, double value);

// Parses and checks what a user typed. A refused value leaves `params` alone.
bool fb_param_parse(const fb_param *row, void *params, const char *text, fb_fault **error);

// A value as a user would type it. These allocate nothing, so that a crashing program can call them.
typedef struct {
  char text[FB_TEXT_SIZE];
} fb_typed;

fb_typed fb_param_typed(const fb_param *row, const void *params);
fb_typed fb_value_typed(const fb_param *row, double value); // of a number or a choice

// The caller frees these.
char *fb_param_text(const fb_param *row, const void *params);
char *fb_param_range(const fb_param *row);
char **fb_param_choices(const fb_param *row); // as fb_split gives them

// Where a value lies along its slider, from 0 to 1, and the tidy value at such a place.
double fb_slider_share(const fb_param *row, double value);
double fb_slider_value(const fb_param *row, double share);
