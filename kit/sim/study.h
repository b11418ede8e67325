// A study: a model, the questions asked of it, its figures and its scene. It is declared in C, or built from a YAML
// file at start-up, and does not change after that. Every list ends with an entry that has no name.
#pragma once

#include "kit/core/model.h"
#include "kit/sim/result.h"

typedef struct fb_table fb_table;
typedef struct fb_script fb_script;
typedef struct fb_figure fb_figure;
typedef struct fb_scene fb_scene;

// A named set of parameter values, such as "dynamics=off, seed=2". A script adds timed inputs to them.
typedef struct {
  const char *name, *settings, *help;
  void (*script)(fb_script *script);
} fb_control;

void fb_script_pointer(fb_script *script, double time, double x, double y);
void fb_script_leave(fb_script *script, double time);
void fb_script_action(fb_script *script, double time, int action, bool down);

// A value a tick. `colour` is the quantity's colour in the live view; a series without one is not plotted there.
typedef struct {
  const char *name, *unit, *help;
  double (*sample)(const fb_moment *now);
  uint32_t colour;
} fb_series_def;

// A row of values every few ticks, recorded in the same pass as the series: for questions about many bodies.
typedef struct {
  const char *name;
  int every;                           // ticks between rows
  size_t (*width)(const void *params); // values in a row
  void (*sample)(const fb_moment *now, float *row);
  double interval; // in place of `every`: the model's time between rows, whatever the step
} fb_trace_def;

// Columns are written "shift (s), correlation". `fill` adds the rows, or they are read from `csv` or `output`.
typedef struct {
  const char *name, *columns, *help;
  void (*fill)(fb_run *run, fb_table *table);
  const char *csv;     // a path from the project's folder
  const char *output;  // a file that the study's command writes, from the run's directory; "-" is its standard output
  const void *context; // see fb_context
} fb_table_def;

// One number, NaN where it is undefined. It has one of three sources.
typedef struct {
  const char *name, *unit, *help;
  double (*compute)(fb_run *run);
  const char *table;                      // or the first row of this table's column of the same name
  void (*find)(fb_run *run, void *found); // or one of several that are found together; see result.h
  const void *context;                    // see fb_context
} fb_measure_def;

// A picture of what a run gives; see kit/plot/figure.h.
typedef void fb_drawing(fb_run *run, fb_figure *figure);

typedef struct fb_figure_def {
  const char *name, *help;
  fb_drawing *draw;
  int height;          // in pixels, at the usual width; FB_FIGURE_HEIGHT
  bool picture;        // kept as PNG rather than SVG, unless a format is asked for
  const char *with;    // choices that make the run behind it, as for fb_with
  const void *context; // see fb_context
} fb_figure_def;

// A key of the live view: a letter, "Enter" or an arrow ("Left"). It does one of three things.
typedef struct {
  const char *name, *help;
  const char *action;  // sends this action to the model
  const char *control; // toggles this control
  const char *cycle;   // moves this choice on to its next option
} fb_key;

// A file embedded in the binary, followed by a zero byte.
typedef struct {
  const char *name;
  const unsigned char *bytes;
  size_t size;
} fb_asset;

// An input file that is written into each run's directory, with its placeholders replaced.
typedef struct {
  const char *name;   // in the run's directory
  const char *source; // a path from the project's directory
} fb_template;

// A program that makes each run, in place of a model's step. The first three lists end with NULL, and may be missing.
typedef struct {
  const char *const *arguments;   // with placeholders: {project}, {seed}, {dt}, {duration}, {cores} and each parameter
  const char *const *environment; // NAME passes a variable on, and NAME=VALUE sets it
  const char *const *inputs;      // files and directories that it reads, besides those that are observed
  const fb_template *templates;
  bool untraced;  // its inputs are only the declared ones
  double timeout; // in seconds; zero for none
  int cores;      // that one run uses; zero means one
} fb_command_def;

typedef struct fb_study {
  const char *name, *summary;
  const fb_model *model;      // a study of measured data needs none
  double duration;            // of a default run, in the model's time
  const fb_control *controls; // the first is the main one
  const fb_series_def *series;
  const fb_trace_def *traces;
  const fb_table_def *tables;
  const fb_measure_def *measures;
  const char *headline; // the measures that sum the study up, as "lag, correlation"
  const fb_figure_def *figures;
  const fb_scene *scene;
  const fb_key *keys;

  // Of a study that is built from a YAML file.
  const fb_asset *definition;    // that file
  const struct fb_study *base;   // the C study that it extends, whose entries come first in each list; or NULL
  const fb_command_def *command; // or NULL

  const struct fb_result_def *results; // tables for notebooks; see kit/plot/result_table.h
} fb_study;

// What the build rules generate for a program.
typedef struct {
  const fb_study *const *studies; // ended by NULL
  const fb_asset *assets;         // its shaders

  // So that the store can tell which code makes a result. Without them, it keeps nothing on disk.
  const char *const *symbols; // each study's name in C, ended by NULL
  const fb_asset *code;       // the project's object files, the lists of what each was compiled from, and those sources
} fb_project;

// Walks one of the lists above; a missing list is empty.
#define FB_EACH(item, list) for (__typeof__((list)[0]) *item = (list); (item) && (item)->name; (item)++)
