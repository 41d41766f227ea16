// Claims and cells find each other by their links, which are numbers.

const CELL = "td[data-link], th[data-link], span[data-link]";

const cellsOf = (record) => all(CELL, record);
const linksOf = (element) => element.dataset.lights.split(" ");

/** Returns the cells and rows that any of some claims, paragraphs or omissions rest on. */
function litBy(record, elements) {
  const wanted = new Set(elements.flatMap(linksOf));
  return all("[data-link]", record).filter((x) => wanted.has(x.dataset.link));
}

/** Returns the shown claims and omissions that rest on a cell. A row's name stands for its row. */
function restingOn(record, cell) {
  const cells = cell.scope === "row" ? [...cell.parentNode.cells] : [cell];
  const wanted = new Set(cells.map((x) => x.dataset.link));
  const shown = all("article:not([hidden]) :is(.claim, [data-omission])", record);
  return shown.filter((x) => linksOf(x).some((link) => wanted.has(link)));
}

function unmark(root, ...names) {
  for (const element of all(names.map((x) => `.${x}`).join(), root)) {
    element.classList.remove(...names);
  }
}

/** Marks the cells that a text misstates, leaves out or uses, each with the first that applies. */
function markCells(record, article) {
  for (const cell of cellsOf(record)) cell.classList.remove("told", "disputed", "left-out");
  if (!article) return;
  const marks = {
    disputed: ".claim.contradicted",
    "left-out": "[data-omission]",
    told: ".claim.supported, [data-covered]",
  };
  const marked = new Set();
  for (const [name, selector] of Object.entries(marks)) {
    for (const cell of litBy(record, all(selector, article))) {
      if (!marked.has(cell)) cell.classList.add(name);
      marked.add(cell);
    }
  }
}

/** Scrolls as many of some elements into view as fit, and always the first. */
function reveal(elements) {
  for (const element of [elements.at(-1), elements[0]]) {
    element?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
