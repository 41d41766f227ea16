"use strict";
// The address says what is shown and chosen, as in "#record=3&text=1&claim=5". Every choice changes
// the address and the page then follows it, so that a reload and Back need nothing of their own.
// It also holds the ticked texts and the overview's order, as in "&texts=1,3&sort=title".

const CHOICES = ["claim", "paragraph", "omission", "covered"];
const SETTINGS = ["texts", "sort", "order"]; // These last from one address to the next.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const fragment = (parts) => `#${new URLSearchParams(parts)}`.replaceAll("%2C", ",");
const address = (url = location) => Object.fromEntries(new URLSearchParams(url.hash.slice(1)));

/** Returns the element whose data attribute has a value. An address never becomes a selector. */
function having(root, name, value) {
  return all(`[data-${name}]`, root).find((x) => x.dataset[name] === value);
}

/** Returns the address of a text, of something in it, or of a cell. */
function addressOf(element) {
  const record = element.closest(".record");
  const text = element.closest("article") ?? record.querySelector("article.current");
  const parts = { record: record.dataset.record };
  if (text) parts.text = text.dataset.text;
  if (element.dataset.link) return { ...parts, cell: cellsOf(record).indexOf(element) + 1 };
  const name = CHOICES.find((x) => x in element.dataset);
  return name ? { ...parts, [name]: element.dataset[name] } : parts;
}

/** Returns an address with those of the present settings that it does not give itself. */
function withSettings(parts) {
  const present = address();
  const kept = SETTINGS.filter((name) => name in present && !(name in parts));
  return { ...parts, ...Object.fromEntries(kept.map((name) => [name, present[name]])) };
}

/** Shows an address. With `replace`, it takes the place of the present one in the history. */
function go(parts, { replace = false } = {}) {
  const hash = fragment(withSettings(parts));
  if (hash !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", hash);
  show();
}
