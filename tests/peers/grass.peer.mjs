// The grass model as one would write it in JavaScript: the same equations, on typed arrays.
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { assertClose, bestTime, binary, defaults, exported, fieldbook, scratch, tickTime, tickTimeOf } from "./support.mjs";

const DT = 1 / 120;
const PACE = [1, 0.98, 1.02];
const SLANT = [0.35, 0.2, 0.3];

export function hash(x) {
  x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x >>> 8) / 16777216;
}

function noise(cell, x) {
  const below = Math.floor(x);
  const share = x - below;
  const left = hash((cell + below) | 0);
  const right = hash((cell + below + 1) | 0);
  return 2 * (left + (right - left) * share * share * (3 - 2 * share)) - 1;
}

function design({ segments, stiffness, taper, mass, gravity }) {
  const link = 1 / segments;
  const compliance = new Float64Array(segments);
  let [strain, inertia, slope, shift, softest] = [0, 0, 0, 0, 0];

  for (let j = 0; j < segments; j++) {
    const above = 1 - j * link;
    compliance[j] = (j ? link : link / 2) / (stiffness * above ** taper);

    const sag = (compliance[j] * above * above) / 2;
    softest = Math.max(softest, sag);
    strain += (sag * sag) / compliance[j];
    slope += sag;
    inertia += link * (shift + (slope * link) / 2) ** 2;
    shift += slope * link;
  }
  return { compliance, weight: gravity / softest, frequency: Math.sqrt(strain / inertia / mass) };
}

// The step is one function, as someone who wanted it quick would write it.
function makeField(...options) {
  const params = defaults("grass");
  const { segments, drag, damping, clamp, shear } = params;
  const { compliance, weight, frequency } = design(params);

  const { x, z, length, stiffness, lean, tracked } = exported("grass", "blades", "--duration", 0, ...options);
  const count = x.length;
  const natural = length.map((metres, i) => (frequency * Math.sqrt(stiffness[i])) / (metres * metres));
  const give = length.map((metres, i) => metres / stiffness[i]);

  const waves = exported("grass", "waves", "--duration", 0, ...options);
  const { amplitude, phase } = waves;
  const wavenumber = waves.wavelength.map((wavelength) => (2 * Math.PI) / wavelength);
  const cell = waves.noise_cell[0] | 0;

  const bend = new Float64Array(count * segments);
  const rate = new Float64Array(count * segments);
  const sine = new Float64Array(segments);
  const cosine = new Float64Array(segments);
  const force = new Float64Array(segments);
  let time = 0;

  function step() {
    time += DT;
    const travel = params.gust_speed * time;

    for (let i = 0; i < count; i++) {
      const link = length[i] / segments;
      const first = i * segments;

      let wind = params.wind_speed + 0.4 * noise(cell, (travel - x[i]) / 9);
      for (let w = 0; w < 3; w++) {
        wind += amplitude[w] * Math.sin(wavenumber[w] * (x[i] + SLANT[w] * z[i] - PACE[w] * travel) - phase[w]);
      }

      let angle = lean[i];
      let spin = 0;
      let height = 0;
      let speedX = 0;
      let speedY = 0;
      for (let j = 0; j < segments; j++) {
        angle += bend[first + j];
        spin += rate[first + j];
        const s = Math.sin(angle);
        const c = Math.cos(angle);
        sine[j] = s;
        cosine[j] = c;

        const air = wind * (1 + shear * (Math.max(height + (link * c) / 2, 0) - 1)) * c;
        const felt = air - (speedX * c - speedY * s + (spin * link) / 2);
        force[j] = drag * link * Math.abs(felt) * felt;

        height += link * c;
        speedX += spin * link * c;
        speedY -= spin * link * s;
      }

      let torque = 0;
      let downwind = 0;
      let downward = 0;
      for (let j = segments - 1; j >= 0; j--) {
        torque += link * (cosine[j] * downwind + sine[j] * (downward + (weight * link) / 2) + force[j] / 2);
        downwind += force[j] * cosine[j];
        downward += force[j] * sine[j] + weight * link;

        const k = first + j;
        const gap = torque * compliance[j] * give[i] - bend[k];
        rate[k] += DT * natural[i] * (natural[i] * gap - 2 * damping * rate[k]);
        bend[k] += DT * rate[k];
        if (Math.abs(bend[k]) > clamp) {
          bend[k] = Math.sign(bend[k]) * clamp;
          rate[k] = 0;
        }
      }
    }
  }

  const watched = tracked.indexOf(1) * segments;
  const tip = () => bend.subarray(watched, watched + segments).reduce((a, b) => a + b);
  return { step, tip };
}

export function check() {
  const options = ["--seed", 7, "--set", "blades=70"];
  const field = makeField(...options);
  const ours = exported("grass", "tip", "--duration", 10, ...options).tip;

  const theirs = ours.map((_, tick) => {
    if (tick > 0) field.step();
    return field.tip();
  });
  assertClose("tip", ours, theirs, 1e-4);
}

function peerTick(blades, ticks) {
  const field = makeField("--set", `blades=${blades}`);
  const seconds = bestTime(() => {
    for (let tick = 0; tick < ticks; tick++) field.step();
  });
  return seconds / ticks;
}

function writeField(path) {
  const params = defaults("grass");
  const blades = exported("grass", "blades");
  const waves = exported("grass", "waves");
  const field = { ...params, ...design(params), ...blades, ...waves, pace: PACE, slant: SLANT };
  writeFileSync(path, JSON.stringify(field, (_, value) => (value instanceof Float64Array ? [...value] : value)));
}

function lagAndCorrelation(...options) {
  const { lag, correlation } = JSON.parse(fieldbook("measure", "grass", "lag", "correlation", "--json", ...options));
  return [lag.value, correlation.value];
}

// Whole processes, from nothing to the figure on disk. Debian's Python is the one that has its packages.
function lagFigure() {
  const script = new URL("grass_lag.py", import.meta.url).pathname;
  const python = () => execFileSync("/usr/bin/python3", [script, `${scratch}/field.json`, `${scratch}/peer.svg`]);
  writeField(`${scratch}/field.json`);

  const measures = [...lagAndCorrelation(), ...lagAndCorrelation("--control", "dynamics-off")];
  assertClose("NumPy's measures", measures, JSON.parse(python()), 1e-4);

  let round = 0;
  const ours = bestTime(() => fieldbook("figures", "grass", "--only", "lag", "--out", `${scratch}/lag-${round++}`));
  return { work: "grass lag figure and measures, against NumPy", ours, peer: bestTime(python, 2), target: 20 };
}

export function bench() {
  const large = ["--set", "blades=100000", "--duration", 2];
  const small = tickTime("grass", "--threads", 1);
  const alone = tickTime("grass", ...large, "--threads", 1);
  const shared = tickTime("grass", ...large, "--threads", 2);
  const peer = peerTick(100000, 10);

  const heldToAvx2 = [resolve(binary, "../variants/avx2")].filter(existsSync).map((program) => ({
    work: "grass step, 100,000 blades, one core held to AVX2",
    ours: tickTimeOf(program, "grass", ...large, "--threads", 1),
    peer,
    target: 25,
  }));
  return [
    { work: "grass step, 840 blades, one core", ours: small, peer: peerTick(840, 1200), target: 40 },
    { work: "grass step, 100,000 blades, one core", ours: alone, peer, target: 40 },
    ...heldToAvx2,
    { work: "grass step, 100,000 blades, two cores", ours: shared, peer, target: 70 },
    { work: "grass step, two cores against one", ours: shared, peer: alone, target: 1.7 },
    lagFigure(),
  ];
}
