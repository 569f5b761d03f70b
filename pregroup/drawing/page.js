for (const section of document.querySelectorAll("section")) {
  const { indices, steps } = JSON.parse(section.dataset.links);
  const [slider, back, next, output, plan] =
    ["input", ".back", ".next", "output", ".plan"].map((selector) => section.querySelector(selector));
  const keyed = [...section.querySelectorAll("[data-key]")];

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
    mark("absorbed", step ? step.absorbed : []);
    mark("now", step ? [...step.rows, ...withWires(step.closed)] : []);
    const closed = steps.slice(0, Math.max(number - 1, 0)).flatMap((earlier) => earlier.closed);
    mark("done", withWires(closed.filter((index) => !step.closed.includes(index))));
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
