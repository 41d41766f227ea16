// Shows one game or table, with the text and the choice that an address names.

const FAULT = "article:not([hidden]) .claim:not(.supported)";

/** Shows the text that an address names, and makes the sheets' marks those of that text. */
function showText(record, number) {
  const named = having(record, "text", number);
  if (named) named.hidden = false;
  const articles = all("article", record);
  all(".systems input", record).forEach((box, at) => (box.checked = !articles[at].hidden));
  const shown = articles.filter((x) => !x.hidden);
  const current = named ?? shown[0];
  const note = record.querySelector(".marks-of");
  note.hidden = shown.length < 2;
  if (!current?.matches(".current")) {
    unmark(record, "current");
    current?.classList.add("current");
    note.textContent = `The marks are those of ${current?.querySelector("h2").firstChild.data}`;
    markCells(record, current);
    if (current !== shown[0]) reveal([current]);
  }
  return current;
}

/** Lights what an address chooses, and returns it. */
function showRecord(record, parts) {
  const article = showText(record, parts.text);
  const name = CHOICES.find((x) => x in parts);
  const cell = parts.cell > 0 ? cellsOf(record)[parts.cell - 1] : undefined;
  const chosen = cell ?? (article && name && having(article, name, parts[name]));
  for (const table of all(".sheets table", record)) {
    if (!table.querySelector("[tabindex]")) table.querySelector(CELL)?.setAttribute("tabindex", 0);
  }
  if (!chosen) {
    explainNothing();
    return undefined;
  }
  const lit = cell ? restingOn(record, cell) : litBy(record, [chosen]);
  chosen.classList.add("chosen");
  for (const element of lit) element.classList.add("lit");
  (cell ? explainCell : explainChoice)(chosen, lit);
  document.body.classList.add("has-choice");
  reveal(lit);
  reveal([chosen]);
  return chosen;
}

/** Gives the focus to a claim or a cell. Each sheet has a single stop for the Tab key. */
function focusOn(element) {
  const table = element.closest(".sheets table");
  for (const other of table ? all("[tabindex]", table) : []) other.removeAttribute("tabindex");
  if (table) element.tabIndex = 0;
  element.focus({ preventScroll: true });
}

/** Returns the cell to which an arrow key leads. */
function beside(cell, key) {
  if (key === "ArrowLeft") return cell.previousElementSibling;
  if (key === "ArrowRight") return cell.nextElementSibling;
  const row = cell.closest("table").rows[cell.parentNode.rowIndex + (key === "ArrowUp" ? -1 : 1)];
  return row?.cells[Math.min(cell.cellIndex, row.cells.length - 1)];
}

/** Returns the fault after or before the choice or the text's start, going round at the ends. */
function nextFault(record, isForward) {
  const faults = isForward ? all(FAULT, record) : all(FAULT, record).reverse();
  const chosen = record.querySelector("article .chosen") ?? record.querySelector(".current h2");
  const side = isForward ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  return faults.find((x) => chosen?.compareDocumentPosition(x) & side) ?? faults[0];
}
