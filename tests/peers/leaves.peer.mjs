// The falling leaves as one would write them in JavaScript: the same motion in still air, on typed arrays.
import { assertClose, bestTime, defaults, exported, fieldbook, tickTime } from "./support.mjs";
import { hash } from "./grass.peer.mjs";

const DT = 1 / 120;
const [FALL, SLIP, SPIN, ROLL, PLACE] = [0, 1, 2, 7, 9];
const HALF_WIDTH = 1.78;
const HALF_HEIGHT = 1.28;
const EYE = 3;

function trait(identity, which, least, most) {
  const chance = hash((identity + Math.imul(which, 0x9e3779b9)) | 0);
  return least + (most - least) * chance;
}

// A large fall repeats a small one's leaves, which is quicker than reading each from the model.
function makeFall(count, ...options) {
  const params = defaults("leaves");
  const cast = exported("leaves", "cast", "--duration", 0, ...options);
  const column = (name) => Float64Array.from({ length: count }, (_, i) => cast[name][i % cast[name].length]);

  const [x, y, z, spin, roll] = ["x", "y", "z", "spin", "roll"].map(column);
  const identity = Int32Array.from(column("identity"));
  const fall = new Float64Array(count);
  const slip = new Float64Array(count);
  const spinRate = new Float64Array(count);
  const rollRate = new Float64Array(count);

  function endow(i) {
    fall[i] = params.fall_speed * trait(identity[i], FALL, 0.7, 1.3);
    slip[i] = params.slip_speed * trait(identity[i], SLIP, 0.6, 1.4);
    spinRate[i] = 2 * Math.PI * params.spin_rate * trait(identity[i], SPIN, 0.5, 1.5);
    rollRate[i] = 2 * Math.PI * params.roll_rate * trait(identity[i], ROLL, -1, 1);
  }

  function step() {
    for (let i = 0; i < count; i++) {
      roll[i] += rollRate[i] * DT;
      spin[i] += spinRate[i] * DT;
      x[i] += Math.sin(spin[i]) * slip[i] * DT;
      y[i] -= fall[i] * DT;

      const growth = 1 + z[i] / EYE;
      const edge = growth * HALF_WIDTH;
      if (Math.abs(x[i]) > edge) x[i] -= 2 * edge * Math.sign(x[i]);
      if (y[i] >= -growth * HALF_HEIGHT) continue;

      identity[i] = Math.imul(identity[i], 747796405) + 2891336453;
      x[i] = trait(identity[i], PLACE, -edge, edge);
      y[i] = growth * HALF_HEIGHT;
      endow(i);
    }
  }

  for (let i = 0; i < count; i++) endow(i);
  return { step, tracked: () => ({ x: x[0], y: y[0], width: Math.cos(spin[0]) }) };
}

// Long enough for the tracked leaf to be recycled.
export function check() {
  const options = ["--seed", 7];
  const fall = makeFall(1, ...options);
  const ours = exported("leaves", "x", "y", "width", "--duration", 10, ...options);

  const theirs = Array.from(ours.t, (_, tick) => {
    if (tick > 0) fall.step();
    return fall.tracked();
  });
  for (const name of ["x", "y", "width"]) assertClose(name, ours[name], theirs.map((leaf) => leaf[name]), 2e-4);
}

function peerTick(count, ticks) {
  const fall = makeFall(count);
  const seconds = bestTime(() => {
    for (let tick = 0; tick < ticks; tick++) fall.step();
  });
  return seconds / ticks;
}

function frameTime(...options) {
  const report = JSON.parse(fieldbook("bench", "leaves", "--only", "frames", "--json", ...options));
  return report.leaves.gl.median_ms / 1000;
}

export function bench() {
  const count = defaults("leaves").leaves;
  const million = ["--set", "leaves=1000000", "--duration", 0.5];

  const few = tickTime("leaves", "--threads", 1);
  const many = tickTime("leaves", ...million, "--threads", 1);
  const windy = tickTime("leaves", ...million, "--set", "air=windy");
  const cards = tickTime("leaves", ...million, "--set", "motion=card");
  const frame = frameTime("--set", "leaves=1000", "--set", "layers=1", "--set", "size=0.1");
  return [
    { work: `leaves step, ${count} leaves, one core`, ours: few, peer: peerTick(count, 1200), target: 10 },
    { work: "leaves step, 1,000,000 leaves, one core", ours: many, peer: peerTick(1e6, 4), target: 10 },
    { work: "leaves step, 1,000,000 leaves in wind", ours: windy, budget: DT },
    { work: "leaves step, 1,000,000 falling cards", ours: cards, budget: DT },
    { work: "leaves frame, 1,000 leaves 40 px long", ours: frame, budget: 1 / 60 },
  ];
}
