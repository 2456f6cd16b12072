"use strict";
// Search, filters and links. The page is complete without this script.

const MOST_TO_UNFOLD = 150;
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const element = (id) => byId(`e${id}`);
const linked = (link) => byId(link.getAttribute("href").slice(1));
const packageOf = (row) => row.closest(".package").querySelector("h3").textContent;
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const form = byId("filters");
const search = byId("search");
const selects = all("select", form);
const unfoldedByFilter = new Set();
let index;
let pause;
let followed;

/** The rows that filters apply to. A use case is also found by the text and the kind of its requirements. */
function buildIndex() {
  const entry = (row) => ({ row, text: fold(`${row.textContent} ${packageOf(row)}`), tags: row.dataset.tags.split(" ") });
  const requirements = new Map(all(".requirements tr[id]").map((row) => [row, entry(row)]));
  const useCases = all(".use-cases tr[id]").map(entry);
  const kinds = new Set(["doubtful", "timing", "functional"]);
  for (const useCase of useCases) {
    for (const link of all(".trace > a", useCase.row)) {
      const requirement = requirements.get(linked(link));
      useCase.text += ` ${fold(requirement.row.cells[1].textContent)}`;
      useCase.tags.push(...requirement.tags.filter((tag) => kinds.has(tag)));
    }
  }
  const rowsOf = (selector, key) => all(selector).map((node) => [node, element(node.dataset[key])]);
  return {
    requirements: [...requirements.values()],
    useCases,
    copies: rowsOf("[data-of]", "of"),
    shapes: rowsOf("[data-id]", "id").filter(([, row]) => row?.dataset.tags),
    groups: all(".group, .package figure"),
  };
}

function applyFilters() {
  clearTimeout(pause);
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  const tags = selects.map((select) => select.value).filter(Boolean);
  const active = words.length + tags.length > 0;
  index ??= buildIndex();

  const holding = new Set();
  const hold = (node) => {
    for (; node && !holding.has(node); node = node.parentElement) holding.add(node);
  };
  const show = (node, shown) => {
    if (node.hidden === shown) node.hidden = !shown;
    if (shown && active) hold(node.parentElement);
    return shown;
  };
  const passes = (entry) => tags.every((tag) => entry.tags.includes(tag)) && words.every((word) => entry.text.includes(word));
  const [requirements, useCases] = [index.requirements, index.useCases].map(
    (entries) => entries.filter((entry) => show(entry.row, passes(entry))).length,
  );
  for (const [copy, row] of index.copies) show(copy, !row.hidden);
  for (const [shape, row] of index.shapes) {
    shape.classList.toggle("dim", row.hidden);
    if (!row.hidden) hold(shape);
  }
  for (const group of index.groups) show(group, !active || holding.has(group));
  unfold(active && requirements <= MOST_TO_UNFOLD ? index.groups.filter((group) => holding.has(group)) : []);

  document.body.classList.toggle("filtering", active);
  const found = `${counted(requirements, "requirement")}, ${counted(useCases, "use case")}`;
  const chosen = selects.filter((select) => select.value).map((select) => select.selectedOptions[0].text);
  const terms = [...(words.length ? [`“${search.value.trim()}”`] : []), ...chosen];
  byId("found").value = active ? found : "";
  byId("filtered").hidden = !active;
  byId("filtered").textContent = `Filtered by ${terms.join(", ")}: ${requirements + useCases ? found : "nothing found"}.`;
}

/** Open these groups, and close again those that an earlier filter opened. */
function unfold(groups) {
  for (const group of unfoldedByFilter) group.open = false;
  unfoldedByFilter.clear();
  for (const group of groups.filter((group) => group.open === false)) {
    group.open = true;
    unfoldedByFilter.add(group);
  }
}

function filterAndShow() {
  applyFilters();
  scrollTo(0, 0);
}

function clearFilters() {
  for (const control of [search, ...selects]) control.value = "";
  applyFilters();
}

/** Bring the target of a link into sight and focus, even if it is folded away or filtered out. */
function reveal(target) {
  if (!target) return;
  if (document.body.classList.contains("filtering") && target.closest("[hidden], .whole")) clearFilters();
  for (let node = target; node; node = node.parentElement) {
    if (node.open === false) node.open = true;
    unfoldedByFilter.delete(node);
  }
  const focused = target.querySelector(":scope > summary") ?? Object.assign(target, { tabIndex: -1 });
  target.scrollIntoView({ block: target.matches("tr") ? "center" : "start" });
  focused.focus({ preventScroll: true });
}

const revealHash = () => reveal(byId(location.hash.slice(1)) ?? byId(decodeURIComponent(location.hash.slice(1))));

function follow(target) {
  if (target instanceof HTMLOptionElement) {
    target.selected = true;
    filterAndShow();
  } else {
    location.hash = target.id;
    followed = location.href;
    reveal(target);
  }
}

async function copy(button) {
  const lines = button.previousElementSibling;
  // If the browser refuses the clipboard, the lines are still selected.
  getSelection().selectAllChildren(lines);
  await navigator.clipboard.writeText(lines.textContent);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

function showTip(event) {
  const row = event.target.dataset.id && element(event.target.dataset.id);
  const tip = byId("tip");
  tip.hidden = !row;
  if (!row) return;
  const where = document.createElement("small");
  where.textContent = `${row.cells[0].textContent} · ${packageOf(row)}`;
  tip.replaceChildren(where, row.cells[1].firstElementChild.cloneNode(true));
  tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 24)}px`;
  tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 8)}px`;
}

form.addEventListener("input", (event) => {
  clearTimeout(pause);
  pause = setTimeout(filterAndShow, event.target === search ? 150 : 0);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  filterAndShow();
});
form.addEventListener("reset", clearFilters);

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus();
    search.select();
  } else if (event.key === "Escape" && form.contains(event.target)) {
    clearFilters();
  }
});
document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest("a");
  const shape = event.target.closest("[data-id]");
  const target = link ? linked(link) : shape && element(shape.dataset.id);
  if (target) {
    event.preventDefault();
    follow(target);
  } else if (event.target.matches(".copy")) {
    copy(event.target);
  }
});
byId("map")?.addEventListener("mouseover", showTip);
byId("map")?.addEventListener("mouseout", () => (byId("tip").hidden = true));
addEventListener("hashchange", (event) => {
  // The event comes late, and must not take back the focus after a link that was followed here.
  if (event.newURL !== followed) revealHash();
  followed = null;
});

form.hidden = false;
revealHash();
