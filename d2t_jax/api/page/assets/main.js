// Follows the address, and turns clicks and keys into addresses.

const CHOOSABLE = `[data-lights], ${CELL}`;
const records = new Map(all(".record").map((x) => [x.dataset.record, x]));
const pageTitle = document.title;
let opened; // The record that is shown, or none for the overview.

function show() {
  const parts = address();
  const earlier = opened;
  opened = overview ? records.get(parts.record) : [...records.values()][0];
  if (earlier) unmark(earlier, "lit", "lit-row", "chosen", "chosen-entry");
  document.body.classList.remove("has-choice");
  if (overview) showFrame(earlier, parts);
  if (!opened) return;
  const chosen = showRecord(opened, parts);
  for (const button of all("#steps button")) button.disabled = !opened.querySelector(FAULT);
  if (overview) linkNeighbours(opened);
  if (chosen) focusOn(chosen);
  else if (overview && opened !== earlier) opened.querySelector("h1").focus();
}

/** Shows either the overview or the open record, with what belongs around it. */
function showFrame(earlier, parts) {
  if (earlier && earlier !== opened) earlier.hidden = true;
  if (opened) opened.hidden = false;
  overview.hidden = Boolean(opened);
  for (const element of all("body > :is(nav, footer)")) element.hidden = !opened;
  document.title = opened?.querySelector("h1").textContent ?? pageTitle;
  sortOverview(parts);
  if (!opened && earlier) linkTo(earlier)?.focus();
}

function stepToFault(isForward) {
  const fault = nextFault(opened, isForward);
  if (fault) go(addressOf(fault));
}

/** Chooses what the keyboard has reached. A run of such moves is one step for Back. */
function moveTo(element) {
  go(addressOf(element), { replace: document.body.matches(".has-choice") });
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[href]");
  if (link) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    // The browser would report the new address only later, and the present one not at all.
    event.preventDefault();
    go(address(link));
    return;
  }
  const heading = target.closest("[data-sort]");
  const step = target.closest("#steps button");
  // Of the claims on some words, the innermost is the one whose mark they show.
  const mark = target.closest(".claim, [data-part], [data-after]");
  const choice = mark ? claimOf(mark) : target.closest(`${CHOOSABLE}, article`);
  const isSelecting = !getSelection().isCollapsed && !mark && !target.matches(CELL);
  if (heading) go(sortAddress(heading));
  else if (step) stepToFault(step.id === "next-fault");
  else if (choice && !isSelecting) go(addressOf(choice));
});

document.addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab" && target.matches(CHOOSABLE)) moveTo(target);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!opened || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Escape") {
    go(addressOf(opened));
  } else if (/^[np]$/i.test(key)) {
    stepToFault(/n/i.test(key));
  } else if ((key === "Enter" || key === " ") && target.matches(CHOOSABLE)) {
    // On what is already chosen, the key crosses over from a claim to its cell, or back.
    const other = target.matches(".chosen") && opened.querySelector(`.lit:is(${CHOOSABLE})`);
    go(addressOf(other || target));
  } else if (key.startsWith("Arrow") && target.matches(".sheets :is(td, th)")) {
    moveTo(beside(target, key) ?? target);
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("change", () => {
  const texts = tickedTexts(opened);
  const ticked = texts ? texts.split(",") : [];
  const current = opened.querySelector("article.current")?.dataset.text;
  const text = ticked.includes(current) ? current : ticked[0];
  const parts = { record: opened.dataset.record };
  if (text) parts.text = text;
  go({ ...parts, texts }, { replace: true });
});

window.addEventListener("hashchange", show);
show();
