// What the program was linked from, besides the project's own objects and the kit.
#pragma once

#include "kit/host/digest.h"

// kit/setup/link-record appends this to the executable.
typedef struct {
  fb_digest digest;       // of all that follows; of the whole executable if it has no record
  GHashTable *components; // the name of each archive, and the linker's flags, to a digest of it as text
  GHashTable *undefined;  // the set of names that the archives use and do not define
} fb_link_record;

fb_link_record fb_read_link_record(void);
void fb_clear_link_record(fb_link_record *record);

// Whether an archive or a shared library refers to this name. `record` is an fb_link_record.
bool fb_is_used_by_libraries(const void *record, const char *name);

// The file names of the shared libraries that a model could call, with all that they need. The C library is left out:
// it goes by its version, which a cluster's nodes share even where their files differ. The caller frees the array.
GPtrArray *fb_list_model_libraries(void);

// Of the C library and GSL, and of which variant of its elementary functions the C library picks on this processor.
fb_digest fb_get_system_digest(void);

// Whether the name is one that the C library or libm defines.
bool fb_is_system_symbol(const char *name);

// The path of the user's own shared library that defines it; "" if it is linked statically; NULL if it belongs to the
// compiler or to an installed library.
const char *fb_find_own_library(const char *name);

// Of the writable memory of the executable and of the user's own shared libraries.
fb_digest fb_digest_globals(void);

bool fb_is_openmp_loaded(void);
