#include "kit/tables/formats/lammps_units.h"

#include <glib.h>

typedef enum { TIME, TEMPERATURE, ENERGY, LENGTH, PRESSURE, VOLUME, DENSITY, QUANTITY_COUNT } quantity;

static const char energy_headings[] = " PotEng KinEng TotEng Enthalpy E_vdwl E_coul E_pair E_bond E_angle E_dihed "
                                      "E_impro E_mol E_long E_tail Ecouple Econserve ";

static const char *const headings[QUANTITY_COUNT] = {
    [TIME] = " Time Dt ",
    [TEMPERATURE] = " Temp ",
    [ENERGY] = energy_headings,
    [LENGTH] = " Lx Ly Lz Xlo Xhi Ylo Yhi Zlo Zhi Xy Xz Yz Cella Cellb Cellc ",
    [PRESSURE] = " Press Pxx Pyy Pzz Pxy Pxz Pyz ",
    [VOLUME] = " Volume ",
    [DENSITY] = " Density ",
};

static const struct {
  const char *name;
  const char *units[QUANTITY_COUNT];
} styles[] = {
    {"real", {"fs", "K", "kcal/mol", "angstrom", "atm", "angstrom^3", "g/cm^3"}},
    {"metal", {"ps", "K", "eV", "angstrom", "bar", "angstrom^3", "g/cm^3"}},
    {"si", {"s", "K", "J", "m", "Pa", "m^3", "kg/m^3"}},
    {"cgs", {"s", "K", "erg", "cm", "dyne/cm^2", "cm^3", "g/cm^3"}},
    {"electron", {"fs", "K", "hartree", "bohr", "Pa", "bohr^3", "amu/bohr^3"}},
    {"micro", {"µs", "K", "pg µm^2/µs^2", "µm", "pg/(µm µs^2)", "µm^3", "pg/µm^3"}},
    {"nano", {"ns", "K", "ag nm^2/ns^2", "nm", "ag/(nm ns^2)", "nm^3", "ag/nm^3"}},
};

const char *fb_get_lammps_unit(const char *style, const char *heading, bool is_two_dimensional) {
  g_autofree char *word = g_strconcat(" ", heading, " ", nullptr);
  for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
    if (!g_str_equal(styles[i].name, style)) continue;

    // In two dimensions, those from pressure on are per area.
    for (quantity kind = TIME; kind < (is_two_dimensional ? PRESSURE : QUANTITY_COUNT); kind++)
      if (strstr(headings[kind], word)) return styles[i].units[kind];
  }
  return nullptr;
}
