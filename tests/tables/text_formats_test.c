// The text formats that have a reader of their own, on small made-up files.
#include "tests/tables/reading.h"

TEST(json_has_scalars_records_or_columns) {
  static const reading_case cases[] = {
      {"energy, ok", "{\"name\": \"NaN\", \"energy\": -1.5, \"ok\": true, \"limit\": Infinity}", "-1.5 1|"},
      {"t, x", "[{\"t\": 0, \"x\": NaN}, {\"x\": 2, \"t\": 1}, {\"t\": 2}]", "0 _|1 2|2 _|"},
      {"t, loss", "{\"t\": 0, \"m\": {\"loss\": 3}}\r\n\r\n{\"t\": 1, \"m\": {\"loss\": 2}}\r\n", "0 3|1 2|"},
      {"t, T", "{\"T\": 300, \"series\": {\"t\": [0, 1]}}", "0 300|1 300|"},
      {"t, x", "{\"t\": {\"0\": 0, \"1\": 1}, \"x\": {\"0\": 5, \"1\": null}}", "0 5|1 _|"},
      {"x, t", "{\"columns\": [\"t\", \"x\"], \"index\": [0], \"data\": [[1, 2]]}", "2 1|"},
      {"t, x", "[[0, 5], [1, 6]]", "0 5|1 6|"},
      {"t, x", "[0, 5]\n[1, 6]\n", "0 5|1 6|"},
      {"x", "[5, 6]", "5|6|"},
      {"p_1", "{\"p\": [[1, 2], [3, 4]]}", "2|4|"},
      {"t (s), x (m), y (m)",
       "{\"t (ms)\": 1, \"x\": {\"value\": 2, \"unit\": \"km\"}, \"y\": 3, \"units\": {\"y\": \"cm\"}}",
       "0.001 2000 0.03|"},
      {"t (s)", "{\"unit\": \"ms\", \"t\": [1, 2]}", "0.001|0.002|"},
      {"t (min)", "{\"t\": [\"1970-01-01T01:00:00+00:30\"]}", "30|"},
      {"x (m)", "{\"x\": 2, \"x_unit\": \"km\"}", "2000|"},
      {"x", "Starting\nstep 1 of 1\n{\n \"x\": 2\n}\n", "2|"},
      {"n", "{\"n\": 100000000000000000000}", "1e+20|"},
      {"t, x", "[Data]\nt,x\n1,2\n", "1 2|"},
      {"t, x", "{\"t\": [0, 1], \"x\": [1]}", "a.csv: 'x' has 1 values, but 't' has 2"},
      {"x", "{\"a\": {\"x\": 1}, \"b\": {\"x\": 2}}", "a.csv: two columns are called x: 'a/x' and 'b/x'"},
      {"b_x", "{\"a\": {\"x\": 1}, \"b\": {\"x\": 2}}", "2|"},
      {"x", "{\"x\": [1, -Infinity]}", "a.csv: 'x' is not a plain number at index 1: -inf"},
      {"x", "{\"x\": 1, \"x\": 2}", "a.csv:1: invalid JSON: duplicate"},
      {"x", "{\"x\": 1}\n{\"x\": 2}\n{\"x\": ", "a.csv:3: invalid JSON"},
      {"x", "[{\"x\": 1},\n{\"x\": 2}", "a.csv:2: invalid JSON"},
      {"x", "{'x': 1}", "a.csv:1: invalid JSON"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

#define ECSV \
  "# %ECSV 1.0\n# ---\n# datatype:\n# - {name: t, unit: ms, datatype: float64}\n# - name: my v\n#   unit: km / s\n"

TEST(ecsv_states_its_units) {
  static const reading_case cases[] = {
      {"t (s), my_v (m/s)", ECSV "t \"my v\"\n1000 2\n2000 \"\"\n", "1 2000|2 _|"},
      {"t (s)", ECSV "# delimiter: ','\nt,my v\n1000,2\n", "1|"},
      {"t (m)", ECSV "t \"my v\"\n1000 2\n", "a.csv:7: column t is in ms, which does not convert"},
      {"t (s)", ECSV "\"my v\" t\n1000 2\n", "a.csv:7: column 1 is called 'my v' here, but 't' in the ECSV header"},
      {"t (s)", ECSV "# a: b: c\n", "a.csv:7: invalid YAML"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

#define LOG "LAMMPS (2 Aug 2023)\nunits real\nthermo_style custom step temp\nStep Temp\n0 1\nWARNING: 1 2\n10 2\n"
#define END "Loop time of 0.1 on 1 procs\n"

TEST(a_lammps_log_has_runs) {
  static const reading_case cases[] = {
      {"step, temp (K)", LOG END "Step Temp\n10 2\n20 3\n" END, "0 1|10 2|20 3|"},
      {"step, temp", LOG END "Temp Step\n5 10\n" END, "0 1|10 2|10 5|"},
      {"step, press (Pa)", LOG END "Step Press\n10 1\n" END, "10 101325|"},
      {"step, temp", LOG END "---\nkeywords: ['Step', 'Temp', ]\ndata:\n  - [20, 3, ]\n...\n" END, "0 1|10 2|20 3|"},
      {"run, step", LOG END "Step Temp\n0 3\n" END, "1 0|1 10|2 0|"},
      {"step, temp", LOG END "Step Temp\n0 3\n" END, "a.csv:10: run 2 restarts at step 0, after step 10"},
      {"step, temp", LOG "20 -nan\n", "0 1|10 2|20 _|"},
      {"step, temp", LOG "20 inf\n", "a.csv:8: column 2 (temp): 'inf' is not"},
      {"step, temp", LOG "20 3.1", "a.csv:8: the log is truncated"},
      {"step, temp", LOG "ERROR: Lost atoms\n", "a.csv:8: LAMMPS failed: ERROR: Lost atoms"},
      {"step, pe", LOG, "a.csv:4: found no header with a column called pe; the headings are 'Step', 'Temp', 'run'"},
      {"step", "LAMMPS (2 Aug 2023)\nunits lj\n", "a.csv: the LAMMPS log has no thermodynamic output"},
      {"row", "# Time-averaged data for fix a\n# TimeStep Number-of-rows\n# Row c_a\n0 2\n1 5\n",
       "a.csv:4: the file ends after 1 of this block's 2 rows"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

#define XVG "# gmx\n@    xaxis  label \"Time (ps)\"\n"
#define ENERGIES \
  XVG "@ yaxis label \"(kJ/mol), (K)\"\n@ s0 legend \"LJ (SR)\"\n@ s1 legend \"Kinetic En.\"\n@ s2 legend \"Temperature\"\n1 2 3 300\n"

TEST(xvg_has_legends_and_axes) {
  static const reading_case cases[] = {
      {"time (fs), kinetic_en (J/mol), temperature (°C)", ENERGIES, "1000 3000 26.85|"},
      {"lj_sr (J/mol)", ENERGIES, "2000|"},
      {"temperature (bar)", ENERGIES, "a.csv:6: column temperature is in (kJ/mol), (K), which does not convert"},
      {"msd (m^2)", XVG "@ yaxis label \"MSD (nm\\S2\\N)\"\n1 2\n&\n", "2e-18|"},
      {"rg_x_error (nm)", XVG "@TYPE xydy\n@ yaxis label \"(pm)\"\n@ s0 legend \"Rg\\sX\\N\"\n1 2 3\n", "0.003|"},
      {"time", XVG "1 2\n&\n1 3\n", "a.csv: several sets are separated by '&'"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

#define COMSOL "% Model:   rod.mph\n% Date:    Jan 1 2020, 10:00\n"

TEST(comsol_pads_its_headings) {
  static const reading_case cases[] = {
      {"Time (s), Temperature (K)", COMSOL "% Time (s)    Temperature (degC), Point Probe 1\n0   20\n", "0 293.15|"},
      {"T_probe_2 (K)", COMSOL "% T (degC), Probe 1   T (degC), Probe 2\n0   20\n", "293.15|"},
      {"heat_flux (W/m^2)", COMSOL "% Total energy (J) Heat flux (kW/m^2)\n1 2\n", "2000|"},
      {"x (m), u_t_1 (m)", COMSOL "% Dimension: 1\n% Length unit: mm\n% x   u (cm) @ t=0   u (cm) @ t=1\n1 2 3\n",
       "0.001 0.03|"},
      {"T (K)", "% Model,rod.mph\n% Time (s),\"T (degC), Probe 1\"\n0,20\n", "293.15|"},
      {"a", COMSOL "% a b c\n1 2\n", "a.csv:3: found 1 COMSOL headings for 2 columns"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

TEST(openfoam_has_components) {
  static const reading_case cases[] = {
      {"time, forces_viscous_y, moment_pressure_x",
       "# Forces\n# Time  forces(pressure viscous)\tmoment(pressure viscous)\n1\t((1 2 3) (4 5 6)) ((7 8 9) (1 2 3))\n",
       "1 5 7|"},
      {"total_y", "# CofR : (0 0 0)\n#\n# Time  \t(total_x total_y total_z)\n1\t(2 3 4)\n", "3|"},
      {"average_U_z", "# Time  \taverage(U)\n1\t(2 3 4)\n", "4|"},
      {"time, probe_1_x", "# Probe 0 (0 0 0)\n# Probe 1 (1 0 0)\n#  Probe 0 1\n#  Time\n1 (1 2 3) (4 5 6)\n", "1 4|"},
      {"probe_0", "# Probe 0 (0 0 0)  # Not Found\n# Time\n1 -1e+300\n",
       "a.csv:2: found no header with a column called probe_0"},
      {"time, p", "# Residuals\n# Time   \tUx   \tp   \n1   \tN/A\tN/A\n2   \t1\t0.5\n", "1 _|2 0.5|"},
      {"time", "# Time forces\n1 ((1 2 3) (4 5 6))\n", "a.csv:2: the values in parentheses do not match"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

TEST(ltspice_names_its_traces) {
  static const reading_case cases[] = {
      {"time (ms), V(out)", "time\tV(in)\tV(out)\r\n1e-3\t2\t0.2\r\n", "1 0.2|"},
      {"v_in (mV), I(R1) (mA)", "time\tV(in)\tI(R1)\n0\t2\t0.2\n", "2000 200|"},
      {"v_out (mV)", "Title\ntime,V(in),V(out)\n0,2,3\n", "3000|"},
      {"V (V)", "time\tV(mV)\n0\t2\n", "0.002|"},
      {"v_a", "time\tV(a)\nStep Information: R=1K  (Run: 1/2)\n0\t1\n", "a.csv:2: the export holds several runs"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

TEST(assignments_are_a_row) {
  static const reading_case cases[] = {
      {"energy (J), steps", "Starting\n energy =   1.5D+00 kJ\nmethod: rk4\n steps: 10\nDone\n", "1500 10|"},
      {"t (s), loss", "t (ms)=1, loss=3\nt (ms)=2, loss=nan\n", "0.001 3|0.002 _|"},
      {"t, loss", "t=1 loss=3\nt=2 loss=4\n", "1 3|2 4|"},
      {"mean_energy", "mean energy = 2\nenergy = 3\n", "2|"},
      {"t, x", "t = 1\nx = 2\nt = 3\n", "a.csv: 'x' has 1 values, but 't' has 2"},
      {"x", "x = 1\nx = failed\n", "a.csv:2: x is 'failed', which is not a plain number"},
      {"x", "x = 1,5\n", "a.csv:1: x is '1,5', which is not a plain number"},
      {"x (m)", "x = 1 m\nx = 2 km\n", "1|2000|"},
      {"x (m)", "x = 1 kg\n", "a.csv:1: column x is in kg, which does not convert"},
      {"t, x", "x = 6\nt y\n1 2\n", "a.csv:2: found no header with a column called x; the headings are 't', 'y'"},
      {"t, x", "t = 5\nx = 6\nt x\n1 2\n", "1 2|"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

RUN_TESTS(CASE(json_has_scalars_records_or_columns), CASE(ecsv_states_its_units), CASE(a_lammps_log_has_runs),
          CASE(xvg_has_legends_and_axes), CASE(comsol_pads_its_headings), CASE(openfoam_has_components),
          CASE(ltspice_names_its_traces), CASE(assignments_are_a_row))
