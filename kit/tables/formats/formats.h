// The readers, one for each format. docs/measurements.md has their rules.
#pragma once

#include "kit/tables/import/columns.h"

typedef struct {
  bool (*matches)(fb_rest file); // by a signature, or a feature that no other format has
  bool (*read)(fb_import *import, fb_rest file);
} fb_format;

extern const fb_format fb_npy_format, fb_npz_format, fb_hdf5_format, fb_json_format, fb_ecsv_format,
    fb_lammps_log_format, fb_lammps_fix_format, fb_xvg_format, fb_comsol_format, fb_openfoam_format,
    fb_spice_raw_format, fb_spice_print_format, fb_ltspice_format;

// For a file that matches none of them. With no header, it may end in JSON or assign values to the columns' names.
bool fb_read_delimited(fb_import *import, fb_rest file);
bool fb_find_final_json(fb_rest *file); // advances to its first line
bool fb_assigns_every_column(const fb_import *import, fb_rest file);
bool fb_read_assignments(fb_import *import, fb_rest file);
