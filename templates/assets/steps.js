// Following the reader down a page of the tutorial.
{
  const FADE = 40; // A part that scrolls is faint this near to its edge.
  const steps = [...document.querySelectorAll(".step")];
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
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
    const current = steps.findLast((step) => place.passed(heading(step))) ?? steps[0];
    for (const step of steps) step.classList.toggle("current", step === current);
  };

  addEventListener("resize", follow);
  addEventListener("scroll", () => {
    follow();
    if (!calm.matches) document.querySelectorAll(".scrub .controls [data-slide]").forEach(scrub);
  });

  // A chosen cell or photo may lie beyond the edge of a part that scrolls.
  const reveal = (within) => {
    for (const chosen of within.querySelectorAll(':is(.scroller, .strip) [aria-pressed="true"]')) {
      const part = chosen.closest(".scroller, .strip");
      const [inner, outer] = [chosen, part].map((one) => one.getBoundingClientRect());
      const beyond = (edge) => (inner[edge] > outer[edge] ? inner[edge] - outer[edge] + FADE : 0);
      part.scrollBy(beyond("right"), beyond("bottom"));
    }
  };
  addEventListener("drawn", ({ target }) => reveal(target));

  // A figure on the shared stage is unseen until its step is read, so the keyboard brings the step.
  addEventListener("focusin", ({ target }) => {
    const step = target.matches(":focus-visible") && target.closest(".step:not(.current)");
    if (!step || getComputedStyle(step.querySelector("figure")).position !== "sticky") return;
    heading(step).scrollIntoView();
    if (!target.closest("figure")) target.scrollIntoView({ block: "nearest" });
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
    const reached = late.findLast(place.passed);
    const before = reached?.getBoundingClientRect().top;
    document.documentElement.classList.add("awake");
    if (reached) scrollBy(0, reached.getBoundingClientRect().top - before);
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
