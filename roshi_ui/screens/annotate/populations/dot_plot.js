// A box for genes, and their dot plot, which follows as they are typed.

const TYPING_PAUSE = 350;

class OwnGenes {
  constructor(parent, send) {
    this.send = send;
    this.box = el("textarea", {
      rows: 3,
      spellcheck: "false",
      placeholder: "Type or paste genes, such as CD3D MS4A1 LYZ",
      "aria-label": "Your genes",
      oninput: () => {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.report(), TYPING_PAUSE);
      },
      onblur: () => this.report(),
    });
    this.body = el("div");
    parent.appendChild(el("div", { class: "root" }, this.box, this.body));
  }

  report() {
    if (this.box.value !== this.reported) this.send({ kind: "typed", text: (this.reported = this.box.value) });
  }

  update({ text, by, notes, plot, shown }) {
    if (this.reported === undefined) this.box.value = this.reported = text;
    const choice = (name) =>
      el(
        "button",
        { class: "choice", "aria-pressed": `${name === by}`, onclick: () => this.send({ kind: "by", by: name }) },
        name,
      );
    const scrolled = this.body.querySelector(".dots")?.scrollLeft ?? 0;
    const meaning = "Area is the share of cells with the gene, and shade its mean. Click a dot to see it on the map.";
    this.body.replaceChildren(
      el("div", { class: "choices" }, "A row for each", choice("Population"), choice("Label")),
      el("p", { class: "warning", role: "status" }, notes.join(" ")),
      plot.genes.length ? dotPlot(plot, shown, this.send) : "",
      el("p", { class: "muted" }, plot.genes.length ? meaning : "They show here as a dot plot, and on each card."),
    );
    this.body.querySelector(".dots")?.scrollTo(scrolled, 0);
  }
}

export default mount(OwnGenes);
