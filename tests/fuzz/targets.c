#include "tests/fuzz/targets.h"

#include "kit/query/runfile.h"
#include "kit/query/sweep.h"
#include "tests/fuzz/claim_targets.h"
#include "tests/fuzz/latex_target.h"
#include "tests/fuzz/readers.h"
#include "tests/fuzz/store_targets.h"
#include "tests/pendulum/pendulum.h"

#include <unistd.h>

static const fb_project project = {(const fb_study *const[]){&pendulum_study, NULL}, NULL};

static char *as_file(const char *text) {
  char *path = g_strdup_printf("input-%d", getpid());
  unlink(path); // replacing a file would wait for the disk
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  return path;
}

static void assert_saves_and_reopens(const fb_spec *spec) {
  g_autoptr(json_t) json = fb_spec_to_json(spec, NULL);
  g_autofree char *text = fb_json_text(json);
  g_autofree char *path = as_file(text);

  GError *error = NULL;
  g_autoptr(fb_spec) again = fb_runfile_read(&project, path, NULL, &error);
  if (!again) g_error("%s in %s", error->message, text);

  g_autofree char *key = fb_spec_key(spec);
  g_autofree char *key_again = fb_spec_key(again);
  g_assert_cmpstr(key, ==, key_again);
}

static void feed_runfile(const char *text) {
  g_autofree char *path = as_file(text);
  g_autoptr(GError) error = NULL;
  g_autoptr(fb_spec) spec = fb_runfile_read(&project, path, NULL, &error);
  g_assert_true(!spec != !error);
  if (spec) assert_saves_and_reopens(spec);
}

static void feed_set(const char *text) {
  g_autoptr(GError) error = NULL;
  g_autoptr(fb_spec) spec = fb_spec_new(&pendulum_study);
  fb_grid grid;
  g_assert_true(fb_spec_assign(spec, text, &error) == !error);
  g_clear_error(&error);
  g_assert_true(fb_grid_choose(&grid, spec, text, &error) == !error);
  FB_EACH(row, fb_spec_rows(spec))
    g_assert_true(row->type == FB_TEXT ||
                  fb_clamp(fb_param_get(row, spec->params), row->least, row->most) == fb_param_get(row, spec->params));
  assert_saves_and_reopens(spec);
}

const fuzz_target fuzz_targets[] = {
    {"numeral", feed_numeral,
     "−1,200.5 .5e-03 2.4×10⁻¹⁵ 10^{3} 1{,}200\\times10^{-2} 1\u202f000 AVX-512 3-D m^2 ½ twenty-one 0.299(2)e4 (2.9 ± 0.1)×10³"},
    {"unit", feed_unit, "kg·m^(1/2) s⁻¹/(°C sweeps)\n \\mathrm{g}\\,√kilometres per hour per sweep/K-1 squared, in"},
    {"formula", feed_formula,
     "abs(mean(peak[flask=glass,steel, seeds=1..3] over seeds) / 2[N] - 2e-1) * argmax(peak[radius=0:best_radius:3]) > "
     "sd(amount) * pi^2 and not max(sin(tilt), slope(squares.side, lab.squares.side)) <= pendulum.plain[long]"},
    {"sentence", feed_sentence, "Not under |about (2.0 ± 0.5)×10² ms|–3 s or more, no less than five °C per sweep"},
    {"notebook", feed_notebook,
     "---\nstudy: pendulum\n---\n# A [1,200 ms](#x \"= seconds\")\n\n![a](b.png) In Figure 2, 3 ~~[over 9%](#x '= plain > 0.09')~~ $x$\n\n"
     "| [&minus;2.0×10⁻³ ± 1e3][r] |\n|---|\n| `c` <b>[**.5**°](x \"= release\")</b> |\n\n[r]: #x \"= plain ± 2\"\n"},
    {"runfile", feed_runfile,
     "{\"format\": \"fieldbook-run\", \"version\": 1, \"study\": \"pendulum\", \"seed\": 2, \"duration\": 1.5, \"hash\": \"0\", \"parameters\": {\"length\": 2, \"dynamics\": true, \"title\": \"a\"},"
     " \"camera\": {\"shot\": 1, \"yaw\": 2}, \"inputs\": [{\"tick\": 1, \"pointer\": [1, 2], \"pressed\": true}, {\"tick\": 3, \"pointer\": null}, {\"tick\": 2, \"action\": \"kick\"},"
     " {\"tick\": 2, \"set\": \"length\", \"value\": 3}]}"},
    {"table", feed_table, table_seed},
    {"json", feed_table, json_seed},
    {"jsonlines", feed_table, json_lines_seed},
    {"ecsv", feed_table, ecsv_seed},
    {"lammpslog", feed_table, lammps_log_seed},
    {"lammpsfix", feed_table, lammps_fix_seed},
    {"xvg", feed_table, xvg_seed},
    {"comsol", feed_table, comsol_seed},
    {"openfoam", feed_table, openfoam_seed},
    {"ltspice", feed_table, ltspice_seed},
    {"spiceprint", feed_table, spice_print_seed},
    {"spiceraw", feed_table, spice_raw_seed},
    {"assignments", feed_table, assignments_seed},
    {"npy", feed_binary_table, npy_seed},
    {"npz", feed_binary_table, npz_seed},
    {"gzip", feed_binary_table, gzip_seed},
    {"markdown", feed_markdown, markdown_seed},
    {"latex", feed_latex, latex_seed},
    {"log", feed_log, "d4x7"},
    {"checkpoints", feed_checkpoints, "d4x7"},
    {"set", feed_set, "title=\"a, b\", length=1:2:3, seeds=1..4, kicked, dynamics=OFF, blow_up=3, duration=2.5"},
    {0},
};
