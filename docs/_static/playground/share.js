// What only the full playground has: the address, the reader's data and the script.
"use strict";

/** @param {State} state @param {Picture} picture */
function scriptOf(state, { model, jitter }) {
  const { terms, xRange, yRange } = state;
  /** @param {number[]} values */
  const wrapped = (values) => `${values.join(", ")} `.replace(/(.{1,83}) /g, "\n    $1").trimEnd();
  const [x, y] = [xRange, yRange].map(scaleOf);
  const classes = new Set(terms.map(({ kind }) => PLAYGROUND.kinds[kind].code));
  if (terms.some(({ scaled }) => scaled)) classes.add("ConstantKernel");
  const lines = PLAYGROUND.script.split("\n").filter((line) => model || !line.includes("gpr.fit") && !line.startsWith("print"));
  return fill(lines.join("\n"), {
    classes: [...classes].sort().join(", "),
    kernel: kernelCode(terms, true),
    x: wrapped(state.x),
    y: wrapped(state.y),
    xScale: `${x.origin}, ${x.unit}`,
    yScale: `${y.origin}, ${y.unit}`,
    xRange: xRange.join(", "),
    yRange: yRange.join(", "),
    shown: state.show === "prior" ? "GaussianProcessRegressor(kernel)" : "gpr",
    jitter,
  });
}

/** Keep the state in the address, and follow the address. @param {Playground} app */
function followAddress(app) {
  let [timer, written] = [0, 0];
  const write = () => {
    clearTimeout(timer);
    [timer, written] = [0, Date.now()];
    history.replaceState(null, "", writeLink(app.state));
  };
  const flush = () => timer && write();
  const read = () => {
    clearTimeout(timer);
    const { hash } = location;
    const isAnchor = [...document.querySelectorAll("[id]")].some(({ id }) => hash === `#${encodeURI(id)}`);
    if (isAnchor || hash === "#top" || !hash) {
      // The browser has seen the anchor by then, and the state goes back in.
      if (writeLink(app.state) !== app.start) timer = setTimeout(write, 100);
      return;
    }
    let [state, note] = [readLink(app.start), ""];
    try {
      state = readLink(hash);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      note = `${error.message} ${say("default")}`;
    }
    app.load(state, note);
    // A link that could not be read stays in the address, where it can be mended.
    clearTimeout(timer);
    timer = 0;
  };
  read();
  addEventListener("hashchange", read);
  // The language switch reads the address on these events.
  for (const type of ["pointerdown", "focus", "click"]) addEventListener(type, flush, true);
  // Browsers refuse an address that changes with every frame.
  app.onEdit = () => {
    clearTimeout(timer);
    timer = setTimeout(write, Math.max(0, written + 350 - Date.now()));
  };
  app.beforeLoss = () => {
    write();
    history.pushState(null, "", location.hash);
    written = 0; // Back works only once the new entry differs
  };
}

/** @param {Playground} app */
function connectFullForm(app) {
  /** @param {Data} data @param {string} preset @param {boolean} noisy */
  const useData = (data, preset, noisy, note = "") => {
    app.beforeLoss();
    const state = { ...app.state, ...structuredClone(data), preset, show: "posterior" };
    const model = condition(kernelOf(state.terms), ...scaledPoints(state));
    // A sound model has yᵀK⁻¹y near the number of points.
    const strained = !model || dot(model.whitened, model.whitened) > 1000 * state.x.length;
    if (noisy && strained && hasRoomForNoise(state.terms)) {
      state.terms.push(newTerm("white", "plus"));
      note += ` ${say("noiseAdded")}`;
    }
    app.load(state, note);
  };
  const [presets, mark] = ["preset", "mark"].map((name) => find(app.form, `[name=${name}]`, HTMLSelectElement));
  const [pasted, script] = app.form.querySelectorAll("textarea");
  presets.onchange = () => {
    const data = PLAYGROUND.presets[presets.value];
    useData(data, presets.value, data.noisy);
  };
  app.on("clear", () => useData({ ...app.state, x: [], y: [] }, "", false));
  app.on("read", () => {
    let problem = "";
    try {
      const data = readColumns(pasted.value, mark.value);
      useData(data, "", true, say("read", { count: data.x.length }));
      app.form.scrollIntoView();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = error.message;
    }
    app.part("[role=alert]").textContent = problem;
  });
  app.on("addTerm", () => {
    const { terms } = app.state;
    terms.push(newTerm(hasRoomForNoise(terms) ? "white" : "periodic", "plus"));
    app.rebuild();
    app.part(".term:last-child [name=kind]").focus();
  });

  const drawer = find(app.form, "details.script", HTMLDetailsElement);
  const status = app.part(".copied");
  const showScript = () => drawer.open && (script.value = scriptOf(app.state, app.picture));
  drawer.ontoggle = showScript;
  app.onDraw = () => {
    presets.value = app.state.preset;
    status.textContent = "";
    showScript();
  };
  /** @param {string} text @param {string} advice for a browser that keeps its clipboard shut */
  const copy = async (text, advice) => {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = say("copied");
    } catch {
      status.textContent = say(advice);
    }
  };
  app.on("copyScript", () => {
    drawer.open = true;
    showScript();
    copy(script.value, "copyScript");
  });
  app.on("copyLink", () => {
    app.onEdit();
    copy(new URL(writeLink(app.state), location.href).href, "copyLink");
  });
  followAddress(app);
}
