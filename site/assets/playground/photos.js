// The photos half: a test photo or the reader's own, and its neighbours.
{
  const board = Board("photos", { draw, restore });
  const { form, controls, all, say, set } = board;
  const { side, channels, names, labels, truth, files, paper } = JSON.parse(form.dataset.photos);
  const pixels = Pixels(side, channels);
  const [easel, original] = all(".easel, .original img");
  const tiles = all("ol li");
  const size = side * side * channels;
  const parts = [];
  let rows; // The training photos, then the test photos.
  let own; // The reader's photo or drawing, as it came.
  let painted; // That or a test photo, once painted on.
  let before = [];
  let brush = [side / 2, side / 2];
  let loading, shrunk, pen;

  // The pixels come by script: from a disk, a page may not fetch or read a PNG.
  window.receivePhotos = (part, photos) => {
    parts[part] = photos.map(atob).map((bytes) => new Uint8Array(size).map((_, at) => bytes.charCodeAt(at)));
  };
  const fetchPart = (src, part) =>
    parts[part] ?? new Promise((onload, onerror) => document.head.append(make("script", { src, onload, onerror })));
  async function load() {
    if (rows || loading) return;
    loading = true;
    say({ loading, failed: false });
    await Promise.allSettled(files.map(fetchPart));
    loading = false;
    if (files.every((_, part) => parts[part])) rows = parts.flat();
    say({ loading, failed: !rows });
    draw(board.now());
  }

  const index = () => clamp(+controls.photo.value || 0, 0, truth.length - 1);
  const base = () => (own ?? rows[labels.length + index()]).map((value) => value ^ (255 * (controls.invert.value > 0)));
  const offset = () => [controls.right, controls.down].map(({ value }) => clamp(+value || 0, -side, side));
  const move = (to) => set({ right: clamp(to[0], -side, side), down: clamp(to[1], -side, side) });

  function restore(asked) {
    [own, painted] = history.state?.art ?? [own, painted];
    if (asked || own || painted) load();
  }

  function draw({ "photo-k": k, "photo-metric": metric, light }) {
    address.keep({ art: [own, painted] });
    if (!rows) return;
    const photo = pixels.edit(painted ?? base(), offset(), light);
    const found = classify(photo, { rows, labels, classes: names.length, k, metric }, labels.keys(), tiles.length);
    // Neighbours slide to their new ranks, except in a drag.
    const slide = !easel.onpointermove && !matchMedia("(prefers-reduced-motion)").matches;
    const places = slide && tiles.map((tile) => [tile.offsetLeft, tile.offsetTop]);
    pixels.show(easel.firstElementChild, photo);
    found.near.forEach((near, rank) => {
      const tile = tiles[rank];
      const [canvas, tag, distance] = tile.children;
      distance.textContent = (found.far[rank] / 255).toFixed(metric === "l1" ? 1 : 2);
      tile.classList.toggle("voter", rank < k);
      if (before[rank] === near) return;
      pixels.show(canvas, rows[near]);
      tile.dataset.class = labels[near];
      tile.title = canvas.ariaLabel = `${names[labels[near]]}, training photo ${near}`;
      tag.textContent = all(".poll li")[labels[near]].dataset.short;
      if (!slide || !before.includes(near)) return;
      const [x, y] = plus(places[before.indexOf(near)], places[rank], -1);
      tile.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration: 250, easing: "ease-out" });
    });
    before = found.near;
    board.tally(found, k, names);
    const correct = found.winner === truth[index()];
    say({ number: index(), truth: names[truth[index()]], own, test: !own, correct, wrong: !correct, picture: own && own === shrunk });
    easel.style.cssText = `--x:${brush[0] / side};--y:${brush[1] / side}`;
  }

  function start(photo, values) {
    own = photo;
    painted = pen = null;
    set({ right: 0, down: 0, light: 100, invert: 0, ...values });
    say({ refused: false });
    board.changed();
  }

  function paint(to, from = to) {
    if (!rows) return;
    painted ??= base();
    pixels.stroke(painted, plus(from, offset(), -1), plus(to, offset(), -1), controls.colour.value);
  }

  async function open(file) {
    if (!file) return;
    load();
    try {
      const picture = make("img", { src: URL.createObjectURL(file) });
      await picture.decode();
      shrunk = pixels.shrink(picture);
      URL.revokeObjectURL(original.src);
      original.src = picture.src;
      start(shrunk);
    } catch {
      say({ refused: true, file: file.name });
    }
  }

  board.drag(easel, side, (first) => {
    const grip = plus(offset(), first, -1);
    let last = first;
    load();
    return (place) => {
      if (controls.hand.value === "paint") paint(place, last);
      else move(plus(place, grip));
      last = place;
    };
  });
  board.keys(easel, (step, pressed) => {
    if (controls.hand.value === "move") return move(plus(offset(), step));
    brush = plus(brush, step).map((value) => clamp(value, 0, side));
    if (pressed) pen = !pen;
    if (pen) paint(brush);
  });

  for (const type of ["click", "focusin", "input"]) form.addEventListener(type, load);
  for (const button of all("[data-turn]")) {
    button.onclick = () => start(null, { photo: (index() + (own ? 0 : +button.dataset.turn) + truth.length) % truth.length });
  }
  for (const input of all("[type=file]")) {
    input.onchange = () => {
      open(input.files[0]);
      input.value = "";
    };
  }
  controls.blank.onclick = () => start(new Uint8Array(size).fill(paper), { hand: "paint" });
  controls.undo.onclick = () => start(own);
  controls.negative.onclick = () => {
    set({ invert: +!+controls.invert.value });
    painted &&= painted.map((value) => 255 - value);
    board.changed();
  };
  controls.colour.oninput = () => set({ hand: "paint" });
  document.ondragover = () => false;
  document.ondrop = document.onpaste = (event) => {
    const [file] = (event.dataTransfer ?? event.clipboardData).files;
    if (!file) return;
    event.preventDefault();
    form.scrollIntoView({ block: "nearest" });
    open(file);
  };
  board.read();
}
