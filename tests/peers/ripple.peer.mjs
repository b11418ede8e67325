// The ripple picture as one would write it in JavaScript: the same warps, and the nearest four sources on each axis.
import { assertClose, benchOf, bestTime, defaults, exported } from "./support.mjs";

const TAU = 2 * Math.PI;
const CORE = 0.06;
const WOBBLE_WAVENUMBER = 1.75 * TAU;
const WIDTH = 1200;
const HEIGHT = 800;
const PIXEL = 1.7 / HEIGHT;

function smoothstep(from, to, x) {
  const share = Math.min(Math.max((x - from) / (to - from), 0), 1);
  return share * share * (3 - 2 * share);
}

const lean = (x, y, rim) => (2 * (x * x + y * y)) / (x * x + y * y + rim * rim);

// The shape at the end of a run, from its series.
function shapeAt(seconds, ...options) {
  const params = defaults("ripple");
  const names = ["energy", "strength", "pointer_x", "pointer_y", "ripple_phase", "twirl_phase", "drift_phase", "wobble_phase"];
  const series = exported("ripple", ...names, ...options, "--duration", seconds);
  const [energy, strength, pointerX, pointerY, ripple, twirl, drift, wobble] = names.map((name) => series[name].at(-1));

  const open = smoothstep(0, 0.7, energy);
  const rings = smoothstep(0.05, 0.75, energy);
  const spiral = smoothstep(0.5, 1, energy);
  const rim = 0.73 * params.pitch * Math.hypot(params.rx_open, params.ry_open);
  const driftX = spiral * params.drift_max * Math.cos(TAU * drift);
  const driftY = spiral * params.drift_max * Math.sin(TAU * drift);

  return {
    pitch: params.pitch, sigma: params.sigma, columns: params.grid_nx, rows: params.grid_ny,
    litX: params.rx_rest + (params.rx_open - params.rx_rest) * open,
    litY: params.ry_rest + (params.ry_open - params.ry_rest) * open,
    originX: strength * (pointerX - driftX * lean(pointerX, pointerY, rim)),
    originY: strength * (pointerY - driftY * lean(pointerX, pointerY, rim)),
    ripple: rings * params.ripple_max, wavenumber: TAU / params.wavelength, ripplePhase: TAU * ripple,
    rim, driftX, driftY, squeeze: rings * params.squeeze_max,
    twirl: spiral * params.twirl_max * Math.sin((Math.PI / 2) * Math.cos(TAU * twirl)),
    wobble: rings * params.wobble_max, wobblePhase: TAU * wobble,
    pointerX, pointerY, push: strength * params.cursor_push, pushRadius: params.cursor_radius,
  };
}

function axisSum(u, sigma, grid, lit) {
  let sum = 0;
  for (let index = Math.floor(u) - 1; index <= Math.floor(u) + 2; index++) {
    const weight = Math.abs(index) > grid ? 0 : smoothstep(0, 1, lit + 0.5 - Math.abs(index));
    sum += weight * Math.exp((-(u - index) * (u - index)) / (2 * sigma * sigma));
  }
  return sum;
}

function field(shape, viewX, viewY) {
  const square = (viewX - shape.pointerX) ** 2 + (viewY - shape.pointerY) ** 2;
  const push = (shape.push * Math.exp(-square / shape.pushRadius ** 2)) / Math.sqrt(square + CORE * CORE);
  const drift = lean(viewX, viewY, shape.rim);
  let x = viewX - push * (viewX - shape.pointerX) - drift * shape.driftX;
  let y = viewY - push * (viewY - shape.pointerY) - drift * shape.driftY;
  x += shape.wobble * Math.sin(WOBBLE_WAVENUMBER * viewY + shape.wobblePhase);
  y += shape.wobble * Math.cos(WOBBLE_WAVENUMBER * viewX - shape.wobblePhase);

  const radius = Math.sqrt((x - shape.originX) ** 2 + (y - shape.originY) ** 2 + CORE * CORE);
  const attenuation = 10 * shape.squeeze * Math.min((x * x + y * y) / (shape.rim * shape.rim), 2) ** 4;
  const wave = shape.ripple * Math.sin(shape.wavenumber * radius - shape.ripplePhase);
  const ring = wave / (radius * (1 + attenuation ** 4));
  x += ring * (x - shape.originX);
  y += ring * (y - shape.originY);

  const outward = Math.min((x * x + y * y) / (shape.rim * shape.rim), 2);
  const squeeze = 1 + shape.squeeze * outward * outward * outward * outward;
  x *= squeeze;
  y *= squeeze;

  const angle = (shape.twirl * Math.sqrt(x * x + y * y)) / shape.rim;
  const cosine = Math.cos(angle);
  const sine = Math.sin(angle);
  const u = (cosine * x + sine * y) / shape.pitch;
  const v = (cosine * y - sine * x) / shape.pitch;
  return axisSum(u, shape.sigma, shape.columns, shape.litX) * axisSum(v, shape.sigma, shape.rows, shape.litY);
}

export function check() {
  for (const options of [["--seed", 7], ["--control", "hover"]]) {
    const shape = shapeAt(4, ...options), { x, y, bloom } = exported("ripple", "field_map", ...options);
    assertClose("field", bloom, x.map((_, i) => field(shape, x[i], y[i])), 1e-5);
  }
}

// The peer only fills an array with the field. Our time also covers the edge, the colours and cairo's copy.
export function bench() {
  const shape = shapeAt(4), values = new Float32Array(WIDTH * HEIGHT);
  const peer = bestTime(() => {
    for (let row = 0; row < HEIGHT; row++)
      for (let column = 0; column < WIDTH; column++)
        values[row * WIDTH + column] = field(shape, (column - WIDTH / 2) * PIXEL, (row - HEIGHT / 2) * PIXEL);
  }, 3);
  const { cairo } = benchOf("ripple", "frames", "--threads", 1);
  return [{ work: "ripple field on the CPU, 1200x800, one core", ours: cairo.median_ms / 1000, peer, target: 10 }];
}
