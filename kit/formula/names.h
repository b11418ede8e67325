// What a name in a formula stands for.
#pragma once

#include "kit/host/spec.h"
#include "kit/units/reading.h"

typedef enum { FB_OF_MEASURE, FB_OF_SETTING, FB_OF_SERIES, FB_OF_COLUMN } fb_origin;

// Its strings last as long as the program.
typedef struct {
  const fb_study *study;
  fb_origin origin;
  const char *name, *unit;
  const fb_table_def *table; // of a column
  size_t column;

  const char *time_name, *time_unit; // of that table's column of times; NULL if it has none
  size_t time_column;
} fb_referent;

// Finds NAME, TABLE.COLUMN or series.NAME, in `study` or in the study that is written before it with a dot.
// `study` may be NULL.
bool fb_find_referent(const fb_project *project, const fb_study *study, const char *name, fb_referent *found,
                      GError **error);

// Adds every unit that the study declares.
void fb_lexicon_add_study(fb_lexicon *lexicon, const fb_study *study);
