// The ring pattern in plain JavaScript, with the slope taken at the shaded point.
import { assertClose, defaults, exported } from "./support.mjs";
import { benchRows, blueShare, clamp, covered, height, length, surfaces } from "./surface.mjs";

export const finish = new Float64Array(5); // red, green, blue, and the bump in s and t

function makePattern(surface) {
  const { rings, radius, gain, hole } = defaults("rings");
  const cells = rings + 1;
  const spacing = 10 / cells;

  return (s, t, pixel) => {
    surface(s, t);
    const outer = Math.min(radius + gain * length(height.ds, height.dt), 0.95);
    const half = (outer * (1 - hole)) / 2;

    const x = (s + 5) / spacing;
    const y = (t + 5) / spacing;
    const left = Math.floor(x);
    const low = Math.floor(y);

    let offset = 1e6;
    let outX = 0;
    let outY = 0;
    for (let j = Math.max(low, 1); j <= Math.min(low + 1, rings); j++)
      for (let i = Math.max(left, 1); i <= Math.min(left + 1, rings); i++) {
        const distance = length(x - i, y - j);
        const tried = distance - outer + half;
        if (Math.abs(tried) >= Math.abs(offset)) continue;

        offset = tried;
        outX = (x - i) / distance;
        outY = (y - j) / distance;
      }

    const sharpness = spacing / pixel;
    const outside = Math.abs(offset) - half;
    const cover = clamp(0.5 - outside * sharpness, 0, 1) - clamp(0.5 - (outside + 2 * half) * sharpness, 0, 1);
    const bevel = -0.55 * cover * clamp(offset / half, -1, 1);

    finish[0] = 0.78 - 0.768 * cover;
    finish[1] = 0.73 - 0.62 * cover;
    finish[2] = 0.63 - 0.21 * cover;
    finish[3] = bevel * outX;
    finish[4] = bevel * outY;
    return cover;
  };
}

export function check() {
  for (const [name, surface] of Object.entries(surfaces)) {
    const pattern = makePattern(surface);
    const options = ["--set", `surface=${name}`];
    const { s, t, cover } = exported("rings", "slice", ...options);

    assertClose(
      `${name} cover`,
      cover,
      s.map((_, i) => pattern(s[i], t[i], 10 / s.length)),
      1e-3,
    );
    assertClose(`${name} blue_share`, [blueShare("rings", ...options)], [covered(pattern, 256)], 1e-5);
  }
}

export const bench = () => benchRows("rings", makePattern);
