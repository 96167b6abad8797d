// Following the reader down a page of the tutorial.
{
  const READING_LINE = 0.5; // How far down the window a step becomes the current one.
  const PLACE_LINE = 0.3; // And any other heading or figure becomes the reader's place.
  const steps = [...document.querySelectorAll(".step")];
  const places = [...document.querySelectorAll("main :is(h2, h3), .column > figure")];
  const calm = matchMedia("(prefers-reduced-motion: reduce)");

  const above = (element, line) => element.getBoundingClientRect().top < innerHeight * line;
  const passed = (place) => place.offsetParent && above(place, place.closest(".step") ? READING_LINE : PLACE_LINE);
  const heading = (step) => step.querySelector("h2, h3");

  const inView = (control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const seen = document.elementFromPoint(x + width / 2, y + height / 2);
    return seen && control.closest("figure")?.contains(seen);
  };

  // The sum runs while the step's words rise through the window, and is whole once they have.
  const scrubbed = new Map();
  const scrub = (slider) => {
    const words = slider.closest(".step").querySelector(".words").getBoundingClientRect();
    const beside = words.right <= slider.closest("figure").getBoundingClientRect().left;
    const risen = (beside ? 0.6 : 1) - words.top / innerHeight;
    const detail = risen < -0.75 ? 1 : Math.min(Math.max(risen / 0.3, 0), 1);
    if (detail === (scrubbed.get(slider) ?? 1)) return;
    scrubbed.set(slider, detail);
    slider.dispatchEvent(new CustomEvent("scrub", { detail, bubbles: true }));
  };

  const follow = () => {
    const current = steps.findLast((step) => passed(heading(step))) ?? steps[0];
    for (const step of steps) step.classList.toggle("current", step === current);
  };

  addEventListener("resize", follow);
  addEventListener("scroll", () => {
    follow();
    address.set({}, places.findLast(passed)?.id ?? "");
    if (!calm.matches) document.querySelectorAll(".scrub .controls [data-slide]").forEach(scrub);
  });

  // A link to a changed figure should open at that figure.
  addEventListener("worked", ({ target }) => {
    const step = target.closest(".step");
    address.set({}, (step ? heading(step) : target).id);
  });

  // A chosen cell or photo may lie beyond the edge of a part that scrolls.
  const reveal = (within) => {
    for (const chosen of within.querySelectorAll(':is(.scroller, .strip) [aria-pressed="true"]')) {
      const part = chosen.closest(".scroller, .strip");
      const [inner, outer] = [chosen, part].map((one) => one.getBoundingClientRect());
      part.scrollBy(Math.max(inner.right - outer.right, 0), Math.max(inner.bottom - outer.bottom, 0));
    }
  };
  addEventListener("drawn", ({ target }) => reveal(target));

  // A figure on the shared stage is unseen until its step is read, so bring that step into view.
  addEventListener("focusin", ({ target }) => {
    const figure = target.closest(".step:not(.current) figure");
    if (!figure || getComputedStyle(figure).position !== "sticky") return;
    heading(figure.closest(".step")).scrollIntoView();
    follow();
  });

  // The arrow keys change the photo, unless they are working something that the reader can see.
  addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const { target } = event;
    const takesArrows = target.matches("input") || (target !== document.body && target.scrollWidth > target.clientWidth);
    if (takesArrows && (!target.closest("figure") || inView(target))) return;
    const buttons = [...document.querySelectorAll(`[data-step="photo=${by}"]`)].filter(inView);
    const button = buttons.find((one) => one.closest(".step.current")) ?? buttons[0];
    if (button || takesArrows) event.preventDefault();
    button?.click();
  });

  // A phone shows the first view alone, and lays out later sections one by one after it. Their
  // pictures and the maths font wait for the reader's first move, which ends all the waiting.
  const late = [...document.querySelectorAll(".late")];
  let awake = false;
  const layOut = (at) => {
    if (awake || !late[at] || scrollY) return;
    late[at].classList.add("laid");
    setTimeout(layOut, 40, at + 1);
  };
  addEventListener("load", () => setTimeout(layOut, 100, 0));

  // If that move was a jump, the sections above it now take their true height, so make up for it.
  const wake = () => {
    if (awake) return;
    awake = true;
    const place = late.findLast((section) => above(section, PLACE_LINE));
    const before = place?.getBoundingClientRect().top;
    document.documentElement.classList.add("awake");
    if (place) scrollBy(0, place.getBoundingClientRect().top - before);
    reveal(document);
    follow();
  };
  for (const type of ["scroll", "resize", "keydown", "pointerdown", "click", "beforeprint"]) {
    addEventListener(type, wake, { capture: true });
  }
  const watcher = new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && wake());
  for (const section of late) watcher.observe(section);
  if (location.hash) wake();
}
