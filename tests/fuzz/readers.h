// Targets for the readers of users' tables and Markdown, and a good input for each.
#pragma once

void feed_table(const char *text);
void feed_binary_table(const char *text); // with ~ for a zero byte
void feed_markdown(const char *text);

extern const char table_seed[], json_seed[], json_lines_seed[], ecsv_seed[], lammps_log_seed[], lammps_fix_seed[],
    xvg_seed[], comsol_seed[], openfoam_seed[], ltspice_seed[], spice_print_seed[], spice_raw_seed[],
    assignments_seed[], npy_seed[], npz_seed[], gzip_seed[];
extern const char markdown_seed[];
