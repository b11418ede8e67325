// A parameter is one table row. Its struct field, --set, validation, `list`, run files and the view's slider
// all come from that row:
//
//   #define SWING_PARAMS(P)  followed by rows such as
//     P(NUMBER, length, 1.0, 0.1, 10, "m", FB_LIVE, "length of the rod")
//     P(INTEGER, bobs, 1, 1, 100, "", FB_RESTART, "how many bobs")
//     P(CHOICE, dynamics, 1, "off|on", FB_LIVE, "whether it swings")      the field is the choice's index
//     P(TEXT, title, "", "words to show")                                 always restarts
//     P(GROUP, wind, wind_params, wind_param_rows)                        another model's table, flattened
//
//   FB_PARAM_STRUCT(swing_params, SWING_PARAMS);                          in the header
//   FB_PARAM_ROWS(swing_param_rows, swing_params, SWING_PARAMS);          in one source file
#pragma once

#include <stddef.h>

enum { FB_TEXT_SIZE = 2048 };

typedef enum { FB_NUMBER, FB_INTEGER, FB_CHOICE, FB_TEXT, FB_GROUP } fb_param_type;

// A live parameter may change between ticks; changing any other starts the run again from zero.
typedef enum { FB_RESTART, FB_LIVE } fb_param_timing;

// A table ends with a row that has no name. All its strings are static.
typedef struct fb_param {
  const char *name;
  size_t offset;
  fb_param_type type;
  fb_param_timing timing;
  double standard, least, most; // the default and the range
  const char *unit, *help;
  const char *text; // a choice's options, or a text's default
  const struct fb_param *group;
} fb_param;

#define FB_PARAM_STRUCT(type, ROWS) \
  typedef struct {                  \
    ROWS(FB_FIELD)                  \
  } type
#define FB_PARAM_ROWS(rows, type, ROWS) \
  typedef type fb_param_owner;          \
  const fb_param rows[] = {ROWS(FB_ROW){0}}

#define FB_FIELD(kind, ...) FB_FIELD_##kind(__VA_ARGS__)
#define FB_FIELD_NUMBER(name, ...) double name;
#define FB_FIELD_INTEGER(name, ...) int name;
#define FB_FIELD_CHOICE(name, ...) int name;
#define FB_FIELD_TEXT(name, ...) char name[FB_TEXT_SIZE];
#define FB_FIELD_GROUP(name, type, rows) type name;

#define FB_ROW(kind, field, ...) \
  {.name = #field, .offset = offsetof(fb_param_owner, field), .type = FB_##kind, FB_ROW_##kind(__VA_ARGS__)},
#define FB_ROW_NUMBER(value, from, to, units, when, words) \
  .standard = (value), .least = (from), .most = (to), .unit = (units), .timing = (when), .help = (words)
#define FB_ROW_INTEGER FB_ROW_NUMBER
#define FB_ROW_CHOICE(index, options, when, words) \
  .standard = (index), .text = (options), .unit = "", .timing = (when), .help = (words)
#define FB_ROW_TEXT(value, words) .text = (value), .unit = "", .help = (words)
#define FB_ROW_GROUP(type, rows) .group = (rows)
