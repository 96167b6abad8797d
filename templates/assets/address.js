// The one state of a page is its address: the query holds the controls, and the hash the place.
{
  const PAUSE = 150; // Browsers limit how often the address may change, so changes are gathered.
  let next, kept, timer;

  const now = () => next ?? new URL(location);

  const write = () => {
    clearTimeout(timer);
    if (kept || (next && next.href !== location.href)) history.replaceState({ ...history.state, ...kept }, "", next);
    next = kept = undefined;
  };

  window.address = {
    get: (name) => now().searchParams.get(name),
    all: () => Object.fromEntries(now().searchParams),

    // A null takes a control out of the address.
    set(changes, place) {
      next = now();
      for (const [name, value] of Object.entries(changes)) {
        if (value === null) next.searchParams.delete(name);
        else next.searchParams.set(name, value);
      }
      if (place !== undefined) next.hash = place;
      clearTimeout(timer);
      timer = setTimeout(write, PAUSE);
    },

    // For what Back and a reload should restore, but a link should not carry.
    keep(values, atOnce) {
      kept = { ...kept, ...values };
      if (atOnce) write();
      else address.set({});
    },
  };

  // Before a link is followed or copied, the address that it leaves must be whole.
  for (const type of ["pointerdown", "focusin", "click"]) {
    addEventListener(type, ({ target }) => {
      const link = target.closest?.("a[href]");
      if (!link) return;
      write();
      if ("sameView" in link.dataset) Object.assign(link, { search: location.search, hash: location.hash });
    });
  }

  const radios = () => document.querySelectorAll("main input[type=radio]:not([data-half] *)");
  const tick = () => {
    for (const radio of radios()) {
      radio.checked = radio.value === address.get(radio.name) || (radio.defaultChecked && !address.get(radio.name));
    }
  };
  for (const radio of radios()) radio.addEventListener("change", () => address.set({ [radio.name]: radio.value }));
  tick();

  addEventListener("popstate", () => {
    next = kept = undefined;
    tick();
  });
}
