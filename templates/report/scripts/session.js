// `req2uml review`: send corrections, and show each new report in place of the last.

const POLL_MILLISECONDS = 700;
const REPLACED = ["nav", "#items", "#package", "#actor"];
const sources = new WeakMap();
let version = document.body.dataset.review;
let queue = Promise.resolve();
let waiting = 0;
let knownNotices = null;

/** One request at a time, in order, so that keys can be pressed faster than the model is generated. */
function send(path, fields) {
  waiting += 1;
  if (fields) document.body.classList.add("busy");
  queue = queue.then(async () => {
    try {
      const response = await fetch(path, fields && { method: "POST", body: new URLSearchParams(fields) });
      if (!response.ok) throw new TypeError(response.statusText);
      const status = await response.json();
      if (waiting === 1 && status.version !== version) await showReport();
      if (fields) byId("refusal").textContent = status.refused && status.refused !== status.problem ? `Not applied. ${status.refused}` : "";
      showStatus(status);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      byId("problem").textContent = "req2uml does not answer. If the review has ended, run req2uml review again.";
      if (fields) byId("refusal").textContent = `Not saved: ${fields.title ?? "undo"}.`;
    } finally {
      waiting -= 1;
      if (!waiting) for (const node of all(".busy, .settled")) node.classList.remove("busy", "settled");
    }
  }).catch(reportError);
}

const undo = () => send("undo", {});

function correct(lines, title) {
  byId("done").textContent = title;
  const entry = document.activeElement.closest("#review li");
  if (entry) stepFrom(entry, 1);
  send("correct", { lines, title });
}

function showStatus(status) {
  const write = (id, text) => byId(id).textContent !== text && (byId(id).textContent = text);
  if (waiting === 1) write("done", status.undo ?? `Corrections go to ${status.file}.`);
  write("problem", status.problem ? `The model is not up to date. ${status.problem}` : "");
  byId("undo").ariaDisabled = String(!status.undo);
  // Their line numbers shift as the file changes.
  const gists = status.notices.map((notice) => notice.replace(/:\d+:/g, ""));
  const notices = byId("notices");
  if (knownNotices && gists.some((gist) => !knownNotices.includes(gist))) notices.open = true;
  knownNotices = gists;
  notices.hidden = !gists.length;
  write("notice-count", counted(gists.length, "notice"));
  write("notice-list", status.notices.join("\n"));
}

/** Cards that are as they were stay in the page, which spares the browser most of the layout. */
function update(node, fresh) {
  const present = new Map([...node.children].map((child) => [child.matches("section") ? child.id : sources.get(child), child]));
  const wanted = [...fresh.children].map((child) => {
    const source = child.matches("section") ? child.id : child.outerHTML;
    const staying = present.get(source) ?? (child.matches("section") ? child.cloneNode() : child);
    present.delete(source);
    if (child.matches("section")) update(staying, child);
    else sources.set(staying, source);
    return staying;
  });
  const kept = new Set(wanted);
  for (const child of [...node.children]) if (!kept.has(child)) child.remove();
  wanted.forEach((child, index) => node.children[index] === child || node.insertBefore(child, node.children[index] ?? null));
}

async function showReport() {
  const text = await (await fetch(".")).text();
  const fresh = make("div", { innerHTML: text });
  const place = currentPlace();
  const focused = document.activeElement.closest("main :is(section, .card, [data-kind])");
  const [focusKey, openerKey] = [focused, opener?.isConnected && opener.closest("[data-kind]")].map((node) => node && keyOf(node));
  const settled = all(".settled").map(keyOf);
  const menuScroll = document.querySelector("nav").scrollTop;
  version = text.match(/<body data-review="(\w+)">/)[1];
  for (const selector of REPLACED) {
    const node = document.querySelector(selector);
    node.replaceChildren(...fresh.querySelector(selector).childNodes);
  }
  update(document.querySelector("main"), fresh.querySelector("main"));
  document.querySelector("nav").scrollTop = menuScroll;
  prepare();
  readAddress();
  applyFilters();
  restore(place);
  if (!chosenItems().length) closeEditor();
  showSelection();
  const nodes = new Map(landmarks().map((node) => [keyOf(node), node]));
  for (const key of settled) nodes.get(key)?.classList.add("settled");
  opener = nodes.get(openerKey);
  const heir = [focusKey, ...place.anchors.map(([key]) => key)].map((key) => nodes.get(key)).find((node) => node?.checkVisibility());
  if (focused) Object.assign(heir ?? document.querySelector("main"), { tabIndex: -1 }).focus({ preventScroll: true });
}

/** To the next or the previous entry that needs review. */
function stepFrom(entry, step) {
  for (const more of all("#review .more")) refresh(more);
  const entries = all("#review li[data-of]").filter((each) => each === entry || !each.matches("[hidden], .settled"));
  const next = entries[entry ? entries.indexOf(entry) + step : 0] ?? (entry?.matches(".settled") && entries.at(-2));
  if (next) focusOn(next);
  else if (entry?.matches(".settled")) focusOn(byId("review"));
}

function settle(entry, lines, word) {
  byId("done").textContent = `${itemOf(entry).name}: ${word}`;
  send("correct", { lines, title: byId("done").textContent });
  entry.classList.add("settled");
  stepFrom(entry, 1);
}

const confirmReading = (entry) => entry.querySelector("pre") && settle(entry, entry.querySelector("pre").textContent, "confirmed");

function reviewKey(event) {
  const entry = event.target.closest("#review li[data-of]");
  const actions = {
    j: () => stepFrom(entry, 1),
    k: () => stepFrom(entry, -1),
    u: undo,
    ...(entry?.dataset.kind && { y: () => confirmReading(entry), i: () => settle(entry, ignored([itemOf(entry)])[0], "ignored") }),
  };
  // A key that is held down must not confirm what nobody has read.
  return event.repeat && !"jk".includes(event.key) ? undefined : actions[event.key];
}

if (isReview) {
  for (const node of all("main > :not(section), main > section > *")) sources.set(node, node.outerHTML);
  byId("undo").addEventListener("click", undo);
  byId("apply").textContent = "Apply";
  send("status");
  setInterval(() => waiting || send("status"), POLL_MILLISECONDS);
  addEventListener("beforeunload", (event) => document.body.matches(".busy") && event.preventDefault());
}
