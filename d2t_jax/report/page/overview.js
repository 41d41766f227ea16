// The overview lists each text's counts, the worst text first unless another order is chosen.

const overview = byId("overview");
const listed = overview ? all("tbody tr", overview) : [];
const collator = new Intl.Collator(undefined, { numeric: true });

function sortOverview({ sort, order }) {
  const headings = all("[data-sort]", overview);
  const column = (name) => having(overview, "sort", name);
  const heading = column(sort) ?? column("contradicted");
  const isCount = heading.matches(".count");
  const isDescending = order ? order === "descending" : isCount;
  const direction = isDescending ? "descending" : "ascending";
  if (heading.ariaSort === direction) return;
  for (const each of headings) each.ariaSort = each === heading ? direction : null;

  const ties = isCount ? ["contradicted", "unsupported", "left-out"].map(column) : [];
  const columns = [heading, ...ties].map((x) => x.cellIndex);
  const keyed = listed.map((row) => ({ row, key: columns.map((x) => row.cells[x].textContent) }));
  const compare = (a, b) => a.key.reduce((x, own, at) => x || collator.compare(own, b.key[at]), 0);
  keyed.sort((a, b) => (isDescending ? compare(b, a) : compare(a, b)));
  const body = overview.querySelector("tbody");
  for (const { row } of keyed) body.append(row);
  byId("all").href = fragment({ sort: heading.dataset.sort, order: direction });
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
  for (const [id, row] of [["previous", rows[at - 1]], ["next", rows[at + 1]]]) {
    if (row) byId(id).href = row.querySelector("a").hash;
    else byId(id).removeAttribute("href");
  }
}
