for (const section of document.querySelectorAll("section")) {
  const { indices, arrays, steps } = JSON.parse(section.dataset.links);
  const [slider, back, next, output, plan] =
    ["input", ".back", ".next", "output", ".plan"].map((selector) => section.querySelector(selector));
  const keyed = [...section.querySelectorAll("[data-key]")];

  // Values are numbered: the arrays, then the steps' results. A step's rows are its own and its arrays'.
  steps.forEach((step, place) => {
    const values = [arrays.length + place, ...step.inputs.filter((value) => value < arrays.length)];
    step.rows = values.map((value) => `value-${value}`);
  });
  const absorbedBy = (step) => {
    const values = new Set(step.inputs);
    for (const value of values) steps[value - arrays.length]?.inputs.forEach((input) => values.add(input));
    return [...values].flatMap((value) => arrays[value] ?? []);
  };

  // Each term of a sum has a step of its own for an index, and the last one counts.
  const summedAt = new Map(steps.flatMap(({ closed }, place) => closed.map((index) => [index, place + 1])));

  const mark = (name, keys) => {
    const wanted = new Set(keys);
    for (const element of keyed) element.classList.toggle(name, wanted.has(element.dataset.key));
  };
  // Several wires are one index where caps or spiders join them.
  const withWires = (keys) => [...keys, ...Object.keys(indices).filter((wire) => keys.includes(indices[wire]))];

  section.addEventListener("pointerover", ({ target }) => {
    const key = target.dataset.key ?? "";
    mark("lit", key.startsWith("wire-") ? [key, indices[key]] : key.startsWith("index-") ? withWires([key]) : []);
  });
  section.addEventListener("pointerleave", () => mark("lit", []));

  const show = (number) => {
    const step = steps[number - 1];
    const rowsSoFar = new Set(steps.slice(0, number).flatMap(({ rows }) => rows));
    slider.value = number;
    back.disabled = number === 0;
    next.disabled = number === steps.length;
    output.textContent = step ? `Step ${number} of ${steps.length}. ${step.says}` : "Step through the contraction.";
    mark("absorbed", step ? absorbedBy(step) : []);
    mark("now", step ? [...step.rows, ...withWires(step.closed)] : []);
    mark("done", withWires([...summedAt].filter(([, last]) => last < number).map(([index]) => index)));
    mark("later", step ? steps.flatMap(({ rows }) => rows).filter((row) => !rowsSoFar.has(row)) : []);
    if (step) {
      const row = plan.querySelector(`text[data-key="${step.rows[0]}"]`).getBoundingClientRect();
      plan.scrollTop += row.top - plan.getBoundingClientRect().top - plan.clientHeight / 2;
    }
  };
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  back.addEventListener("click", () => show(slider.valueAsNumber - 1));
  next.addEventListener("click", () => show(slider.valueAsNumber + 1));
  plan.addEventListener("click", ({ target }) => {
    const number = steps.findIndex(({ rows }) => rows.includes(target.dataset.key)) + 1;
    if (number) show(number);
  });
  show(0);
}
