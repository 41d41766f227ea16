// Shows one game or table, with the text and the choice that an address names.

const FAULT = "article:not([hidden]) .claim:not([data-kind=Supported])";

/** Returns the ticked texts of a record, as an address gives them. */
function tickedTexts(record) {
  return all(".systems input:checked", record).map((box) => box.value).join(",");
}

/** Ticks and shows the texts that an address lists. If the record has none of them, its own. */
function tickTexts(record, { text, texts }) {
  const boxes = all(".systems input", record);
  const wanted = texts?.split(",") ?? [];
  const isListed = texts === "" || boxes.some((box) => wanted.includes(box.value));
  for (const box of boxes) box.checked = isListed ? wanted.includes(box.value) : box.defaultChecked;
  // The text that an address opens is always shown, and stays ticked when another is chosen.
  const named = boxes.find((box) => box.value === text);
  if (named && !named.checked) {
    named.checked = true;
    history.replaceState(null, "", fragment({ ...address(), texts: tickedTexts(record) }));
  }
  all("article", record).forEach((article, at) => (article.hidden = !boxes[at].checked));
}

/** Makes the sheets' marks those of the text that an address names, and returns that text. */
function showText(record, number) {
  const named = having(record, "text", number);
  const articles = all("article", record);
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
  tickTexts(record, parts);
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
  const lit = cell ? restingOn(record, cell) : litBy(record, termsOf(chosen));
  for (const part of withParts(chosen)) part.classList.add("chosen");
  for (const part of lit.flatMap(withParts)) part.classList.add("lit");
  // A heading is always in view, so it is the rows under it that must be brought there.
  const inRows = lit.filter((x) => x.scope !== "col");
  if (!cell && inRows.length < lit.length) {
    for (const element of inRows) element.closest("tr")?.classList.add("lit-row");
  }
  faultEntryOf(chosen)?.classList.add("chosen-entry");
  (cell ? explainCell : explainChoice)(chosen, lit);
  document.body.classList.add("has-choice");
  reveal(inRows.length ? inRows : lit);
  reveal([chosen]);
  return chosen;
}

/** Returns a claim's entry in the lists under its text, if it has one. */
function faultEntryOf(chosen) {
  if (!chosen.matches(".claim")) return undefined;
  const links = all(".faults a", chosen.closest("article"));
  return links.find((link) => address(link).claim === chosen.dataset.claim)?.parentNode;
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
