// The report's map. Users' text reaches the page only through textContent and fillText.
const data = JSON.parse(document.getElementById("map-data").textContent);
const unpack = (text) => new Uint16Array(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
const [xs, ys, labels] = [data.x, data.y, data.labels].map(unpack);
for (const layer of data.layers) layer.codes = unpack(layer.codes);
const [canvas, tip, legend, menu] = ["map", "tip", "legend", "colour-by"].map((id) => document.getElementById(id));
const pen = canvas.getContext("2d");
const HOME = { zoom: 1, x: 0.5, y: 0.5 };
let view = { ...HOME };
let layer = data.layers[0];
let isLit = null; // Of a cell: whether it keeps its colour.
let waiting = false;

const side = () => 0.94 * Math.min(canvas.clientWidth, canvas.clientHeight) * view.zoom;
function projection() {
  const [size, left, top] = [side(), canvas.clientWidth / 2, canvas.clientHeight / 2];
  return { across: (x) => left + (x - view.x) * size, down: (y) => top - (y - view.y) * size };
}

function draw() {
  waiting = false;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const { across, down } = projection();
  const radius = Math.min(Math.max(110 / Math.sqrt(xs.length), 0.7), 3) * view.zoom ** 0.4;
  for (const inColour of [false, true]) {
    for (let cell = 0; cell < xs.length; cell++) {
      const group = layer.groups[layer.codes[cell] - 1];
      if (Boolean(group && (!isLit || isLit(cell))) !== inColour) continue;
      const [x, y] = [across(xs[cell] / 65535), down(ys[cell] / 65535)];
      if (x < -9 || y < -9 || x > width + 9 || y > height + 9) continue;
      pen.fillStyle = inColour ? group.colour : "#e3e5e8";
      if (radius < 1.3) pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      else pen.beginPath(), pen.arc(x, y, radius, 0, 7), pen.fill();
    }
  }
  if (!isLit) writeNames(across, down);
}

function writeNames(across, down) {
  Object.assign(pen, { font: "600 12px system-ui, sans-serif", textAlign: "center", lineWidth: 3, lineJoin: "round" });
  Object.assign(pen, { strokeStyle: "#ffffffe0", fillStyle: "#1c2830" });
  const taken = [];
  for (const group of layer.groups.filter((entry) => entry.place).sort((a, b) => b.cells - a.cells)) {
    const half = pen.measureText(group.name).width / 2 + 3;
    const [x, y] = [across(group.place[0]), down(group.place[1]) - (group.cells < data.placed / 50 ? 12 : 0)];
    if (x < 0 || x > canvas.clientWidth) continue;
    const middle = Math.min(Math.max(x, half), canvas.clientWidth - half);
    if (taken.some((other) => Math.abs(other.middle - middle) < half + other.half && Math.abs(other.y - y) < 15)) continue;
    taken.push({ middle, y, half });
    pen.strokeText(group.name, middle, y);
    pen.fillText(group.name, middle, y);
  }
}

function redraw() {
  if (!waiting) requestAnimationFrame(draw);
  waiting = true;
}

function light(test, button) {
  isLit = test;
  for (const other of legend.children) other.setAttribute("aria-pressed", other === button);
  redraw();
}

function showLegend() {
  const entries = layer.groups.map((group, place) => {
    const [button, dot] = [document.createElement("button"), document.createElement("i")];
    dot.style.background = group.colour;
    button.append(dot, `${group.name} (${group.cells.toLocaleString("en-GB")})`);
    button.hidden = !group.cells;
    button.onclick = () =>
      button.getAttribute("aria-pressed") === "true" ? light(null) : light((cell) => layer.codes[cell] === place + 1, button);
    return button;
  });
  legend.replaceChildren(...entries);
  light(null);
}

function zoom(factor, left = canvas.clientWidth / 2, top = canvas.clientHeight / 2) {
  const before = side();
  view.zoom = Math.min(Math.max(view.zoom * factor, 0.7), 200);
  const moved = 1 / before - 1 / side();
  view.x += (left - canvas.clientWidth / 2) * moved;
  view.y -= (top - canvas.clientHeight / 2) * moved;
  redraw();
}

function hover(left, top) {
  const { across, down } = projection();
  let [nearest, least] = [-1, 10 ** 2];
  for (let cell = 0; cell < xs.length; cell++) {
    const distance = (across(xs[cell] / 65535) - left) ** 2 + (down(ys[cell] / 65535) - top) ** 2;
    if (distance <= least) [nearest, least] = [cell, distance];
  }
  tip.hidden = nearest < 0;
  if (nearest < 0) return;
  const shown = new Set([...data.hovered.map((place) => data.layers[place]), layer]);
  const lines = [...shown].map((other) => `${other.name}: ${other.groups[other.codes[nearest] - 1]?.name ?? "none"}`);
  tip.textContent = [...lines, ...(data.names ? [data.names[nearest]] : [])].join("\n");
  tip.style.left = `${Math.max(0, Math.min(left + 14, canvas.clientWidth - tip.offsetWidth))}px`;
  tip.style.top = `${top + 14}px`;
}

let held = null;
canvas.onpointerdown = (event) => {
  held = [event.offsetX, event.offsetY];
  canvas.setPointerCapture(event.pointerId);
  hover(...held);
};
canvas.onpointerup = canvas.onpointercancel = () => (held = null);
canvas.onpointerleave = () => (tip.hidden = true);
canvas.onpointermove = (event) => {
  if (!held) return hover(event.offsetX, event.offsetY);
  view.x -= (event.offsetX - held[0]) / side();
  view.y += (event.offsetY - held[1]) / side();
  [held, tip.hidden] = [[event.offsetX, event.offsetY], true];
  redraw();
};
canvas.onwheel = (event) => {
  if (event.deltaY > 0 && view.zoom <= 1) return; // Scrolling down the page must get past the map.
  event.preventDefault();
  zoom(Math.max(Math.exp(-event.deltaY / 400), 1 / view.zoom), event.offsetX, event.offsetY);
};
document.getElementById("zoom-in").onclick = () => zoom(1.6);
document.getElementById("zoom-out").onclick = () => zoom(1 / 1.6);
document.getElementById("whole-map").onclick = () => ((view = { ...HOME }), light(null));
menu.append(...data.layers.map((choice) => new Option(choice.name)));
menu.onchange = () => ((layer = data.layers[menu.selectedIndex]), showLegend());
for (const link of document.querySelectorAll("[data-label]")) {
  link.onclick = () => {
    [view, layer, menu.selectedIndex] = [{ ...HOME }, data.layers[0], 0];
    showLegend();
    light((cell) => data.paths[labels[cell]].includes(Number(link.dataset.label)));
  };
}
document.documentElement.classList.add("live");
new ResizeObserver(redraw).observe(canvas);
showLegend();
