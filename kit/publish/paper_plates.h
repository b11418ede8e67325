// A paper's images, as files that LaTeX and Word can take.
#pragma once

#include "kit/publish/linked.h"
#include "kit/publish/paper.h"

#define FB_PLATES_FOLDER "-figures/" // follows the paper's stem

// Owns all that it points to but `source`.
typedef struct {
  const char *source;         // as the notebook wrote it
  char *path;                 // of that file
  char *for_latex, *for_word; // the files that stand for it, from the job's folder
  fb_generated *generated;
  double type_kept; // see fb_figure_options
  GError *error;
} fb_plate;

typedef struct {
  fb_store *store;
  fb_plotters *plotters;
  fb_paper_options options;
  fb_document *document; // gets whatever is wrong
  const char *folder, *stem;
} fb_plate_job;

// Writes the files for an outline's images, which must outlive the result. The caller owns the array.
GArray *fb_plates_make(fb_plate_job job, json_t *images);
