// The points half: the reader's arrangement, its map and its score.
{
  const SIDE = 512;
  const MOST = 500;
  const board = Board("points", { draw, restore, presets: SETS });
  const { controls, all, say, set } = board;
  const [field, canvas] = all(".field, canvas");
  const kinds = all(".poll li");
  const names = kinds.map((kind) => kind.dataset.name);
  const colours = kinds.map((kind) => {
    const [red, green, blue] = getComputedStyle(kind.firstElementChild).fill.match(/\d+/g);
    return (96 << 24) | (blue << 16) | (green << 8) | red;
  });
  let points; // Each is [x, y, label].
  let query;
  let held; // The point that the arrow keys carry.
  let painted, rest;
  let moved = [];
  const grains = [8, 2]; // For repainting all of the map, and part of it.

  const inside = (value) => clamp(value, 6, SIDE - 7);
  const closest = (among, to, reach) =>
    among.filter((one) => gap(one, to) < reach).sort((a, b) => gap(a, to) - gap(b, to))[0];
  // In the address, a point is four letters or digits.
  const encode = ([x, y, label = 0]) => ((label * SIDE + y) * SIDE + x).toString(36).padStart(4, 0);
  const decode = (text) =>
    (text.match(/[\da-z]{4}/g) ?? []).slice(0, MOST).map((word) => {
      const code = parseInt(word, 36);
      return [code % SIDE, (code >> 9) % SIDE, Math.min(code >> 18, controls.classes.value - 1)];
    });
  const edited = () => set({ points: points.map(encode).join("") || "-" });

  function restore() {
    const fit = ([x, y, label]) => [inside(256 + 240 * x), inside(256 + 240 * y), label];
    const settings = board.now();
    points = settings.points ? decode(settings.points) : scatter(settings).map(fit);
    query = decode(settings.query)[0]?.slice(0, 2) ?? [256, 256];
    if (+settings.tool >= settings.classes) set({ tool: "move" });
    held = painted = null;
  }

  function repaint(model, part) {
    const { rows, labels } = model;
    const everyone = [...rows.keys()];
    const marks = kinds.map(() => [[], []]); // For each class: the wrong points, and the right ones.
    let right = 0;
    labels.forEach((label, index) => {
      const hit = classify(rows[index], model, everyone.toSpliced(index, 1)).winner === label;
      marks[label][+hit].push(`M${rows[index]}${kinds[label].dataset.shape}`);
      right += hit;
    });
    marks.forEach(([misses, hits], label) => {
      all(".hits")[label].setAttribute("d", hits.join(""));
      all(".misses")[label].setAttribute("d", misses.join(""));
      kinds[label].lastChild.textContent = `${hits.length}/${hits.length + misses.length}`;
    });
    say({ score: rows[1] ? `${Math.round((100 * right) / rows.length)}%` : "–" });
    // While things move, the map is as fine as this device can manage. At rest it is sharpened.
    const start = performance.now();
    paintMap(canvas, model, colours, grains[+part], part ? moved : null);
    const took = performance.now() - start;
    grains[+part] = clamp(grains[+part] * (took > 7 ? 2 : took < 3 ? 0.5 : 1), 1, 16);
    clearTimeout(rest);
    rest = setTimeout(paintMap, 300, canvas, model, colours, grains[0] >> 3 || 1);
  }

  function draw({ metric, classes, ...asked }) {
    const k = Math.min(asked.k, points.length);
    const rows = points.map(([x, y]) => [x, y]);
    const model = { rows, labels: points.map((point) => point[2]), classes: kinds.length, k, metric };
    const state = `${k} ${metric} ${rows.length}`;
    if (state !== painted || moved.length) repaint(model, state === painted);
    painted = state;
    moved = [];
    const found = classify(query, model, rows.keys());
    const r = found.far.at(-1) ?? 0;
    const outline = metric === "l1" ? `l${r} ${r} ${-r} ${r} ${-r} ${-r}z` : `a${r} ${r} 0 1 0 .01 0z`;
    const [reach, lines, marker] = all(".reach, .spokes, .marker");
    reach.setAttribute("d", `M${query}m0 ${-r}${outline}`);
    lines.setAttribute("d", found.near.map((index) => `M${query}L${rows[index]}`).join(""));
    marker.setAttribute("transform", `translate(${query})`);
    marker.dataset.class = found.winner;
    for (const part of all("[data-kind]")) part.hidden = +part.dataset.kind >= classes;
    board.tally(found, k, names);
    for (const one of all(".challenge")) one.hidden = one.dataset.set !== asked.set;
    say({ count: rows.length, voters: k, none: !k, held, full: rows.length >= MOST });
  }

  // Uses the chosen tool at a place, and returns the point to carry from there, if any.
  function use(place, reach) {
    const tool = controls.tool.value;
    const point = closest(points, place, reach);
    if (tool === "move") return point;
    if (tool === "erase") points = points.filter((other) => other !== point);
    else if (points.length < MOST) points.push([...place.map(inside), +tool]);
    else return null;
    edited();
    return tool === "erase" ? null : points.at(-1);
  }

  function put(thing, place) {
    const to = place.map(inside);
    if (thing !== query) moved.push([...thing], to);
    Object.assign(thing, to);
    if (thing === query) set({ query: encode(query) });
    else edited();
  }

  board.drag(field, SIDE, (start, reach) => {
    held = null;
    if (controls.tool.value === "erase") return (place) => use(place, reach);
    const onQuery = gap(query, start) < 16 || closest([query, ...points], start, reach) === query;
    const thing = (onQuery ? query : use(start, reach)) ?? query;
    // What is picked up keeps its place under the finger. A press on the ground calls the query.
    const grip = thing === query && !onQuery ? [0, 0] : plus(thing, start, -1);
    return (place) => put(thing, plus(place, grip));
  });

  board.keys(field, (step, pressed) => {
    if (pressed) {
      const point = !held && use(query, 40);
      held = controls.tool.value === "move" && point;
    }
    const place = plus(held || query, step, 8);
    for (const thing of held ? [held, query] : [query]) put(thing, place);
  });

  // Back undoes any change that replaces the reader's own points.
  function replace(values, always) {
    if (always || controls.points.value) history.pushState(history.state, "");
    set(values);
    restore();
    board.changed();
  }
  for (const one of controls.set) one.onclick = () => replace({ ...board.usual(one.value), set: one.value }, true);
  all(".ranges")[0].oninput = () => replace({ points: "" });
  controls.shuffle.onclick = () => replace({ points: "", seed: (+controls.seed.value || 0) + 1 });
  controls.clear.onclick = () => replace({ points: "-", tool: 0 }, true);
  controls.even.onclick = () => {
    const scales = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return (value) => inside(high > low ? 24 + ((SIDE - 48) * (value - low)) / (high - low) : value);
    });
    const even = ([x, y, label]) => encode([scales[0](x), scales[1](y), label]);
    replace({ points: points.map(even).join("") || "-", query: even(query) }, true);
  };
  board.read();
}
