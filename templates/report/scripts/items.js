"use strict";
// The model's items and the cards that show them. The page is complete without the scripts, which share one scope.

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const english = new Intl.NumberFormat("en");
const format = (number) => (number < 1000 ? String(number) : english.format(number));
const counted = (number, noun) => `${format(number)} ${noun}${number === 1 ? "" : "s"}`;
const make = (tag, properties = {}, ...children) => {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
};

const ROWS = "[id^=e], [data-of]";
const ROWS_IN_TEXT = / (?:id="e|data-of=")([^"]+)"/g;
const NOUNS = { requirement: "requirement", use_case: "use case", actor: "actor", package: "package", domain_class: "class" };
const isReview = "review" in document.body.dataset;

/** By id, as writers/report/items.py describes them. */
let items;
let itemList;
let byKind;
let members;
/** What a search needs of each item, by its index. Lists of one type are several times as quick as items of many. */
let columns;
/** In the order of the page, as are the nodes that show a count. */
let cards;
let counters;

function loadItems() {
  itemList = JSON.parse(byId("items").textContent).filter(Boolean);
  items = new Map(itemList.map((item, index) => [item.id, Object.assign(item, { index })]));
  byKind = Map.groupBy(itemList, (item) => item.kind);
  members = new Map();
  columns = { kinds: itemList.map((item) => item.kind), words: [], traces: [], owners: [] };
  cards = all("main .card");
  counters = all("[data-count]");
}

const itemOf = (row) => items.get(row.dataset.of ?? row.id.slice(1));
const itemsAt = (ids) => (ids ?? []).map((id) => items.get(id)).filter(Boolean);
const itemsOf = (kind) => byKind.get(kind) ?? [];
const indexes = (some) => some.map((item) => item.index);
const packagesAround = (item) => (item.package ? [...packagesAround(items.get(item.package)), item.package] : []);
const titleOf = (item) => (item.kind === "package" ? item.title : item.name);

/** The indexes of the items that have a row in a card, whether or not it has been unpacked. */
function membersOf(card) {
  if (!members.has(card)) {
    const packed = all("noscript", card).flatMap((part) => [...part.textContent.matchAll(ROWS_IN_TEXT)]);
    members.set(card, indexes([...new Set([...all(ROWS, card).map(itemOf), ...packed.map(([, id]) => items.get(id))])].filter(Boolean)));
  }
  return members.get(card);
}

/** A large report has what is folded in <noscript>, which a browser with scripts reads as mere text, and so quickly. */
function unpack(details, which = "noscript") {
  const parts = all(`:scope > ${which}, :scope > .contents > ${which}`, details);
  for (const part of parts) part.outerHTML = part.textContent;
  if (parts.length) addControls(details);
}

/** The element with this id, unpacked if need be. */
function find(id) {
  if (!id) return null;
  const holder = byId(id) ? null : all("main noscript").find((part) => part.textContent.includes(` id="${id}"`));
  if (holder) unpack(holder.closest("details"));
  return byId(id);
}
