// Reads a table and gives the outcome as text: its rows, as in "0.5 -1.25|1 _|" with _ for a gap, or else the error.
#pragma once

#include "tests/support/support.h"

const char *read_bytes(const char *columns, const char *bytes, size_t size); // of a file called a.csv
const char *read_as(const char *columns, const char *content);
const char *read_path(const char *columns, const char *path);

typedef struct {
  const char *columns;
  const char *input;    // a file's content, or its path
  const char *expected; // all the rows, or the start of the error
} reading_case;

void assert_cases(const reading_case *cases, size_t count);
void assert_file_cases(const reading_case *cases, size_t count);
