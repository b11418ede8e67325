// Results are declared once and filled by name, as parameters are.
//
// Measures that are found together:
//
//   #define SWING_RESULTS(R)  followed by rows such as
//     R(period, "s", "mean time of a swing")
//     R(reach, "rad", "greatest angle")
//   FB_RESULTS(swing_results, SWING_RESULTS, measure_swing);
//
//   void measure_swing(fb_run *run, swing_results *found) { found->period = ...; }   what it leaves is undefined
//   .measures = (const fb_measure_def[]){FB_MEASURES(SWING_RESULTS) {0}}             in the study
//
// The columns of a table:
//
//   #define PEAK_COLUMNS(C) C(t, "s") C(angle, "rad")
//   FB_COLUMNS(peak_row, PEAK_COLUMNS);
//
//   fb_add_row(table, (peak_row){.t = 1.5, .angle = 0.8});                           in the function that fills it
//   .tables = (const fb_table_def[]){{"peaks", FB_HEADINGS(PEAK_COLUMNS), "each turning point", find_peaks}, {0}}
#pragma once

typedef struct fb_run fb_run;

#define FB_RESULTS(type, ROWS, function)                                                                 \
  typedef struct {                                                                                       \
    ROWS(FB_RESULT_FIELD)                                                                                \
  } type;                                                                                                \
  void function(fb_run *run, type *found);                                                               \
  __attribute__((unused)) static void fb_find_##ROWS(fb_run *run, void *found) { function(run, found); } \
  void function(fb_run *run, type *found)

#define FB_COLUMNS(type, ROWS) \
  typedef struct {             \
    ROWS(FB_RESULT_FIELD)      \
  } type

#define FB_HEADINGS(ROWS) ROWS(FB_HEADING)

// Each row becomes one measure, with its own comma. The kit finds a measure's field by counting the rows before it.
// clang-format off
#define FB_MEASURES(ROWS) ROWS(FB_FOUND_BY(fb_find_##ROWS) FB_MEASURE_ROW)
#define FB_FOUND_BY(function) {.find = function,
#define FB_MEASURE_ROW(field, units, words) .name = #field, .unit = (units), .help = (words)},
// clang-format on

#define FB_RESULT_FIELD(name, ...) double name;
#define FB_HEADING(name, unit) #name " (" unit "), "
