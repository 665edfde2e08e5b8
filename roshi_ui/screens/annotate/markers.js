// A type's markers as chips, with a box to type, paste or search genes.

const MAX_SUGGESTIONS = 8;
// In pixels, as in markers.css: a row of chips with its gap, and the borders and paddings of the two lists.
const ROW = 26;
const FRAME = 19;
const SUPPORTING_ROWS = 3;

class GeneList {
  constructor(editor, list, label, help) {
    this.editor = editor;
    this.list = list;
    this.suggestions = el("div", {
      class: "suggestions",
      id: `${list}-suggestions`,
      role: "listbox",
      popover: "manual",
    });
    // A text area, because an input would glue the lines of a pasted column together.
    this.input = el("textarea", {
      rows: 1,
      role: "combobox",
      placeholder: "+ Type or paste genes",
      title: "Any separator will do. CD3D-, CD3D low and “not CD3D” go to the negative markers. anti-CD4 is an antibody.",
      spellcheck: "false",
      "aria-label": `Add ${label.toLowerCase()}`,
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
    this.more = el("button", {
      class: "more",
      onclick: () => {
        this.unfolded = !this.unfolded;
        editor.fit();
        this.node.scrollIntoView({ block: "nearest" });
      },
    });
    this.genes = el("div", { class: "genes" }, this.chips, this.more, this.remark, this.input);
    this.node = el(
      "div",
      { class: "list", "data-list": list },
      el("span", { class: "label", title: help }, label),
      this.genes,
      this.suggestions,
    );
  }

  edit(change) {
    this.editor.send({ kind: "edit", type: this.editor.state.type, list: this.list, ...change });
  }

  add(text) {
    if (text.trim()) this.edit({ add: text });
    this.input.value = "";
    this.offer([]);
  }

  show(matches) {
    const { state, send } = this.editor;
    const hadFocus = [...this.chips.querySelectorAll("button")].indexOf(this.node.getRootNode().activeElement);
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
    const grown = matches.length > this.chips.querySelectorAll(".chip").length;
    // A list starts with its defining and core genes. Others that the data lacks must not push them out of sight.
    const rank = (match) => (match.defines && !state.markersOnly ? -1 : Number(match.column === null && !match.antibody));
    this.chips.replaceChildren(...matches.toSorted((a, b) => rank(a) - rank(b)).map(chip));
    if (grown && this.input.matches(":focus")) this.unfolded = true;
    if (hadFocus >= 0) (this.chips.querySelectorAll("button")[hadFocus] ?? this.input).focus();
  }

  get rows() {
    return Math.round(this.genes.offsetHeight / ROW);
  }

  showAll() {
    for (const chip of this.chips.children) chip.hidden = false;
    this.more.hidden = true;
  }

  /** The last chips give way to a button that brings them back, so that the list and its box fill whole rows. */
  foldTo(rows) {
    if (this.rows <= rows) return;
    this.more.hidden = false;
    this.more.textContent = "Show fewer";
    if (this.unfolded) return;
    const chips = [...this.chips.children];
    let shown = chips.filter((chip) => chip.offsetTop < chips[0].offsetTop + rows * ROW).length;
    do {
      for (const chip of chips.slice(shown)) chip.hidden = true;
      this.more.textContent = `${thousands(chips.length - shown)} more`;
    } while (this.rows > rows && shown-- > 1);
  }

  get lastWord() {
    return this.input.value.match(/[^\s,;]*$/)[0].toLowerCase();
  }

  /** Whether the last word is no gene of the dataset, but the start of one. */
  get isHalfTyped() {
    const word = this.lastWord;
    const completions = word ? this.editor.genes.filter((gene) => gene.toLowerCase().startsWith(word)) : [];
    return completions.length > 0 && completions.every((gene) => gene.length > word.length);
  }

  /** The dataset's genes that start with the last word typed, then those that contain it. */
  suggest() {
    const word = this.lastWord;
    const hits = word ? this.editor.genes.filter((gene) => gene.toLowerCase().includes(word)) : [];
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

class MarkerEditor {
  constructor(parent, send) {
    this.send = send;
    this.lists = [
      new GeneList(this, "markers", "Markers", "Genes that are high in this type and low in its siblings, the core genes first"),
      new GeneList(this, "negative_markers", "Negative markers", "Genes that speak against this type"),
      new GeneList(this, "supporting_markers", "Supporting markers", "Further genes that count less, the most telling first"),
    ];
    const [, negative, supporting] = this.lists;
    supporting.node.hidden = true;
    this.opener = el("button", {
      class: "more opener",
      onclick: () => {
        supporting.node.hidden = !supporting.node.hidden;
        this.fit();
        supporting.node.scrollIntoView({ block: "nearest" });
      },
    });
    negative.node.insertBefore(this.opener, negative.suggestions);
    this.notes = el("div", { class: "notes", role: "status" });
    this.root = parent.appendChild(
      el("div", { class: "root frame editor" }, this.notes, ...this.lists.map((list) => list.node)),
    );
    let size;
    new ResizeObserver(() => {
      const before = size;
      size = `${this.root.offsetWidth} ${getComputedStyle(this.root).minHeight}`;
      if (size !== before) requestAnimationFrame(() => this.fit());
    }).observe(this.root);
    document.fonts.ready.then(() => this.fit());
  }

  /** Shares the rows of the box between the lists. The markers come first, and supporting ones get rows below it. */
  fit() {
    const [markers, negative, supporting] = this.lists;
    this.opener.ariaExpanded = !supporting.node.hidden;
    const room = parseFloat(getComputedStyle(this.root).minHeight) - this.notes.offsetHeight - FRAME;
    const rows = Math.max(2, Math.floor(room / ROW));
    for (const list of this.lists) list.showAll();
    const forNegative = Math.min(negative.rows, Math.max(1, rows - markers.rows));
    markers.foldTo(rows - forNegative);
    negative.foldTo(forNegative);
    supporting.foldTo(SUPPORTING_ROWS);
  }

  update(state, { genes }) {
    if (genes.digest !== this.digest) this.genes = new TextDecoder().decode(genes.buffer).split("\n");
    if (state.type !== this.state?.type) {
      for (const list of this.lists) [list.input.value, list.unfolded] = ["", false];
    }
    [this.digest, this.state] = [genes.digest, state];
    const note = (...parts) => el("div", { class: "note" }, icon("warning"), el("span", {}, ...parts));
    const notes = state.notes.map((text) => note(text));
    for (const list of this.lists) {
      const matches = state.lists[list.list];
      list.show(matches);
      for (const { marker, options } of list.node.hidden ? [] : matches.filter((match) => match.options.length)) {
        const choice = (gene) =>
          el("button", { class: "choice", onclick: () => list.edit({ remove: [marker], add: gene }) }, gene);
        notes.push(note(`Which gene is “${marker}”?`, ...options.map(choice)));
      }
      const missing = matches.filter((match) => match.column === null && !match.antibody && !match.options.length).length;
      const unused = list.list !== "markers" && state.markersOnly && matches.length > 0;
      const weak = matches.filter((match) => match.weak).length;
      const remarks = [missing && `${missing} not in the data`, weak && `${weak} ignored for weak staining`];
      list.remark.textContent = unused ? "Paper ignores these" : remarks.filter(Boolean).join(", ");
      list.remark.hidden = !list.remark.textContent;
    }
    this.opener.textContent = `${thousands(state.lists.supporting_markers.length)} supporting`;
    this.notes.replaceChildren(...notes);
    this.fit();
  }
}

export default mount(MarkerEditor);
