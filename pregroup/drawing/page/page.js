const all = (within, selector) => [...within.querySelectorAll(selector)];
const main = document.querySelector("main");
if (main.dataset.packed) {
  const bytes = Uint8Array.from(atob(main.dataset.packed), (character) => character.charCodeAt(0));
  delete main.dataset.packed;
  main.innerHTML = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}
const sections = all(document, "section");
const about = document.querySelector(".about");

// Makes one reading live. It keeps its own step and choice, and the section's bar drives it.
function enliven(reading) {
  const { things, steps, result, changed } = JSON.parse(reading.querySelector("script").textContent);
  const rows = all(reading, ".plan > li > button");
  for (const letter of all(reading, "var")) letter.dataset.key = `index-${letter.textContent}`;
  // The keyboard stops once at each wire and word of a figure, and at each letter of the equation and the open words.
  const figures = all(reading, "svg").map((figure) => all(figure, "path[data-key]"));
  for (const group of [...figures, all(reading, ".equation > div > code var"), all(reading, ".formula var")]) {
    for (const [key, first] of new Map(group.toReversed().map((each) => [each.dataset.key, each]))) {
      Object.assign(first, { tabIndex: 0, role: "button" });
      if (first.matches("path")) first.setAttribute("aria-label", things[key]?.says ?? "");
    }
  }
  // A wide, clear stroke makes a thin line easy to point at.
  for (const line of figures.flat().filter((path) => !path.hasAttribute("fill"))) {
    const reach = line.cloneNode();
    for (const name of ["tabindex", "role", "aria-label"]) reach.removeAttribute(name);
    reach.classList.add("reach");
    line.after(reach);
  }
  const keyed = all(reading, "[data-key]");
  const mark = (name, keys) => {
    const wanted = new Set(keys);
    for (const element of keyed) element.classList.toggle(name, wanted.has(element.dataset.key));
  };
  mark("changed", changed);

  // What is pointed at lights for the while. What is chosen stays lit until the next choice.
  let chosen, pointed;
  const keyOf = (element) => element.closest("[data-key]")?.dataset.key;
  const light = (key) => {
    const thing = things[key] ?? things[chosen];
    mark("lit", thing?.lights);
    about.textContent = thing?.says ?? "";
  };
  const choose = (key) => {
    chosen = key;
    light();
    if (!key?.startsWith("word-")) return;
    for (const fold of all(reading, ".equation > .lit details")) fold.open = true;
  };
  reading.addEventListener("pointermove", ({ pointerType, target }) => {
    if (pointerType === "mouse" && keyOf(target) !== pointed) light((pointed = keyOf(target)));
  });
  reading.addEventListener("pointerleave", () => light((pointed = undefined)));
  reading.addEventListener("focusin", ({ target }) => light(keyOf(target)));
  reading.addEventListener("focusout", () => light());
  reading.addEventListener("click", ({ target }) => {
    if (keyOf(target) || !target.closest("button, input, label, summary")) choose(keyOf(target));
  });
  reading.addEventListener("keydown", (event) => {
    if (!event.target.dataset.key || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    choose(event.target.dataset.key);
  });

  // Scroll the least that shows the step's wires under the controls; if they cannot all fit, the first.
  const reveal = (covered) => {
    const shown = (selector) =>
      all(reading, selector).map((each) => each.getBoundingClientRect()).filter((box) => box.width || box.height);
    const boxes = [".diagram .now", ".diagram .reads", ".diagram"].map(shown).find((found) => found.length);
    const top = Math.min(...boxes.map((box) => box.top)) - covered - 56;
    const bottom = Math.max(...boxes.map((box) => box.bottom)) - innerHeight + Math.max(about.offsetHeight, 80) + 16;
    scrollBy(0, Math.min(top, Math.max(bottom, 0)));
  };
  // Marks a step, and gives what is said of it.
  const show = (number) => {
    const step = steps[number - 1];
    mark("now", step?.closes);
    mark("reads", step?.reads);
    const sources = number ? [step ?? steps.at(-1)] : [];
    for (const { after } of sources) sources.push(...after.map((earlier) => steps[earlier]));
    mark("absorbed", sources.flatMap(({ reads }) => reads));
    // A model may contract a cup more than once, and it is done only after the last time.
    const closed = (...range) => steps.slice(...range).flatMap(({ closes }) => closes);
    const past = Math.max(number - 1, 0), due = new Set(closed(past));
    mark("done", closed(0, past).filter((key) => !due.has(key)));
    rows.forEach((row, place) => row.setAttribute("aria-current", place + 1 === number));
    const start = `Step through the contraction: ${steps.length} step${steps.length > 1 ? "s" : ""}.`;
    return step ? `Step ${number} of ${steps.length}. ${step.says}` : number ? `Done. ${result}` : start;
  };
  return { number: 0, last: steps.length + 1, rows, show, reveal, light, choose };
}

// The bar steps through one reading: the last that was opened or touched or, once that is out of sight, one in sight.
function control(section) {
  const [slider, back, next, output, bar] =
    ["[type=range]", ".back", ".next", "output", ".bar"].map((selector) => section.querySelector(selector));
  const readings = all(section, ".reading:has(script)");
  const live = new Map();
  const wake = (reading) => live.get(reading) ?? live.set(reading, enliven(reading)).get(reading);
  const isOpen = (reading) => reading.open ?? true;
  let current;
  const turnTo = (reading) => {
    const { number, last, show } = wake((current = reading));
    for (const each of readings) each.classList.toggle("current", each === reading);
    Object.assign(slider, { max: last, value: number });
    // A disabled button would lose the focus.
    back.setAttribute("aria-disabled", number === 0);
    next.setAttribute("aria-disabled", number === last);
    const name = reading.dataset.name ?? (readings.slice(1).some(isOpen) ? "Reading 1" : "");
    output.textContent = (name && `${name}. `) + show(number);
  };
  const go = (wanted) => {
    const reading = wake(current);
    reading.number = Math.max(0, Math.min(wanted, reading.last));
    turnTo(current);
    reading.reveal(bar.offsetHeight);
  };
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  back.addEventListener("click", () => go(slider.valueAsNumber - 1));
  next.addEventListener("click", () => go(slider.valueAsNumber + 1));
  wake(readings[0]).rows.forEach((row, place) => row.addEventListener("click", () => go(place + 1)));
  for (const reading of readings) {
    for (const kind of ["click", "focusin"]) reading.addEventListener(kind, () => isOpen(reading) && turnTo(reading), true);
    reading.addEventListener("toggle", () => turnTo([reading, current, ...readings].find(isOpen)));
    reading.querySelector(".start")?.addEventListener("click", () => go(1));
  }
  section.querySelector(".to-others")?.addEventListener("click", () => {
    const fold = section.querySelector(".other");
    fold.open = true;
    fold.querySelector("summary").focus();
    fold.querySelector("summary").scrollIntoView();
  });
  const isInSight = (reading) => {
    const { top, bottom } = reading.getBoundingClientRect();
    return isOpen(reading) && bottom > bar.offsetHeight && top < innerHeight;
  };
  turnTo(readings[0]);
  return {
    follow() {
      const seen = [current, ...readings].find(isInSight);
      if (seen && seen !== current) turnTo(seen);
    },
    // Whether there was a step to take.
    step(by) {
      const { number, last } = wake(current), isPossible = 0 <= number + by && number + by <= last;
      if (isPossible) go(number + by);
      return isPossible;
    },
    clear: () => live.forEach((reading) => reading.choose()),
    light: () => wake(current).light(),
    wakeAll: () => readings.forEach(wake),
  };
}

// One sentence at a time, named by the address, so that the browser's Back and Forward work.
const controls = new Map();
const controlsOf = (section) => {
  if (!controls.has(section) && section?.querySelector(".bar")) controls.set(section, control(section));
  return controls.get(section);
};
let shown;
function route() {
  const place = Math.max(0, sections.findIndex(({ id }) => location.hash === `#${id}`));
  if (sections[place] === shown) return;
  shown = sections[place];
  for (const other of sections) other.hidden = other !== shown;
  about.textContent = "";
  controlsOf(shown)?.light();
  for (const link of all(document, "nav a")) {
    const neighbour = { prev: place - 1, next: place + 1 }[link.rel];
    if (link.rel) link.href = `#${(sections[neighbour] ?? shown).id}`;
    else link.setAttribute("aria-current", link.hash === `#${shown.id}`);
  }
  document.querySelector("nav details")?.removeAttribute("open");
  scrollTo(0, 0);
}
addEventListener("hashchange", route);
// To follow a link drops the focus, so it is put back.
document.querySelector("nav")?.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  location.hash = link.hash;
  route();
  (link.closest("details")?.querySelector("summary") ?? link).focus({ preventScroll: true });
});
addEventListener("scroll", () => controlsOf(shown)?.follow());

// Past either end a key scrolls as usual, but not on the slider, where Down and PageDown would go backwards.
const STEPS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
addEventListener("keydown", (event) => {
  if (event.key === "Escape") controlsOf(shown)?.clear();
  const by = STEPS[event.key];
  if (!by || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (controlsOf(shown)?.step(by) || event.target.type === "range") event.preventDefault();
});

let unfolded = [];
addEventListener("beforeprint", () => {
  for (const section of sections) controlsOf(section)?.wakeAll();
  unfolded = all(document, ":is(.other, .parse, .key):not([open])");
  for (const fold of unfolded) fold.open = true;
});
addEventListener("afterprint", () => unfolded.forEach((fold) => (fold.open = false)));
route();
