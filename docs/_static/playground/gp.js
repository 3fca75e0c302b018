// The arithmetic. Browser tests hold it to scikit-learn's.
"use strict";

/** @type {Record<string, (values: number[], option: number) => Kernel>} */
const FORMULAS = {
  rbf: ([length]) => (x, z) => Math.exp(-square((x - z) / length) / 2),
  white: ([noise]) => (_x, _z, same) => (same ? noise : 0),
  rational_quadratic: ([length, alpha]) => (x, z) =>
    Math.exp(-alpha * Math.log1p(square((x - z) / length) / (2 * alpha))),
  constant: ([value]) => () => value,
  periodic: ([length, period]) => (x, z) =>
    Math.exp(-2 * square(Math.sin((Math.PI * (x - z)) / period) / length)),
  dot_product: ([sigma], degree) => (x, z) => (sigma * sigma + x * z) ** degree,
  matern: ([length], nu) => (x, z) => {
    const r = (Math.sqrt(2 * nu) * Math.abs(x - z)) / length;
    return (1 + (nu > 1 ? r : 0) + (nu > 2 ? (r * r) / 3 : 0)) * Math.exp(-r);
  },
};

/** @param {number} value */
const square = (value) => value * value;

/** @param {Term[]} terms */
const isStationary = (terms) => terms.every(({ kind }) => kind !== "dot_product");

/** @param {Term[]} terms */
function kernelOf(terms) {
  /** @type {Kernel} */
  let kernel = () => 0;
  for (const { join, kind, scaled, values, option } of terms) {
    const [before, k] = [kernel, FORMULAS[kind](values.slice(1), option)];
    const c = scaled ? values[0] : 1;
    kernel =
      join === "times"
        ? (x, z, same) => before(x, z, same) * c * k(x, z, same)
        : (x, z, same) => before(x, z, same) + c * k(x, z, same);
  }
  return kernel;
}

/** @param {number} size @param {(i: number, j: number) => number} entry */
function triangle(size, entry) {
  const store = new Float64Array((size * (size + 1)) / 2);
  return Array.from({ length: size }, (_, i) => {
    const row = store.subarray((i * (i + 1)) / 2, ((i + 1) * (i + 2)) / 2);
    for (let j = 0; j <= i; j++) row[j] = entry(i, j);
    return row;
  });
}

/** @param {Triangle} matrix @param {number} i @param {number} j */
const entryOf = (matrix, i, j) => (i > j ? matrix[i][j] : matrix[j][i]);

/** @param {Float64Array} a @param {Float64Array} b */
function dot(a, b, count = a.length) {
  let sum = 0;
  let i = 0;
  // Four at a time, so that the additions need not wait for each other.
  for (; i + 3 < count; i += 4) sum += a[i] * b[i] + a[i + 1] * b[i + 1] + (a[i + 2] * b[i + 2] + a[i + 3] * b[i + 3]);
  for (; i < count; i++) sum += a[i] * b[i];
  return sum;
}

/** Solve L·v = b in place. @param {Triangle} root @param {Float64Array} b */
function solve(root, b, count = b.length) {
  for (let i = 0; i < count; i++) b[i] = (b[i] - dot(root[i], b, i)) / root[i][i];
  return b;
}

/** Factor matrix + jitter·I in place. @param {Triangle} matrix @param {number} jitter */
function cholesky(matrix, jitter) {
  for (const [i, row] of matrix.entries()) {
    solve(matrix, row, i);
    const pivot = row[i] + jitter - dot(row, row, i);
    // A pivot this small is rounding error, on which NumPy might fail.
    if (!(pivot > jitter / 2 + 4e-15 * row[i])) return null;
    row[i] = Math.sqrt(pivot);
  }
  return matrix;
}

/** @param {Kernel} kernel @param {number[]} x @param {number[]} y @returns {Conditioned | null} */
function condition(kernel, x, y) {
  const covariance = triangle(x.length, (i, j) => kernel(x[i], x[j], i === j));
  const root = x.length ? cholesky(covariance, PLAYGROUND.alpha) : null;
  if (!root) return null;
  const whitened = solve(root, Float64Array.from(y));
  const logRoot = root.reduce((sum, row, i) => sum + Math.log(row[i]), 0);
  const lml = -(dot(whitened, whitened) + x.length * Math.log(2 * Math.PI)) / 2 - logRoot;
  return { x, y, root, whitened, lml };
}

/** Whether the mean misses points that no noise explains. @param {Conditioned | null} model */
function missesPoints(model) {
  if (!model) return true;
  const { x, y, root } = model;
  const weights = model.whitened.slice();
  for (let i = x.length - 1; i >= 0; i--) {
    weights[i] /= root[i][i];
    for (let j = 0; j < i; j++) weights[j] -= root[i][j] * weights[i];
  }
  // What the kernel leaves of y is alpha·K⁻¹y.
  const tolerance = 1e-3 * Math.max(...y.map(Math.abs));
  return weights.some((weight) => Math.abs(PLAYGROUND.alpha * weight) > tolerance);
}

/** The stream of NumPy's `RandomState(0).random_sample`: a Mersenne Twister. */
function uniformStream() {
  const words = new Uint32Array(624);
  for (let i = 1; i < 624; i++) {
    words[i] = Math.imul(1812433253, words[i - 1] ^ (words[i - 1] >>> 30)) + i;
  }
  let at = 0;
  const next = () => {
    let y = (words[at] & 0x80000000) | (words[(at + 1) % 624] & 0x7fffffff);
    y = words[at] = words[(at + 397) % 624] ^ (y >>> 1) ^ (y & 1 ? 0x9908b0df : 0);
    at = (at + 1) % 624;
    y ^= y >>> 11;
    y ^= (y << 7) & 0x9d2c5680;
    y ^= (y << 15) & 0xefc60000;
    return y ^ (y >>> 18);
  };
  return () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
}

// NumPy's own draws, so that the copied script has the same samples. Taking the grid
// in a shuffled order pins a sample down coarsely first, and it then deforms gently.
const { ORDER, DRAWS } = (() => {
  const { gridSize, sampleCount } = PLAYGROUND;
  const uniform = uniformStream();
  const keys = Array.from({ length: gridSize }, uniform);
  const normals = /** @type {number[]} */ ([]);
  while (normals.length < gridSize * sampleCount) {
    const [u, v] = [2 * uniform() - 1, 2 * uniform() - 1];
    const r = u * u + v * v;
    if (r < 1) normals.push(...[v, u].map((w) => w * Math.sqrt((-2 * Math.log(r)) / r)));
  }
  return {
    ORDER: [...keys.keys()].sort((i, j) => keys[i] - keys[j]),
    DRAWS: Array.from({ length: sampleCount }, () => Float64Array.from(normals.splice(0, gridSize))),
  };
})();

/** The posterior on the grid, or without a model the prior. @param {Kernel} kernel @param {number[]} grid @param {Conditioned | null} model @param {boolean} stationary */
function predict(kernel, grid, model, stationary) {
  const byLag = grid.map((z, i) => kernel(z, grid[0], !i));
  const prior = triangle(grid.length, (i, j) => (stationary ? byLag[i - j] : kernel(grid[i], grid[j], i === j)));
  const explained = grid.map((z) =>
    solve(model?.root ?? [], new Float64Array(model?.x.map((x) => kernel(x, z, false)) ?? [])),
  );
  /** @param {number} i @param {number} j */
  const covariance = (i, j) => entryOf(prior, i, j) - dot(explained[i], explained[j]);
  const mean = explained.map((v) => (model ? dot(v, model.whitened) : 0));
  const std = grid.map((_, i) => Math.sqrt(Math.max(0, covariance(i, i))));

  const samples = DRAWS.map(() => [...mean]);
  let jitter = 1e-13 * Math.max(...prior.map((row, i) => row[i]));
  let root = null;
  while (!root && jitter < 1e300) {
    jitter *= 100;
    root = cholesky(triangle(grid.length, (i, j) => covariance(ORDER[i], ORDER[j])), jitter);
  }
  root?.forEach((row, i) => DRAWS.forEach((draw, s) => (samples[s][ORDER[i]] += dot(row, draw))));
  return { prior, mean, std, samples, jitter };
}
