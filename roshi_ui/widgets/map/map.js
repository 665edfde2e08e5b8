// The map: its parts, its view, and what is drawn when.

// The lassos are named as `selections.Combination` names them.
const TOOLS = [
  ["pan", "pan_tool", "Move the map"],
  ["New", "lasso_select", "Select cells with a lasso"],
  ["Add", "add_circle", "Add to the selection (or hold Shift)"],
  ["Subtract", "do_not_disturb_on", "Take from the selection (or hold Alt)"],
];
const MARGIN = 22;
// By screen and coordinates, so that a view outlives its map and two maps of the same cells share one.
const views = new Map();
const openMaps = new Set();

class CellMap {
  constructor(parent, send) {
    this.send = send;
    this.digests = {};
    this.alone = null;
    this.namePlaces = new Map();
    this.canvas = el("canvas", { class: "cells", tabindex: 0, role: "img" });
    const lasso = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    this.outline = lasso.appendChild(document.createElementNS(lasso.namespaceURI, "polygon"));
    this.names = el("div", { class: "names", "aria-hidden": "true" });
    this.pin = el("div", { class: "pin", hidden: "" });
    this.tip = el("div", { class: "tip", hidden: "" });
    this.toolButtons = TOOLS.map(([tool, name, title]) => iconButton(name, title, () => this.useTool(tool)));
    this.tools = el(
      "div",
      { class: "tools", role: "toolbar", "aria-label": "Map tools" },
      ...this.toolButtons,
      el("hr"),
      iconButton("zoom_in", "Zoom in (or scroll)", () => this.zoom(1.6)),
      iconButton("zoom_out", "Zoom out", () => this.zoom(1 / 1.6)),
      iconButton("fit_screen", "Show the whole map (or double-click)", () => this.fit()),
    );
    this.selected = el("button", {
      class: "selected",
      title: "Clear the selection",
      onclick: () => send({ kind: "clear" }),
    });
    const layers = [this.canvas, this.names, lasso, this.pin, this.tools, this.selected, this.tip];
    this.stage = el("div", { class: "stage" }, ...layers);
    this.legend = el("div", { class: "legend" });
    this.root = parent.appendChild(el("div", { class: "root frame map" }, this.stage, this.legend));
    this.useTool("pan");
    listen(this);
    this.observer = new ResizeObserver(() => this.redraw());
    this.observer.observe(this.stage);
    openMaps.add(this);
  }

  close() {
    this.observer.disconnect();
    openMaps.delete(this);
  }

  update(state, blobs) {
    const changed = (name) => blobs[name]?.digest !== this.digests[name];
    const { clicked, ...look } = state;
    const repaint =
      JSON.stringify(look) !== this.look || ["points", "codes", "selection", "highlight", "outlined"].some(changed);
    if (changed("points")) {
      this.cells = new Cells(blobs.points.buffer);
      const name = location.pathname + blobs.points.digest;
      if (!views.has(name)) views.set(name, { x: this.cells.box.x, y: this.cells.box.y, zoom: 1 });
      this.view = views.get(name);
    }
    if (changed("points") || changed("codes")) this.codes = this.cells.codes(blobs.codes.buffer);
    if (`${state.names}` !== `${this.state?.names}`) this.alone = null;
    for (const name of ["selection", "highlight", "outlined", "manual"])
      this[name] = blobs[name] && new Uint8Array(blobs[name].buffer);
    this.digests = Object.fromEntries(Object.entries(blobs).map(([name, blob]) => [name, blob.digest]));
    this.state = state;
    this.look = JSON.stringify(look);
    this.root.style.height = state.height;
    this.canvas.setAttribute("aria-label", `Map of ${thousands(this.cells.count)} cells. Colours: ${state.title}`);
    this.selected.hidden = !state.selected;
    this.selected.replaceChildren(`${thousands(state.selected)} selected`, icon("close"));
    if (repaint) this.recolour();
    else this.placePin(clicked);
  }

  /** Streamlit calls again with the same data when the theme changes. */
  refresh() {
    if (JSON.stringify(readTheme(this.root)) !== JSON.stringify(this.theme)) this.recolour();
  }

  recolour() {
    const { state } = this;
    this.theme = readTheme(this.root);
    this.palette = makePalette(state, this.theme, Boolean(this.highlight) || this.alone !== null);
    // On a colour scale, paler cells would read as lower values.
    const inFullColour = this.selection ?? (state.limits ? null : this.outlined);
    this.tones = this.cells.tones(this.codes, this.alone, inFullColour, this.highlight);
    this.anchors = state.named ? findAnchors(this, state.names) : [];
    this.legend.hidden = !state.legend;
    if (state.legend) {
      const showAlone = (code) => {
        this.alone = this.alone === code ? null : code;
        this.recolour();
      };
      const focused = [...this.legend.children].indexOf(this.root.getRootNode().activeElement);
      this.legend.replaceChildren(
        ...makeLegend(state, countCodes(this, state.names.length), this.theme, this.alone, showAlone),
      );
      this.legend.children[focused]?.focus();
    }
    this.redraw();
  }

  redraw() {
    this.frameRequest ??= requestAnimationFrame(() => {
      this.frameRequest = null;
      if (this.cells && this.stage.clientWidth && this.stage.clientHeight) this.draw();
    });
  }

  draw() {
    const { canvas, cells, view } = this;
    const [width, height, density] = [this.stage.clientWidth, this.stage.clientHeight, devicePixelRatio];
    const [columns, rows] = [Math.round(width * density), Math.round(height * density)];
    if (this.image?.width !== columns || this.image.height !== rows) {
      this.image = new ImageData(columns, rows);
      [canvas.width, canvas.height] = [columns, rows];
    }
    const room = this.tools.offsetWidth;
    const edge = this.state.axes ? AXIS_ROOM : 0;
    const [across, up] = [width - room - edge, height - edge];
    const scale = view.zoom * Math.min((across - 2 * MARGIN) / cells.box.width, (up - 2 * MARGIN) / cells.box.height);
    this.frame = { scale, left: edge + across / 2 - view.x * scale, top: up / 2 + view.y * scale };
    const spacing = Math.sqrt((width * height) / Math.max(cells.count, 1));
    this.radius = Math.min(Math.max(0.19 * Math.min(spacing, 20) * view.zoom ** 0.7, 0.55 / density), 5);
    const frame = { scale: scale * density, left: this.frame.left * density, top: this.frame.top * density };
    paintCells(this.image, this, frame, this.radius * density);
    const context = canvas.getContext("2d");
    context.putImageData(this.image, 0, 0);
    if (edge) drawAxes(this, context, width, height);

    context.font = `600 12px ${this.theme.font}`;
    const obstacles = [this.tools, this.selected].map((node) => ({
      x: node.offsetLeft,
      y: node.offsetTop,
      width: node.offsetWidth,
      height: node.offsetHeight,
    }));
    if (edge) obstacles.push({ x: 0, y: 0, width: edge, height }, { x: 0, y: up, width, height: edge });
    const measure = (text) => context.measureText(text).width;
    this.names.replaceChildren(...placeNames(this, measure, obstacles));
    this.placePin(this.state.clicked);
    // What is on screen, for browser tests and benchmarks.
    Object.assign(this.root.dataset, {
      codes: this.digests.codes,
      selected: this.state.selected,
      zoom: view.zoom,
      drawn: cells.count,
    });
  }

  placePin(cell) {
    const { points } = this.cells;
    const [x, y] = cell === null || !this.frame ? [NaN, NaN] : this.toScreen(points[2 * cell], points[2 * cell + 1]);
    this.pin.hidden = !Number.isFinite(x + y);
    this.pin.style.translate = `${x}px ${y}px`;
    this.root.dataset.clicked = this.state.clicked ?? "";
  }

  toScreen(x, y) {
    return [this.frame.left + x * this.frame.scale, this.frame.top - y * this.frame.scale];
  }

  toData(x, y) {
    return [(x - this.frame.left) / this.frame.scale, (this.frame.top - y) / this.frame.scale];
  }

  moveView(change) {
    Object.assign(this.view, change);
    for (const map of openMaps) if (map.view === this.view) map.redraw();
  }

  pan(right, down) {
    this.moveView({ x: this.view.x - right / this.frame.scale, y: this.view.y + down / this.frame.scale });
  }

  /** The position under `at` stays where it is. */
  zoom(factor, at) {
    const { view } = this;
    const zoom = Math.min(Math.max(view.zoom * factor, 0.5), 500);
    const [x, y] = at ? this.toData(...at) : [view.x, view.y];
    this.moveView({ zoom, x: x + ((view.x - x) * view.zoom) / zoom, y: y + ((view.y - y) * view.zoom) / zoom });
  }

  fit() {
    this.moveView({ x: this.cells.box.x, y: this.cells.box.y, zoom: 1 });
  }

  useTool(tool) {
    this.tool = tool;
    this.canvas.style.cursor = tool === "pan" ? "" : "crosshair";
    this.toolButtons.forEach((button, i) => button.setAttribute("aria-pressed", TOOLS[i][0] === tool));
  }

  pick(at) {
    return at && this.frame
      ? this.cells.nearest(...this.toData(...at), (this.radius + 7) / this.frame.scale, this.tones)
      : -1;
  }

  click(at) {
    const place = this.pick(at);
    if (place < 0) return;
    this.placePin(this.cells.order[place]);
    this.send({ kind: "click", cell: this.cells.order[place] });
  }

  hover(at) {
    const { tip, state, stage } = this;
    const place = this.pick(at);
    tip.hidden = place < 0;
    if (tip.hidden) return;
    const [code, cell] = [this.codes[place], this.cells.order[place]];
    const manual = this.manual && bit(this.manual, cell) ? " · manual label" : "";
    tip.replaceChildren(
      el("b", {}, state.colours[code] && swatch(state.names[code], state.colours[code]), describe(state, code)),
      el("span", { class: "muted" }, `Cell ${thousands(cell + 1)}${manual}`),
    );
    const [x, y] = [at[0] + 14, at[1] + 14];
    tip.style.left = `${x + tip.offsetWidth > stage.clientWidth ? Math.max(0, x - 28 - tip.offsetWidth) : x}px`;
    tip.style.top = `${y + tip.offsetHeight > stage.clientHeight ? y - 28 - tip.offsetHeight : y}px`;
  }
}

export default mount(CellMap);
