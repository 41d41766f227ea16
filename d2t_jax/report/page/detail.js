// The strip at the foot of the page explains what is chosen. It is built from text nodes only.

const MOST_QUOTED = 6;
const detail = byId("detail");
const hint = [...detail.childNodes];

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

function quoteClaim(claim) {
  const kind = claim.dataset.kind;
  const link = make("a", "quote", `${kind}: `, make("b", "", claim.textContent));
  return Object.assign(link, { href: fragment(addressOf(claim)) });
}

function quoted(elements, quote) {
  const rest = elements.length - MOST_QUOTED;
  const quotes = elements.slice(0, MOST_QUOTED).map(quote);
  return make("p", "quotes", ...quotes, rest > 0 && make("small", "", `and ${rest} more`));
}

/** Explains a claim, a paragraph or an omission, and quotes its cells. */
function explainChoice(chosen, lit) {
  const { kind, about, correct, advice } = chosen.dataset;
  const words = chosen.matches(".paragraph") ? "" : chosen.textContent;
  const verdict = make(
    "p",
    "",
    make("b", chosen.matches(".contradicted") ? "alarm" : "", kind),
    words && (about ? ` “${words}”` : `: ${words}`),
    about && ` — ${about}. `,
    correct && make("ins", "", `Correct: ${correct}`),
    advice,
  );
  const cells = lit.filter((x) => x.matches(CELL) && x.textContent);
  detail.replaceChildren(verdict, quoted(cells, quoteCell));
}

/** Names a cell, and lists what the shown texts say of it. */
function explainCell(cell, claims) {
  const silence = !claims.length && " No claim rests on this.";
  detail.replaceChildren(make("p", "", quoteCell(cell), silence), quoted(claims, quoteClaim));
}

function explainNothing() {
  detail.replaceChildren(...hint);
}
