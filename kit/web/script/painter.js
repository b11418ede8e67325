// A cairo_t. It keeps its own state, and sets the canvas's afresh for each mark, since several may share a surface.

// By cairo's number. The first two, CLEAR and SOURCE, have no twin: a canvas's would reach outside the shape.
const OPERATORS = [
  ...["clear", "source", "source-over", "source-in", "source-out", "source-atop"],
  ...[
    "nothing",
    "destination-over",
    "destination-in",
    "destination-out",
    "destination-atop",
    "xor",
    "lighter",
    "saturate",
  ],
  ...["multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light", "soft-light"],
  ...["difference", "exclusion", "hue", "saturation", "color", "luminosity"],
];

// A path in the surface's real pixels.
class Outline {
  path = new Path2D();
  point = null; // the current one
  #start = null; // of the present piece
  bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

  #reach([x, y]) {
    const { bounds } = this;
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.bottom = Math.max(bounds.bottom, y);
  }

  moveTo(point) {
    this.path.moveTo(point[0], point[1]);
    this.#reach(point);
    this.#start = point;
    this.point = point;
  }

  lineTo(point) {
    if (!this.point) return this.moveTo(point);

    this.path.lineTo(point[0], point[1]);
    this.#reach(point);
    this.point = point;
  }

  curveTo(first, second, end) {
    if (!this.point) this.moveTo(first);

    this.path.bezierCurveTo(first[0], first[1], second[0], second[1], end[0], end[1]);
    this.#reach(first);
    this.#reach(second);
    this.#reach(end);
    this.point = end;
  }

  close() {
    if (!this.point) return;
    this.path.closePath();
    this.point = this.#start;
  }

  // The same path, for a canvas that draws through `map`.
  pathUnder(map) {
    if (map === IDENTITY) return this.path;

    const path = new Path2D();
    path.addPath(this.path, new DOMMatrix(inverse(map)));
    return path;
  }
}

class Painter extends Counted {
  outline = new Outline();
  #saved = [];

  constructor(world, surface) {
    super(world);
    this.surface = surface.hold();

    this.state = {
      target: surface, // or a group
      matrix: IDENTITY,
      toPixels: scaling(...surface.scale),
      source: new Solid(world, 0, 0, 0),
      sourceToPixels: IDENTITY, // as it was when the source was set
      clip: null,
      operator: "source-over",
      rule: "nonzero",
      lineWidth: 2,
      lineCap: "butt",
      lineJoin: "miter",
      miterLimit: 10,
      dashes: [],
      lineDashOffset: 0,
    };
  }

  release() {
    while (this.#saved.length) this.restore();
    this.state.source.drop();
    this.surface.drop();
  }

  save() {
    this.#saved.push({ ...this.state });
    this.state.source.hold();
  }

  restore() {
    if (!this.#saved.length) throw new Error("cairo_restore has no cairo_save");
    this.state.source.drop();
    this.state = this.#saved.pop();
  }

  setMatrix(matrix) {
    this.state.matrix = matrix;
    this.state.toPixels = chained(matrix, scaling(...this.surface.scale));
  }

  transform(first) {
    this.setMatrix(chained(first, this.state.matrix));
  }

  // Takes over a reference to the pattern.
  setSource(pattern) {
    this.state.source.drop();
    this.state.source = pattern;
    this.state.sourceToPixels = this.state.toPixels;
  }

  // Paths.

  at(x, y) {
    return mapPoint(this.state.toPixels, x, y);
  }

  fromHere(dx, dy) {
    const [x, y] = this.outline.point;
    const [across, down] = mapDistance(this.state.toPixels, dx, dy);
    return [x + across, y + down];
  }

  rectangle(x, y, width, height) {
    this.outline.moveTo(this.at(x, y));
    this.outline.lineTo(this.at(x + width, y));
    this.outline.lineTo(this.at(x + width, y + height));
    this.outline.lineTo(this.at(x, y + height));
    this.outline.close();
  }

  // In eighths of a turn, each a Bézier curve. `direction` is 1 or -1.
  arc(x, y, radius, from, to, direction) {
    const TURN = 2 * Math.PI;
    const MOST_TURNS = 64;
    let sweep = direction * (to - from);
    if (!Number.isFinite(sweep)) return;
    if (sweep < 0) sweep -= TURN * Math.floor(sweep / TURN);
    if (sweep > MOST_TURNS * TURN) sweep = MOST_TURNS * TURN + (sweep % TURN);

    const pieces = Math.ceil(sweep / (TURN / 8));
    const step = (direction * sweep) / pieces;
    const handle = (4 / 3) * Math.tan(step / 4);
    const reach = Math.max(radius, 0);
    const beside = (angle, along) => {
      const cosine = reach * Math.cos(angle);
      const sine = reach * Math.sin(angle);
      return this.at(x + cosine - along * sine, y + sine + along * cosine);
    };

    this.outline.lineTo(beside(from, 0));
    for (let i = 0; i < pieces; i++) {
      const start = from + i * step;
      this.outline.curveTo(beside(start, handle), beside(start + step, -handle), beside(start + step, 0));
    }
  }

  newPath() {
    this.outline = new Outline();
  }

  clip() {
    const { state } = this;
    state.clip = { path: new Path2D(this.outline.path), rule: state.rule, outside: state.clip };
  }

  // Marks.

  get #sourceMap() {
    const { source, sourceToPixels } = this.state;
    return source.matrix === IDENTITY ? sourceToPixels : chained(inverse(source.matrix), sourceToPixels);
  }

  // Calls `shape` to make a mark through the map `space`, with the source as the canvas's style. `colour`, if it is
  // given, lays the source down instead.
  mark({ space, alpha = 1, shape, colour }) {
    const { target, clip, operator, source } = this.state;
    if (operator === "nothing" || (space !== IDENTITY && !isInvertible(space))) return;
    if (operator === "saturate") throw new Error("cairo's operator SATURATE is not to be had on a page");

    const context = target.contextWithin(clip);
    context.globalAlpha = alpha;
    context.setTransform(...space);

    const replaces = operator === "clear" || operator === "source";
    if (replaces) {
      context.globalCompositeOperation = "destination-out";
      shape(context, "black");
    }
    if (operator === "clear") return;

    context.globalCompositeOperation = replaces ? "lighter" : operator;
    if (colour) return colour(context);

    const map = space === IDENTITY ? this.#sourceMap : chained(this.#sourceMap, inverse(space));
    shape(context, source.style(context, map));
  }

  // With no outline, all that the clip leaves.
  fill(outline, alpha = 1) {
    const { source, rule } = this.state;
    const area = outline ?? this.#everywhere();
    const space = source instanceof RadialGradient ? this.#sourceMap : IDENTITY;

    const shape = (context, style) => {
      context.fillStyle = style;
      context.fill(area.pathUnder(space), rule);
    };

    const stamp = (context) => {
      context.save();
      if (outline) context.clip(outline.path, rule);
      source.stamp(context, this.#sourceMap, area.bounds);
      context.restore();
    };

    const stamped = source instanceof ImagePattern && !source.repeats;
    this.mark({ space, alpha, shape, colour: stamped ? stamp : undefined });
  }

  #everywhere() {
    const { width, height } = this.state.target;
    const outline = new Outline();
    for (const corner of [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ])
      outline.lineTo(corner);
    return outline;
  }

  stroke() {
    const { toPixels, lineWidth, lineCap, lineJoin, miterLimit, dashes, lineDashOffset } = this.state;
    if (!(lineWidth > 0)) return;

    const shape = (context, strokeStyle) => {
      Object.assign(context, { strokeStyle, lineWidth, lineCap, lineJoin, miterLimit, lineDashOffset });
      context.setLineDash(dashes);
      context.stroke(this.outline.pathUnder(toPixels));
    };
    this.mark({ space: toPixels, shape });
  }

  // Groups.

  pushGroup() {
    const { width, height, scale } = this.surface;
    this.save();
    this.state.target = new Surface(this.world, { format: FORMAT.ARGB32, width, height });
    this.state.target.scale = scale;
  }

  popGroup() {
    const group = this.state.target;
    const pattern = new ImagePattern(this.world, group);
    this.restore();
    group.drop();

    pattern.matrix = this.state.matrix;
    return pattern;
  }

  mask(pattern) {
    this.pushGroup();
    this.state.operator = "source-over";
    this.state.clip = null; // its soft edge must count only once
    this.fill(null);

    this.pushGroup();
    this.setSource(pattern.hold());
    this.fill(null);
    this.setSource(this.popGroup());
    this.state.operator = "destination-in";
    this.fill(null);

    const masked = this.popGroup();
    this.save();
    this.setSource(masked);
    this.fill(null);
    this.restore();
  }
}
