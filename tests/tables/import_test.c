// A user's measurements, as instruments, scripts and spreadsheets save them.
#include "tests/tables/reading.h"

#define COLUMNS "t (s), angle (rad)"
#define ROWS "0.5 -1.25|1 0.002|"

TEST(every_spelling_reads_the_same) {
  static const char *const files[] = {
      "t,angle\n0.5,-1.25\n1,2e-3\n",
      "\xef\xbb\xbft,angle\r\n0.5,-1.25\r\n1,0.002",
      "t;angle\r0,5;-1,25\r1;0,002\r",
      "T (S)\tAngle [rad]\n 0.5 \t−1.25\t\n1\t2E-03\n",
      "Run of 3 May; room 2, bench A\n\nnote,ANGLE,t\n\"a, b\",-1.25,0.5\n,,\n\n\"two\nlines\",0.002,1\n",
      "sep=;\nt;angle;\n\"0,5\";\"-1,250\";\n1\u00a0;0,002;\n;;\n",
      "t,angle\n\"0,5\",\"-1,25\"\n1,\"0,002\"\n",
      "t (s),angle (rad),room (\260C)\n0.5,-1.25,\xff\n1,0.002,21\n",

      // Blanks and comments.
      "# bench run\n# t angle\n0.5   -1.25\n\n# paused, \"again\n 1 \t 0.002  # late\n",
      "t (s)  angle (rad)  a (m s^-2)\n5.0D-01 -1.25d0 1\n1.0D+00 2.0D-3 1\n",
      "# t and angle, by hand\nangle t\n-1,25 0,5\n0,002 1\n",
      "# t,angle\n5.000000000000000000e-01,-1.25e+00\n1,0.002 # late\n",
      "# angle,t\n-1.25 0.5\n0.002 1\n",
      "# Columns: t angle\n0.5, -1.25\n1, 0.002\n",
      "#\tt\tangle\n0.5\t-1.25\n1\t0.002\n",
      "% t angle\n0.5 -1.25\n1 0.002\n",
      "#,t,angle\n#1,0.5,-1.25\n#2,1,0.002\n",
      "t,angle\n0.5,-1.25\n#0.7,9\n1,0.002\n",

      // Units.
      "t,angle\ns,rad\n0.5,-1.25\n1,0.002\n",
      "t,angle,n\n(ms),[mrad],1\n500,-1250,1\n1000,2,1\n",
      "# t angle\n# ms rad\n500 -1.25\n1000 0.002\n",
      "t / ms,angle (radians)\n500,-1.25\n1000,0.002\n",

      // No header, and R's row names.
      "0.5,-1.25\n1,0.002\n",
      "0,5;-1,25\n1;0,002\n",
      "# bench run\n  0.5  -1.25\n  1  0.002\n",
      "\"\",\"t\",\"angle\"\n\"1\",0.5,-1.25\n\"2\",1,0.002\n",
      "\"t\" \"angle\"\n\"1\" 0.5 -1.25\n\"2\" 1 0.002\n",
  };

  for (size_t i = 0; i < FB_COUNT(files); i++) {
    if (!g_str_equal(read_as(COLUMNS, files[i]), ROWS)) print_error("%s\n", files[i]);
    assert_string_equal(read_as(COLUMNS, files[i]), ROWS);
  }
}

TEST(a_missing_measurement_is_a_gap) {
  assert_string_equal(read_as(COLUMNS, "t,angle\n1,NA\n2,\n#N/A,3\n4\n5,nan\n"), "1 _|2 _|_ 3|4 _|5 _|");
  assert_string_equal(read_as(COLUMNS, "t (ms) angle\nNaN 1\n2000 -nan\n"), "_ 1|2 _|");
}

TEST(units_convert) {
  assert_string_equal(read_as("t (s), a (m/s²)", "t (s),a (m/s^2)\n1,9.8\n"), "1 9.8|");
  assert_string_equal(read_as("angle (rad)", "angle (deg)\n180\n"), "3.14159265359|");
  assert_string_equal(read_as("share, n", "share (%),n (a.u.)\n20,3\n"), "0.2 3|");
  assert_string_equal(read_as("share, t (s)", "share,t\n%,ms\n20,3\n"), "0.2 0.003|");
  assert_string_equal(read_as("t (s)", "t（ms）,n\n3,1\n"), "0.003|");
  assert_string_equal(read_as("room (K), heat_error (K)", "room (°C),heat error (°C)\n20,0.1\n"), "293.15 0.1|");
  assert_string_equal(read_as("area (m²), size (µm)", "Area (m²),size (μm)\n2,3\n"), "2 3|");
  assert_string_equal(read_as("mu (kg/(m s))", "mu (g/(cm s))\n2\n"), "0.2|");
}

TEST(a_table_may_have_one_column) {
  assert_string_equal(read_as("t (s)", "t (s),angle (rad)\n1,25\n"), "1|");
  assert_string_equal(read_as("t (s)", "t (s) angle (rad)\n1 25\n"), "1|");
  assert_string_equal(read_as("t (s)", "t\n1.250\n"), "1.25|");
  assert_string_equal(read_as("t (s)", "1.5\n2\n"), "1.5|2|");
  assert_contains(read_as("t (s)", "1,5\n2,5\n"), "just the 1 declared columns, but this has 2");
}

TEST(whatever_is_doubtful_is_refused_with_its_place) {
  static const char *const cases[][2] = {
      {"t,angle\n1,2\n\n2,none\n", "a.csv:4: column 2 (angle): 'none' is not a plain number"},
      {"t,angle\n1,10²\n", "'10²' is not a plain number"},
      {"t,angle\n1,2\n#DIV/0!,3\n", "a.csv:3: column 1 (t): '#DIV/0!' is not a plain number"},
      {"t,angle\n1,2\n#####,3\n", "'#####' is not a plain number"},
      {"t,angle\n1,inf\n", "'inf' is not a plain number"},
      {"t,angle\n1,2\xb5\n", "is not a plain number"},
      {"t,angle\nfirst,last\n1,2\n", "a.csv:2: column 1 (t): 'first'"},
      {"t,angle\n\"1,200\",2\n", "a.csv:2: column 1 (t): '1,200' is ambiguous"},
      {"t;angle\n1.200;2,5\n", "a.csv:2: column 1 (t): '1.200' is ambiguous"},
      {"t;angle\n1,5;2.5\n", "column 2 (angle): '2.5' is ambiguous"},
      {"t,angle\n0,5,1,25\n", "a.csv:2: 4 cells under a header of 2"},
      {"t,angle,note\n1,-0,85,\n", "a.csv:2: 4 cells under a header of 3"},
      {"note,t,angle\n\"a\",1,-0,85\n", "a.csv:2: 4 cells under a header of 3"},
      {"t angle\n1 2 3\n", "a.csv:2: 3 cells under a header of 2"},
      {"t x angle\n1 2\n", "a.csv:2: 2 cells under a header of 3"},
      {"id,t,angle\na,1,2\n#b,2,3\n", "a.csv:3: this could be a comment or a row"},
      {"t (kg),angle\n1,2\n", "a.csv:1: column t is in kg, which does not convert to the declared s"},
      {"t,angle\ns,Hz\n1,2\n", "a.csv:2: column angle is in Hz"},
      {"t,angle (\xb0)\n1,2\n", "save the file as UTF-8"},
      {"t,angel\n1,2\n", "a.csv:1: found no header with a column called angle; the headings are 't', 'angel'"},
      {"Run 1\n\"Latest: Time (s)\",\"Latest: Angle (rad)\"\n1,2\n", "are 'Latest: Time (s)', 'Latest: Angle (rad)'"},
      {"# angle time\n1 2\n", "the headings are 'angle', 'time'"},
      {"# time(ms) theta(deg)\n1 2\n", "the headings are"},
      {"1 2 3\n", "a.csv:1: with no header, a row must have just the 2 declared columns, but this has 3"},
      {"t,angle,t\n1,2,3\n", "two columns are called t"},
      {"t,angle\n1,\"2\n", "a quote is never closed"},
      {"t,angle\n1,NA\n", "column angle has no number"},
      {"t,angle\n", "no rows"},
      {"", "the file is empty"},
  };
  for (size_t i = 0; i < FB_COUNT(cases); i++) assert_contains(read_as(COLUMNS, cases[i][0]), cases[i][1]);

  static const char cut[] = "t,angle\n1,2\0005\n";
  assert_contains(read_bytes(COLUMNS, cut, sizeof cut - 1), "not a plain number");
  static const char wide[] = "\xff\xfet\0,\0a\0";
  assert_contains(read_bytes(COLUMNS, wide, sizeof wide - 1), "save it as CSV in UTF-8");
}

TEST(an_offset_applies_only_where_the_name_settles_it) {
  static const reading_case cases[] = {
      {"temperature (K), stdev (K)", "temperature (°C),stdev (°C)\n20,0.5\n", "293.15 0.5|"},
      {"T_wall2 (K), delta_T (K)", "T wall2 (°C),delta T (°C)\n20,0.5\n", "293.15 0.5|"},
      {"swing (ΔK), cpu (°C)", "swing (°F),cpu (°C)\n9,50\n", "5 50|"},
      {"spread (K)", "spread (°C)\n1\n", "a.csv:1: column spread is in °C, and its conversion to K is ambiguous"},
      {"temperature_range (K)", "temperature range\n°C\n1\n", "a.csv:2: column temperature_range is in °C, and its"},
      {"dT (°C)", "dT (K)\n1\n", "a.csv:1: column dT is in K, and its conversion to °C is ambiguous"},
      {"T_phase_change (K)", "T_phase_change (°C)\n1\n", "a.csv:1: column T_phase_change is in °C, and its"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

TEST(a_unit_outside_the_header_is_applied) {
  static const reading_case cases[] = {
      {"t (s), y (m)", "# t y\n# [ms] [cm]\n1000 200\n", "1 2|"},
      {"t (s), y (m)", "t y\n(ms) (cm)\n1000 200\n", "1 2|"},
      {"t (s), y (m)", "# Units: ms, cm\nt,y\n1000,200\n", "1 2|"},
      {"t (s), y (m)", "# t in ms and y in cm.\r\nt,y\r\n1000,200\r\n", "1 2|"},
      {"t (s), y (m)", "# t: ms\n# y [cm]: height\n# t y\n1000 200\n", "1 2|"},
      {"t (s), y (m)", "# t: time since release\n# dt in ms\n# y (cm) = 5\nt,y\n1,2\n", "1 2|"},
      {"t (s), y (m)", "t,t_unit,y,unit\n1000,ms,2,m\n2,s,300,cm\n", "1 2|2 3|"},
      {"t (s)", "t,unit\n1,7\n", "1|"},
      {"y (m)", "y,unit\n1,m\n2,kg\n", "a.csv:3: column y is in kg"},
      {"t (s)", "t,delay,unit\n1,2,ms\n", "a.csv:2: the unit ms may or may not be that of column t"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

TEST(closing_text_is_no_row) {
  static const reading_case cases[] = {
      {"t, angle", "trial,t,angle\n1,1,2\n2,3,4\nEnd of run\n", "1 2|3 4|"},
      {"t, angle", "t;angle\n1;2\nDone in 3 s;\n\n-----\n", "1 2|"},
      {"t, angle", "t angle\n1 2\nSimulation finished\n", "1 2|"},
      {"t, angle", "t angle\n--- ---\n1 2\n=======\nElapsed: 3.2 s\n", "1 2|"},
      {"t, angle", "t angle\n1 2\nStarting again\n3 4\n", "a.csv:3: column 1 (t): 'Starting' is not"},
      {"t, angle", "t angle\n1 2\nInfinity Infinity\n", "a.csv:3: column 1 (t): 'Infinity' is not"},
      {"t, angle", "t,angle\n1,2\nerror,error\n", "a.csv:3: column 1 (t): 'error' is not"},
      {"angle", "trial,angle\n1,2\n2,4\nMean,3\n", "a.csv:4: this could be a row or a summary"},
      {"angle", "site,angle\na,2\nb,4\nTotal,6\n", "a.csv:4: this could be a row or a summary"},
      {"angle", "site,arm,angle\na,x,2\n,MEAN (n = 1):,2\nb,x,4\n", "a.csv:3: this could be a row or a summary"},
      {"angle", "site,angle\na,2\nb,4\n# Total,6\n", "2|4|"},
      {"angle", "site,angle\nSumatra,2\nMean field,4\n", "2|4|"},
      {"angle", "statistic,angle\nmean,2\n", "2|"},
      {"angle", "trial,angle\na,2\nb,4\nc,3\n", "2|4|3|"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

TEST(a_scale_in_a_heading_is_never_dropped) {
  static const reading_case cases[] = {
      {"y", "t,y (x1000)\n1,2\n", "a.csv:1: column y has the scale 'x1000'"},
      {"y", "t,y (×10³)\n1,2\n", "a.csv:1: column y has the scale"},
      {"y", "t,y [1e-3 m]\n1,2\n", "a.csv:1: column y has the scale"},
      {"y", "t,y ('000)\n1,2\n", "a.csv:1: column y has the scale"},
      {"y", "t,y (in millions)\n1,2\n", "a.csv:1: column y has the scale"},
      {"y (x1000)", "t,y (x1000)\n1,2\n", "2|"},
      {"y", "t,y (1/s)\n1,2\n", "2|"},
      {"y", "t,y (mg/100 mL)\n1,2\n", "2|"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

TEST(names_match_by_case_then_by_spelling) {
  static const reading_case cases[] = {
      {"t (s), T (s)", "T (s),t (ms)\n2,1000\n", "1 2|"},
      {"t, T", "t,x\n1,2\n", "a.csv:1: the declared columns t and T both match the heading 't'"},
      {"c_2, c[1]", "c[1] c[2]\n1 2\n", "2 1|"},
      {"x_1 (m)", "x[0] (mm),x[1] (mm)\n1,2\n", "0.002|"},
      {"t_ms (s)", "t(ms),x\n1,2\n", "0.001|"},
      {"V(out)", "V(in),V(out)\n1,2\n", "2|"},
      {"x", "x',y\n1,2\n", "a.csv:1: found no header with a column called x"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

TEST(times_are_seconds) {
  static const reading_case cases[] = {
      {"t (s)", "t,x\n14:19:00,3\n14:19:30.5,4\n", "51540|51570.5|"},
      {"t (h)", "t (UTC),x\n1970-01-02T00:00:00Z,3\n1970-01-02 03:30+02:00,4\n", "24|25.5|"},
      {"t (day)", "t\n2000-02-28\nNA\n2000-03-01\n", "11015|_|11017|"},
      {"t (s)", "t\n23:59:50\n00:00:10\n", "a.csv:3: column 1 (t): '00:00:10' is ambiguous, since midnight"},
      {"t (s)", "t\n2024-01-01T10:00:00Z\n2024-01-01T11:00:00\n",
       "a.csv:3: column 1 (t): '2024-01-01T11:00:00' is not in"},
      {"t (m)", "t\n10:00:00\n", "a.csv:2: column 1 (t): '10:00:00' is a time, but"},
      {"t (s)", "t\n14:19\n", "a.csv:2: column 1 (t): '14:19' is not a plain number; write a date as"},
      {"t (s)", "t\n2023-02-29\n", "a.csv:2: column 1 (t): '2023-02-29' is not a plain number"},
  };
  assert_cases(cases, FB_COUNT(cases));
}

TEST(a_study_reads_its_file) {
  assert_refused("pendulum export pendulum measured", "measured.csv: No such file");

  test_write("measured.csv", "t (ms);angle\n500;-1,25\n1000;NA\n");
  const char *exported = test_ok("pendulum export pendulum measured");
  assert_string_equal(read_as(COLUMNS, exported), "0.5 -1.25|1 _|");
}

TEST(the_manuals_file_reads_as_it_says) {
  const char *file = test_ok("sed -n '/^```text/,/^```$/p' \"$ROOT/docs/measurements.md\" | grep -v '```'");
  assert_string_equal(read_as("t (s), angle (°)", file), "1 -48.7|2 _|3 -35|");
}

RUN_TESTS(CASE(the_manuals_file_reads_as_it_says), CASE(every_spelling_reads_the_same),
          CASE(a_missing_measurement_is_a_gap), CASE(units_convert), CASE(a_table_may_have_one_column),
          CASE(whatever_is_doubtful_is_refused_with_its_place), CASE(a_study_reads_its_file),
          CASE(an_offset_applies_only_where_the_name_settles_it), CASE(closing_text_is_no_row),
          CASE(a_scale_in_a_heading_is_never_dropped), CASE(a_unit_outside_the_header_is_applied),
          CASE(names_match_by_case_then_by_spelling), CASE(times_are_seconds))
