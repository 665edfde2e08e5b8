// The list of populations and the card of one. Each button shows its key, which works unless text is being typed.

const SHOWN_CHANCE = 0.05;
// Splitting is advised where the commonest label has a smaller share of the cells.
const ONE_TYPE = 0.67;
const NAMED_PARTS = 3;
const chance = (share) => (share < 0.005 ? "<1%" : percent(Math.min(share, 0.99)));

class Flow {
  constructor(parent, send) {
    this.send = send;
    this.summary = el("div", { class: "summary", role: "status" });
    this.list = el("div", { class: "frame list scrolls", role: "listbox", "aria-label": "Populations" });
    this.card = el("div");
    this.form = el("div", { class: "form" });
    this.details = el("div");
    this.frame = el("div", { class: "frame card" }, this.card, this.form, this.details);
    this.root = parent.appendChild(el("div", { class: "root flow" }, this.summary, this.list, this.frame));
    this.onKey = (event) => this.press(event);
    addEventListener("keydown", this.onKey);
  }

  close() {
    removeEventListener("keydown", this.onKey);
  }

  press(event) {
    const target = event.composedPath()[0];
    const isTyping = target.matches?.("input:not([readonly]), textarea, select, [role=slider], [role=option], [role=menuitem]");
    if (event.defaultPrevented || event.altKey || !this.root.checkVisibility()) return;
    if (event.key === "Escape" && this.form.hasChildNodes()) return this.form.replaceChildren();
    if (isTyping && !this.list.contains(target)) return;
    const key = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.key.toUpperCase()}`;
    const button = this.root.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (!button || (event.repeat && !key.startsWith("ARROW"))) return;
    event.preventDefault();
    button.click();
  }

  edit(kind, more = {}) {
    this.send({ kind, cells: this.state.card.key, ...more });
  }

  update(state) {
    const { rows, card } = state;
    if (card?.key !== this.state?.card?.key) this.form.replaceChildren();
    this.state = state;
    this.showList(rows);
    this.frame.hidden = !card;
    if (!card) return;
    this.card.replaceChildren(...[this.title(), ...this.names(), this.actions()].filter(Boolean));
    this.details.replaceChildren(...this.facts().filter(Boolean));
  }

  showList(rows) {
    const settled = rows.filter((row) => row.is_settled).length;
    const mixed = rows.filter((row) => row.mixed).length;
    // The second figure is the one under the thresholds.
    const errors = Math.round(rows.reduce((sum, row) => sum + row.errors, 0));
    const wrong = Math.min(this.state.wrong, errors);
    const parts = `${thousands(wrong)} wrong, ${thousands(errors - wrong)} untyped or too broad`;
    const tool = (name, title, key, event) => iconButton(name, title, () => this.send(event), { "data-key": key });
    this.summary.replaceChildren(
      el(
        "span",
        { title: "Settled: named by you, or set aside." },
        el("b", {}, rows.length ? `${settled} of ${rows.length} settled` : "No cell is in a population"),
        mixed && el("span", { class: "warning" }, ` · ${mixed} mixed`),
      ),
      el("button", { hidden: "", "data-key": "Ctrl+Z", onclick: () => this.send({ kind: "undo" }) }),
      tool("keyboard_arrow_up", "Previous population (↑)", "ARROWUP", { kind: "step", forward: false }),
      tool("keyboard_arrow_down", "Next population (↓)", "ARROWDOWN", { kind: "step", forward: true }),
      errors ? el("div", { class: "muted" }, `About ${thousands(errors)} to check: ${parts}`) : "",
    );
    const line = (row) =>
      el(
        "div",
        {
          class: "population",
          role: "option",
          "aria-selected": `${row.open}`,
          onclick: () => this.send({ kind: "open", cell: row.cell }),
        },
        this.state.isColouring && swatch("", row.colour),
        el("span", { class: "text" }, el("b", {}, row.name), ` ${row.label === "filtered" ? "set aside" : row.label}`),
        row.mixed && el("span", { class: "warning" }, "mixed"),
        row.is_settled
          ? el("span", { class: "settled", "aria-label": "settled" }, icon("check"))
          : row.errors >= 0.5 && el("span", { class: "muted" }, `${thousands(Math.round(row.errors))} to check of`),
        el("span", { class: "count" }, thousands(row.cells)),
      );
    const scrolled = this.list.scrollTop;
    this.list.replaceChildren(...rows.map(line));
    const open = this.list.querySelector('[aria-selected="true"]');
    this.list.hidden = !open;
    if (!open) return;
    const lowest = open.offsetTop + 2 * open.offsetHeight - this.list.clientHeight;
    this.list.scrollTop = Math.min(Math.max(scrolled, lowest), open.offsetTop - open.offsetHeight);
  }

  title() {
    const { rows, card } = this.state;
    const row = rows.find((row) => row.open);
    const size = `${thousands(card.cells)} cell${card.cells === 1 ? "" : "s"}`;
    const close = () => this.send({ kind: "close" });
    return el(
      "div",
      { class: "title" },
      el("span", { class: "text" }, el("b", {}, row?.name ?? "Your selection"), ` · ${size}`),
      row?.is_settled && card.kept && el("span", { class: "settled text" }, `✓ ${row.label}`),
      !row && iconButton("close", "Select nothing (Esc)", close, { "data-key": "ESCAPE" }),
    );
  }

  names() {
    const { names, nothingFits, mixed, notes, kept, aside } = this.state.card;
    const gene = (symbol) =>
      el("button", { class: "gene", onclick: () => this.send({ kind: "gene", gene: symbol.replace(/^no /, "") }) }, symbol);
    const genes = (word, symbols) => symbols?.length && el("span", {}, word, ...symbols.map(gene));
    const offer = (best, i) =>
      el(
        "div",
        { class: `offer${best.isSubtype ? " subtype" : ""}` },
        el(
          "button",
          {
            class: "accept",
            "data-key": i + 1,
            style: `--chance:${percent(best.probability ?? 0)}`,
            title: `Name them “${best.name}”${best.isNew ? ", which joins the panel" : ""}. Like cells follow. A population keeps its subtypes of it.`,
            onclick: () => this.edit("name", { name: best.name, term: best.term }),
          },
          el("kbd", {}, `${i + 1}`),
          el("span", { class: "text" }, best.name),
          el("span", {}, "probability" in best ? chance(best.probability) : "their label now"),
        ),
        el("div", { class: "evidence muted" }, genes("for", best.for), genes("against", best.against)),
      );
    const warning = (text) => el("p", { class: "warning" }, text);
    const leads = nothingFits > (names[0]?.probability ?? 0);
    const nothing =
      nothingFits >= SHOWN_CHANCE &&
      el("div", { class: `nothing ${leads ? "warning" : "muted"}` }, "Nothing fits", el("span", {}, chance(nothingFits)));
    return [
      mixed && warning(`Looks like ${mixed.join(" + ")}: the same cells have the markers of both, as doublets do.`),
      ...notes.map(warning),
      !kept && !aside && el("p", {}, "These cells are outside the quality filters, which are under Open data."),
      names.length && el("div", { class: "nothing muted" }, "Click a name to give it", el("span", {}, "Probability")),
      leads && nothing,
      ...names.map(offer),
      !leads && nothing,
    ];
  }

  actions() {
    const { kept, aside, relatives, mixed, damaged, labels } = this.state.card;
    const action = (key, text, title, onclick, advised) =>
      el("button", { class: `choice${advised ? " advised" : ""}`, "data-key": key, title, onclick }, el("kbd", {}, key), text);
    const putAside = (reason) => () => this.edit("aside", { reason });
    const split = () => this.edit("split");
    const leave = "Sets them aside: they leave all counts, tests and figures.";
    const forKept = [
      action("N", "Other name", "Any type of the atlas, or a name of your own.", () => this.askName()),
      action("S", "Split", "Parts them into smaller populations. No label changes.", split, labels[0][1] < ONE_TYPE),
      relatives.length && action("M", "Merge", "Joins them to a population. No label changes.", () => this.askMerge()),
      action("D", "Doublets", leave, putAside("doublet"), mixed),
      action("L", "Low quality", leave, putAside("low quality"), damaged),
    ];
    const back = action("B", `Bring back ${thousands(aside)}`, "They had been set aside.", () => this.edit("back"));
    return el("div", { class: "choices" }, ...(kept ? forKept : []), aside && back);
  }

  ask(text, submit, ...fields) {
    const onsubmit = (event) => {
      event.preventDefault();
      submit();
    };
    const onkeydown = (event) => {
      if (event.key === "Enter" && event.target.matches("select")) onsubmit(event);
    };
    const confirm = el("button", { class: "choice advised" }, el("kbd", {}, "↵"), text);
    const cancel = el("button", { type: "button", class: "choice", onclick: () => this.form.replaceChildren() }, "Cancel");
    this.form.replaceChildren(
      el("form", { onsubmit, onkeydown }, ...fields, el("div", { class: "choices" }, confirm, cancel)),
    );
    fields[0].focus();
  }

  askName() {
    const { knownNames, types } = this.state;
    const name = el("input", { type: "text", list: "names", "aria-label": "Name", placeholder: "Name", required: "" });
    const option = (value, text = value) => el("option", { value }, text);
    const parent = el(
      "select",
      { "aria-label": "Subtype of", title: "Where a new name goes in the tree" },
      option("", "Place it by its name or lineage"),
      option("", "On the first level"),
      ...types.map((type) => option(type, `Under ${type}`)),
    );
    name.oninput = () => (parent.hidden = types.some((type) => type.toLowerCase() === name.value.trim().toLowerCase()));
    const only = el("input", { type: "checkbox" });
    const hint = "All of them, and no others. Otherwise like cells follow, if genes set these apart.";
    this.ask(
      "Name them",
      () =>
        this.edit("name", {
          name: name.value,
          parent: parent.selectedIndex && !parent.hidden ? parent.value : null,
          onlyThese: only.checked,
        }),
      name,
      el("datalist", { id: "names" }, ...knownNames.map((known) => el("option", { value: known }))),
      parent,
      el("label", {}, only, "Only these cells. ", el("span", { class: "muted" }, hint)),
    );
  }

  askMerge() {
    const { rows, card } = this.state;
    const option = (cell) => {
      const { name, label, cells } = rows.find((row) => row.cell === cell);
      return el("option", { value: cell }, `${name} · ${label} · ${thousands(cells)}`);
    };
    const other = el("select", { size: 5, "aria-label": "Merge with" }, ...card.relatives.map(option));
    other.selectedIndex = 0;
    const hint = el("span", { class: "muted" }, "The most similar come first.");
    this.ask("Merge", () => this.edit("merge", { cell: Number(other.value) }), other, hint);
  }

  facts() {
    const { card, shown } = this.state;
    const mix = (parts) => {
      const words = parts.map(([name, share]) => `${percent(share)} ${name}`);
      const piece = ([, share, colour], i) => el("i", { style: `flex:${share};background:${colour}`, title: words[i] });
      const named = words.filter((_, i) => !i || (i < NAMED_PARTS && parts[i][1] >= 0.02));
      return parts.length && el("div", {}, el("div", { class: "bar" }, ...parts.map(piece)), named.join(" · "));
    };
    const facts = Object.entries({ Labels: mix(card.labels), Samples: mix(card.samples), ...card.facts });
    const cells = facts.flatMap(([fact, text]) => (text ? [el("span", { class: "muted" }, fact), el("div", {}, text)] : []));
    const plot = (title, dots) => {
      const node = dotPlot(dots, shown, this.send);
      node.querySelector("thead td").append(el("b", {}, title));
      return node;
    };
    return [
      card.topGenes.genes.length ? plot("Top genes", card.topGenes) : el("p", {}, "No gene is clearly raised in them."),
      card.yourGenes.genes.length && plot("Your genes", card.yourGenes),
      el("div", { class: "facts" }, ...cells),
    ];
  }
}

export default mount(Flow);
