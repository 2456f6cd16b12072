// The reader's place. The address has the target and the filters; the history also has scrolling and open cards.

const MOST_ANCHORS = 12;
const controls = [search, ...selects];
const toggled = new Map();
let target = "";

function address() {
  const filters = new URLSearchParams(controls.filter((each) => each.value).map((each) => [each.id, each.value]));
  return `#${encodeURIComponent(target)}${filters.size ? `&${filters}` : ""}`;
}

function readAddress() {
  const filters = new URLSearchParams(location.hash.slice(1));
  target = [...filters].find(([, value]) => !value)?.[0] ?? "";
  for (const control of controls) control.value = filters.get(control.id) ?? "";
  for (const select of selects) if (select.selectedIndex < 0) select.value = "";
}

/** A name for a card or a row that is the same after a regeneration. */
function keyOf(node) {
  const heading = () => node.querySelector(":scope > summary h3")?.textContent ?? node.className;
  const parent = node.parentElement.closest(".card, section, [data-of]");
  return `${parent ? keyOf(parent) : ""}|${node.id || node.dataset.of || heading()}`;
}

const landmarks = () => all(`main :is(section, .card, ${ROWS})`);

function currentPlace() {
  const anchors = [];
  for (const node of scrollY ? landmarks() : []) {
    const top = node.checkVisibility() ? node.getBoundingClientRect().top : -1;
    if (top >= 0 && anchors.push([keyOf(node), top]) === MOST_ANCHORS) break;
  }
  return { y: scrollY, anchors, toggled: [...toggled] };
}

/** The first of the rows in sight that is still in its card goes back to where it was. */
function restore(place) {
  for (const [key, open] of place.toggled) toggled.set(key, open);
  for (const selector of ["main .card", "main .more", "main .fix"]) {
    for (const details of toggled.size ? all(`details:is(${selector})`) : []) {
      if (toggled.has(keyOf(details)) && (details.open = toggled.get(keyOf(details)))) refresh(details);
    }
  }
  keep(find(target));
  const nodes = new Map(place.anchors.length ? landmarks().map((node) => [keyOf(node), node]) : []);
  const [key, top] = place.anchors.find(([key]) => nodes.get(key)?.checkVisibility()) ?? [];
  scrollTo(0, key ? scrollY + nodes.get(key).getBoundingClientRect().top - top : place.y);
  markMatches();
}

const remember = () => history.replaceState(currentPlace(), "");

/** The target of a link shows even if the filters hide it. */
function keep(node) {
  for (const each of all(".kept")) each.classList.remove("target", "kept");
  node?.classList.add("target");
  for (let each = node; each; each = each.parentElement) each.classList.add("kept");
  if (node?.matches("section[hidden]")) for (const card of all(".card", node)) card.classList.add("kept");
  if (node && passing) count();
}

function focusOn(node, block = "nearest") {
  for (let each = node; each; each = each.parentElement) {
    if (each.open === false) refresh(Object.assign(each, { open: true }));
    if (each.open) toggled.set(keyOf(each), true);
    unfoldedByFilter.delete(each);
  }
  const focused = node.querySelector(":scope > summary") ?? Object.assign(node, { tabIndex: -1 });
  node.scrollIntoView({ block });
  focused.focus({ preventScroll: true });
}

function reveal() {
  const node = find(target);
  keep(node);
  if (node) focusOn(node, node.matches("tr, li") ? "center" : "start");
  else scrollTo(0, 0);
}

function goTo(id) {
  remember();
  target = id;
  history.pushState(null, "", address());
  reveal();
}

/** Typing makes one step in the history, and not one for each letter. */
function filter({ isNewStep = true } = {}) {
  if (isNewStep) remember();
  target = "";
  history[isNewStep ? "pushState" : "replaceState"](null, "", address());
  scrollTo(0, 0);
  applyFilters();
}

function arrive() {
  readAddress();
  applyFilters();
  if (history.state) restore(history.state);
  else reveal();
}
