// The names of a study's quantities, as labels show them.
#pragma once

#include <glib.h>

// Underscores become spaces. With `use_markup`, a letter is italic, a Greek letter's name is that letter, and what
// follows the underscore after either is a subscript: T_c, sigma. The caller frees the result.
char *fb_format_name(const char *name, bool use_markup);

// "name (unit)", or the name alone. The caller frees the result.
char *fb_format_heading(const char *name, const char *unit);

// "noise-off" as "noise off", and "L=8" as "L = 8". The caller frees the result.
char *fb_format_choices(const char *choices);

// "drag = 0.02 m⁻¹", with markup. The caller frees the result.
char *fb_format_setting(const char *name, const char *value, const char *unit);
