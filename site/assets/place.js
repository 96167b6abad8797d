// What scrolling means: it sets the place that Back, a reload and the edition switch return to,
// and it sets nothing else.
{
  const places = [...document.querySelectorAll("main :is(h2, h3), .column > figure")];
  let inHand = document.querySelector("figure:target");

  // How far down the window a heading or a figure becomes the place.
  const line = (place) => (place.closest(".step") ? 0.5 : place === inHand ? 0.7 : 0.3);

  window.place = {
    passed: (place) => place.offsetParent && place.getBoundingClientRect().top < innerHeight * line(place),
  };

  addEventListener("scroll", () => address.set({}, places.findLast(place.passed)?.id ?? ""));

  // A link to a changed figure should open at that figure.
  addEventListener("worked", ({ target }) => {
    inHand = target;
    address.set({}, (target.closest(".step")?.querySelector("h2, h3") ?? target).id);
  });

  // The browser returns to a distance from the top, so whatever was unfolded must be so again.
  const folds = [...document.querySelectorAll("main details")];
  const title = (fold) => fold.firstElementChild.textContent;
  const note = () => address.keep({ open: folds.filter((fold) => fold.open).map(title) }, true);
  const recall = () => {
    if (!history.state?.open) return note();
    for (const fold of folds) fold.open = history.state.open.includes(title(fold));
  };
  addEventListener("toggle", note, { capture: true });
  addEventListener("popstate", recall);
  recall();

  // A finger that lands on a slider moves it at once. If it goes on to scroll, that was not meant.
  let touched;
  addEventListener("pointerdown", ({ target, pointerType }) => {
    touched = pointerType === "touch" && target.type === "range" && { target, value: target.value };
  });
  addEventListener("pointercancel", () => touched && Object.assign(touched, { lost: true }));
  addEventListener("touchend", () => {
    touched = false;
  });
  addEventListener("scroll", () => {
    const { target, value, lost } = touched || {};
    if (!lost || target.value === value) return;
    target.value = value;
    target.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
