// The taro model as one would write it in JavaScript: typed arrays, and a grid to find the beads that touch.
// It has the playful register with no hands and no words.
const DT = 1 / 120;
const PAGE_WIDTH = 900;
const PAGE_HEIGHT = 800;
const JOIN_X = 425;
const JOIN_Y = 402;
const CUP = 0.0013;
const FULL_DIP = 0.34;
const DRIP_RADIUS = 14.5;
const FIELDS = ["area", "x", "y", "radius", "vx", "vy", "stretchX", "stretchY", "rateX", "rateY"];

const areaOf = (radius) => Math.PI * radius * radius;
const orRest = (x) => (Math.abs(x) < 1e-6 ? 0 : x);
const clamp = (x, least, most) => Math.min(Math.max(x, least), most);

function scramble(x) {
  x = BigInt.asUintN(64, (x ^ (x >> 30n)) * 0xbf58476d1ce4e5b9n);
  x = BigInt.asUintN(64, (x ^ (x >> 27n)) * 0x94d049bb133111ebn);
  return x ^ (x >> 31n);
}

class Random {
  constructor(counter) {
    this.counter = counter;
  }

  static named(seed, name) {
    return new Random([...name].reduce((key, letter) => scramble(key + BigInt(letter.charCodeAt(0))), scramble(BigInt(seed + 1))));
  }

  bits() {
    this.counter = BigInt.asUintN(64, this.counter + 0x9e3779b97f4a7c15n);
    return scramble(this.counter);
  }

  between(from, to) {
    return from + (to - from) * Number(this.bits() >> 11n) * 2 ** -53;
  }
}

function eighthPower(x) {
  const fourth = x * x * x * x;
  return fourth * fourth;
}

// How far inside the leaf's edge a point of the page is.
function inside(x, y) {
  const dx = x - JOIN_X;
  const dy = y - JOIN_Y;
  const distance = Math.sqrt(dx * dx + dy * dy);
  const cosine = clamp((0.8 * dx + 0.6 * dy) / (distance + 1e-9), -1, 1);
  const tip = eighthPower(1 - Math.sqrt(0.5 - 0.5 * cosine));
  const notch = eighthPower(1 - Math.sqrt(0.5 + 0.5 * cosine));

  return 278 + cosine * (88 * cosine - 14) + tip * (74 + 44 * tip * tip * tip) - 250 * notch - distance;
}

function aim(random, radius) {
  for (;;) {
    const x = Math.fround(random.between(0, PAGE_WIDTH));
    const y = Math.fround(random.between(0, PAGE_HEIGHT));
    if (inside(x, y) > 2 * radius) return { x, y, radius };
  }
}

// Beads of mist that keep clear of one another, by rows.
export function mistOf(params, seed) {
  const random = Random.named(seed, "mist");
  const largest = Math.min(params.capacity * Math.sqrt(0.25 / params.mist), 2.4);
  const cellOf = (place) => Math.floor(place / (2.5 * largest));
  const cells = new Map();
  const beads = [];

  while (beads.length < params.mist) {
    const bead = aim(random, Math.fround(largest * random.between(0.6, 1)));
    const cell = cellOf(bead.y) * 1e5 + cellOf(bead.x);
    const near = [-1e5, 0, 1e5].flatMap((row) => [-1, 0, 1].flatMap((column) => cells.get(cell + row + column) ?? []));
    if (near.some((other) => Math.hypot(other.x - bead.x, other.y - bead.y) <= 1.25 * (other.radius + bead.radius))) continue;

    beads.push(bead);
    cells.set(cell, [...(cells.get(cell) ?? []), bead]);
  }
  return beads.sort((a, b) => a.y - b.y || a.x - b.x);
}

export class Leaf {
  constructor(params, seed, mist = []) {
    const room = mist.length + 1000;
    this.params = params;
    for (const field of FIELDS) this[field] = new Float64Array(room);
    this.fields = FIELDS.map((field) => this[field]);
    this.heads = new Int32Array((2 * Math.ceil(Math.sqrt(room)) + 1) ** 2);
    this.next = new Int32Array(room);
    this.count = 0;

    this.gaps = Random.named(seed, "gaps");
    this.sizes = Random.named(seed, "sizes");
    this.places = Random.named(seed, "places");
    this.time = 0.0;
    this.owed = -0.5;

    this.dip = 0.0;
    this.dipRate = 0.0;
    this.pouring = false;
    this.pool = 0.0;
    this.rolling = 0.0;
    this.spilled = 0.0;
    for (const bead of mist) this.land(bead, 0);
  }

  land({ x, y, radius }, wobble) {
    const i = this.count++;
    for (const field of this.fields) field[i] = 0;

    this.x[i] = x;
    this.y[i] = y;
    this.radius[i] = radius;
    this.area[i] = areaOf(radius);
    this.rateX[i] = wobble;
    this.pool = Math.max(this.pool, this.area[i]);
  }

  bow() {
    const capacity = areaOf(this.params.capacity);
    if (this.pool >= capacity) this.pouring = true;
    else if (this.dip > 0.95 * FULL_DIP && this.rolling < 0.01 * capacity) this.pouring = false;

    const rest = this.pouring ? FULL_DIP : (0.025 * this.pool) / capacity;
    this.dipRate = orRest(this.dipRate + 2.6 * (2.6 * (rest - this.dip) - 1.5 * this.dipRate) * DT);
    this.dip = orRest(this.dip + this.dipRate * DT);
  }

  rain() {
    const { shower, lull, drops } = this.params;
    this.time = this.time + DT < shower + lull ? this.time + DT : 0;

    const share = Math.min(this.time / shower, 1);
    this.owed += 4 * share * (1 - share) * ((1.5 * drops) / shower) * DT;
    while (this.owed > 0) {
      this.owed -= this.gaps.between(0.2, 1.8);
      const size = this.sizes.between(0, 1);
      this.land(aim(new Random(this.places.bits()), Math.fround(4 + 10 * size * Math.sqrt(size))), 2.5);
    }
  }

  roll() {
    const { x, y, vx, vy, radius, dip } = this;
    const { gravity, friction, pinning } = this.params;
    const gutter = 0.0015 + 0.0055 * Math.max(dip, 0);
    const kick = gravity * DT;
    const kept = 1 - friction * DT;

    for (let i = 0; i < this.count; i++) {
      const u = 0.8 * (x[i] - JOIN_X) + 0.6 * (y[i] - JOIN_Y);
      const v = 0.8 * (y[i] - JOIN_Y) - 0.6 * (x[i] - JOIN_X);
      const ahead = Math.max(u, 0);
      const along = dip - CUP * (u - (ahead * ahead) / 420);
      const across = -gutter * v;

      const held = (along * along + across * across) * radius[i] * radius[i] <= pinning * pinning;
      if (held && vx[i] === 0 && vy[i] === 0) continue;

      const freeX = vx[i] * kept + kick * (0.8 * along - 0.6 * across);
      const freeY = vy[i] * kept + kick * (0.6 * along + 0.8 * across);
      const speed = Math.sqrt(freeX * freeX + freeY * freeY);
      const grip = (0.3 * kick * pinning) / radius[i];
      const left = speed > grip + 1e-4 ? 1 - grip / speed : 0;
      vx[i] = freeX * left;
      vy[i] = freeY * left;
    }
  }

  touch(large, small) {
    const { area, x, y, vx, vy, radius, stretchX, stretchY } = this;
    const dx = x[small] - x[large];
    const dy = y[small] - y[large];
    const distance = Math.sqrt(dx * dx + dy * dy);
    const lineX = distance > 0 ? dx / distance : 0;
    const lineY = distance > 0 ? dy / distance : 0;
    const share = area[small] / (area[large] + area[small]);

    if (distance > radius[large]) {
      const changeX = 0.35 * (vx[small] - vx[large] + 9 * radius[small] * lineX);
      const changeY = 0.35 * (vy[small] - vy[large] + 9 * radius[small] * lineY);
      vx[large] += share * changeX;
      vy[large] += share * changeY;
      vx[small] -= (1 - share) * changeX;
      vy[small] -= (1 - share) * changeY;
      return;
    }

    area[large] += area[small];
    area[small] = 0;
    radius[large] = Math.sqrt(area[large] / Math.PI);
    for (const field of [x, y, vx, vy, stretchX, stretchY]) field[large] += (field[small] - field[large]) * share;

    const size = 0.36 * Math.sqrt(share / 2);
    stretchX[large] += size * (lineX * lineX - lineY * lineY);
    stretchY[large] += size * 2 * lineX * lineY;
  }

  // Each pair is found from its larger bead.
  meet() {
    const { area, x, y, radius, heads, next, count } = this;
    const side = Math.floor(2 * Math.sqrt(count)) + 1;
    const scale = side / PAGE_WIDTH;
    const line = (place) => clamp(place * scale, 0, side - 1) | 0;

    heads.fill(-1, 0, side * side);
    for (let i = 0; i < count; i++) {
      const cell = line(y[i]) * side + line(x[i]);
      next[i] = heads[cell];
      heads[cell] = i;
    }

    for (let i = 0; i < count; i++) {
      if (area[i] === 0) continue;

      const reach = 2 * radius[i];
      const left = line(x[i] - reach);
      const right = line(x[i] + reach);
      const bottom = line(y[i] + reach);
      for (let row = line(y[i] - reach); row <= bottom; row++)
        for (let column = left; column <= right; column++)
          for (let j = heads[row * side + column]; j >= 0; j = next[j]) {
            const leads = radius[i] > radius[j] || (radius[i] === radius[j] && i < j);
            if (leads && area[j] > 0 && (x[i] - x[j]) ** 2 + (y[i] - y[j]) ** 2 <= (radius[i] + radius[j]) ** 2) this.touch(i, j);
          }
    }
  }

  wobble(i) {
    const { stretchX, stretchY, rateX, rateY } = this;
    const rate = 90 / Math.sqrt(Math.max(this.radius[i], 2));
    const kept = 1 - 0.32 * rate * DT;

    rateX[i] = rateX[i] * kept - rate * rate * DT * stretchX[i];
    rateY[i] = rateY[i] * kept - rate * rate * DT * stretchY[i];
    stretchX[i] = clamp(stretchX[i] + rateX[i] * DT, -0.3, 0.3);
    stretchY[i] = clamp(stretchY[i] + rateY[i] * DT, -0.3, 0.3);

    const size = Math.abs(stretchX[i]) + Math.abs(stretchY[i]) + 0.1 * (Math.abs(rateX[i]) + Math.abs(rateY[i]));
    if (size < 1e-3) for (const field of [stretchX, stretchY, rateX, rateY]) field[i] = 0;
  }

  spill(i) {
    const { area, vx, vy, radius } = this;
    const held = 1.4 * Math.max(inside(this.x[i], this.y[i]), 0);
    if (held >= radius[i]) return;

    const speed = Math.sqrt(vx[i] * vx[i] + vy[i] * vy[i]);
    if (radius[i] > DRIP_RADIUS && speed > 46) {
      vx[i] *= Math.max(46 / speed, 0.7);
      vy[i] *= Math.max(46 / speed, 0.7);
    }

    const shed = area[i] - areaOf(held);
    if (shed < Math.min(area[i], areaOf(DRIP_RADIUS))) return;
    this.spilled += shed;
    area[i] = areaOf(held);
    radius[i] = held;
  }

  move() {
    const { area, x, y, vx, vy, stretchX, stretchY, rateX, rateY } = this;
    let pool = 0;
    let rolling = 0;

    for (let i = 0; i < this.count; ) {
      const wobbling = stretchX[i] !== 0 || stretchY[i] !== 0 || rateX[i] !== 0 || rateY[i] !== 0;
      if (area[i] > 0 && (wobbling || vx[i] !== 0 || vy[i] !== 0)) {
        x[i] += vx[i] * DT;
        y[i] += vy[i] * DT;
        if (wobbling) this.wobble(i);
        this.spill(i);
      }

      if (area[i] === 0) {
        this.count--;
        for (const field of this.fields) field[i] = field[this.count];
        continue;
      }

      pool = Math.max(pool, area[i]);
      if (Math.abs(vx[i]) + Math.abs(vy[i]) > 12) rolling += area[i];
      i++;
    }

    this.pool = pool;
    this.rolling = rolling;
  }

  step() {
    this.bow();
    this.rain();
    this.roll();
    this.meet();
    this.move();
  }
}
