// One cell of a user's file, as a number.
#pragma once

#include <stdbool.h>

typedef enum { FB_CELL_EMPTY, FB_CELL_GAP, FB_CELL_NUMBER, FB_CELL_TEXT } fb_cell_kind;

// A time is a number of seconds, since midnight or since 1970-01-01T00:00Z.
typedef enum { FB_NO_TIME, FB_TIME_OF_DAY, FB_LOCAL_DATE, FB_ZONED_DATE } fb_time_format;

typedef struct {
  fb_cell_kind kind;
  double value;            // a gap unless it is a number
  char mark;               // the point or comma that was taken to mark its decimals, or zero
  bool could_be_thousands; // as with 1,200 and 1.200
  fb_time_format time_format;
} fb_cell;

fb_cell fb_read_cell(const char *bytes);
bool fb_is_infinity(const char *bytes); // which fb_read_cell takes for text

// As UTF-8, trimmed, and with plain spaces and minus signs. The caller frees it.
char *fb_cell_text(const char *bytes);
char *fb_cell_start(const char *bytes); // the same, cut short enough for a message
