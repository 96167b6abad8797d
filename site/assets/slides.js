// Moving through the slides. The address names the slide, and holds the state of its figure.
{
  const SWIPE = 50; // Pixels.
  const root = document.documentElement;
  const slides = [...document.querySelectorAll(".slide")];
  const outline = document.querySelector(".outline");
  const button = (name) => document.querySelector(`[data-do="${name}"]`);
  const left = new Map(); // The query of each slide when it was left.
  const filling = new Map([[slides[0], Promise.resolve()]]);
  const sized = new Set();
  let at = 0;
  let partner = window.name === "speaker" ? window.opener : null; // The other window.

  const insert = (slide, lines) => {
    const face = slide.querySelector(".face");
    face.insertAdjacentHTML("beforeend", lines.join("\n"));
    face.dataset.number = slides.indexOf(slide) + 1;
    slide.append(face.querySelector(".notes"));
    face.querySelector(".remarks").append(...face.querySelectorAll("figure > .key, figcaption > p:not(.readout)"));
    for (const question of face.querySelectorAll("details")) question.name = slide.id;
    const next = slides[slides.indexOf(slide) + 1]?.querySelector("h2").textContent;
    if (next) slide.querySelector(".notes").dataset.next = `Next: ${next}`;
    document.dispatchEvent(new Event("figures"));
  };

  const fill = (slide) => {
    const look = () => baked.file(new URL(`slides/${slide.id}.js`, location).href);
    if (!filling.has(slide)) filling.set(slide, baked.when(look, (lines) => insert(slide, lines)));
    return filling.get(slide);
  };

  const fit = async (slide) => {
    await fill(slide);
    if (!slide.checkVisibility() || sized.has(slide)) return;
    sized.add(slide);
    fitSlide(slide);
  };

  const refit = () => {
    sized.clear();
    fit(slides[at]);
  };

  const show = (index) => {
    at = index;
    for (const [n, slide] of slides.entries()) {
      slide.classList.toggle("shown", n === at);
      slide.classList.toggle("coming", n === at + 1); // Unseen, but it loads its pictures.
    }
    document.querySelector(".remote output").value = `${at + 1} / ${slides.length}`;
    document.querySelector(".remote a").href = slides[at].dataset.source;
    root.classList.remove("blank");
    outline.close();
    scrollTo(0, 0);
    slides.slice(at, at + 2).forEach(fit);
  };

  // Each slide opens as its headline describes it, or as it was left.
  const go = (index, told) => {
    if (!slides[index] || index === at) return;
    left.set(at, address.all());
    const cleared = Object.fromEntries(Object.keys(address.all()).map((name) => [name, null]));
    address.set({ ...cleared, ...left.get(index) }, slides[index].id);
    document.dispatchEvent(new Event("figures"));
    show(index);
    if (!told) partner?.postMessage({ slide: index }, "*");
  };

  const named = () => Math.max(0, slides.findIndex(({ id }) => new URL(`#${id}`, location).hash === location.hash));

  const showNotes = (on) => {
    button("notes").ariaPressed = root.classList.toggle("with-notes", on);
    address.keep({ notes: on }, true);
  };

  const actions = {
    next: () => go(at + 1),
    back: () => go(at - 1),
    first: () => go(0),
    last: () => go(slides.length - 1),
    blank: () => root.classList.toggle("blank"),
    notes: () => showNotes(!root.classList.contains("with-notes")),
    contents: () => outline.showModal(),
    fullscreen: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.()),
    speaker() {
      if (window.name === "speaker") return;
      showNotes(false);
      partner = open(new URL(`#${slides[at].id}`, location), "speaker", "width=1100,height=600");
    },
  };

  const KEYS = {
    next: /^(ArrowRight|ArrowDown|PageDown| )$/,
    back: /^(ArrowLeft|ArrowUp|PageUp)$/,
    first: /^Home$/,
    last: /^End$/,
    blank: /^[b.]$/i,
    notes: /^n$/i,
    contents: /^c$/i,
    fullscreen: /^f$/i,
    speaker: /^s$/i,
  };

  // A control in focus keeps its own keys, but a clicker's Page Down always moves on.
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const kept =
      (key === " " && target.matches("button, summary")) ||
      (/^(Arrow|Home|End)/.test(key) && target.matches("input")) ||
      (/^Arrow(Up|Down)/.test(key) && target.closest(".notes"));
    if (kept || outline.open || event.altKey || event.ctrlKey || event.metaKey) return;
    const action = Object.keys(KEYS).find((name) => KEYS[name].test(key));
    if (!action) return;
    event.preventDefault();
    actions[key === " " && event.shiftKey ? "back" : action]();
  });

  addEventListener("click", ({ target }) => {
    actions[target.closest("[data-do]")?.dataset.do]?.();
    if (target.closest(".outline a")) outline.close();
  });

  let touched;
  const scrollsSideways = (node) =>
    node && ((node.scrollWidth > node.clientWidth && getComputedStyle(node).overflowX === "auto") || scrollsSideways(node.parentElement));
  addEventListener("touchstart", ({ touches, target }) => {
    const taken = touches.length > 1 || visualViewport.scale > 1.05 || target.closest("input, dialog") || scrollsSideways(target);
    touched = taken ? undefined : touches[0];
  });
  addEventListener("touchend", ({ changedTouches: [{ clientX, clientY }] }) => {
    if (!touched) return;
    const [across, down] = [clientX - touched.clientX, clientY - touched.clientY];
    if (Math.abs(across) > Math.max(SWIPE, 2 * Math.abs(down))) go(at - Math.sign(across));
  });

  addEventListener("message", ({ source, data }) => {
    if (source?.opener === window) partner = source; // Found again after a reload.
    if (source === partner) go(data.slide, true);
  });
  addEventListener("popstate", () => {
    show(named());
    partner?.postMessage({ slide: at }, "*");
  });

  // Once the talk has begun, the rest is fetched ahead, in case the room's network fails.
  const fillAll = async () => {
    for (const slide of slides) await fill(slide);
  };
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, fillAll, { once: true });

  const spread = () => {
    root.classList.add("spread");
    slides.forEach(fitSlide);
  };
  addEventListener("beforeprint", spread);
  addEventListener("afterprint", () => root.classList.remove("spread"));

  window.showAllSlides = () => fillAll().then(spread); // For `export`.

  new ResizeObserver(([{ contentRect }]) => {
    root.style.setProperty("--scale", Math.min(contentRect.width / 1280, contentRect.height / 720));
    refit();
  }).observe(document.querySelector(".screen"));
  document.fonts.addEventListener("loadingdone", refit);

  button("fullscreen").hidden = !document.fullscreenEnabled;
  showNotes(history.state?.notes ?? window.name === "speaker");
  show(named());
}
