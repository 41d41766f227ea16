// The overview lists each text's counts, the worst text first unless another order is chosen.

const overview = byId("overview");
const listed = overview ? all("tbody tr", overview) : [];
const headings = new Map(all("#overview [data-sort]").map((x) => [x.dataset.sort, x]));
const collator = new Intl.Collator(undefined, { numeric: true });
const TIE_BREAKERS = ["contradicted", "unsupported", "unread", "left-out"];

const valueUnder = (heading, row) => {
  const cell = row.cells[heading.cellIndex];
  return cell.dataset.key ?? cell.textContent;
};

/**
 * Returns what each listed row sorts by. Having few faults is no credit to a text of which nothing
 * is confirmed, so such a text always counts as worse than the median of the others.
 */
function sortKeys(heading) {
  if (!heading.matches(".fault")) return listed.map((row) => [valueUnder(heading, row)]);
  const countOf = (row) => Number(valueUnder(heading, row));
  const others = listed.filter((row) => !row.matches(".unconfirmed")).map(countOf);
  const median = others.sort((a, b) => a - b)[Math.floor(others.length / 2)] ?? 0;
  return listed.map((row) => {
    const ties = TIE_BREAKERS.map((name) => valueUnder(headings.get(name), row));
    if (!row.matches(".unconfirmed")) return [countOf(row), 0, ...ties];
    return [Math.max(countOf(row), median), 1, ...ties];
  });
}

function compareKeys(a, b) {
  for (const [at, value] of a.entries()) {
    const order = collator.compare(value, b[at]);
    if (order) return order;
  }
  return 0;
}

function sortOverview({ sort, order }) {
  const heading = headings.get(sort) ?? headings.get("contradicted");
  const isDescending = order ? order === "descending" : heading.matches(".count");
  const direction = isDescending ? "descending" : "ascending";
  if (heading.ariaSort === direction) return;
  for (const each of headings.values()) each.ariaSort = each === heading ? direction : null;

  const keyed = sortKeys(heading).map((key, at) => ({ key, row: listed[at] }));
  keyed.sort((a, b) => (isDescending ? compareKeys(b.key, a.key) : compareKeys(a.key, b.key)));
  const body = overview.querySelector("tbody");
  for (const { row } of keyed) body.append(row);
}

/** Returns the address that sorts by a heading, the other way round if it already does. */
function sortAddress(heading) {
  const opposite = { ascending: "descending", descending: "ascending" }[heading.ariaSort];
  const order = opposite ?? (heading.matches(".count") ? "descending" : "ascending");
  return { sort: heading.dataset.sort, order };
}

/** Returns the overview's link to a text of a record, or else to the record's first. */
function linkTo(record) {
  const own = listed.filter((x) => x.dataset.record === record.dataset.record);
  const text = record.querySelector("article.current")?.dataset.text;
  return (own.find((x) => x.dataset.text === text) ?? own[0])?.querySelector("a");
}

/** Points "Previous" and "Next" at a record's neighbours in the order of the overview. */
function linkNeighbours(record) {
  const text = linkTo(record)?.closest("tr").dataset.text;
  const rows = all("tbody tr", overview).filter((x) => x.dataset.text === text);
  const at = rows.findIndex((x) => x.dataset.record === record.dataset.record);
  const current = record.querySelector("article.current")?.dataset.text ?? text;
  for (const [id, row] of [["previous", rows[at - 1]], ["next", rows[at + 1]]]) {
    if (row) byId(id).href = fragment(withSettings({ record: row.dataset.record, text: current }));
    else byId(id).removeAttribute("href");
  }
  byId("all").href = fragment(withSettings({}));
}
