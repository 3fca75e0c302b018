// Tie the state, the controls and the charts together.
"use strict";

/** @param {Term[]} terms */
const hasRoomForNoise = (terms) =>
  terms.length < PLAYGROUND.mostTerms && terms.every(({ kind }) => kind !== "white");

/** @param {string} name @param {number[]} range */
function scaleText(name, range) {
  const { origin, unit } = scaleOf(range);
  const shifted = `(${name} ${origin < 0 ? "+" : "−"} ${formatNumber(Math.abs(origin), 15)})`;
  return `${origin ? shifted : name}${unit === 1 ? "" : ` / ${formatNumber(unit)}`}`;
}

class Playground {
  /** @param {HTMLElement} host */
  constructor(host) {
    this.form = host.appendChild(fromTemplate(host, "form"));
    this.start = host.dataset.start ?? "";
    this.state = readLink(this.start);
    this.picture = pictureOf(this.state);
    this.charts = [".functions", ".distance", ".matrix"].map((name) => new Chart(this.part(name)));
    this.points = new Points(this);
    this.sliders = buildTerms(this);
    /** @type {AbortController | null} */
    this.fitting = null;
    this.onEdit = this.onDraw = this.beforeLoss = () => {};

    this.form.onsubmit = (event) => event.preventDefault();
    this.part(".show").onchange = () => {
      this.state.show = find(this.form, "[name=show]:checked", HTMLInputElement).value;
      this.edited();
    };
    this.on("fit", () => (this.fitting ? this.edited() : this.fit()));
    this.on("restart", () => {
      this.beforeLoss();
      this.load(readLink(this.start));
    });
    this.on("addNoise", () => {
      this.state.terms.push(newTerm("white", "plus"));
      this.rebuild();
      this.part("[name=fit]").focus();
    });
    this.draw();
    if (host.classList.contains("full")) connectFullForm(this);
    this.onDraw();
    new ResizeObserver(() => {
      for (const chart of this.charts) chart.measure();
      this.drawCharts();
    }).observe(this.part(".functions"));
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.form, selector, HTMLElement);
  }

  /** @param {string} name @param {() => unknown} action */
  on(name, action) {
    this.part(`button[name=${name}]`).onclick = action;
  }

  /** @param {State} state */
  load(state, note = "") {
    this.state = state;
    this.rebuild(note);
  }

  rebuild(note = "") {
    this.sliders = buildTerms(this);
    this.edited(note);
  }

  /** Any change by the reader ends a fit, whose result would be for the old state. */
  edited(note = "") {
    this.fitting?.abort();
    this.fitting = null;
    this.draw(note);
    this.onEdit();
  }

  async fit() {
    const { state } = this;
    if (!state.x.length) return;
    const { signal } = (this.fitting = new AbortController());
    state.show = "posterior";
    this.draw();
    const fitted = await fitTerms(state, signal);
    if (!fitted) return;
    if (missesPoints(condition(kernelOf(fitted), ...scaledPoints(state)))) return this.edited(say("noFit"));

    const slots = slotsOf(state.terms);
    const [from, to] = [slots, slotsOf(fitted)].map((list) => list.map(({ term, index }) => term.values[index]));
    const duration = matchMedia("(prefers-reduced-motion)").matches ? 0 : 450;
    for (let left = 1, end = performance.now() + duration; left; ) {
      await new Promise(requestAnimationFrame);
      if (signal.aborted) return;
      left = square(clamp((end - performance.now()) / (duration || 1), [0, 1]));
      slots.forEach(({ term, index }, i) => (term.values[index] = to[i] * (from[i] / to[i]) ** left));
      if (left) this.draw();
    }
    const names = slots.filter(({ parameter }, i) => parameter.bounds.includes(to[i])).map((slot) => slot.parameter.name);
    this.edited(`${say("fitted")} ${names.length ? say("atBound", { names: names.join(", ") }) : ""}`);
  }

  drawCharts() {
    [drawFunctions, drawDistance, drawMatrix].forEach((draw, i) => draw(this.charts[i], this.state, this.picture));
  }

  draw(note = "") {
    const { state, fitting } = this;
    const { terms, x } = state;
    const { model } = (this.picture = pictureOf(state));
    this.drawCharts();
    this.points.draw();
    for (const update of this.sliders) update();

    const misses = x.length > 0 && missesPoints(model);
    const problems = [
      new Set(x).size < x.length && "repeated",
      !x.length && "noPoints",
      misses && (model ? "misses" : "singular"),
    ].flatMap((key) => (key ? say(key) : []));
    const [xSeen, ySeen] = [scaleText("x", state.xRange), scaleText("y", state.yRange)];
    const lml = model && (Math.abs(model.lml) < 1e6 ? model.lml.toFixed(3) : formatNumber(model.lml, 1));
    const texts = {
      "[name=lml]": lml?.replace("-", "−") ?? "–",
      "[name=fit]": say(fitting ? "stop" : "fit"),
      ".message": fitting ? say("fitting") : [note, ...problems].join(" ").trim(),
      ".code": kernelCode(terms, false),
      ".units": xSeen + ySeen === "xy" ? "" : say("units", { x: xSeen, y: ySeen }),
    };
    for (const [selector, text] of Object.entries(texts)) {
      // Writing the same text again would make a screen reader repeat it.
      if (this.part(selector).textContent !== text) this.part(selector).textContent = text;
    }
    this.part("[name=lml]").ariaBusy = `${!!fitting}`;
    this.part(".message").classList.toggle("problem", misses && !fitting);
    this.part("[name=addNoise]").hidden = !misses || !!fitting || !hasRoomForNoise(terms);
    this.part("[name=addTerm]").hidden = terms.length >= PLAYGROUND.mostTerms;
    for (const name of ["fit", "removePoint"]) this.part(`[name=${name}]`).toggleAttribute("disabled", !x.length);
    find(this.form, `[value=${state.show}]`, HTMLInputElement).checked = true;
    this.form.querySelector("a.open")?.setAttribute("href", this.form.dataset.page + writeLink(state));
    this.onDraw();
  }
}

for (const host of document.querySelectorAll(".playground")) {
  if (host instanceof HTMLElement) new Playground(host);
}
