// What the two halves share. Each is a form, whose named controls are kept in the address.

window.clamp = (value, low, high) => Math.min(Math.max(Math.round(value), low), high);
window.plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times];
window.gap = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
window.make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// `restore` follows a new address, and `presets` gives a starting set's own defaults.
window.Board = (half, { draw, restore, presets = {} }) => {
  const form = document.querySelector(`[data-half=${half}]`);
  const controls = form.elements;
  const found = {};
  const all = (selector) => {
    found[selector] ??= [...form.querySelectorAll(selector)];
    return found[selector];
  };
  const now = () => Object.fromEntries(new FormData(form));
  const plain = now();
  const usual = (set) => ({ ...plain, ...presets[set]?.start });
  let frame;

  const set = (values) => {
    for (const name in plain) if (name in values) controls[name].value = values[name];
  };
  const say = (words) => {
    for (const part of all("[data-say]")) {
      const word = `${words[part.dataset.say] ?? part.textContent}`;
      // Screen readers would repeat an outcome that was written again.
      if (word !== part.textContent) part.textContent = word;
    }
    for (const part of all("[data-if]")) if (part.dataset.if in words) part.hidden = !words[part.dataset.if];
  };
  const redraw = () => {
    frame = 0;
    const values = now();
    form.dataset.tool = values.tool ?? values.hand;
    say(values);
    draw(values);
  };
  const changed = () => {
    if (!frame) frame = requestAnimationFrame(redraw);
    const values = now();
    const defaults = { ...usual(values.set), set: plain.set };
    for (const name in values) if (values[name] === `${defaults[name]}`) values[name] = null;
    address.set(values, half);
  };
  const read = () => {
    const asked = address.all();
    set(usual(asked.set));
    set(asked);
    restore(Object.keys(plain).some((name) => name in asked));
    redraw();
  };

  const tally = ({ votes, winner, tied }, k, names) => {
    say({ winner: names[winner], most: votes[winner], tied });
    all(".winner")[0].dataset.class = winner;
    all(".poll li").forEach((row, label) => {
      row.style.cssText = `--votes:${votes[label]};--of:${k || 1}`;
      row.dataset.votes = row.querySelector("b").textContent = votes[label];
    });
  };

  // Calls `start` where a finger or the mouse comes down, then what it returns as that moves.
  const drag = (surface, side, start) => {
    surface.onpointerdown = (down) => {
      if (down.button || !down.isPrimary) return;
      const { x, y, width } = surface.getBoundingClientRect();
      const place = ({ clientX, clientY }) => plus([0, 0], [clientX - x, clientY - y], side / width);
      const move = start(place(down), ((down.pointerType === "mouse" ? 11 : 20) * side) / width);
      surface.setPointerCapture(down.pointerId);
      surface.onpointermove = (event) => {
        if (!event.isPrimary) return;
        move(place(event));
        changed();
      };
      surface.onpointermove(down);
    };
    surface.onlostpointercapture = () => {
      surface.onpointermove = null;
    };
  };

  // Calls `act` with an arrow's direction, and whether it was Enter or Space.
  const keys = (surface, act) => {
    surface.onkeydown = (event) => {
      const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!(step || ["Enter", " "].includes(event.key)) || event.altKey || event.metaKey) return;
      event.preventDefault();
      act(step ?? [0, 0], !step);
      changed();
    };
  };

  form.addEventListener("input", changed);
  addEventListener("popstate", read);
  return { form, controls, all, now, usual, set, say, changed, read, tally, drag, keys };
};
