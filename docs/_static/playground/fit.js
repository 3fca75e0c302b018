// Maximise the likelihood: score many starts, climb from the best, polish the winners.
// Generators pause after each likelihood, so that the page stays alive.
"use strict";

/** @typedef {{theta: number[], lml: number}} Trial */
/** @typedef {(theta: number[]) => Generator<void, Trial>} Score */

/** @param {Trial} a @param {Trial} b */
const bestFirst = (a, b) => b.lml - a.lml;

/** @param {number[]} values */
const average = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Nelder and Mead's simplex. @param {Score} score @param {Trial} start @param {number[]} steps @param {number} rounds */
function* climb(score, start, steps, rounds) {
  const [simplex, last] = [[start], steps.length];
  for (const [i, step] of steps.entries()) {
    const moved = (sign = 1) => start.theta.map((t, j) => (i === j ? t + sign * step : t));
    const trial = yield* score(moved());
    simplex.push(trial.theta[i] === start.theta[i] ? yield* score(moved(-1)) : trial);
  }
  while (simplex.sort(bestFirst)[0].lml - simplex[last].lml > 1e-7 && rounds-- > 0) {
    const [best, worst] = [simplex[0], simplex[last]];
    const centre = steps.map((_, i) => average(simplex.slice(0, last).map(({ theta }) => theta[i])));
    /** @param {number} reach */
    const past = (reach) => score(centre.map((c, i) => c + reach * (c - worst.theta[i])));
    let trial = yield* past(1);
    if (trial.lml > best.lml) [trial] = [trial, yield* past(2)].sort(bestFirst);
    else if (trial.lml <= simplex[last - 1].lml) trial = yield* past(trial.lml > worst.lml ? 0.5 : -0.5);
    if (trial.lml > worst.lml) simplex[last] = trial;
    else {
      for (let v = 1; v <= last; v++) {
        simplex[v] = yield* score(simplex[v].theta.map((t, i) => (t + best.theta[i]) / 2));
      }
    }
  }
  return simplex[0];
}

/** The strongest periods of y without its linear trend. @param {number[]} x @param {number[]} y @param {number} span @param {number} gap */
function likelyPeriods(x, y, span, gap) {
  const [u, v] = [x, y].map((values) => Float64Array.from(values, (value) => value - average(values)));
  const slope = dot(u, v) / dot(u, u) || 0;
  const rest = v.map((value, i) => value - slope * u[i]);
  const frequencies = gridOf([1 / span, 0.5 / gap], 10 * x.length);
  const power = frequencies.map((f) =>
    Math.hypot(...[Math.cos, Math.sin].map((wave) => dot(rest, u.map((t) => wave(2 * Math.PI * f * t))))),
  );
  return [...power.keys()]
    .filter((i) => power[i] > power[i - 1] && power[i] >= power[i + 1])
    .sort((i, j) => power[j] - power[i])
    .slice(0, 4)
    .map((i) => 1 / frequencies[i]);
}

/** Find the best value for each slot of the terms. @param {Term[]} terms @param {number[]} x @param {number[]} y */
function* search(terms, x, y) {
  const copy = structuredClone(terms);
  const slots = slotsOf(copy);
  /** @type {Score} */
  function* score(theta) {
    const values = slots.map(({ term, index, parameter }, i) => {
      return (term.values[index] = clamp(rounded(Math.exp(theta[i]), 7), parameter.bounds));
    });
    yield;
    return { theta: values.map(Math.log), lml: condition(kernelOf(copy), x, y)?.lml ?? -1e300 };
  }

  const distinct = [...new Set(x)].sort((a, b) => a - b);
  const gaps = distinct.slice(1).map((value, i) => value - distinct[i]).sort((a, b) => a - b);
  const [gap, span] = [gaps[gaps.length >> 1] ?? 1, Math.max(...x) - distinct[0] || 1];
  const variance = average(y.map(square)) || 1;
  // A period under two gaps is an alias of a longer one.
  const ranges = {
    variance: [variance / 1000, variance * 10],
    noise: [variance / 1e4, variance],
    length: [gap, 3 * span],
    period: [2 * gap, 1.5 * span],
    shape: [0.5, 5],
  };
  const periods = likelyPeriods(x, y, span, gap);
  const uniform = uniformStream();
  const draw = (/** @type {Slot} */ { parameter: { role } }) => {
    const peak = role === "period" && periods[Math.floor(6 * square(uniform()))];
    const [low, high] = ranges[role].map(Math.log);
    return peak ? Math.log(peak) : low + uniform() * (high - low);
  };

  const current = yield* score(slots.map(({ term, index }) => Math.log(term.values[index])));
  const starts = [];
  for (let i = 0; i < 40 * slots.length; i++) starts.push(yield* score(slots.map(draw)));
  const steps = slots.map(({ parameter }) => (parameter.role === "period" ? 0.02 : 1));
  const climbed = [];
  for (const start of [current, ...starts.sort(bestFirst).slice(0, clamp(800 / x.length, [5, 40]))]) {
    climbed.push(yield* climb(score, start, steps, 12 * slots.length));
  }
  let best = current;
  for (let trial of climbed.sort(bestFirst).slice(0, clamp(200 / x.length, [2, 8]))) {
    // A simplex can collapse early, so start it afresh for as long as that helps.
    for (let gain = 1, tries = 0; gain > 1e-3 && tries < 5; tries++) {
      const before = trial.lml;
      trial = yield* climb(score, trial, steps, 40 * slots.length);
      gain = trial.lml - before;
    }
    if (trial.lml > best.lml) best = trial;
  }
  // The likelihood flattens towards "no noise" and α → ∞: go all the way.
  for (const [i, { parameter }] of slots.entries()) {
    for (const bound of parameter.bounds) {
      const trial = yield* score(best.theta.map((t, j) => (i === j ? Math.log(bound) : t)));
      if (trial.lml > best.lml) best = trial;
    }
  }
  yield* score(best.theta);
  return copy;
}

/** Return the fitted terms, or null if stopped. @param {State} state @param {AbortSignal} signal */
async function fitTerms(state, signal) {
  const steps = search(state.terms, ...scaledPoints(state));
  while (!signal.aborted) {
    for (const end = performance.now() + 16; performance.now() < end; ) {
      const step = steps.next();
      if (step.done) return step.value;
    }
    await new Promise((resume) => setTimeout(resume));
  }
  return null;
}
