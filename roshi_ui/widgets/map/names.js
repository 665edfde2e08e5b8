// The names written on the map, and the legend under it.

const NAME_GRID = 44;
const NAME_HEIGHT = 17;
const MAX_NAMES = 40;
const NAME_SAMPLE = 60000;
// As (right, down, distance) from the anchor: on it, or in one of eight directions.
const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];
const NAME_PLACES = [
  [0, 0, 0],
  ...[10, 24, 42, 64].flatMap((gap) => DIRECTIONS.map((direction) => [...direction, gap])),
];

/** Cells outside the highlight are drawn without their colour, so the legend leaves them out. */
function countCodes({ cells, codes, highlight }, size) {
  const counts = new Uint32Array(Math.max(size, NO_VALUE + 1));
  for (let i = 0; i < codes.length; i++) if (!highlight || bit(highlight, cells.order[i])) counts[codes[i]]++;
  return counts;
}

/** Where each name's cells are many and unmixed, the commonest name first. A mean could fall between islands. */
function findAnchors({ cells, codes, tones }, names) {
  const { x, y, box } = cells;
  const squares = Math.min(Math.ceil(Math.sqrt(cells.count)) + 4, NAME_GRID);
  const side = squares + 3;
  const everyone = new Uint32Array(side * side);
  // Per code and square: the number of cells, and the sums of their x and y.
  const grids = [];
  const totals = new Uint32Array(names.length);
  // The order is shuffled, so its start is a fair sample.
  for (let i = 0; i < Math.min(cells.count, NAME_SAMPLE); i++) {
    if (tones[i] === FAINT || codes[i] >= names.length) continue;
    const column = Math.round(((x[i] - box.x) / box.width + 0.5) * squares) + 1;
    const square = (Math.round(((y[i] - box.y) / box.height + 0.5) * squares) + 1) * side + column;
    const grid = (grids[codes[i]] ??= new Float64Array(3 * side * side));
    grid[3 * square]++;
    grid[3 * square + 1] += x[i];
    grid[3 * square + 2] += y[i];
    everyone[square]++;
    totals[codes[i]]++;
  }
  const around = [-side - 1, -side, -side + 1, -1, 0, 1, side - 1, side, side + 1];
  const anchors = [];
  // Among a few cells that stand out, those with no type are named too, or they would seem to have the others' name.
  const unnamed = tones.includes(FAINT) ? [] : ["unknown", "uncertain", "filtered"];
  grids.forEach((grid, code) => {
    if (unnamed.includes(names[code])) return;
    let best = { merit: 0 };
    for (let square = 0; square < side * side; square++) {
      if (!grid[3 * square]) continue;
      const sum = (part) => around.reduce((total, step) => total + grid[3 * (square + step) + part], 0);
      const count = sum(0);
      const share = count / around.reduce((total, step) => total + everyone[square + step], 0);
      // A name on a few stray cells would seem to belong to the cells around them.
      if (share < 0.25 || count < Math.min(3, cells.count / 50) || count < 0.02 * totals[code]) continue;
      if (count * share > best.merit) best = { code, merit: count * share, x: sum(1) / count, y: sum(2) / count };
    }
    if (best.merit) anchors.push(best);
  });
  return anchors.sort((a, b) => totals[b.code] - totals[a.code]).slice(0, MAX_NAMES);
}

/** Gives the share of a box on the map that cells cover, from a few of its pixels. */
function coverageOf({ image, theme }) {
  // Reading these from the browser costs far more than reading a pixel.
  const [pixels, paper] = [new Int32Array(image.data.buffer), pixel(theme.paper)];
  const [density, columns] = [devicePixelRatio, image.width];
  return ({ x, y, width, height }) => {
    let [covered, all] = [0, 0];
    for (let row = y + 1; row < y + height; row += 3) {
      for (let column = x + 1; column < x + width; column += 3, all++)
        covered += pixels[Math.floor(row * density) * columns + Math.floor(column * density)] !== paper;
    }
    return covered / all;
  };
}

/** Each name goes where it hides few cells and no other name, with a line to its anchor, or is left out. */
function placeNames(map, measure, obstacles) {
  const { names, colours } = map.state;
  const { clientWidth: width, clientHeight: height } = map.stage;
  const [taken, coverage] = [[...obstacles], coverageOf(map)];
  // A name must not lie on the cells to which another points.
  const targets = map.anchors.map(({ code, x, y }) => {
    const [atX, atY] = map.toScreen(x, y);
    return { code, x: atX - 4, y: atY - 4, width: 8, height: 8 };
  });
  const clash = (a, b) =>
    a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height + 1 && b.y <= a.y + a.height + 1;
  const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
  return map.anchors.flatMap(({ code, x, y }) => {
    const [atX, atY] = map.toScreen(x, y);
    if (atX < 0 || atY < 0 || atX > width || atY > height) return [];
    const size = Math.min(Math.ceil(measure(names[code])) + 13, 260);
    let best = null;
    NAME_PLACES.forEach(([across, down, gap], place) => {
      const box = {
        x: Math.round(clamp(atX + across * gap + ((across - 1) * size) / 2, 2, width - size - 2)),
        y: Math.round(clamp(atY + down * gap + ((down - 1) * NAME_HEIGHT) / 2, 2, height - NAME_HEIGHT - 2)),
        width: size,
        height: NAME_HEIGHT,
      };
      if (taken.some((other) => clash(box, other))) return;
      if (targets.some((other) => other.code !== code && clash(box, other))) return;
      const end = [clamp(atX, box.x, box.x + size), clamp(atY, box.y, box.y + NAME_HEIGHT)];
      const length = Math.hypot(end[0] - atX, end[1] - atY);
      // The last place is favoured, so that names do not jump about while the map moves.
      const cost =
        coverage(box) +
        length / 130 +
        (length < 6 ? 0.25 : 0) -
        (map.namePlaces.get(names[code]) === place ? 0.12 : 0);
      if (!best || cost < best.cost) best = { box, end, length, cost, place };
    });
    if (!best) return [];
    const { box, end, length, place } = best;
    taken.push(box);
    map.namePlaces.set(names[code], place);
    const line = `left:${atX}px;top:${atY}px;width:${length}px;rotate:${Math.atan2(end[1] - atY, end[0] - atX)}rad`;
    const outline = `line-height:${NAME_HEIGHT - 2}px;border-color:${colours[code]}`;
    const style = `left:${box.x}px;top:${box.y}px;width:${size}px;${outline}`;
    return [el("div", { class: "leader", style: line }), el("div", { class: "name", style }, names[code])];
  });
}

const short = (value) => (Math.abs(value) >= 1000 ? thousands(Math.round(value)) : `${Number(value.toPrecision(3))}`);

/** What a code stands for, in words. */
function describe({ names, limits, missing }, code) {
  if (!limits) return names[code] ?? missing;
  if (code === NO_VALUE) return missing;
  if (code === NO_VALUE - 1) return `${short(limits[1])} or ${limits[1] < limits[0] ? "less" : "more"}`;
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
      {
        class: "entry",
        title: "Show these cells alone",
        "aria-pressed": `${alone === code}`,
        onclick: () => showAlone(code),
      },
      swatch(name, name === "filtered" ? faint : colours[code]),
      name,
      el("span", { class: "muted" }, `(${thousands(counts[code])})`),
    );
  return [heading, ...names.map((name, code) => counts[code] && entry(name, code)), rest].filter(Boolean);
}
