// Splits a file into rows of cells, with libcsv.
#pragma once

#include <csv.h>
#include <glib.h>
#include <stdbool.h>

enum { FB_BLANKS = ' ' }; // as a separator: any run of spaces and tabs

enum { FB_MAX_HEADING_COUNT = 100000 };

// What is left of a file.
typedef struct {
  const char *at, *end;
  size_t line; // how many came before
} fb_rest;

static inline size_t fb_get_size(fb_rest rest) { return (size_t)(rest.end - rest.at); }

// Advances past a line that ends in \n, \r\n or \r, and returns where its text ends.
const char *fb_skip_line(fb_rest *rest);

// Appends '?' for a zero byte, which would truncate the text.
void fb_append_bytes(GString *text, const char *bytes, size_t size);

typedef struct {
  fb_rest rest;
  char separator;
  const char *comment_marks;
  bool ignores_parentheses; // between blanks

  // Of the row that was read last.
  size_t width;
  bool is_comment;     // its cells are then those after the mark
  bool mark_is_joined; // to what follows it, as in "#1"
  bool starts_quoted;
  bool is_all_quoted;
  bool is_unclosed; // a quote runs to the end of the file

  struct csv_parser parser;
  bool has_ended;
  GString *cells; // each ended by a zero byte
  GArray *starts;
  GString *line;
} fb_rows;

void fb_rows_open(fb_rows *rows, fb_rest rest, char separator, const char *comment_marks);
void fb_rows_close(fb_rows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_rows, fb_rows_close)

// Moves on to the next row that has something in a cell. Returns false at the end.
bool fb_rows_next(fb_rows *rows);

// It lasts until the next row, and may be any bytes. Beyond the row's end it is "".
const char *fb_rows_cell(const fb_rows *rows, size_t index);
