// The name and unit that a file gives a column, as in "Tip angle (rad)".
#pragma once

#include "kit/tables/import/rows.h"

typedef struct {
  char *text; // for messages
  char *name;
  char *unit;     // NULL if it gives none
  char *key;      // of the name
  char *long_key; // NULL, or that of a longer name, such as "V(out)" or "Temperature, Probe 1"
  bool long_key_has_unit;
  bool is_path; // the name has parts between slashes, of which the first may be left out
} fb_heading;

// An empty array of fb_heading, which the caller frees.
GArray *fb_headings_new(void);
static inline fb_heading *fb_get_heading(const GArray *headings, size_t index) {
  return (fb_heading *)(void *)headings->data + index;
}

// These return the new heading, which lasts until the next is added.
fb_heading *fb_add_heading(GArray *headings, const char *name, const char *unit); // `unit` may be NULL or empty
fb_heading *fb_parse_heading(GArray *headings, const char *text);                 // "t (s)", "t [s]" or "t / s"

// The current row as a new array of headings.
GArray *fb_read_headings(const fb_rows *rows);

// The caller frees what these return.
char *fb_fold_case(const char *text); // also equates µ with μ, and é in one character with é in two
// Equal for all spellings of a name: "Tip angle" and tip_angle, "c_msd[2]" and c_msd_2.
char *fb_make_name_key(const char *text);
// The unit in a cell of a row of units, without its brackets; NULL if it gives none.
char *fb_unit_in_cell(const char *text);
