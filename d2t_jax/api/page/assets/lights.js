// Claims and cells find each other by links and lights, which `lights.py` explains.

const CELL = "td[data-link], th[data-link], span[data-link]";

const cellsOf = (record) => all(CELL, record);
const linkOf = (element) => Number(element.dataset.link);
const termsOf = (element) => element.dataset.lights.split(" ").filter(Boolean);
const isSingle = (term) => /^\d+$/.test(term);
const knownPatterns = new WeakMap();

/** Returns a record's patterns, each as a string with a byte in every character. */
function patternsOf(record) {
  if (!knownPatterns.has(record)) {
    knownPatterns.set(record, (record.dataset.patterns ?? "").split(" ").map((x) => atob(x)));
  }
  return knownPatterns.get(record);
}

/** Returns the links of one term: its first, its last, and a test for those between. */
function readTerm(record, term) {
  if (!term.includes(":")) {
    const [first, last = first] = term.split("-").map(Number);
    return { first, last, has: () => true };
  }
  const [first, number] = term.split(":").map(Number);
  const bytes = patternsOf(record)[number];
  const isSet = (bit) => Boolean(bytes.charCodeAt(bit >> 3) & (1 << bit % 8));
  return { first, last: first + 8 * bytes.length - 1, has: (link) => isSet(link - first) };
}

/** Returns the cells and rows that some terms light. */
function litBy(record, terms) {
  const wanted = new Set();
  for (const term of terms) {
    const { first, last, has } = readTerm(record, term);
    for (let link = first; link <= last; link++) {
      if (has(link)) wanted.add(link);
    }
  }
  return all("[data-link]", record).filter((x) => wanted.has(linkOf(x)));
}

/** Returns the cells that a cell stands for: a row's name for its row, a heading for its column. */
function standingFor(cell) {
  if (cell.scope === "row") return [...cell.parentNode.cells];
  if (cell.scope !== "col") return [cell];
  return [...cell.closest("table").rows].map((row) => row.cells[cell.cellIndex]);
}

/** Returns the shown claims and omissions that rest on a cell. */
function restingOn(record, cell) {
  const links = standingFor(cell).map(linkOf);
  const lightsOne = (term) => {
    const { first, last, has } = readTerm(record, term);
    return links.some((link) => first <= link && link <= last && has(link));
  };
  const shown = all("article:not([hidden]) :is(.claim, [data-omission])", record);
  return shown.filter((x) => termsOf(x).some(lightsOne));
}

/** Returns a claim with its later parts. Anything else has no parts, and is returned alone. */
function withParts(element) {
  if (!element.dataset.words) return [element];
  const parts = all("[data-part]", element.closest("article"));
  return [element, ...parts.filter((x) => x.dataset.part === element.dataset.claim)];
}

/** Returns the claim that an element is, is a part of, or corrects. */
function claimOf(element) {
  const { claim, part, after } = element.dataset;
  return having(element.closest("article"), "claim", claim ?? part ?? after);
}

/** Returns the other claims that share some of a claim's words. */
function overlapping(claim) {
  const marks = ".claim, [data-part]";
  const found = new Set();
  for (const part of withParts(claim)) {
    for (const inner of all(marks, part)) found.add(claimOf(inner));
    for (let outer = part.parentNode; outer.matches(marks); outer = outer.parentNode) {
      found.add(claimOf(outer));
    }
  }
  return [...found];
}

function unmark(root, ...names) {
  for (const element of all(names.map((x) => `.${x}`).join(), root)) {
    element.classList.remove(...names);
  }
}

/**
 * Marks the cells that a text misstates, leaves out or uses, each with the first that applies.
 * A claim on many cells marks only their heading, since a wrong total does not misstate each one.
 */
function markCells(record, article) {
  for (const cell of cellsOf(record)) cell.classList.remove("told", "disputed", "left-out");
  if (!article) return;
  const marks = {
    disputed: ".claim[data-kind=Contradicted]",
    "left-out": "[data-omission]",
    told: ".claim[data-kind=Supported], [data-covered]",
  };
  const marked = new Set();
  for (const [name, selector] of Object.entries(marks)) {
    const terms = all(selector, article).flatMap(termsOf).filter(isSingle);
    for (const cell of litBy(record, terms)) {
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
