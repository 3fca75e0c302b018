// The kernel's controls: a box for each term, a slider for each hyperparameter.
"use strict";

/** @template {Element} T @param {ParentNode} parent @param {string} selector @param {new () => T} type */
function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new TypeError(selector);
  return element;
}

/** @param {ParentNode} parent @param {string} name */
function fromTemplate(parent, name) {
  const { content } = find(parent, `[data-part=${name}]`, HTMLTemplateElement);
  return find(document.importNode(content, true), "*", HTMLElement);
}

/** Add a slider, and return what brings it up to date. @param {Playground} app @param {Element} box @param {Slot} slot */
function addSlider(app, box, { term, index, parameter }) {
  const row = box.appendChild(fromTemplate(app.form, "slider"));
  const [slider, field] = row.querySelectorAll("input");
  const { name, label, role, bounds } = parameter;
  find(row, "span", HTMLElement).textContent = label;
  find(row, "code", HTMLElement).textContent = slider.name = name;
  field.ariaLabel = say("valueOf", { name });
  [slider.min, slider.max] = bounds.map((bound) => `${Math.log10(bound)}`);
  /** @param {number} value */
  const set = (value) => {
    if (!isNaN(value)) term.values[index] = clamp(value, bounds);
    app.edited();
  };
  slider.oninput = () => set(rounded(10 ** +slider.value, 3));
  field.onchange = () => set(field.valueAsNumber);
  return () => {
    const value = term.values[index];
    slider.value = `${Math.log10(value)}`;
    field.value = slider.ariaValueText = formatNumber(value, 4).replace("−", "-");
    const { unit } = scaleOf(app.state.xRange);
    const converted = unit !== 1 && (role === "length" || role === "period");
    find(row, "small", HTMLElement).textContent = converted
      ? say("inUnits", { value: formatNumber(value * unit, 4) })
      : "";
  };
}

/** Rebuild the boxes, and return what brings their sliders up to date. @param {Playground} app */
function buildTerms(app) {
  const { terms } = app.state;
  const list = app.part(".terms");
  list.replaceChildren();
  return terms.flatMap((term, position) => {
    const box = list.appendChild(fromTemplate(app.form, "term"));
    const [join, kind, option] = box.querySelectorAll("select");
    const scaled = find(box, "[name=scaled]", HTMLInputElement);
    const remove = find(box, "button", HTMLButtonElement);
    const { code, option: offered } = PLAYGROUND.kinds[term.kind];
    box.ariaLabel = `${position + 1}. ${code}`;
    find(box, "b", HTMLElement).textContent = code;
    [join.value, kind.value, scaled.checked] = [term.join, term.kind, term.scaled];
    join.hidden = !position;
    remove.hidden = terms.length < 2;
    if (offered) {
      option.before(`${offered.label} `);
      option.append(...offered.choices.map(([value, text]) => new Option(text, `${value}`)));
      option.value = `${term.option}`;
    } else option.parentElement?.remove();

    /** @param {HTMLSelectElement | HTMLInputElement} control @param {() => unknown} change */
    const rebuildOn = (control, change) => {
      control.onchange = () => {
        change();
        app.rebuild();
        find(list.children[position], `[name=${control.name}]`, HTMLElement).focus();
      };
    };
    rebuildOn(option, () => (term.option = +option.value));
    rebuildOn(scaled, () => (term.scaled = scaled.checked));
    rebuildOn(join, () => Object.assign(term, { join: join.value, scaled: newTerm(term.kind, join.value).scaled }));
    rebuildOn(kind, () => {
      // Keep the amplitude and the length scale, so that two kernels can be compared.
      const next = (terms[position] = newTerm(kind.value, term.join));
      for (const slot of slotsOf([next])) {
        const old = slotsOf([term]).find(({ parameter }) => parameter.label === slot.parameter.label);
        if (old?.parameter.role === slot.parameter.role) next.values[slot.index] = term.values[old.index];
      }
    });
    remove.onclick = () => {
      terms.splice(position, 1);
      terms[0].join = "kernel";
      app.rebuild();
      app.part("[name=addTerm]").focus();
    };
    return slotsOf([term]).map((slot) => addSlider(app, box, slot));
  });
}

/** The kernel in Python. @param {Term[]} terms @param {boolean} exact all digits, with bounds */
function kernelCode(terms, exact) {
  const space = exact ? "\n    " : " ";
  return terms.reduce((before, term, position) => {
    const { code, option } = PLAYGROUND.kinds[term.kind];
    const [amplitude, ...rest] = parametersOf(term.kind).map(({ name, bounds }, i) => {
      const value = term.values[i];
      return exact ? `${name}=${value}, ${name}_bounds=(${bounds.join(", ")})` : `${i ? `${name}=` : ""}${rounded(value, 3)}`;
    });
    if (option?.name === "nu") rest.push(`nu=${term.option}`);
    let text = `${code}(${rest.join(", ")})`;
    if (option?.name === "degree" && term.option > 1) text += ` ** ${term.option}`;
    if (term.scaled) text = `${exact ? `ConstantKernel(${amplitude})` : amplitude}${space}* ${text}`;
    if (!position) return text;
    if (term.join === "plus") return `${before}${space}+ ${text}`;
    return `${terms[position - 1].join === "plus" ? `(${before})` : before}${space}* ${text}`;
  }, "");
}
