// Files as the real programs write them.
#include "kit/tables/import.h"
#include "tests/tables/reading.h"

#define MATRIX "0 5|1 _|2 -7.5|"

// Debian's packages of NumPy and h5py are for its own interpreter.
static void write_arrays(void) { test_ok("/usr/bin/python3 \"$ROOT/tests/tables/write_arrays.py\""); }

TEST(numpy_and_h5py) {
  write_arrays();
  test_ok("gzip -k matrix.npy && head -c 150 matrix.npy > cut.npy && cat scalar.npy scalar.npy > twice.npy && "
          "head -c 300 named.npz > cut.npz && head -c 2000 run.h5 > cut.h5");

  static const reading_case cases[] = {
      {"t, x", "matrix.npy", MATRIX},
      {"t, x", "matrix.npy.gz", MATRIX},
      {"t, x", "fortran.npy", MATRIX},
      {"t, x", "half.npy", MATRIX},
      {"t, x", "unnamed.npz", MATRIX},
      {"t, x", "named.npz", MATRIX},
      {"row, m_1", "named.npz", MATRIX},
      {"t, T", "named.npz", "0 300|1 300|2 300|"},
      {"column_2", "transposed.npy", "2|-7.5|"},
      {"energy", "scalar.npy", "3.5|"},
      {"t (s), n, p_4, µ", "records.npy", "0.001 -1 4 200|0.002 3 9 7|"},
      {"t, x", "transposed.npy", "transposed.npy: with no names, the array must have just the 2 declared columns"},
      {"x", "cube.npy", "cube.npy: the array has more than 2 dimensions"},
      {"x", "pickle.npy", "pickle.npy: the array holds pickled Python objects"},
      {"z", "named.npz", "named.npz: 'z' is complex"},
      {"t, x", "cut.npy", "cut.npy: the array is truncated"},
      {"x", "twice.npy", "twice.npy: the array is followed by 136 more bytes"},
      {"t", "cut.npz", "cut.npz: the ZIP archive is truncated"},

      {"t (ms), first_x (cm)", "run.h5", MATRIX},
      {"t (s), m_1 (m)", "run.h5", "0 5000|0.001 _|0.002 -7500|"},
      {"noise, energy", "run.h5", "0.25 2.5|"},
      {"v, records_u", "run.h5", "2 1|4 3|"},
      {"packed", "run.h5", "11|_|"},
      {"x", "run.h5", "run.h5: two columns are called x: 'first/x' and 'second/x'"},
      {"label", "run.h5", "run.h5: 'records/label' is not numeric"},
      {"huge", "run.h5", "run.h5: 10000000000 rows are larger than the limit"},
      {"y", "run.h5", "run.h5: found no header with a column called y"},
      {"t", "cut.h5", "cut.h5: the HDF5 file is truncated"},
  };
  assert_file_cases(cases, FB_COUNT(cases));
}

// Returns its argument if every reading was right.
static void *read_repeatedly(void *content) {
  for (int i = 0; i < 20; i++) {
    g_autoptr(fb_table) table = fb_table_new("m_1 (m)");
    if (!fb_table_parse(table, "run.h5", g_bytes_get_data(content, NULL), g_bytes_get_size(content), NULL)) return NULL;
    if (table->rows != 3 || fb_table_values(table, 0).at[2] != -7500) return NULL;
  }
  return content;
}

TEST(threads_read_hdf5_at_once) {
  write_arrays();
  g_autoptr(GBytes) content = fb_table_file("run.h5", NULL);
  GThread *threads[4];
  for (size_t i = 0; i < FB_COUNT(threads); i++) threads[i] = g_thread_new(NULL, read_repeatedly, content);
  for (size_t i = 0; i < FB_COUNT(threads); i++) assert_non_null(g_thread_join(threads[i]));
}

TEST(gzip_members_and_limit) {
  test_ok("printf 't,x\\n1,2\\n' | gzip > a.gz && printf '3,4\\n' | gzip >> a.gz && head -c 20 a.gz > cut.gz && "
          "head -c 1048576 /dev/zero | gzip > zeros.gz && yes zeros.gz | head -n 1025 | xargs cat > large.gz");

  static const reading_case cases[] = {
      {"t, x", "a.gz", "1 2|3 4|"},
      {"t, x", "cut.gz", "cut.gz: the compressed data is corrupt: unexpected end of file"},
      {"t, x", "large.gz", "large.gz: larger than the limit of 1024 MiB after decompression"},
  };
  assert_file_cases(cases, FB_COUNT(cases));
}

// One free atom moves at 2 Å/ps, in steps of 1 fs.
TEST(lammps) {
  test_write("in.atom", "units metal\nregion box block 0 10 0 10 0 10\ncreate_box 1 box\ncreate_atoms 1 single 1 1 1\n"
                        "mass 1 1\nvelocity all set 2 0 0\nfix move all nve\ncompute x all reduce sum x vx\n"
                        "fix scalars all ave/time 10 1 10 c_x[1] c_x[2] file scalars.txt\n"
                        "fix vector all ave/time 20 1 20 c_x mode vector file vector.txt\n"
                        "fix talk all print 5 \"at step $(step)\"\nthermo 10\n"
                        "thermo_style custom time vol c_x[1] step\nrun 10\nrun 10\nthermo_modify line multi\nrun 10\n");
  test_ok("lmp -in in.atom > screen.txt");

  static const reading_case cases[] = {
      {"time (fs), volume (nm^3), c_x[1]", "log.lammps", "0 1 1|10 1 1.02|20 1 1.04|30 1 1.06|"},
      {"run, time (fs)", "screen.txt", "1 0|1 10|2 10|2 20|3 20|3 30|"},
      {"TimeStep, c_x_1", "scalars.txt", "0 1|10 1.02|20 1.04|30 1.06|"},
      {"TimeStep, Row, c_x", "vector.txt", "0 1 1|0 2 2|20 1 1.04|20 2 2|"},
  };
  assert_file_cases(cases, FB_COUNT(cases));
}

// A divider of two equal resistors.
TEST(ngspice) {
  test_write("a.cir", "divider\nV1 in 0 1 ac 2\nR1 in out 1k\nR2 out 0 1k\n.dc V1 1 2 1\n.ac lin 1 1k 1k\n.end\n");
  test_ok("ngspice -b -r binary.raw a.cir && SPICE_ASCIIRAWFILE=1 ngspice -b -r text.raw a.cir");
  test_ok("sed 's/^.ac.*/.print dc v(in) v(out)/' a.cir > print.cir && ngspice -b print.cir > print.txt");

  static const reading_case cases[] = {
      {"v_in (V), v_out (mV)", "print.txt", "1 500|2 1000|"},
      {"v_in (V), v_out (mV)", "binary.raw", "1 500|2 1000|"},
      {"v_in (V), v_out (mV)", "text.raw", "1 500|2 1000|"},
      {"frequency (kHz), v_out_real, v_out_imag", "binary.raw", "1 1 0|"},
      {"frequency (kHz), v_out_real, v_out_imag", "text.raw", "1 1 0|"},
  };
  assert_file_cases(cases, FB_COUNT(cases));
}

TEST(fortran) {
  test_write("a.f90",
             "print *, 't ', 'x'\nprint *, 1, 1d-300\nwrite (*, '(D12.4, E12.4)') 1d3, 1d-120\nprint *, 'Done'\n"
             "write (10, '(F4.1, 1X, F4.1)') 1d0, 1d3\nwrite (11, *) 'energy =', 1.5d0, 'steps =', 3\nend\n");
  test_ok("gfortran a.f90 -o program && ./program > out.txt");

  static const reading_case cases[] = {
      {"t, x", "out.txt", "1 1e-300|1000 1e-120|"},
      {"t, x", "fort.10", "fort.10:1: column 2 (x): '****' is not a plain number; the value overflowed"},
      {"steps, energy", "fort.11", "3 1.5|"},
  };
  assert_file_cases(cases, FB_COUNT(cases));
}

RUN_TESTS(CASE(numpy_and_h5py), CASE(threads_read_hdf5_at_once), CASE(gzip_members_and_limit), CASE(lammps),
          CASE(ngspice), CASE(fortran))
