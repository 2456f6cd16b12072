// Search and filters: which items pass, and how lists, counts and pictures follow.

const MOST_TO_UNFOLD = 3;
const ROWS_IN_SIGHT = 15;
const CARD_REM = 3.45;
const MOST_TO_MARK = 100;
// Scripts that put spaces between words.
const IN_WORD = "[\\p{sc=Latin}\\p{sc=Greek}\\p{sc=Cyrillic}\\p{N}]";
const KINDS_OF_REQUIREMENTS = ["doubtful", "timing", "functional"];

const form = byId("filters");
const search = byId("search");
const selects = all("select", form);
const unfoldedByFilter = new Set();
/** 1 at the index of each item that passes, or null without a filter. A set would take twice as long. */
let passing = null;
let patterns = [];

/** A word matches where one begins with it. What stands in quotes must be there whole. */
function patternsOf(query) {
  const inWord = new RegExp(IN_WORD, "u");
  return [...fold(query).matchAll(/["“”„]([^"“”„]*)(["“”„]?)|(?<!\S)['‘]([^'‘’]+)(['’])(?!\S)|[^\s"“”„]+/g)].flatMap((found) => {
    const term = (found[1] ?? found[3] ?? found[0]).trim();
    // Looking back from the second letter lets the browser skip to the first.
    const first = inWord.test(term[0]) ? `${term[0]}(?<!${IN_WORD}.)` : "";
    const end = (found[2] || found[4]) && inWord.test(term.at(-1)) ? `(?!${IN_WORD})` : "";
    const body = term.slice(first ? 1 : 0).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+").replace(/['’]/g, "['’]");
    return term ? [{ clue: term.split(/[\s'’]/)[0], whole: new RegExp(first + body + end, "gu") }] : [];
  });
}

const namesWith = (item) => itemsAt(item.kind === "requirement" ? item.use_cases : item.actors).map((other) => other.name);
const textsOf = (item) => [item.name, item.text ?? "", item.more ?? "", ...namesWith(item)];

/** Fill the next of the `columns`' rows. False if none was left. */
function learnNext() {
  const item = itemList[columns.words.length];
  if (!item) return false;
  columns.words.push(fold(textsOf(item).join("\n")));
  columns.traces.push(indexes(itemsAt(item.requirements)));
  columns.owners.push(indexes(itemsAt([item.package, ...(item.actors ?? [])])));
  return true;
}

/** A use case also passes with its requirements. Other items pass with those that they belong to. */
function passingItems(sought, [inPackage, actor, kind]) {
  while (learnNext());
  const { kinds, words, traces, owners } = columns;
  const found = new Uint8Array(itemList.length);
  const isFound = (at) => found[at] === 1;
  const hasWords = (at) => {
    for (const { clue, whole } of sought) if (!words[at].includes(clue) || words[at].search(whole) < 0) return false;
    return true;
  };
  const isPlaced = (at) => (!inPackage || packagesAround(itemList[at]).includes(inPackage)) && (!actor || itemList[at].actors?.includes(actor));
  const hasTag = (at) => !kind || itemList[at].tags?.includes(kind);
  const follows = (at) => traces[at].some(isFound);
  const add = (at) => {
    if (found[at]) return;
    found[at] = 1;
    owners[at].forEach(add);
  };
  const isNamed = (at) => follows(at) || (!inPackage && !actor && !kind && hasWords(at));
  const tests = {
    requirement: (at) => isPlaced(at) && hasTag(at) && hasWords(at),
    use_case: (at) => isPlaced(at) && (hasTag(at) || (KINDS_OF_REQUIREMENTS.includes(kind) && follows(at))) && (follows(at) || hasWords(at)),
    actor: isNamed,
    domain_class: isNamed,
  };
  for (const [own, test] of Object.entries(tests)) {
    for (let at = 0; at < kinds.length; at++) if (kinds[at] === own && test(at)) add(at);
  }
  return found;
}

const passesAt = (at) => !passing || passing[at] === 1;
const passes = (item) => passesAt(item.index);

/** How many of these indexes pass, and are of the `kind` if one is given. */
function numberAmong(among, kind) {
  let number = 0;
  for (const at of among) if (passesAt(at) && (!kind || columns.kinds[at] === kind)) number++;
  return number;
}

const show = (node, shown) => node.hidden === shown && (node.hidden = !shown);

function applyFilters() {
  patterns = patternsOf(search.value);
  const chosen = selects.map((select) => select.value);
  passing = patterns.length || chosen.some(Boolean) ? passingItems(patterns, chosen) : null;
  document.body.classList.toggle("filtering", Boolean(passing));
  keep(null);
  for (const card of cards) show(card, !passing || !card.classList.contains("whole") && (!membersOf(card).length || membersOf(card).some(passesAt)));
  for (const run of all("#packages > .run")) run.style.containIntrinsicHeight = `${CARD_REM * all(":scope > :not([hidden])", run).length}rem`;
  for (const section of all("main > section")) show(section, !passing || Boolean(section.querySelector(".card:not([hidden])")));
  unfoldResults();
  for (const card of cards) if (card.open !== false && !card.hidden) narrow(card);
  count();
  markMatches();
}

/** Open the first cards with results, and close again those that an earlier filter opened. */
function unfoldResults() {
  for (const card of unfoldedByFilter) card.open = false;
  unfoldedByFilter.clear();
  if (!passing) return;
  const first = [];
  let rows = 0;
  for (const card of all("#packages .card:not([hidden])")) {
    const found = numberAmong(membersOf(card)) - numberAmong(membersOf(card), "package");
    if (found && (first.push(card) === MOST_TO_UNFOLD || (rows += found) >= ROWS_IN_SIGHT)) break;
  }
  first.push(...all("#review .more").filter((more) => !more.querySelector("noscript")));
  for (const card of first.filter((each) => !each.open)) {
    // The rows alone. The pictures are most of a card, and wait for a pause in typing.
    unpack(card, "noscript:last-child");
    card.open = true;
    unfoldedByFilter.add(card);
  }
  later();
}

function narrow(card) {
  for (const row of all(ROWS, card)) if (itemOf(row)) show(row, passes(itemOf(row)));
  for (const shape of all("[data-id]", card)) {
    const item = items.get(shape.dataset.id);
    if (item) shape.classList.toggle("dim", !passes(item));
  }
  for (const group of all(".group", card)) show(group, !passing || Boolean(group.querySelector(`:is(${ROWS}):not([hidden]), noscript`)));
  if (!card.matches(".package")) return;
  const isFound = (shape) => items.get(shape.dataset.id)?.kind === "use_case" && !shape.matches(".dim");
  for (const figure of all("figure", card)) show(figure, !passing || all("[data-id]", figure).some(isFound));
}

/** `data-count` has a kind of item, and `data-in` may select the cards to count in. */
function count() {
  for (const node of counters) {
    const { count: kind, in: selector, noun, card } = (node.counts ??= { ...node.dataset, card: node.closest(".card") });
    if (card?.hidden && !card.classList.contains("kept")) continue;
    const found = passing && numberAmong(selector ? all(selector).flatMap(membersOf) : card ? membersOf(card) : itemList.keys(), kind);
    const text = node.firstChild;
    text.unfiltered ??= text.data;
    const now = !passing ? text.unfiltered : noun ? counted(found, noun) : format(found);
    if (text.data !== now) text.data = now;
  }
  const [requirements, useCases] = ["requirement", "use_case"].map((kind) => numberAmong(itemList.keys(), kind));
  const total = `${counted(requirements, "requirement")}, ${counted(useCases, "use case")}`;
  const chosen = selects.filter((select) => select.value).map((select) => select.selectedOptions[0].text);
  const query = search.value.trim();
  const terms = [...(patterns.length ? [/["“”„]/.test(query) ? query : `“${query}”`] : []), ...chosen];
  byId("found").value = passing ? total : "";
  byId("filtered").hidden = !passing;
  byId("filtered").textContent = `Filtered by ${terms.join(", ")}: ${passing?.includes(1) ? total : "nothing found"}.`;
}

/** From the rows in sight on, and again after scrolling. With highlights, which change no element and may cross the marks of actors and verbs. */
function markMatches() {
  const open = patterns.length ? cards.filter((card) => card.open && !card.hidden) : [];
  const rows = open.flatMap((card) => all(`:is(${ROWS}):is(tr, li):not([hidden])`, card));
  const near = rows.length > MOST_TO_MARK && scrollY ? rows.filter((row) => row.getBoundingClientRect().bottom > 0) : rows;
  CSS.highlights?.set("match", new Highlight(...near.slice(0, MOST_TO_MARK).flatMap(matchesIn)));
}

function matchesIn(row) {
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  const places = [];
  let text = "";
  for (let node, cell; (node = walker.nextNode()); ) {
    if (node.parentElement.closest(".fix, .doubts, button")) continue;
    const holder = node.parentElement.closest("td, th, p, li, a");
    if (holder !== cell) text += "\n";
    cell = holder;
    for (const { 0: letter, index } of node.data.matchAll(/./gsu)) {
      for (const unit of (letter < "\x80" ? letter.toLowerCase() : fold(letter)).split("")) {
        places[text.length] = [node, index, index + letter.length];
        text += unit;
      }
    }
  }
  return patterns.flatMap(({ whole }) => [...text.matchAll(whole)]).map(({ 0: found, index }) => {
    const [first, last] = [places[index], places[index + found.length - 1]];
    return new StaticRange({ startContainer: first[0], startOffset: first[1], endContainer: last[0], endOffset: last[2] });
  });
}

/** For a card that has been opened or unpacked since the filters were applied. */
function refresh(details) {
  unpack(details);
  if (details.closest(".card")) narrow(details.closest(".card"));
}
