// The panel in which items are corrected. A review applies its lines, and the static report offers them to copy.

const MOST_SUGGESTIONS = 30;
const panel = byId("panel");
const inputs = new Map();
/** Ids, of one kind of item. */
let selection = [];
let opener = null;

const chosenItems = () => itemsAt(selection);
const described = (chosen) => (chosen.length === 1 ? chosen[0].name : counted(chosen.length, NOUNS[chosen[0].kind]).replace("classs", "classes"));

function addControls(within) {
  for (const row of all(ROWS, within)) {
    const item = itemOf(row);
    if (!item || row.dataset.kind || item.obsolete) continue;
    row.dataset.kind = item.kind;
    const button = make("button", { type: "button", className: "edit", title: "Correct", ariaLabel: `Correct ${item.name}` });
    const tick = make("input", { type: "checkbox", className: "pick", ariaLabel: `Also ${item.name}` });
    if (row.matches(".package")) row.firstElementChild.append(make("button", { type: "button", className: "print" }, "Print"), tick, button);
    else (row.cells?.[0] ?? row.querySelector(":scope > summary") ?? row).prepend(tick, button);
    if (selection.length) showPick(tick);
  }
}

/** A class, since `:has()` in the style sheet would slow down each search. */
function showPick(tick) {
  const row = tick.closest(ROWS);
  row.classList.toggle("picked", (tick.checked = selection.includes(itemOf(row).id)));
}

function control(field, chosen) {
  const value = valueOf(field, chosen);
  if (field.choices) {
    const options = [...new Set([value, ...field.choices])].sort((a, b) => field.choices.indexOf(a) - field.choices.indexOf(b));
    return make("select", {}, ...options.map((choice) => new Option(choice, choice, false, choice === value)));
  }
  const input = make("input", { type: "text", value, placeholder: field.hint?.(chosen[0]) ?? (field.list ? "first; second" : "") });
  if (field.suggests) input.setAttribute("list", "suggestions");
  return input;
}

function suggest(input) {
  const [field] = [...inputs].find(([, each]) => each === input) ?? [];
  if (!field?.suggests) return;
  const done = field.list ? input.value.match(/^.*;\s*/)?.[0] ?? "" : "";
  const part = fold(input.value.slice(done.length));
  const names = itemsOf(field.suggests).map(titleOf).filter((name) => fold(name).includes(part)).sort(new Intl.Collator("en", { numeric: true }).compare);
  byId("suggestions").replaceChildren(...names.slice(0, MOST_SUGGESTIONS).map((name) => new Option(done + name)));
}

function edit(ids, from = opener) {
  [selection, opener] = [ids, from];
  const chosen = chosenItems();
  if (!chosen.length) return closeEditor();
  const [{ kind }] = chosen;
  inputs.clear();
  for (const field of fieldsOf(chosen)) inputs.set(field, control(field, chosen));
  byId("subject").replaceChildren(make("small", {}, chosen.length === 1 ? NOUNS[kind] : "together"), described(chosen));
  const texts = chosen.length > 1 ? chosen.map(titleOf) : kind === "use_case" ? itemsAt(chosen[0].requirements).map((each) => each.text) : [chosen[0].text ?? ""];
  byId("about").textContent = texts.slice(0, 50).join(chosen.length > 1 ? "; " : "\n");
  byId("fields").replaceChildren(...[...inputs].map(([field, input]) => make("label", {}, make("span", {}, field.label), input)));
  byId("ignore").hidden = kind === "package";
  byId("merge").hidden = chosen.length < 2 || kind === "requirement";
  byId("merge").textContent = `Merge into “${chosen[0].name}”`;
  const found = passing ? itemsOf(kind).filter(passes).length : 0;
  Object.assign(byId("all-found"), { hidden: found <= chosen.length, textContent: `Take all ${format(found)} found` });
  panel.hidden = false;
  showSelection();
  preview();
  const first = byId("fields").querySelector("input, select") ?? byId("merge");
  first.focus({ preventScroll: true });
  first.select?.();
}

function showSelection() {
  const [first] = chosenItems();
  document.body.dataset.choosing = first?.kind ?? "";
  all(".pick").forEach(showPick);
  for (const shape of all(".chosen")) shape.classList.remove("chosen");
  if (first) for (const shape of all("[data-id]")) if (selection.includes(shape.dataset.id)) shape.classList.add("chosen");
}

function toggle(item, from) {
  const others = chosenItems().filter((each) => each.kind === item.kind && each !== item).map((each) => each.id);
  edit(selection.includes(item.id) ? others : [...others, item.id], from);
}

function closeEditor() {
  const hadFocus = panel.contains(document.activeElement);
  selection = [];
  panel.hidden = true;
  showSelection();
  if (hadFocus && opener?.isConnected) Object.assign(opener, { tabIndex: opener.tabIndex }).focus({ preventScroll: true });
}

/** What the fields say now, or null with the reason on show. */
function preview(change = () => changesIn(chosenItems(), new Map([...inputs].map(([field, input]) => [field, input.value.trim()])))) {
  let result = null;
  byId("hint").textContent = "";
  try {
    result = change();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    byId("hint").textContent = error.message;
  }
  byId("lines").textContent = result?.tables.join("\n") ?? "";
  byId("result").hidden = !result?.tables.length;
  return result;
}

function finish(change) {
  const result = preview(change);
  if (!result?.tables.length) return;
  if (!isReview) return copy(byId("lines").nextElementSibling);
  const title = `${described(chosenItems())}: ${result.title}`;
  closeEditor();
  correct(result.tables.join("\n"), title);
}

async function copy(button) {
  const lines = button.previousElementSibling;
  // If the browser refuses the clipboard, the lines are still selected.
  getSelection().selectAllChildren(lines);
  await navigator.clipboard.writeText(lines.textContent);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

panel.addEventListener("input", (event) => {
  suggest(event.target);
  preview();
});
panel.addEventListener("focusin", (event) => {
  suggest(event.target);
  // One name is replaced as a rule, and a list added to.
  if ([...inputs].some(([field, input]) => input === event.target && !field.list)) event.target.select?.();
});
panel.addEventListener("submit", (event) => {
  event.preventDefault();
  finish();
});
panel.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("select")) return;
  event.preventDefault();
  finish();
});
byId("ignore").addEventListener("click", () => finish(() => ({ tables: ignored(chosenItems()), title: "ignored" })));
byId("merge").addEventListener("click", () => finish(() => ({ tables: merged(chosenItems()), title: "merged" })));
byId("all-found").addEventListener("click", () => edit(itemsOf(chosenItems()[0].kind).filter(passes).map((item) => item.id)));
byId("close").addEventListener("click", closeEditor);
