// The tree of types. Rows are kept between edits, so that focus, scrolling and a drag under way survive them.

const SEARCH_FROM = 30;
const FOLD_EMPTY_FROM = 3;
const LOW_CONFIDENCE = 80;

class TypeTree {
  constructor(parent, send) {
    this.touched = new Set();
    this.send = (event) => {
      if (["move", "switch"].includes(event.kind)) this.touched.add(event.name);
      send(event);
    };
    this.folded = new Set();
    this.nodes = new Map();
    this.search = el("input", {
      type: "search",
      placeholder: "Find a type",
      "aria-label": "Find a type",
      oninput: () => this.render(),
    });
    const help = "Types. Arrow keys move, Enter opens the markers, Space switches on or off, A shows the cells alone";
    this.types = el("div", { class: "types scrolls", role: "tree", "aria-label": help });
    this.others = el("div", { class: "others", role: "tree", "aria-label": "Cells with no type" });
    this.unused = el("button", {
      class: "unused",
      onclick: () => {
        this.showsUnused = !this.showsUnused;
        this.render();
      },
    });
    const topLevel = this.dropTarget(el("div", { class: "top-level" }, "Drop here for the first level"), null);
    this.empty = el("p", { class: "muted" }, "No types yet. Add one above, or take a panel from Refine › Markers.");
    const headings = ["Confidence", "Cells"].map((text) => el("span", {}, text));
    const top = el("div", { class: "headings" }, this.search, ...headings);
    this.root = parent.appendChild(
      el("div", { class: "root frame tree" }, top, this.empty, this.types, this.unused, this.others, topLevel),
    );
  }

  update(state) {
    const newlyChosen = state.chosen !== this.state?.chosen;
    this.state = state;
    if (newlyChosen)
      state.rows
        .find((row) => row.name === state.chosen)
        ?.path.slice(0, -1)
        .forEach((name) => this.folded.delete(name));
    this.render();
    if (newlyChosen && this.nodes.size > 1) this.nodes.get(state.chosen)?.scrollIntoView({ block: "nearest" });
  }

  render() {
    const { rows } = this.state;
    this.search.hidden = rows.length < SEARCH_FROM;
    this.empty.hidden = rows.some((row) => row.isType);
    const wanted = this.search.hidden ? "" : this.search.value.trim().toLowerCase();
    const matching = new Set(rows.filter((row) => row.name.toLowerCase().includes(wanted)).flatMap((row) => row.path));
    // A type that is chosen, off, or was just moved or switched on stays in sight, with all above it.
    const stays = (row) => row.count || !row.on || row.name === this.state.chosen || this.touched.has(row.name);
    const needed = new Set(rows.filter(stays).flatMap((row) => row.path));
    const unused = rows.filter((row) => !row.meaning && !needed.has(row.name));
    this.unused.hidden = unused.length < FOLD_EMPTY_FROM || Boolean(wanted);
    this.unused.textContent = `${this.showsUnused ? "Hide" : "Show"} ${unused.length} types without cells`;
    const listed = (row) => this.unused.hidden || this.showsUnused || needed.has(row.name);
    const open = (row) =>
      wanted ? matching.has(row.name) : listed(row) && !row.path.slice(0, -1).some((name) => this.folded.has(name));
    const parents = new Set(rows.filter(listed).map((row) => row.path.at(-2)));
    const nodes = new Map();
    for (const [list, members] of [
      [this.types, rows.filter((row) => !row.meaning && open(row))],
      [this.others, rows.filter((row) => row.meaning)],
    ]) {
      const entry = members.find((row) => row.name === this.state.chosen) ?? members[0];
      const children = members.map((row) =>
        this.fill(this.nodes.get(row.name) ?? el("div"), row, parents.has(row.name), row === entry),
      );
      members.forEach((row, i) => nodes.set(row.name, children[i]));
      if (children.length !== list.children.length || children.some((node, i) => node !== list.children[i])) {
        const focused = list.getRootNode().activeElement;
        list.replaceChildren(...children);
        if (children.includes(focused)) focused.focus();
      }
    }
    this.nodes = nodes;
  }

  fill(node, row, hasSubtypes, isEntry) {
    const { name } = row;
    const { chosen, alone, total } = this.state;
    const folded = this.folded.has(name);
    const look = JSON.stringify([row, hasSubtypes, isEntry, folded, name === chosen, name === alone]);
    if (node.look === look) return node;
    node.look = look;

    const showAlone = () => this.send({ kind: "alone", name });
    const choose = row.meaning ? showAlone : () => this.send({ kind: "choose", name });
    const settings = () => !row.meaning && this.rename(name);
    const toggle = () => row.isType && this.send({ kind: "switch", name, on: !row.enabled });
    const fold = (shut) => {
      shut ? this.folded.add(name) : this.folded.delete(name);
      this.render();
    };
    const only = (action) => (event) => {
      event.stopPropagation();
      action();
    };
    const keys = {
      ArrowDown: () => node.nextElementSibling?.focus(),
      ArrowUp: () => node.previousElementSibling?.focus(),
      ArrowLeft: () => (hasSubtypes && !folded ? fold(true) : this.nodes.get(row.path.at(-2))?.focus()),
      ArrowRight: () => fold(false),
      Enter: choose,
      " ": toggle,
      a: showAlone,
      F2: settings,
    };
    const share = `${thousands(row.count)} cells, ${((100 * row.count) / total).toFixed(1)}%`;
    const stopped = hasSubtypes && row.withoutSubtype ? `; ${thousands(row.withoutSubtype)} of them have no subtype` : "";
    const confidence = row.confidence === null ? "" : `confidence ${row.confidence}%`;
    const manual = row.manual ? `${thousands(row.manual)} labelled manually` : "";

    Object.assign(node, {
      className: `row${row.on ? "" : " off"}${row.count ? "" : " none"}`,
      role: "treeitem",
      tabIndex: isEntry ? 0 : -1,
      draggable: !row.meaning,
      title: `${name}: ${share}${stopped}${confidence && `; ${confidence}`}`,
      ariaLabel: [name, share, confidence, manual, row.warning, row.checked && "approved"].filter(Boolean).join(", "),
      ariaLevel: row.path.length,
      ariaSelected: name === chosen,
      ariaChecked: row.isType ? row.enabled : null,
      ariaExpanded: hasSubtypes ? !folded : null,
      onclick: choose,
      ondblclick: (event) => !event.target.closest("button") && settings(),
      onkeydown: (event) => {
        if (!(event.key in keys) || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        keys[event.key]();
      },
      ondragstart: (event) => {
        this.dragged = name;
        event.dataTransfer.setData("text/plain", name);
        this.root.classList.toggle("nested-drag", row.path.length > 1);
      },
      ondragend: () => {
        this.dragged = null;
        this.root.classList.remove("nested-drag");
      },
    });
    node.dataset.name = name;
    node.style.setProperty("--level", Math.min(row.path.length - 1, 6));
    if (row.isType) this.dropTarget(node, name);
    const small = { tabindex: -1 };
    node.replaceChildren(
      ...[
        hasSubtypes
          ? iconButton(
              folded ? "chevron_right" : "expand_more",
              folded ? "Unfold" : "Fold",
              only(() => fold(!folded)),
              { ...small, class: "tool fold" },
            )
          : el("span", { class: "fold" }),
        row.isType
          ? el(
              "button",
              {
                ...small,
                class: `switch${row.enabled ? " ticked" : ""}`,
                style: `--colour:${row.colour}`,
                title: `Switch ${row.enabled ? "off" : "on"}`,
                onclick: only(toggle),
              },
              row.enabled && icon("check"),
            )
          : swatch(name, row.colour),
        el("span", { class: "text" }, name, row.meaning && el("span", { class: "muted" }, ` · ${row.meaning}`)),
        manual &&
          el(
            "span",
            { class: "manual", title: manual },
            row.manual === row.count ? "manual" : `${thousands(row.manual)} manual`,
          ),
        row.note && el("span", { class: "muted", title: row.note }, "✎"),
        row.checked && el("span", { class: "checked", title: "Approved" }, icon("check")),
        row.warning && el("span", { class: "warning", title: row.warning }, icon("warning")),
        iconButton("visibility", "Show these cells alone", only(showAlone), {
          ...small,
          class: "tool alone",
          "aria-pressed": `${name === alone}`,
        }),
        !row.meaning &&
          el(
            "span",
            { class: `confidence${row.confidence < LOW_CONFIDENCE ? " warning" : ""}` },
            confidence && `${row.confidence}%`,
          ),
        el("span", { class: "count" }, row.on || row.count ? thousands(row.count) : "off"),
      ].filter(Boolean),
    );
    return node;
  }

  /** Puts the cursor into the box for the name. Letters typed before that would be shortcuts, so they go nowhere. */
  async rename(name) {
    this.send({ kind: "settings", name });
    const box = () => [...document.querySelectorAll(".st-key-type-name input")].find(({ value }) => value === name);
    const ignore = (event) => event.stopPropagation();
    addEventListener("keydown", ignore, true);
    for (let tries = 0; tries < 100 && !box(); tries++) await new Promise((wake) => setTimeout(wake, 50));
    removeEventListener("keydown", ignore, true);
    box()?.focus();
    box()?.select();
  }

  dropTarget(node, parent) {
    // The standard wants both accepted, though Chromium is content with the second.
    node.ondragenter = node.ondragover = (event) => {
      if (!this.dragged || this.dragged === parent) return;
      event.preventDefault();
      node.classList.add("over");
    };
    node.ondragleave = () => node.classList.remove("over");
    node.ondrop = (event) => {
      event.preventDefault();
      node.classList.remove("over");
      this.send({ kind: "move", name: this.dragged, parent });
    };
    return node;
  }
}

export default mount(TypeTree);
