"use strict";
const records = document.querySelectorAll(".record");
const detail = document.getElementById("detail");
const hint = detail.textContent;

function clear() {
  for (const element of document.querySelectorAll(".lit, .dark, .chosen")) {
    element.classList.remove("lit", "dark", "chosen");
  }
  detail.textContent = hint;
}

function mark(record, links, name) {
  const wanted = new Set((links ?? "").split(" "));
  const found = [...record.querySelectorAll("[data-link]")].filter((x) => wanted.has(x.dataset.link));
  for (const element of found) element.classList.add(name);
  return found;
}

function choose(target) {
  const chosen = target.closest("[data-lights]");
  if (!chosen) return;
  clear();
  const record = chosen.closest(".record");
  chosen.classList.add("chosen");
  chosen.closest(".paragraph")?.classList.add("chosen");
  mark(record, chosen.dataset.misses, "dark");
  const lit = mark(record, chosen.dataset.lights, "lit");
  // On a narrow screen the tables lie above the text, and scrolling would lose the reader's place.
  if (matchMedia("(min-width: 900px)").matches) {
    const [pane, first] = [record.querySelector(".sheets"), lit[0]];
    const [outer, inner] = [pane.getBoundingClientRect(), first?.getBoundingClientRect()];
    const hidden = inner && (inner.top < outer.top || inner.bottom > outer.bottom);
    first?.scrollIntoView({ block: hidden ? "center" : "nearest", inline: "nearest" });
  }
  detail.textContent = chosen.dataset.detail;
}

document.addEventListener("click", (event) => choose(event.target));
document.addEventListener("focusin", (event) => choose(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && clear());
document.addEventListener("change", ({ target }) => {
  clear();
  if (target.id === "record") {
    records.forEach((record, index) => (record.hidden = index !== target.selectedIndex));
  } else {
    target.closest(".record").querySelectorAll("article")[target.dataset.text].hidden = !target.checked;
  }
});
