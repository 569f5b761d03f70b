const all = (within, selector) => [...within.querySelectorAll(selector)];
const main = document.querySelector("main");
if (main.dataset.packed) {
  const bytes = Uint8Array.from(atob(main.dataset.packed), (character) => character.charCodeAt(0));
  delete main.dataset.packed;
  main.innerHTML = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}
const sections = all(document, "section");
const about = document.querySelector(".about");

function enliven(section) {
  const { things, steps, result } = JSON.parse(section.querySelector("script").textContent);
  const [slider, back, next, output, bar] =
    ["[type=range]", ".back", ".next", "output", ".bar"].map((selector) => section.querySelector(selector));
  const rows = all(section, ".plan > li > button");
  const letters = all(section, "var");
  for (const letter of letters) letter.dataset.key = `index-${letter.textContent}`;
  // The keyboard stops once at each letter of the equation, and of each word that is open.
  for (const selector of [".equation > div > code var", ".formula var"]) {
    const first = new Map(all(section, selector).reverse().map((letter) => [letter.dataset.key, letter]));
    for (const letter of first.values()) Object.assign(letter, { tabIndex: 0, role: "button" });
  }
  const keyed = all(section, "[data-key]");
  const mark = (name, keys) => {
    const wanted = new Set(keys);
    for (const element of keyed) element.classList.toggle(name, wanted.has(element.dataset.key));
  };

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
    for (const fold of all(section, ".equation > .lit details")) fold.open = true;
  };
  section.addEventListener("pointermove", ({ pointerType, target }) => {
    if (pointerType === "mouse" && keyOf(target) !== pointed) light((pointed = keyOf(target)));
  });
  section.addEventListener("pointerleave", () => light((pointed = undefined)));
  section.addEventListener("focusin", ({ target }) => light(keyOf(target)));
  section.addEventListener("focusout", () => light());
  section.addEventListener("click", ({ target }) => {
    if (keyOf(target) || !target.closest("button, input, label, summary")) choose(keyOf(target));
  });
  section.addEventListener("keydown", (event) => {
    if (event.key === "Escape") choose();
    if (!event.target.dataset.key || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    choose(event.target.dataset.key);
  });

  // Scroll the least that shows the step's wires under the controls; if they cannot all fit, the first.
  const reveal = () => {
    const shown = (selector) =>
      all(section, selector).map((each) => each.getBoundingClientRect()).filter((box) => box.width || box.height);
    const boxes = [".diagram .now", ".diagram .reads", ".diagram"].map(shown).find((found) => found.length);
    const top = Math.min(...boxes.map((box) => box.top)) - bar.offsetHeight - 56;
    const bottom = Math.max(...boxes.map((box) => box.bottom)) - innerHeight + Math.max(about.offsetHeight, 80) + 16;
    scrollBy(0, Math.min(top, Math.max(bottom, 0)));
  };
  const show = (wanted) => {
    const number = (slider.value = Math.max(0, Math.min(wanted, steps.length + 1)));
    const step = steps[number - 1];
    // A disabled button would lose the focus.
    back.setAttribute("aria-disabled", number === 0);
    next.setAttribute("aria-disabled", number > steps.length);
    const start = `Step through the contraction: ${steps.length} step${steps.length > 1 ? "s" : ""}.`;
    output.textContent = step ? `Step ${number} of ${steps.length}. ${step.says}` : number ? `Done. ${result}` : start;
    mark("now", step?.closes);
    mark("reads", step?.reads);
    const sources = number ? [step ?? steps.at(-1)] : [];
    for (const { after } of sources) sources.push(...after.map((earlier) => steps[earlier]));
    mark("absorbed", sources.flatMap(({ reads }) => reads));
    mark("done", steps.slice(0, Math.max(number - 1, 0)).flatMap(({ closes }) => closes));
    rows.forEach((row, place) => row.setAttribute("aria-current", place + 1 === number));
  };
  const go = (number) => {
    show(number);
    reveal();
  };
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  back.addEventListener("click", () => go(slider.valueAsNumber - 1));
  next.addEventListener("click", () => go(slider.valueAsNumber + 1));
  rows.forEach((row, place) => row.addEventListener("click", () => go(place + 1)));
  show(0);
  return light;
}

// One sentence at a time, named by the address, so that the browser's Back and Forward work.
const lights = new Map();
function route() {
  const place = Math.max(0, sections.findIndex(({ id }) => location.hash === `#${id}`));
  const section = sections[place];
  if (!section) return;
  for (const other of sections) other.hidden = other !== section;
  if (!lights.has(section) && section.querySelector("script")) lights.set(section, enliven(section));
  about.textContent = "";
  lights.get(section)?.();
  for (const link of all(document, "nav a")) {
    const neighbour = { prev: place - 1, next: place + 1 }[link.rel];
    if (link.rel) link.href = `#${(sections[neighbour] ?? section).id}`;
    else link.setAttribute("aria-current", link.hash === `#${section.id}`);
  }
  document.querySelector("nav details")?.removeAttribute("open");
  scrollTo(0, 0);
}
addEventListener("hashchange", route);
addEventListener("beforeprint", () => all(document, ".parse, .key").forEach((fold) => (fold.open = true)));
route();
