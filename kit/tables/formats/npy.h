// NumPy's .npy, alone or as a member of an .npz.
#pragma once

#include "kit/tables/import/fields.h"

// Lists the array in `file` under `name`, which may be empty. The fields refer to `file`, and to memory that is added
// to `allocations`.
bool fb_list_npy(fb_fields *fields, const char *name, fb_rest file, GPtrArray *allocations);
fb_field_loader fb_load_npy_field;

uint64_t fb_decode_unsigned(const char *bytes, size_t size, bool is_big_endian);
