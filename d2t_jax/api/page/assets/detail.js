// The strip at the foot of the page explains what is chosen. It is built from text nodes only.

const MOST_QUOTED = 6;
const detail = byId("detail");
const hint = [...detail.childNodes];
const counted = (number) => number.toLocaleString("en");

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children.filter(Boolean));
  return element;
}

/** Returns a cell's row and column as the sheet heads them, such as "Ada Quill · REB". */
function nameOf(cell) {
  if (cell.dataset.label || cell.scope) return cell.dataset.label ?? "";
  const [first] = cell.parentNode.cells;
  const heading = cell.closest("table").tHead?.rows[0].cells[cell.cellIndex];
  const row = first !== cell && (heading || first.scope) ? first : null;
  return [row, heading].map((x) => x?.textContent).filter(Boolean).join(" · ");
}

function quoteCell(cell) {
  return make("span", "quote", `${nameOf(cell)} `, make("b", "", cell.textContent));
}

/** Returns the words of a claim, which may be in several parts, or of an omission. */
function wordsOf(element) {
  return element.dataset.words ?? element.textContent;
}

function quoteClaim(claim) {
  const kind = claim.dataset.kind;
  const link = make("a", "quote", `${kind}: `, make("b", "", wordsOf(claim)));
  return Object.assign(link, { href: fragment(withSettings(addressOf(claim))) });
}

function quoted(elements, quote) {
  const rest = elements.length - MOST_QUOTED;
  const quotes = elements.slice(0, MOST_QUOTED).map(quote);
  if (rest > 0) quotes.push(make("small", "", `and ${counted(rest)} more`));
  return make("p", "quotes", ...quotes);
}

/** Quotes the cells that something rests on, after the number of their rows if they are many. */
function quotedCells(lit) {
  const filled = lit.filter((x) => x.matches(CELL) && x.textContent);
  const inRows = filled.filter((x) => x.scope !== "col");
  const quotes = quoted(inRows.length ? inRows : filled, quoteCell);
  const rows = all("tr.lit-row").length;
  // The page of one CSV row shows only some of the others, so it cannot count them.
  const isWhole = lit[0]?.closest(".record").matches(".table");
  if (isWhole && rows > MOST_QUOTED) {
    quotes.prepend(make("b", "rows", `${counted(rows)} rows:`));
  }
  return quotes;
}

/** Explains a claim, a paragraph or an omission, and quotes its cells. */
function explainChoice(chosen, lit) {
  const { kind, about, correct, advice } = chosen.dataset;
  const words = chosen.matches(".paragraph") ? "" : wordsOf(chosen);
  const verdict = make(
    "p",
    "",
    make("b", kind === "Contradicted" ? "alarm" : "", kind),
    words && (about ? ` “${words}”` : `: ${words}`),
    about && ` — ${about}. `,
    correct && make("ins", "", `Correct: ${correct}`),
    advice,
  );
  detail.replaceChildren(verdict, quotedCells(lit));
  const others = chosen.matches(".claim") ? overlapping(chosen) : [];
  if (others.length) {
    const quotes = quoted(others, quoteClaim);
    quotes.prepend(make("small", "", "Also on these words:"));
    detail.append(quotes);
  }
}

/** Names a cell, and lists what the shown texts say of it. */
function explainCell(cell, claims) {
  const silence = !claims.length && " No claim rests on this.";
  detail.replaceChildren(make("p", "", quoteCell(cell), silence), quoted(claims, quoteClaim));
}

function explainNothing() {
  detail.replaceChildren(...hint);
}
