// Affine maps, in the order of cairo's struct and of the canvas's arguments: [xx, yx, xy, yy, x0, y0].

const IDENTITY = [1, 0, 0, 1, 0, 0];

const translation = (x, y) => [1, 0, 0, 1, x, y];
const scaling = (x, y) => [x, 0, 0, y, 0, 0];
const rotation = (angle) => [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0];

const mapDistance = (map, x, y) => [map[0] * x + map[2] * y, map[1] * x + map[3] * y];
const mapPoint = (map, x, y) => [map[0] * x + map[2] * y + map[4], map[1] * x + map[3] * y + map[5]];

const determinant = (map) => map[0] * map[3] - map[1] * map[2];

function chained(first, second) {
  return [
    ...mapDistance(second, first[0], first[1]),
    ...mapDistance(second, first[2], first[3]),
    ...mapPoint(second, first[4], first[5]),
  ];
}

// Not finite where there is none.
function inverse(map) {
  const size = determinant(map);
  const linear = [map[3] / size, -map[1] / size, -map[2] / size, map[0] / size, 0, 0];
  return chained(translation(-map[4], -map[5]), linear);
}

const isInvertible = (map) => inverse(map).every(Number.isFinite);

const readMatrix = (memory, address) => [...memory.doubles(address, 6)];
const writeMatrix = (memory, address, map) => memory.doubles(address, 6).set(map);

// Applies a mapping to the two doubles that C points to.
function mapInPlace(memory, mapping, map, xAddress, yAddress) {
  const [x, y] = mapping(map, memory.doubles(xAddress, 1)[0], memory.doubles(yAddress, 1)[0]);
  memory.putDouble(xAddress, x);
  memory.putDouble(yAddress, y);
}

function matrixCalls({ memory }) {
  const read = (address) => readMatrix(memory, address);
  const write = (address, map) => writeMatrix(memory, address, map);
  const precede = (address, first) => write(address, chained(first, read(address)));
  const INVALID_MATRIX = 5;

  return {
    cairo_matrix_init: (matrix, ...map) => write(matrix, map),
    cairo_matrix_init_identity: (matrix) => write(matrix, IDENTITY),
    cairo_matrix_init_translate: (matrix, x, y) => write(matrix, translation(x, y)),
    cairo_matrix_init_scale: (matrix, x, y) => write(matrix, scaling(x, y)),
    cairo_matrix_init_rotate: (matrix, angle) => write(matrix, rotation(angle)),
    cairo_matrix_translate: (matrix, x, y) => precede(matrix, translation(x, y)),
    cairo_matrix_scale: (matrix, x, y) => precede(matrix, scaling(x, y)),
    cairo_matrix_rotate: (matrix, angle) => precede(matrix, rotation(angle)),
    cairo_matrix_multiply: (matrix, first, second) => write(matrix, chained(read(first), read(second))),
    cairo_matrix_transform_point: (matrix, x, y) => mapInPlace(memory, mapPoint, read(matrix), x, y),
    cairo_matrix_transform_distance: (matrix, x, y) => mapInPlace(memory, mapDistance, read(matrix), x, y),

    cairo_matrix_invert(matrix) {
      if (!isInvertible(read(matrix))) return INVALID_MATRIX;
      write(matrix, inverse(read(matrix)));
      return 0;
    },
  };
}
