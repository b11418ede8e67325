// The units of LAMMPS's thermodynamic keywords, as the manual's page on the `units` command gives them.
#pragma once

// NULL for reduced units, an unknown style, or a heading such as that of a compute.
const char *fb_get_lammps_unit(const char *style, const char *heading, bool is_two_dimensional);
