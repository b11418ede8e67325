// Which of the project's code makes each kind of result, and so which edits can change it.
#pragma once

#include "kit/backend/allowlist.h"
#include "kit/host/digest.h"
#include "kit/sim/study.h"

typedef struct fb_codebase fb_codebase;

// Safe from any thread. It computes nothing until it is asked, and owns all that it returns.
fb_codebase *fb_codebase_new(const fb_project *project);
void fb_codebase_free(fb_codebase *codebase);

// The code behind some of a study's callbacks.
typedef struct {
  fb_digest digest; // of its machine code and of the archives that the program was linked with
  bool is_known;    // false if the build did not keep the objects; the digest is then the whole executable's
  fb_purity purity;
  bool allocates, has_variables;
  const char *impurity; // the call or the variable that decides `purity`; NULL if it is pure or unknown

  // Of a measure, table, figure or scene: what it may have in common with a model that runs in another process.
  const char *shared_variable; // or NULL
  const char *shared_call;     // into an archive or a library of the user's that the model calls too; or NULL
  const char *library_call;    // or NULL
  const char *random_call;     // one of the C library's generators, or NULL
} fb_code;

const fb_code *fb_get_stepping_code(fb_codebase *codebase, const fb_study *study); // the model, its series and traces

// Each callback alone, for its purity. One that a YAML file declares is the kit's own, and pure.
const fb_code *fb_get_measure_code(fb_codebase *codebase, const fb_study *study, const fb_measure_def *measure);
const fb_code *fb_get_table_code(fb_codebase *codebase, const fb_study *study, const fb_table_def *table);
const fb_code *fb_get_figure_code(fb_codebase *codebase, const fb_study *study, const fb_figure_def *figure);
const fb_code *fb_get_scene_code(fb_codebase *codebase, const fb_study *study);

// Of all the measures, tables and controls together, since each can ask for any other by name; with the declarations
// and the stepping code.
fb_digest fb_get_measuring_digest(fb_codebase *codebase, const fb_study *study);

// Adds the name and digest of each source file and archive behind the stepping code, as strings that the table owns.
void fb_add_stepping_components(fb_codebase *codebase, const fb_study *study, GHashTable *components);

// The project's sources and shaders that the whole study is made from, by name, in order. NULL if they are not known.
const GPtrArray *fb_study_sources(fb_codebase *codebase, const fb_study *study);

// Of such a file as this program was built from it, the same on every machine; zero if there was none.
fb_digest fb_source_digest(const fb_codebase *codebase, const char *name);
