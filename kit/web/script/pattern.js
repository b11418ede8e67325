// cairo's sources: colours, gradients and images. Each gives a canvas's fill style, for a map from its own space to the
// space that the canvas draws in.

const EXTEND = { NONE: 0, REPEAT: 1, REFLECT: 2, PAD: 3 };
const FILTER = { FAST: 0, GOOD: 1, BEST: 2, NEAREST: 3, BILINEAR: 4 };

const cssColour = (red, green, blue, alpha = 1) =>
  `rgba(${Math.round(255 * red)},${Math.round(255 * green)},${Math.round(255 * blue)},${alpha})`;

class Pattern extends Counted {
  matrix = IDENTITY; // from user space to its own
  extend = EXTEND.PAD;
  filter = FILTER.GOOD;
}

class Solid extends Pattern {
  constructor(world, ...colour) {
    super(world);
    this.colour = cssColour(...colour);
  }

  style() {
    return this.colour;
  }
}

class Gradient extends Pattern {
  stops = [];

  constructor(world, ...geometry) {
    super(world);
    this.geometry = geometry;
  }

  addStop(place, red, green, blue, alpha = 1) {
    this.stops.push({ place: Math.min(Math.max(place, 0), 1), colour: [red, green, blue, alpha] });
  }

  // A canvas's gradient has one period and is padded. Other kinds are laid out over several periods.
  get periods() {
    const REPEATS = 32; // on each side
    const repeats = this.extend === EXTEND.REPEAT || this.extend === EXTEND.REFLECT;
    return repeats ? { first: -REPEATS, last: REPEATS } : { first: 0, last: 1 };
  }

  // In order, over whole periods.
  #stopsBetween(first, last) {
    const period = [...this.stops].sort((a, b) => a.place - b.place);
    const mirrored = period.map(({ place, colour }) => ({ place: 1 - place, colour })).reverse();

    const stops = [];
    for (let start = Math.floor(first); start < last; start++) {
      const mirrors = this.extend === EXTEND.REFLECT && start % 2 !== 0;
      for (const { place, colour } of mirrors ? mirrored : period) stops.push({ place: start + place, colour });
    }
    return stops;
  }

  withStops(gradient, { first, last }) {
    const all = this.#stopsBetween(first, last);
    const stops = all.filter(({ place }) => place >= first);

    // A first period that is cut short begins between two stops.
    const before = all[all.length - stops.length - 1];
    if (before && stops.length) {
      const share = (first - before.place) / (stops[0].place - before.place);
      const colour = before.colour.map((level, i) => level + share * (stops[0].colour[i] - level));
      stops.unshift({ place: first, colour });
    }

    const bounded = this.extend === EXTEND.NONE;
    if (bounded) gradient.addColorStop(0, "transparent");
    for (const { place, colour } of stops)
      gradient.addColorStop((place - first) / (last - first), cssColour(...colour));
    if (bounded) gradient.addColorStop(1, "transparent");
    return gradient;
  }
}

class LinearGradient extends Gradient {
  // Under a shear, the lines of one colour stay parallel, but are no longer square to the mapped axis.
  style(context, map) {
    const [x0, y0, x1, y1] = this.geometry;
    const [x, y] = mapPoint(map, x0, y0);
    const [alongX, alongY] = mapDistance(map, x1 - x0, y1 - y0);
    const [levelX, levelY] = mapDistance(map, y0 - y1, x1 - x0);

    const reach = (alongX * levelY - alongY * levelX) / (levelX * levelX + levelY * levelY);
    const dx = reach * levelY;
    const dy = -reach * levelX;
    if (!Number.isFinite(x + y + dx + dy)) return cssColour(...(this.stops.at(-1)?.colour ?? [0, 0, 0, 0]));

    const { first, last } = this.periods;
    const gradient = context.createLinearGradient(x + first * dx, y + first * dy, x + last * dx, y + last * dy);
    return this.withStops(gradient, { first, last });
  }
}

class RadialGradient extends Gradient {
  // Exact for a map that keeps circles round.
  style(context, map) {
    const [x0, y0, r0, x1, y1, r1] = this.geometry;
    const scale = Math.sqrt(Math.abs(determinant(map)));
    const circleAt = (along) => [
      ...mapPoint(map, x0 + along * (x1 - x0), y0 + along * (y1 - y0)),
      scale * Math.max(r0 + along * (r1 - r0), 0),
    ];

    // No circle has less than no radius.
    let { first, last } = this.periods;
    if (r1 > r0) first = Math.max(first, r0 / (r0 - r1));
    const circles = [...circleAt(first), ...circleAt(last)];
    if (!circles.every(Number.isFinite)) return "transparent";
    return this.withStops(context.createRadialGradient(...circles), { first, last });
  }
}

class ImagePattern extends Pattern {
  extend = EXTEND.NONE;

  constructor(world, surface) {
    super(world);
    this.surface = surface.hold();
  }

  release() {
    this.surface.drop();
  }

  // From the image's real pixels.
  placed(map) {
    const [across, down] = this.surface.scale;
    return chained(scaling(1 / across, 1 / down), map);
  }

  setSmoothing(context) {
    context.imageSmoothingEnabled = this.filter !== FILTER.NEAREST && this.filter !== FILTER.FAST;
    context.imageSmoothingQuality = this.filter === FILTER.BILINEAR ? "low" : "medium";
  }

  #mirrored() {
    const { width, height, canvas } = this.surface;
    const context = newCanvas(2 * width, 2 * height).getContext("2d");
    for (const across of [1, -1])
      for (const down of [1, -1]) {
        context.setTransform(across, 0, 0, down, width, height);
        context.drawImage(canvas, -width, -height);
      }
    return context.canvas;
  }

  get repeats() {
    return this.extend === EXTEND.REPEAT || this.extend === EXTEND.REFLECT;
  }

  style(context, map) {
    const tile = this.extend === EXTEND.REFLECT ? this.#mirrored() : this.surface.canvas;
    const pattern = context.createPattern(tile, this.repeats ? "repeat" : "no-repeat");
    pattern.setTransform(new DOMMatrix(this.placed(map)));
    this.setSmoothing(context);
    return pattern;
  }

  // Draws the image itself and, if it is padded, stretches its edges to the corners of `bounds`.
  stamp(context, map, bounds) {
    const { width, height, canvas } = this.surface;
    const placed = this.placed(map);
    context.setTransform(...placed);
    this.setSmoothing(context);
    if (this.extend !== EXTEND.PAD) {
      context.drawImage(canvas, 0, 0);
      return;
    }

    const back = inverse(placed);
    const corners = [bounds.left, bounds.right].flatMap((x) =>
      [bounds.top, bounds.bottom].map((y) => mapPoint(back, x, y)),
    );
    const across = marginsFor(
      width,
      corners.map(([x]) => x),
    );
    const down = marginsFor(
      height,
      corners.map(([, y]) => y),
    );
    context.drawImage(padded(canvas, across, down), -across.before, -down.before);
  }
}

// The whole pixels that an image needs before and after itself, along one axis, to reach these places.
function marginsFor(length, places) {
  const SLACK = 0.01;
  const WIDEST = 4096;
  const whole = (reach) => (reach > SLACK ? Math.min(Math.ceil(reach), WIDEST) : 0);
  return { before: whole(-Math.min(...places)), length, after: whole(Math.max(...places) - length) };
}

function padded(canvas, across, down) {
  const total = ({ before, length, after }) => before + length + after;
  if (total(across) === canvas.width && total(down) === canvas.height) return canvas;

  // `count` pixels at `from` go to `size` pixels at `to`.
  const spans = ({ before, length, after }) => [
    { from: 0, count: 1, to: 0, size: before },
    { from: 0, count: length, to: before, size: length },
    { from: length - 1, count: 1, to: before + length, size: after },
  ];

  const context = newCanvas(total(across), total(down)).getContext("2d");
  context.imageSmoothingEnabled = false;
  for (const x of spans(across))
    for (const y of spans(down))
      context.drawImage(canvas, x.from, y.from, x.count, y.count, x.to, y.to, x.size, y.size);
  return context.canvas;
}

function patternCalls(world) {
  const { memory, handles } = world;
  const get = (handle) => handles.get(handle);
  const setter = (property) => (pattern, value) => Object.assign(get(pattern), { [property]: value });

  return {
    cairo_pattern_create_rgb: (...colour) => new Solid(world, ...colour).handle,
    cairo_pattern_create_rgba: (...colour) => new Solid(world, ...colour).handle,
    cairo_pattern_create_linear: (...geometry) => new LinearGradient(world, ...geometry).handle,
    cairo_pattern_create_radial: (...geometry) => new RadialGradient(world, ...geometry).handle,
    cairo_pattern_create_for_surface: (surface) => new ImagePattern(world, get(surface)).handle,
    cairo_pattern_add_color_stop_rgb: (pattern, ...stop) => get(pattern).addStop(...stop),
    cairo_pattern_add_color_stop_rgba: (pattern, ...stop) => get(pattern).addStop(...stop),
    cairo_pattern_set_extend: setter("extend"),
    cairo_pattern_set_filter: setter("filter"),
    cairo_pattern_set_matrix: (pattern, matrix) => setter("matrix")(pattern, readMatrix(memory, matrix)),
    cairo_pattern_get_matrix: (pattern, matrix) => writeMatrix(memory, matrix, get(pattern).matrix),
    cairo_pattern_reference: (pattern) => get(pattern)?.hold().handle ?? 0,
    cairo_pattern_destroy: (pattern) => get(pattern)?.drop(),
    cairo_pattern_status: () => 0,
  };
}
