// The syntax of LaTeX's siunitx package: \qty{2.2}{\metre\per\second} and its relatives.
#pragma once

#include <glib.h>

typedef struct {
  const char *start, *end; // inside the braces; both NULL if the command has no such argument
} fb_siunitx_argument;

typedef struct {
  fb_siunitx_argument number, range_end, unit;
  bool is_angle;
  const char *end; // of the command
} fb_siunitx_command;

// False unless `text` starts with a complete siunitx command.
bool fb_parse_siunitx(const char *text, fb_siunitx_command *command);

// Whether text[index] is inside a number argument, where a comma is a decimal marker.
bool fb_is_siunitx_number(const char *text, size_t index);

// Appends "km·s^-1" for "\kilo\metre\per\second". False, with nothing appended, if the unit is in literal form.
bool fb_append_siunitx_unit(GString *output, fb_siunitx_argument unit);

// The symbol of a prefix or unit macro, named without its backslash; NULL if siunitx has no such macro.
const char *fb_get_siunitx_symbol(const char *name, size_t length);
