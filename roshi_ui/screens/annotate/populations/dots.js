// A dot plot: a row per group and a column per gene. Area is the share of cells, and shade the mean expression.

const LARGEST_DOT = 13;
const percent = (share) => `${Math.round(100 * share)}%`;

/** A click on a gene or on one of its dots sends the gene, and the dot's group. */
function dotPlot({ genes, rows }, shown, send) {
  const highest = genes.map((_, i) => Math.max(1e-6, ...rows.map((row) => row.dots[i]?.[1] ?? 0)));
  const heading = (gene) =>
    el(
      "th",
      {},
      el(
        "button",
        {
          title: `Show ${gene} on the map`,
          "aria-pressed": `${gene === shown}`,
          onclick: () => send({ kind: "gene", gene }),
        },
        gene,
      ),
    );
  const dot = (group, level, i) => {
    if (!level) return el("td", { title: `${genes[i]} was not measured here` });
    const [share, mean] = level;
    const look = `width:${LARGEST_DOT * Math.sqrt(share)}px;opacity:${0.2 + (0.8 * mean) / highest[i]}`;
    const title = `${genes[i]} in ${group}: ${percent(share)} of the cells, mean log expression ${mean.toFixed(2)}`;
    const onclick = () => send({ kind: "gene", gene: genes[i], group });
    return el("td", { title, onclick, class: genes[i] === shown && "shown" }, el("i", { style: look }));
  };
  const line = ({ name, colour, dots }) =>
    el(
      "tr",
      {},
      el("th", { title: name }, el("div", {}, colour && swatch(name, colour), name)),
      ...dots.map((level, i) => dot(name, level, i)),
    );
  const head = el("thead", {}, el("tr", {}, el("td"), ...genes.map(heading)));
  return el("div", { class: "dots" }, el("table", {}, head, el("tbody", {}, ...rows.map(line))));
}
