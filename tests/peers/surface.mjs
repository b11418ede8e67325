// What the peers of the two surface patterns share: the surfaces with their partials, and the benchmark.
// Partials are worked out by hand, as one would in JavaScript, where dual numbers would allocate.
import { bestTime, fieldbook } from "./support.mjs";

export const height = { z: 0.5, ds: 0.5, dt: 0.5 }; // the last answer
export function clamp(x, least, most) {
  if (x < least) return least;
  return x > most ? most : x;
}

export const length = (x, y) => Math.sqrt(x * x + y * y);

function windmill(s, t) {
  const square = s * s + t * t;
  const hub = 1 + square;
  const vanes = s * t * (s * s - t * t);
  const fade = (2.8 * Math.exp(-square / 18)) / (hub * Math.sqrt(hub));
  const falling = vanes * (1 / 9 + 3 / hub);

  height.z = vanes * fade;
  height.ds = fade * (t * (3 * s * s - t * t) - s * falling);
  height.dt = fade * (s * (s * s - 3 * t * t) - t * falling);
}

// The six cubes round the nearest pit, as in the model, on a sheet that leans until their tops are level.
const SHARPNESS = 16;
const PIT_DEPTH = 2.5 * Math.sqrt(2 / 3);
const HIDDEN = Math.exp(-1.5 * SHARPNESS * PIT_DEPTH);
const ALONG = 2.5 * Math.sqrt(3);
const LEAN_COSINE = Math.sqrt(1 / 3);

function qubert(s, t) {
  let u = s / 2.5;
  let v = t / ALONG + 1 / 3;
  u -= Math.floor(u + 0.5);
  v -= Math.floor(v + 0.5);

  const otherU = u < 0 ? u + 0.5 : u - 0.5;
  const otherV = v < 0 ? v + 0.5 : v - 0.5;
  if (u * u + 3 * v * v >= otherU * otherU + 3 * otherV * otherV) {
    u = otherU;
    v = otherV;
  }

  const x = SHARPNESS * Math.sqrt(1.5) * 2.5 * u;
  const y = -SHARPNESS * Math.SQRT1_2 * ALONG * v;
  const a = Math.exp(2 * y);
  const b = Math.exp(x - y);
  const c = 1 / (a * b);

  const bc = 1 / (b + c);
  const ca = 1 / (c + a);
  const ab = 1 / (a + b);
  const nearA = 1 / (a + HIDDEN * (b + c));
  const nearB = 1 / (b + HIDDEN * (c + a));
  const nearC = 1 / (c + HIDDEN * (a + b));
  const sum = bc + ca + ab + nearA + nearB + nearC;

  const a2 = nearA * nearA;
  const b2 = nearB * nearB;
  const c2 = nearC * nearC;
  const onA = a * (ca * ca + ab * ab + a2 + HIDDEN * (b2 + c2));
  const onB = b * (bc * bc + ab * ab + b2 + HIDDEN * (c2 + a2));
  const onC = c * (bc * bc + ca * ca + c2 + HIDDEN * (a2 + b2));

  height.z = LEAN_COSINE * (Math.log(sum) / SHARPNESS - PIT_DEPTH - Math.SQRT2 * t);
  height.ds = (LEAN_COSINE * Math.sqrt(1.5) * (onC - onB)) / sum;
  height.dt = LEAN_COSINE * ((Math.SQRT1_2 * (2 * onA - onB - onC)) / sum - Math.SQRT2);
}

export const surfaces = { windmill, qubert };

// A pattern is a function of (s, t) and a pixel's width that returns its cover. This is `blue_share`.
export function covered(pattern, side) {
  const step = 10 / side;
  let sum = 0;
  for (let j = 0; j < side; j++)
    for (let i = 0; i < side; i++) sum += pattern((i + 0.5) * step - 5, (j + 0.5) * step - 5, step);
  return sum / (side * side);
}

export const blueShare = (study, ...options) =>
  JSON.parse(fieldbook("measure", study, "blue_share", "--json", ...options)).blue_share.value;

// Ours is the whole command on a large grid, less the same on a tiny one.
export function benchRows(study, makePattern, ...options) {
  const command = (surface, side) =>
    bestTime(
      () => blueShare(study, "--threads", 1, "--set", `surface=${surface}`, "--set", `samples=${side}`, ...options),
      3,
    );

  return Object.keys(surfaces).map((surface) => {
    const pattern = makePattern(surfaces[surface]);
    return {
      work: `${study} pattern, a point of the ${surface}, one core`,
      ours: (command(surface, 4096) - command(surface, 16)) / 4096 ** 2,
      peer: bestTime(() => covered(pattern, 700), 3) / 700 ** 2,
      target: 10,
    };
  });
}
