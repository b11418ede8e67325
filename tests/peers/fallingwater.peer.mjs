// The pebbles and the water in plain JavaScript, at the resting picture's time.
import { assertClose, defaults, exported } from "./support.mjs";
import { benchRows, clamp, height, length, surfaces } from "./surface.mjs";

const SECONDS = 8;
export const finish = new Float64Array(7); // red, green, blue, and the bump and the glint in s and t
const bed = { height: 0.5, ds: 0.5, dt: 0.5, light: 0.5, tone: 0.5, hue: 0.5 };
const ground = { x: 0.5, y: 0.5, z: 0.5, ds: 0.5, dt: 0.5, cosine: 0.5 }; // in cells of the top layer
const swell = { value: 0.5, ds: 0.5, dt: 0.5 };
const chop = { ...swell };

const mix = (a, b, share) => a + (b - a) * share;
const fraction = (x) => x - Math.floor(x);
const saturated = (x) => clamp(x, 0, 1);

// The first draw of the stream "noise", as the model cuts it down.
function noiseKey(seed) {
  const wrap = (x) => BigInt.asUintN(64, x);
  const stir = (x, shift, by) => wrap((wrap(x) ^ (wrap(x) >> shift)) * by);
  const scramble = (x) => stir(stir(stir(x, 30n, 0xbf58476d1ce4e5b9n), 27n, 0x94d049bb133111ebn), 31n, 1n);
  const stream = [...Buffer.from("noise")].reduce((key, byte) => scramble(key + BigInt(byte)), scramble(seed + 1n));
  return Number(scramble(stream + 0x9e3779b97f4a7c15n) >> 41n);
}

function hash(column, row, key) {
  let x = (column + 1024 * row + Math.imul(key, 0x9e3779b9)) | 0;
  x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x >>> 8) / 16777216;
}

function cornerHash(column, row, key) {
  const x = (Math.imul(column, 0x7feb352d) + Math.imul(row + key, 0x9e3779b9)) | 0;
  return (Math.imul(x ^ (x >>> 15), 0x846ca68b) >>> 8) / 16777216;
}

// Symmetric orthogonal matrices: the diagonal, then yz, zx and xy.
const makeFrame = (norm, ...entries) => Float64Array.from(entries, (entry) => entry / norm);
const LOW = makeFrame(7, 2, -6, -3, 2, 6, 3);
const MIDDLE = makeFrame(9, 1, 7, 1, -4, 8, 4);
const HIGH = makeFrame(11, 2, 7, 2, -6, 9, 6);

// The ground's section through one lattice of ellipsoids, at `ground`.
function layPebbles(scale, blur, frame, level, key) {
  const xx = frame[0];
  const yy = frame[1];
  const zz = frame[2];
  const yz = frame[3];
  const zx = frame[4];
  const xy = frame[5];
  let u = scale * (xx * ground.x + xy * ground.y + zx * ground.z) + level;
  let v = scale * (xy * ground.x + yy * ground.y + yz * ground.z) + 0.13;
  let w = scale * (zx * ground.x + yz * ground.y + zz * ground.z);

  // The nearest site of a body-centred cubic lattice.
  let siteU = Math.floor(u);
  let siteV = Math.floor(v);
  let siteW = Math.floor(w);
  if (Math.abs(u - siteU - 0.5) + Math.abs(v - siteV - 0.5) + Math.abs(w - siteW - 0.5) > 0.75) {
    siteU += u - siteU > 0.5 ? 0.5 : -0.5;
    siteV += v - siteV > 0.5 ? 0.5 : -0.5;
    siteW += w - siteW > 0.5 ? 0.5 : -0.5;
  }
  u -= siteU + 0.5;
  v -= siteV + 0.5;
  w -= siteW + 0.5;

  const tone = hash(2 * siteU + 1048576 * 2 * siteW, 2 * siteV, key);
  const hue = fraction(tone * 32);
  const size = fraction(tone * 1024);
  const turn = fraction(tone * 32768);

  const offsetX = xx * u + xy * v + zx * w;
  const offsetY = xy * u + yy * v + yz * w;
  const squashX = 1.2 * turn - 0.6;
  const squashY = 0.65 * fraction(turn * 16);
  const squashed = offsetX * squashX + offsetY * squashY;
  const toRadii = 2.42 + 0.35 * size * size;
  const x = (offsetX + squashed * squashX) * toRadii;
  const y = (offsetY + squashed * squashY) * toRadii;
  const z = (zx * u + yz * v + zz * w) * toRadii;

  const buried = (z - ground.ds * x - ground.dt * y) * ground.cosine;
  const toSection = 1 / Math.sqrt(Math.max(1 - buried * buried, 0.2));
  const within = 1 - x * x - y * y - z * z;
  const cover = saturated(0.5 + within * toSection * (0.21 / (scale * blur)));
  const shadow = saturated(1 + 5 * within);
  bed.light = mix(bed.light * (1 - 0.6 * shadow * shadow), 0.3 + 0.7 * level, cover);
  if (cover === 0) return;

  const inside = within * toSection * toSection;
  const steep = (0.75 * inside - 1.25) * toSection;
  bed.height = mix(bed.height, level * (0.6 + 0.4 * inside), cover);
  bed.ds = mix(bed.ds, steep * (x + ground.ds * z), cover);
  bed.dt = mix(bed.dt, steep * (y + ground.dt * z), cover);
  bed.tone = mix(bed.tone, tone, cover);
  bed.hue = mix(bed.hue, hue, cover);
}

function ripples(into, x, y, c, s, drift, key) {
  let u = c * x + s * y - drift;
  let v = 0.62 * (c * y - s * x);
  const column = Math.floor(u);
  const low = Math.floor(v);
  const left = column & 255;
  const right = (left + 1) & 255;

  const corner = cornerHash(left, low, key);
  const along = cornerHash(right, low, key) - corner;
  const aside = cornerHash(left, low + 1, key) - corner;
  const twist = cornerHash(right, low + 1, key) - corner - along - aside;
  u -= column;
  v -= low;

  const easeU = u * u * (3 - 2 * u);
  const easeV = v * v * (3 - 2 * v);
  const du = 12 * u * (1 - u) * (along + twist * easeV);
  const dv = 0.62 * 12 * v * (1 - v) * (aside + twist * easeU);

  into.value = 2 * (corner + along * easeU + (aside + twist * easeU) * easeV) - 1;
  into.ds = c * du - s * dv;
  into.dt = s * du + c * dv;
}

function makePattern(surface) {
  const { slope_gain, speed, band, stone, ripple } = defaults("fallingwater");
  const reach = speed * SECONDS;
  const key = noiseKey(1n);
  const lean = surface === surfaces.qubert ? Math.SQRT2 : 0;
  const secant = length(1, lean);

  return (s, t, pixel) => {
    surface(s, t);
    const far = length(s + 5, t + 5);
    const descent = -(height.ds * (s + 5) + height.dt * (t + 5)) / (far + 1e-12);
    const behind = reach - Math.max(far - slope_gain * descent, 0);
    const depth = saturated(0.45 * behind);

    if (behind > -band) {
      ripples(swell, 2.1 * s, 2.1 * t, 0.87, 0.5, 2.3 * reach, key + 3);
      ripples(chop, 4.7 * s, 4.7 * t, 0.53, 0.85, 6.1 * reach, key + 400);
    }
    const wave = 0.6 * swell.value + 0.4 * chop.value;
    const waveS = ripple * (swell.ds + 0.8 * chop.ds);
    const waveT = ripple * (swell.dt + 0.8 * chop.dt);

    ground.x = (s + 0.06 * depth * waveS) / stone;
    ground.y = (t + 0.06 * depth * waveT) / stone;
    ground.z = (secant * height.z + lean * t) / stone;
    ground.ds = secant * height.ds;
    ground.dt = secant * height.dt + lean;
    ground.cosine = 1 / Math.sqrt(1 + ground.ds * ground.ds + ground.dt * ground.dt);
    const blur = 0.75 * Math.SQRT2 * pixel;

    bed.height = 0;
    bed.ds = 0;
    bed.dt = 0;
    bed.light = 0.34;
    bed.tone = 0.4;
    bed.hue = 0.4;
    layPebbles(1.2, blur / stone, LOW, 0.4, key);
    layPebbles(0.95, blur / stone, MIDDLE, 0.7, key + 1);
    layPebbles(0.8, blur / stone, HIGH, 1, key + 2);

    const wet = saturated(
      (behind + band * clamp(0.65 - 1.1 * bed.height + 0.7 * chop.value, -1, 1)) / (blur + 0.12 * band),
    );
    const inBand = saturated(1 - Math.abs(behind) / (2.6 * band));
    const foam =
      0.85 * wet * saturated(2.6 * inBand * (0.7 + 0.5 * bed.height - 1.3 * Math.abs(wave + 0.6 * chop.value)) - 0.6);

    const bright = bed.light * (0.5 + 0.36 * bed.tone * bed.tone);
    const warm = bed.hue * bed.hue;
    const r = bright * (1 + 0.2 * warm);
    const g = bright * (0.93 - 0.04 * warm);
    const b = bright * (0.82 - 0.28 * warm);

    const crest = saturated(1 - 2.6 * Math.abs(wave));
    const caustic = crest * crest * crest * crest;
    const murk = 0.45 + 0.55 * depth;

    finish[0] = mix(mix(r, r * (0.3 - 0.24 * depth) + (0.004 + 0.13 * caustic) * murk, wet), 0.9, foam);
    finish[1] = mix(mix(g, g * (0.56 - 0.28 * depth) + (0.1 + 0.25 * caustic) * murk, wet), 0.97, foam);
    finish[2] = mix(mix(b, b * (0.76 - 0.36 * depth) + (0.26 + 0.25 * caustic) * murk, wet), 1, foam);
    finish[3] = mix(0.6 * bed.ds, 0.5 * (0.6 * bed.ds + waveS), wet);
    finish[4] = mix(0.6 * bed.dt, 0.5 * (0.6 * bed.dt + waveT), wet);
    finish[5] = mix(bed.ds, waveS, wet);
    finish[6] = mix(bed.dt, waveT, wet);
    return wet;
  };
}

export function check() {
  for (const [name, surface] of Object.entries(surfaces)) {
    const pattern = makePattern(surface);
    const { distance, cover, red, blue } = exported("fallingwater", "front_slice", "--set", `surface=${name}`);
    const at = (far) => pattern(far * Math.cos(1) - 5, far * Math.sin(1) - 5, distance[1]);

    assertClose(`${name} cover`, cover, distance.map(at), 1e-3);
    assertClose(
      `${name} red`,
      red,
      distance.map((far) => (at(far), finish[0])),
      1e-3,
    );
    assertClose(
      `${name} blue`,
      blue,
      distance.map((far) => (at(far), finish[2])),
      1e-3,
    );
  }
}

export const bench = () => benchRows("fallingwater", makePattern, "--duration", SECONDS);
