// What can be changed in each kind of item, and the lines of req2uml.toml that say so.

const PLURALS = { use_case: "use_cases", actor: "actors", package: "packages", domain_class: "domain_classes" };

const reference = (item) => item.reference ?? item.name;
const oneOrList = (names) => (names.length === 1 ? names[0] : names);
const tomlValue = (value) =>
  Array.isArray(value) ? `[${value.map(tomlValue).join(", ")}]` : JSON.stringify(value).replaceAll("\x7f", "\\u007f");
const table = (name, values) =>
  `[[${name}]]\n${Object.entries(values).map(([key, value]) => `${key} = ${tomlValue(value)}\n`).join("")}`;
const isSame = (first, second) => first.toLowerCase() === second.toLowerCase();
const known = (kind, name) => itemsOf(kind).find((item) => isSame(titleOf(item), name)) ?? itemsOf(kind).find((item) => isSame(item.name, name));
const referenceTo = (kind, name) => reference(known(kind, name) ?? { name });
const namesAt = (ids) => itemsAt(ids).map((item) => item.name);

function existing(kind, name) {
  if (!known(kind, name)) throw new RangeError(`There is no ${NOUNS[kind]} “${name}”.`);
  return known(kind, name);
}

/** Semicolons part the names, but for those in a name that was there already. */
function listed(text, before = []) {
  const whole = before.filter((name) => name.includes(";") && text.includes(name));
  const rest = whole.reduce((left, name) => left.replace(name, ""), text);
  return [...new Set([...whole, ...rest.split(/[;；]/).map((name) => name.trim()).filter(Boolean)])];
}

function merged(chosen) {
  if (new Set(chosen).size < 2) throw new RangeError("Name another one to merge with.");
  return [table("merge", { [PLURALS[chosen[0].kind]]: chosen.map(reference) })];
}

const ignored = (chosen) => [table("ignore", { [chosen[0].kind]: oneOrList(chosen.map(reference)) })];

function destination(title) {
  const path = title.split(" / ").map((name) => name.trim());
  const outer = path.length > 1 && known("package", path.slice(0, -1).join(" / "));
  if (known("package", title)) return referenceTo("package", title);
  return outer ? `${reference(outer)}/${path.at(-1)}` : oneOrList(path);
}

function regrouped(chosen, name) {
  const parts = (summary) => itemsOf("use_case").filter((item) => summary && item.summary === summary.id);
  const lines = (summary, under) => table("summary", { name: reference(summary), use_cases: [...new Set(under)].map(reference) });
  if (name) return [lines(known("use_case", name) ?? { name }, [...parts(known("use_case", name)), ...chosen])];
  return [...new Set(itemsAt(chosen.map((item) => item.summary)))].map((summary) => lines(summary, parts(summary).filter((item) => !chosen.includes(item))));
}

/** A list of the items at the other end of a relation. */
const related = (label, type, key, kind) => ({
  label, suggests: kind, list: (item) => namesAt(item[key]),
  tables([item], text) {
    const [before, now] = [this.list(item), listed(text, this.list(item))];
    const lacking = (names, others) => names.filter((name) => !others.some((other) => isSame(name, other)));
    const ends = (name) => {
      const other = kind === "actor" ? referenceTo(kind, name) : reference(existing(kind, name));
      return type === "association" ? { type, source: other, target: reference(item) } : { type, source: reference(item), target: other };
    };
    return [
      ...lacking(before, now).map((name) => table("unrelate", ends(name))),
      ...lacking(now, before).map((name) => table("relate", { ...ends(name), ...(known(kind, name) ? {} : { new_actor: true }) })),
    ];
  },
});

const retyped = (label, key, choices, property = key) => ({
  label, choices, several: true, value: (item) => item[property] ?? (choices.includes("none") ? "none" : ""),
  tables: (chosen, value) => (value ? chosen.map((item) => table("retype", { [item.kind]: reference(item), [key]: value })) : []),
});

const reading = (label, key, kind) => ({
  label, suggests: kind, list: (item) => item[`read_${key}`] ?? [],
  tables([item], _, typed) {
    const [use_cases, actors] = [READ_USE_CASES, READ_ACTORS].map((field) => listed(typed.get(field), field.list(item)));
    return [table("read", { requirement: reference(item), use_cases, actors })];
  },
});

const READ_USE_CASES = reading("Use cases", "use_cases", "use_case");
const READ_ACTORS = reading("Actors", "actors", "actor");
const NAME = {
  label: "Name", value: (item) => item.name,
  tables([item], to) {
    const other = item.kind !== "package" && known(item.kind, to);
    if (other && other !== item) return merged([other, item]);
    return to ? [table("rename", { [item.kind]: reference(item), to })] : [];
  },
};
const PACKAGE = {
  label: "Package", suggests: "package", several: true, value: (item) => items.get(item.package).title,
  tables(chosen, title) {
    // A use case that was moved by its name would not follow its requirement.
    const moved = [...new Set(chosen.flatMap((item) => itemsAt(item.use_cases)))].filter((item) => item.moved);
    const lines = (some) => table("move", { [some[0].kind]: oneOrList(some.map(reference)), to: destination(title) });
    return title ? [chosen, moved].filter((some) => some.length).map(lines) : [];
  },
};
const SUMMARY = {
  label: "Under the summary", suggests: "use_case", several: true, value: (item) => items.get(item.summary)?.name ?? "", tables: regrouped,
};
const mergeInto = (kind) => ({
  label: "Merge into", suggests: kind, value: () => "", tables: (chosen, name) => merged([existing(kind, name), ...chosen]),
});
const SPLIT = {
  label: "Split into", list: () => [], hint: (item) => item.wordings?.join("; ") ?? "first; second",
  tables([item], text) {
    if (listed(text).length < 2) throw new RangeError("Give two or more names, with semicolons between them.");
    return [table("split", { [item.kind]: reference(item), into: listed(text) })];
  },
};
const ATTRIBUTES = {
  label: "Add attributes", list: () => [],
  tables: ([item], text) => [table("add", { domain_class: reference(item), attributes: listed(text) })],
};

const FIELDS = {
  requirement: [
    READ_USE_CASES, READ_ACTORS, PACKAGE,
    retyped("Kind", "kind", ["functional", "quality", "other"], "nature"),
    retyped("Timing", "timing", ["none", "deadline", "period", "duration", "precedence", "response", "until"]),
  ],
  use_case: [
    NAME, related("Actors", "association", "actors", "actor"), PACKAGE, SUMMARY, mergeInto("use_case"), SPLIT,
    related("Includes", "include", "include", "use_case"), related("Extends", "extend", "extend", "use_case"),
    retyped("Function type", "function_type", ["EI", "EO", "EQ", "none"]),
    retyped("Interaction", "interaction", ["input", "output", "transformation", "transaction"]),
  ],
  actor: [NAME, mergeInto("actor"), SPLIT, related("Is a kind of", "generalization", "generalization", "actor")],
  package: [NAME, mergeInto("package")],
  domain_class: [NAME, mergeInto("domain_class"), ATTRIBUTES],
};

function fieldsOf(chosen) {
  const fields = chosen.some((item) => item.only_gathers) ? [NAME, PACKAGE] : FIELDS[chosen[0].kind];
  return fields.filter((field) => chosen.length === 1 || field.several);
}

function valueOf(field, chosen) {
  const values = new Set(chosen.map((item) => (field.list ? field.list(item).join("; ") : field.value(item))));
  return values.size === 1 ? [...values][0] : "";
}

/** `typed` has each field's text. The name comes last, since the other tables use the old one. */
function changesIn(chosen, typed) {
  const changed = [...typed].filter(([field, text]) => text !== valueOf(field, chosen)).sort(([a], [b]) => (a === NAME) - (b === NAME));
  return {
    tables: [...new Set(changed.flatMap(([field, text]) => field.tables(chosen, text, typed)))],
    title: changed.map(([field, text]) => `${field.label.toLowerCase()} “${text}”`).join(", "),
  };
}
