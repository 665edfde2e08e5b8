// A type's markers as chips, with a box to type, paste or search genes.

const MAX_SUGGESTIONS = 8;
const LISTS = {
  markers: ["Markers", "Genes that are high in this type and low in its siblings, the core genes first"],
  negative_markers: ["Negative", "Genes that speak against this type"],
  supporting_markers: ["Supporting", "Further genes that count less, the most telling first"],
};

class MarkerEditor {
  constructor(parent, send) {
    this.send = send;
    this.list = "markers";
    this.suggestions = el("div", { class: "suggestions", id: "suggestions", role: "listbox", popover: "manual" });
    // A text area, because an input would glue the lines of a pasted column together.
    this.input = el("textarea", {
      rows: 1,
      role: "combobox",
      placeholder: "+ Type or paste genes",
      title: "Any separator will do. CD3D-, CD3D low and “not CD3D” go to the negative markers. anti-CD4 is an antibody.",
      spellcheck: "false",
      "aria-controls": this.suggestions.id,
      oninput: () => this.suggest(),
      onkeydown: (event) => this.onKey(event),
      // Leaving the box adds what was typed, if it is whole. Leaving the window, perhaps to look up a gene, does not.
      onblur: () => (document.hasFocus() && !this.isHalfTyped ? this.add(this.input.value) : this.offer([])),
      onpaste: (event) => {
        const text = event.clipboardData.getData("text");
        if (this.input.value || !/\S[\s,;]+\S/.test(text)) return;
        event.preventDefault();
        this.add(text);
      },
    });
    this.chips = el("span", { class: "chips" });
    this.remark = el("span", { class: "remark muted" });
    this.box = el("div", { class: "genes scrolls" }, this.input, this.chips, this.remark);
    this.tabs = Object.entries(LISTS).map(([list, [, title]]) =>
      el("button", { title, "data-opens": list, onclick: () => this.open(list) }),
    );
    this.notes = el("div", { class: "notes", role: "status" });
    const lists = el("div", { class: "lists" }, ...this.tabs);
    this.root = parent.appendChild(el("div", { class: "root frame editor" }, this.notes, lists, this.box, this.suggestions));
  }

  update(state, { genes }) {
    if (genes.digest !== this.digest) this.genes = new TextDecoder().decode(genes.buffer).split("\n");
    const isOtherType = state.type !== this.state?.type;
    [this.digest, this.state] = [genes.digest, state];
    isOtherType ? this.open("markers") : this.render();
  }

  open(list) {
    [this.list, this.input.value, this.box.scrollTop] = [list, "", 0];
    this.render();
  }

  render() {
    const { state, list } = this;
    const matches = state.lists[list];
    this.root.dataset.list = list;
    this.input.ariaLabel = `Add ${list.replace("_", " ")}`;
    for (const tab of this.tabs) {
      const { opens } = tab.dataset;
      tab.ariaPressed = opens === list;
      tab.replaceChildren(LISTS[opens][0], el("span", { class: "muted" }, thousands(state.lists[opens].length)));
    }
    this.showChips(matches);

    const note = (...parts) => el("div", { class: "note" }, icon("warning"), el("span", {}, ...parts));
    const question = ({ marker, options }) => {
      const choice = (gene) => el("button", { class: "choice", onclick: () => this.edit({ remove: [marker], add: gene }) }, gene);
      return note(`Which gene is “${marker}”?`, ...options.map(choice));
    };
    const questions = matches.filter((match) => match.options.length).map(question);
    this.notes.replaceChildren(...state.notes.map((text) => note(text)), ...questions);

    const missing = matches.filter((match) => match.column === null && !match.antibody && !match.options.length).length;
    const unused = list !== "markers" && state.markersOnly && matches.length > 0;
    const weak = matches.filter((match) => match.weak).length;
    const remarks = [missing && `${missing} not in the data`, weak && `${weak} ignored for weak staining`];
    this.remark.textContent = unused ? "Paper ignores these" : remarks.filter(Boolean).join(", ");
  }

  edit(change) {
    this.send({ kind: "edit", type: this.state.type, list: this.list, ...change });
  }

  add(text) {
    if (text.trim()) this.edit({ add: text });
    this.input.value = "";
    this.offer([]);
  }

  showChips(matches) {
    const { state, send } = this;
    const hadFocus = [...this.chips.querySelectorAll("button")].indexOf(this.root.getRootNode().activeElement);
    const chip = ({ marker, column, symbol, substitution, options, antibody, weak, defines }) => {
      const found = column !== null;
      const kind = found || (antibody && !weak) ? "found" : options.length ? "ambiguous" : "missing";
      const renamed = found && symbol.toLowerCase() !== marker.toLowerCase();
      const title = found
        ? [substitution, "Click to see it on the map"].filter(Boolean).join("\n")
        : antibody
          ? `The antibody against ${antibody}${weak ? " stains no cells clearly, so it is ignored" : ""}. Plot it under Gate.`
          : options.length
            ? "Ambiguous"
            : "Not in the data";
      const name = found
        ? el(
            "button",
            { title, "aria-pressed": `${column === state.shown}`, onclick: () => send({ kind: "show", column }) },
            renamed ? `${marker} → ${symbol}` : symbol,
          )
        : el("span", { title }, marker);
      const star = {
        class: "star",
        title: `${defines ? "A defining marker" : "Make it a defining marker"}: where all of them are off, no cell gets this type`,
        "aria-label": `${marker} defines this type`,
        "aria-checked": `${defines}`,
        role: "switch",
        onclick: () => this.edit({ kind: "define", marker, on: !defines }),
      };
      return el(
        "span",
        { class: `chip ${kind}`, "data-gene": marker },
        this.list === "markers" && !state.markersOnly && el("button", star, "★"),
        name,
        iconButton("close", `Remove ${marker}`, () => this.edit({ remove: [marker] })),
      );
    };
    // A list starts with its defining and core genes. Others that the data lacks must not push them out of sight.
    const rank = (match) => (match.defines && !state.markersOnly ? -1 : Number(match.column === null && !match.antibody));
    this.chips.replaceChildren(...matches.toSorted((a, b) => rank(a) - rank(b)).map(chip));
    if (hadFocus >= 0) (this.chips.querySelectorAll("button")[hadFocus] ?? this.input).focus();
  }

  get lastWord() {
    return this.input.value.match(/[^\s,;]*$/)[0].toLowerCase();
  }

  /** Whether the last word is no gene of the dataset, but the start of one. */
  get isHalfTyped() {
    const word = this.lastWord;
    const completions = word ? this.genes.filter((gene) => gene.toLowerCase().startsWith(word)) : [];
    return completions.length > 0 && completions.every((gene) => gene.length > word.length);
  }

  /** The dataset's genes that start with the last word typed, then those that contain it. */
  suggest() {
    const word = this.lastWord;
    const hits = word ? this.genes.filter((gene) => gene.toLowerCase().includes(word)) : [];
    const cost = (gene) => (gene.toLowerCase().startsWith(word) ? 0 : 1000) + gene.length;
    this.offer(hits.sort((a, b) => cost(a) - cost(b) || a.localeCompare(b)).slice(0, MAX_SUGGESTIONS));
  }

  offer(genes, active = -1) {
    const { suggestions, input } = this;
    [this.offered, this.active] = [genes, active];
    const option = (gene, i) =>
      el(
        "div",
        {
          role: "option",
          id: `${this.list}-${i}`,
          "aria-selected": `${i === active}`,
          onmousedown: (event) => {
            event.preventDefault();
            this.take(gene);
          },
        },
        gene,
      );
    suggestions.replaceChildren(...genes.map(option));
    suggestions.togglePopover(genes.length > 0);
    input.ariaExpanded = genes.length > 0;
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${this.list}-${active}`);
    const box = input.getBoundingClientRect();
    Object.assign(suggestions.style, { left: `${box.left}px`, bottom: `${innerHeight - box.top + 2}px` });
  }

  take(gene) {
    this.add(this.input.value.replace(/[^\s,;]*$/, () => gene));
  }

  onKey(event) {
    const { offered = [], active } = this;
    // Enter takes what was typed, never a longer name that merely starts with it: CD4 is not CD40.
    if (event.key === "Enter") offered[active] ? this.take(offered[active]) : this.add(this.input.value);
    else if (event.key === "ArrowDown") this.offer(offered, (active + 1) % offered.length);
    else if (event.key === "ArrowUp") this.offer(offered, (active < 1 ? offered.length : active) - 1);
    else if (event.key === "Escape" && offered.length) this.offer([]);
    else if (event.key === "Escape") this.input.value = "";
    else return;
    event.preventDefault();
  }
}

export default mount(MarkerEditor);
