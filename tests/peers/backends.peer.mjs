// What a worker adds to a run, and what large states and many input files cost in memory and on the disk.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { bytesIn, make, remove } from "./project.mjs";
import { bestTimeAfter, fieldbook, run, scratch } from "./support.mjs";

const RUN_COUNT = 1000;

const RELAX = "for (size_t i = 0; i < STATE_SIZE / sizeof *cells; i++) cells[i] = 0.9 * cells[i] + (double)step->seed";
const READ_OWN_FILE = `char path[40];
  snprintf(path, sizeof path, "data/%d", (int)step->seed);
  FILE *file = fopen(path, "r");
  *cells = fgetc(file);
  fclose(file)`;

// Each study's state size and step.
const STUDIES = {
  pure: [8, "++*cells"],
  global: [8, "static int calls; *cells = ++calls"],
  reader: [8, READ_OWN_FILE],
  medium: [8e6, RELAX],
  large: [32e6, RELAX],
};

const formatStudy = (name, stateSize, step) => `#include "kit/fieldbook.h"
#include <stdio.h>
constexpr size_t STATE_SIZE = ${stateSize};
static bool advance(const fb_step *step) {
  double *cells = step->state;
  ${step};
  return true;
}
static double sample_first(const fb_moment *now) { return *(const double *)now->state; }
static double get_peak(fb_run *run) { return fb_most(fb_series(run, "cell")); }
static const fb_model model = {.clock = {.unit = "s", .dt = 1}, .state_size = STATE_SIZE, .step = advance};
static const fb_series_def series[] = {{.name = "cell", .unit = "", .help = "the first", .sample = sample_first}, {0}};
static const fb_measure_def measures[] = {{.name = "peak", .unit = "", .help = "of it", .compute = get_peak}, {0}};
const fb_study ${name}_study = {.name = "${name}", .summary = "Cells", .model = &model, .duration = 10, .series = series,
                                .measures = measures};
`;

function createProject() {
  const directory = `${scratch}/backends`;
  fieldbook("new", directory);
  mkdirSync(`${directory}/data`);
  for (let seed = 1; seed <= RUN_COUNT; seed++) writeFileSync(`${directory}/data/${seed}`, `${seed}`);
  for (const [name, [stateSize, step]] of Object.entries(STUDIES))
    writeFileSync(`${directory}/studies/${name}.c`, formatStudy(name, stateSize, step));

  make(directory);
  return directory;
}

export function* bench() {
  const directory = createProject();
  const program = `${directory}/build/backends`;
  const emptyStore = () => remove(directory, "build/store");
  const sweep = (study, count, ...options) => run(program, ["measure", study, "peak", "--seeds", `1..${count}`, ...options], directory);
  const timeRun = (study) => bestTimeAfter(emptyStore, () => sweep(study, RUN_COUNT, "--threads", 1), 3) / RUN_COUNT;
  yield { work: "what a worker adds to a run", ours: timeRun("global") - timeRun("pure"), budget: 2e-3 };

  function measureStore(...sweepArguments) {
    emptyStore();
    sweep(...sweepArguments);
    return bytesIn(`${directory}/build/store`);
  }
  const readerBytes = measureStore("reader", RUN_COUNT);
  yield { work: "1,000 runs that each read their own file: disk", bytes: readerBytes };
  yield { work: "the same, against 100", growth: readerBytes / measureStore("reader", RUN_COUNT / 10), most: 11 };
  yield { work: "8 runs with a 32 MB state: disk", bytes: measureStore("large", 8, "--duration", 400) };

  for (const count of [64, 256]) {
    emptyStore();
    run("time", ["-f", "%M", "-o", "peak", program, "measure", "medium", `= mean(cell[seeds=1..${count}])`], directory);
    yield { work: `a series over ${count} seeds with an 8 MB state: memory`, bytes: 1024 * Number(readFileSync(`${directory}/peak`, "utf8")) };
  }
}
