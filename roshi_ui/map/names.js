// The names written on the map, and the legend under it.

const NAME_GRID = 32;
const NAME_HEIGHT = 16;
const MAX_NAMES = 60;
const NAME_SAMPLE = 60000;

function countCodes(codes, size) {
  const counts = new Uint32Array(Math.max(size, NO_VALUE + 1));
  for (let i = 0; i < codes.length; i++) counts[codes[i]]++;
  return counts;
}

/** Each name with the place where its cells lie densest, the commonest first. A mean could fall between two islands. */
function findAnchors({ cells, codes, tones }, names) {
  const { x, y, box } = cells;
  const side = NAME_GRID + 3;
  const grids = new Map();
  // The order is shuffled, so its start is a fair sample.
  for (let i = 0; i < Math.min(cells.count, NAME_SAMPLE); i++) {
    if (tones[i] === FAINT || codes[i] >= names.length) continue;
    if (!grids.has(codes[i])) grids.set(codes[i], { total: 0, squares: new Map() });
    const grid = grids.get(codes[i]);
    const column = Math.round(((x[i] - box.x) / box.width + 0.5) * NAME_GRID) + 1;
    const square = (Math.round(((y[i] - box.y) / box.height + 0.5) * NAME_GRID) + 1) * side + column;
    let sums = grid.squares.get(square);
    if (!sums) grid.squares.set(square, (sums = [0, 0, 0]));
    sums[0]++;
    sums[1] += x[i];
    sums[2] += y[i];
    grid.total++;
  }
  const around = [-side - 1, -side, -side + 1, -1, 0, 1, side - 1, side, side + 1];
  const anchors = [];
  for (const [code, { total, squares }] of [...grids].sort((a, b) => b[1].total - a[1].total).slice(0, MAX_NAMES)) {
    let best = [0, 0, 0];
    for (const square of squares.keys()) {
      const sums = [0, 0, 0];
      for (const step of around) squares.get(square + step)?.forEach((value, part) => (sums[part] += value));
      if (sums[0] > best[0]) best = sums;
    }
    // A name over a few stray cells would seem to belong to the cells around them.
    const gathered = best[0] >= Math.min(4, cells.count / 50) && best[0] >= 0.08 * total;
    const isType = !["unknown", "uncertain", "filtered"].includes(names[code]);
    if (gathered && isType) anchors.push({ code, x: best[1] / best[0], y: best[2] / best[0] });
  }
  return anchors;
}

/** Elements for the names that find a free place at or near their anchor. */
function placeNames(anchors, { names, colours }, toScreen, measure, width, height, obstacles) {
  const taken = [...obstacles];
  const clash = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  return anchors.flatMap(({ code, x, y }) => {
    const [atX, atY] = toScreen(x, y);
    if (atX < 0 || atY < 0 || atX > width || atY > height) return [];
    const size = Math.min(Math.ceil(measure(names[code])) + 21, 190);
    const spot = [[0, 0], [0, -1], [0, 1], [0.5, 0], [-0.5, 0], [0.5, -1], [-0.5, 1], [0, -2], [0, 2]]
      .map(([across, down]) => ({
        x: Math.max(2, Math.min(atX + (across - 0.5) * size, width - size - 2)),
        y: Math.max(2, Math.min(atY + (down - 0.5) * (NAME_HEIGHT + 2), height - NAME_HEIGHT - 2)),
        width: size + 1,
        height: NAME_HEIGHT + 1,
      }))
      .find((box) => !taken.some((other) => clash(box, other)));
    if (!spot) return [];
    taken.push(spot);
    const style = `left:${spot.x}px;top:${spot.y}px;width:${size}px;height:${NAME_HEIGHT}px`;
    return [el("div", { class: "name", style }, swatch(names[code], colours[code]), el("span", {}, names[code]))];
  });
}

const short = (value) => (Math.abs(value) >= 1000 ? thousands(Math.round(value)) : `${Number(value.toPrecision(3))}`);

/** What a code stands for, in words. */
function describe({ names, limits, missing }, code) {
  if (!limits) return names[code] ?? missing;
  if (code === NO_VALUE) return missing;
  if (code === NO_VALUE - 1) return `${short(limits[1])} or more`;
  const value = limits[0] + (code / (NO_VALUE - 1)) * (limits[1] - limits[0]);
  return code ? `about ${short(Number(value.toPrecision(2)))}` : short(value);
}

function makeLegend(state, counts, theme, alone, showAlone) {
  const { title, names, colours, limits, missing } = state;
  const faint = `rgb(${mix(theme.paper, theme.ink, 0.2)})`;
  const lacking = counts[NO_VALUE] > 0 && names.length <= NO_VALUE;
  const rest = lacking && el("span", { class: "entry" }, swatch(limits ? "uncertain" : "", faint), missing);
  const heading = title && el("b", {}, title);
  if (limits) {
    const bar = el("span", { class: "bar", style: `background:linear-gradient(90deg,${theme.scale})` });
    return [heading, el("span", { class: "entry" }, short(limits[0]), bar, short(limits[1])), rest].filter(Boolean);
  }
  const entry = (name, code) =>
    el(
      "button",
      { class: "entry", title: "Show these cells alone", "aria-pressed": `${alone === code}`, onclick: () => showAlone(code) },
      swatch(name, name === "filtered" ? faint : colours[code]),
      name,
      el("span", { class: "muted" }, thousands(counts[code])),
    );
  return [heading, ...names.map((name, code) => counts[code] && entry(name, code)), rest].filter(Boolean);
}
