// Clicks and keys, and the start.

const REST_MILLISECONDS = 120;
const isTyping = (event) => event.target.matches("select, textarea, input:not([type=checkbox])");
let rest;

function clearFilters() {
  for (const each of controls) each.value = "";
  filter();
  search.focus();
}

function printPackage(card) {
  for (const each of controls) each.value = each.id === "package" ? itemOf(card).id : "";
  filter();
  print();
}

function showTip(event) {
  const item = event.target.matches("#map circle") && items.get(event.target.dataset.id);
  const tip = byId("tip");
  tip.hidden = !item;
  if (!item) return;
  tip.replaceChildren(make("small", {}, `${item.name} · ${items.get(item.package).title}`), make("p", {}, item.text));
  tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 24)}px`;
  tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 8)}px`;
}

function clickOnShape(shape, isAdding) {
  const item = items.get(shape.dataset.id);
  if (item && isAdding) toggle(item, shape);
  else if (item && isReview) edit([item.id], shape);
  else if (item?.kind === "actor") {
    byId("actor").value = item.id;
    filter();
  } else if (find(`e${shape.dataset.id}`)) goTo(`e${shape.dataset.id}`);
}

document.addEventListener("click", (event) => {
  const node = event.target.closest("a, button, .pick, summary, [data-id]");
  const isAdding = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!node) return;
  const row = node.closest(ROWS);
  if (node.matches("a") && !isAdding) goTo(node.getAttribute("href").slice(1));
  else if (node.matches("[data-id]")) clickOnShape(node, isAdding);
  else if (node.matches(".pick")) return toggle(itemOf(row), node.nextElementSibling);
  else if (node.matches(".edit")) isAdding ? toggle(itemOf(row), node) : edit([itemOf(row).id], node);
  else if (node.matches(".print")) printPackage(row);
  else if (node.matches(".copy")) copy(node);
  else if (node.matches(".confirm")) confirmReading(row);
  else if (node.matches("summary") && node.closest("main")) {
    const details = node.parentElement;
    toggled.set(keyOf(details), !details.open);
    unfoldedByFilter.delete(details);
    return refresh(details);
  } else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const row = event.target.closest("[data-kind]");
  const keys = { "/": () => search.select(), ...(row && { e: () => edit([itemOf(row).id], event.target) }) };
  let action;
  if (event.key === "Escape") action = form.contains(event.target) ? clearFilters : !panel.hidden && closeEditor;
  else if (isTyping(event) || event.altKey || panel.contains(event.target)) return;
  else if (event.ctrlKey || event.metaKey) action = isReview && event.key === "z" && undo;
  else action = keys[event.key] ?? (isReview && reviewKey(event));
  if (!action) return;
  event.preventDefault();
  if (event.key === "/") search.focus();
  action();
});

form.addEventListener("input", (event) => filter({ isNewStep: event.target !== search || !patterns.length }));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const first = passing && document.querySelector("#packages .card[open]:not([hidden]) tr[id]:not([hidden])");
  if (first) focusOn(first);
});
form.addEventListener("reset", (event) => {
  event.preventDefault();
  clearFilters();
});
document.addEventListener("mouseover", showTip);
document.addEventListener("toggle", (event) => patterns.length && event.target.open && later(), true);
addEventListener("scroll", later);
addEventListener("popstate", arrive);
addEventListener("beforeunload", remember);
addEventListener("beforeprint", () => {
  for (const details of all("main :is(.card, .card > .more):not([hidden], [hidden] *)")) refresh(details);
});

function later() {
  clearTimeout(rest);
  rest = setTimeout(() => {
    for (const card of unfoldedByFilter) if (card.querySelector("noscript")) refresh(card);
    remember();
    if (patterns.length) markMatches();
  }, REST_MILLISECONDS);
}

/** What the first search needs is made in the pauses before it. */
function warmUp(left) {
  const end = performance.now() + 20;
  while (left.length && performance.now() < end) learnNext() || membersOf(left.pop());
  // Two searches in vain have the browser compile the code for the first real one.
  setTimeout(() => (left.length ? warmUp(left) : ["e", "zq"].map((word) => passingItems(patternsOf(word), []))));
}

function prepare() {
  loadItems();
  addControls(document.querySelector("main"));
  setTimeout(warmUp, 0, [...cards]);
}

history.scrollRestoration = "manual";
document.body.classList.add("scripted");
form.hidden = false;
prepare();
arrive();
