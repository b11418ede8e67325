#include "tests/fuzz/readers.h"

#include "kit/claims/uncovered.h"
#include "kit/tables/import.h"

#include <stdlib.h>

#define COLUMNS "t (s), angle (rad)"

const char table_seed[] = "\xef\xbb\xbfTitle\r\n# t angle\r\n\r\nT (s);note;angle\r\n[s];;(deg)\r\n"
                          "0,5;\"a;\"\"b\";-1,200\r\n;;\r\n# paused\r\n1D3;\xb0;NA\r\n2;;−2\r\n";

const char json_seed[] =
    "{\"t\": {\"0\": 1, \"1\": NaN}, \"units\": {\"t\": \"ms\"}, \"a\": {\"angle\": {\"value\": [1, 2],"
    " \"unit\": \"deg\"}}, \"b\": {\"columns\": [\"x\"], \"data\": [[1, -Infinity]]}}";
const char json_lines_seed[] = "{\"t\": \"2024-05-03T14:19Z\", \"angle\": true}\n{\"t\": null, \"v\": [1, [2]]}\n";
const char ecsv_seed[] =
    "# %ECSV 1.0\n# ---\n# delimiter: ','\n# datatype:\n# - {name: t, unit: ms}\n# - name: angle\nt,angle\n1,2\n";
const char lammps_log_seed[] = "LAMMPS (1)\nunits real\nStep t angle\n0 1 2\nWARNING: a\n1 2 3\nLoop time of 1\n"
                               "------------ Step 1 ----- CPU = 0.1 (sec) ---\nt = 2 angle = 3\nLoop time of 1\n"
                               "keywords: ['Step', 't', 'angle', ]\ndata:\n  - [2, 3, 4, ]\n";
const char lammps_fix_seed[] =
    "# Time-averaged data for fix a\n# t Number-of-rows\n# Row angle\n0 2\n1 3\n2 4\n5 1\n1 6\n";
const char xvg_seed[] =
    "# a\n@ xaxis label \"t (ps)\"\n@ yaxis label \"(K), (deg)\"\n@TYPE xydy\n@ s0 legend \"angle\"\n0 1 2\n&\n";
const char comsol_seed[] = "% Model: a.mph\n% Dimension: 1\n% Length unit: m\n% x   t (ms) angle (deg) @ a=1\n1 2 3\n";
const char openfoam_seed[] = "# Probe\n# Time t angle f(a b) (c d e)\n1 2 3 ((1 2 3) (4 5 6)) (1 2 3)\n";
const char ltspice_seed[] = "time\tV(a)\tI(R1)\n0\t1\t2\n";
const char spice_print_seed[] = "a\n--------\nIndex   t  angle\n--------\n0\t1\t2\t\n\f\nIndex   t  angle\n1\t2\t3\t\n";
const char spice_raw_seed[] =
    "Title: a\nPlotname: b\nFlags: complex\nNo. Points: 1\nVariables:\n0 f frequency\nValues:\n0 1,2\n"
    "Title: a\nNo. Points: 1\nVariables:\n0 t time\n1 angle notype\nBinary:\n12345678abcdefgh";
const char assignments_seed[] = "# a\nt = 1 ms\nangle (deg): 2\nt = 2 ms, angle (deg) = 3\n";
const char npy_seed[] =
    "\223NUMPY\001~u~{'descr': [('t', '<m8[s]'), ('p', [('angle', '>f2')]), ('v', '|u1', (2,))], 'fortran_"
    "order': False, 'shape': (2,), }\012a~~~~~~~<~bca~~~~~~~<~bc";
const char npz_seed[] =
    "PK\003\004\024~~~~~~~!~\2348\033x)~~~)~~~\011~~~arr_0.npy\223NUMPY\001~\035~{'descr':'|i1','shape':(1"
    ",2)}abPK\001\002\024\003\024~~~~~~~!~\2348\033x)~~~)~~~\011~~~~~~~~~~~\200\001~~~~arr_0.npyPK\005\006"
    "~~~~\001~\001~7~~~P~~~~~";
const char gzip_seed[] = "\037\213\010~~~~~\002\003+\321I\314K\317I\3452\3241\342\002~\330\300O\212\014~~~";

const char markdown_seed[] =
    "---\ntitle: \"A [1 s](#x \\\"= a\\\")\"\nabstract: |\n  In 2 m.\n---\n# 1. A {#sec-a}\n\n"
    "![At [3](#x '= b')](a.png \"t\"){#fig-a fig-alt=\"4 s\"}\n\n~~[5][r]~~ ~6%[^n] $7\\,\\mathrm{s}$ [@k, p. 8] 10^3^\n\n"
    "| a (s) | $|b|$ |\n|---|---|\n| 9 | <del>[c](b.md#d)</del> |\n\n: Of `1`\n\n$$\na\n=\n- 1.5\n$$\n\n"
    "::: {.e}\n<p><img srcset=\"f.png 2x\" alt=\"1&nbsp;m\"><!-- g --></p>\n:::\n\n```math\nh\n```\n\n"
    "[^n]: One.\n\n    Two seconds.\n\n[r]: #x \"= c\"\n";

static void assert_same_cells(const fb_table *table, const fb_table *other) {
  g_assert_cmpuint(table->rows, ==, other->rows);
  for (size_t column = 0; column < table->width; column++)
    for (size_t row = 0; row < table->rows; row++) {
      const double value = fb_table_values(table, column).at[row];
      const double again = fb_table_values(other, column).at[row];
      g_assert_true(isfinite(value) ? value == again : fb_is_gap(value) && fb_is_gap(again));
    }
}

// A table is refused by its file's name, or else holds only numbers and gaps, and reads back the same once exported.
static void check_table(const char *bytes, size_t size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(fb_table) table = fb_table_new(COLUMNS);
  if (!fb_table_parse(table, "a.csv", bytes, size, &error)) {
    g_assert_true(g_str_has_prefix(error->message, "a.csv:") && g_utf8_validate(error->message, -1, NULL));
    return;
  }

  char *exported = NULL;
  size_t exported_size = 0;
  FILE *stream = open_memstream(&exported, &exported_size);
  fb_table_write_csv(stream, table);
  fclose(stream);

  g_autoptr(fb_table) again = fb_table_new(COLUMNS);
  g_assert_true(fb_table_parse(again, "b.csv", exported, exported_size, NULL));
  assert_same_cells(table, again);
  free(exported);
}

// The reader is given no zero byte at the end, so that the sanitizer sees any overrun.
void feed_table(const char *text) {
  g_autofree char *bytes = g_memdup2(text, strlen(text));
  check_table(bytes, strlen(text));
}

void feed_binary_table(const char *text) {
  const size_t size = strlen(text);
  g_autofree char *bytes = g_memdup2(text, size);
  for (size_t i = 0; i < size; i++)
    if (bytes[i] == '~') bytes[i] = '\0';
  check_table(bytes, size);
}

// The plain text is UTF-8, every byte of it has its place in the file, and so has everything that was found.
void feed_markdown(const char *text) {
  if (!g_utf8_validate(text, -1, NULL)) return;

  const size_t size = strlen(text);
  fb_review review = fb_review_of(fb_notebook_parse("a.md", text));
  const fb_notebook *notebook = review.notebook;
  g_assert_true(g_utf8_validate(notebook->plain->str, (gssize)notebook->plain->len, NULL));
  g_assert_cmpuint(notebook->offsets->len, ==, notebook->plain->len);
  FB_EACH_IN(offset, guint32, notebook->offsets) g_assert_cmpuint(*offset, <=, size);
  FB_EACH_IN(flaw, fb_flaw, notebook->flaws) g_assert_cmpuint(flaw->offset, <=, size);

  FB_EACH_IN(claim, fb_claim, notebook->claims) {
    g_assert_true(claim->start <= claim->end && claim->end <= notebook->plain->len);
    g_assert_cmpuint(claim->offset, <=, size);
  }

  fb_find_uncovered(&review, NULL, true);
  fb_review_place(&review);
  fb_review_clear(&review);
}
