// The editor's sections for what has a name: features, spells, counted resources and things carried.
import { ask, button, el, latestOnly, quiet } from "battlemat/sdk.js";
import { labelled, resolved, showFault } from "./controls.js";
import { openDraft } from "./drafts.js";
import { cell, change, editing, following, putBack, rows, schemaOf, sendFrom } from "./editing.js";
import { casting, cells, entriesOf, section } from "./editor_numbers.js";

const MOST_FOUND = 12;
const NAME_LENGTH = 80;

/** @param {Record<string, any>} entry @returns {string} */
const nameOf = (entry) => entry.label ?? entry.name;

/** @param {string} field @returns {string[]} */
const namesIn = (field) => editing.form.whole[field].map(nameOf);

/** @param {string} field @param {string} name */
const entryIn = (field, name) =>
  editing.form.whole[field].find((/** @type {any} */ it) => nameOf(it) === name);

/** @param {string} field @param {string} name @param {(Node | false)[]} parts */
function row(field, name, ...parts) {
  const about = quiet("");
  following(about, () => {
    about.textContent = editing.form.about[`${field}.${name}`] ?? "";
  });
  const box = el("li", {}, el("span", "what", el("strong", {}, name), " ", about), ...parts);
  const remove = () => sendFrom(box, change(field, name, null));
  box.append(button("×", remove, { className: "icon", ariaLabel: `Remove ${name}`, title: "Remove" }));
  return box;
}

/** @param {string} verb @param {string} name @param {() => void} use */
const rowButton = (verb, name, use) => button(verb, use, { ariaLabel: `${verb} ${name}` });

/** @param {string} field @param {string} name */
const changeButton = (field, name) =>
  rowButton("Change", name, () =>
    openDraft({ field, entry: name, value: entryIn(field, name), whole: true }),
  );

/** The sheet leaves out a built-in one's text, so this asks for all of it. @param {string} name @param {boolean} copy @param {boolean} spell */
async function openFeature(name, copy, spell = false) {
  const { result } = await ask({ type: "feature", token: editing.token, name, spell });
  if (!result) return;
  const value = copy ? { ...result, name: `${name.slice(0, NAME_LENGTH - 7)} (copy)` } : result;
  openDraft({ field: "features", entry: copy ? null : name, value, whole: false });
}

function weaponPicker() {
  const list = el("select", { ariaLabel: "Weapon" }, new Option("Pick a weapon…", ""));
  list.append(...editing.blocks.weapons.map((name) => new Option(name)));
  const mastery = el("input", { type: "checkbox" });
  const box = el("div", "adder", list);
  async function add() {
    if (!list.value) return showFault(box, "Pick a weapon first.");
    const asked = { token: editing.token, name: list.value, mastery: mastery.checked };
    const { result, error } = await ask({ type: "weapons", ...asked });
    if (error) showFault(box, error.message);
    else sendFrom(box, change("features", null, result.weapons[0].features));
  }
  box.append(button("Add", add, { ariaLabel: "Add the weapon" }), labelled("With its mastery", mastery));
  return box;
}

export function features() {
  const { patterns } = editing.blocks;
  const own = rows(
    () => namesIn("features"),
    (name) => {
      const box = row(
        "features",
        name,
        rowButton("Change", name, () => openFeature(name, false)),
        rowButton("Copy", name, () => openFeature(name, true)),
      );
      box.firstChild?.after(putBack(box, name, "features", name));
      return box;
    },
  );
  const lost = rows(
    () => editing.form.whole.without,
    (name) => {
      const box = el("li", {}, el("s", "what quiet", name));
      box.append(putBack(box, name, "features", name));
      return box;
    },
  );
  const starts = patterns.map(({ name, about, feature }) =>
    button(name, () => openDraft({ field: "features", entry: null, value: feature, whole: false }), {
      title: about,
    }),
  );
  return section(
    "Attacks and features",
    own,
    lost,
    weaponPicker(),
    el(
      "div",
      { className: "patterns", role: "group", ariaLabel: "Make your own" },
      quiet("Or make:"),
      ...starts,
    ),
  );
}

function spellFinder() {
  const search = el("input", { type: "search", autocomplete: "off", maxLength: NAME_LENGTH });
  const level = el("select", {}, new Option("Any", ""), new Option("Cantrip", "0"));
  for (let each = 1; each <= schemaOf("casting", "slots").maxItems; each++)
    level.append(new Option(`${each}`));
  const mine = el("input", { type: "checkbox" });
  const found = el("div", { className: "patterns", role: "group", ariaLabel: "Spells found" });
  const filters = [
    labelled("Find a spell", search),
    labelled("Spell level", level),
    labelled("Only my class’s", mine),
  ];
  const box = el("div", {}, cells("", ...filters), found);
  const askSpells = latestOnly();

  /** @param {string} name */
  async function add(name) {
    const typed = search.value;
    if (!(await sendFrom(box, change("spells", null, { name }))) || !typed || search.value !== typed) return;
    search.value = "";
    // Unless they have gone on to another field meanwhile.
    if (box.contains(document.activeElement) || document.activeElement === document.body) search.focus();
    look();
  }

  /** @param {{name: string, level: number, school: string}} spell */
  function offered({ name, level, school }) {
    const control = button(name, () => add(name), { ariaLabel: `Add ${name}`, title: school });
    control.append(quiet(level ? `${level}` : "cantrip"));
    return following(control, () => {
      control.disabled = namesIn("spells").includes(name);
    });
  }

  /** @param {boolean} takeFirst */
  function look(takeFirst = false) {
    const { hero_class } = editing.form.whole;
    const asked = {
      ...(search.value.trim() && { search: search.value }),
      ...(level.value && { level: Number(level.value) }),
      ...(mine.checked && hero_class && { class: hero_class }),
    };
    if (!Object.keys(asked).length) return found.replaceChildren();
    const typed = search.value;
    askSpells({ type: "spells", ...asked }, ({ result, error }) => {
      if (search.value !== typed) return;
      showFault(box, error?.message);
      const spells = (result?.spells ?? []).slice(0, asked.search ? MOST_FOUND : undefined);
      found.replaceChildren(...(spells.length ? spells.map(offered) : [quiet("No spell matches.")]));
      if (takeFirst && spells.length) add(spells[0].name);
    });
  }

  box.oninput = () => look();
  search.onkeydown = ({ key }) => void (key === "Enter" && look(true));
  return box;
}

export function spells() {
  const known = rows(
    () => namesIn("spells"),
    (name) =>
      row(
        "spells",
        name,
        changeButton("spells", name),
        rowButton("Copy", name, () => openFeature(entryIn("spells", name).name, true, true)),
      ),
  );
  const box = section("Spells", ...casting(), known, spellFinder());
  box.append(putBack(box, "the list of spells", "spells"));
  return box;
}

/** Rows whose fields are changed where they stand. @param {string} field @param {string} noun @param {Record<string, string>} labels By field. */
function counted(field, noun, labels) {
  const models = editing.blocks.schema.$defs;
  const { properties } = resolved(schemaOf(field).items, models);
  const list = rows(
    () => namesIn(field),
    (name) => {
      const fields = Object.entries(labels).map(([key, label]) => {
        /** @type {import("./controls.js").Schema} */
        const schema = { ...resolved(properties[key], models), maxLength: 0 };
        const box = cell(label, schema, {
          read: () => entryIn(field, name)?.[key] ?? schema.default,
          command: (value) => change(field, name, { ...entryIn(field, name), [key]: value ?? undefined }),
        });
        box.querySelector("input, select")?.setAttribute("aria-label", `${name}: ${label}`);
        return box;
      });
      const box = row(field, name, ...fields);
      box.firstChild?.after(putBack(box, name, field, name));
      return box;
    },
  );
  const name = el("input", { ariaLabel: `New ${noun}`, placeholder: `New ${noun}`, autocomplete: "off" });
  const form = el("form", "adder", name, el("button", { ariaLabel: `Add the ${noun}` }, "Add"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const typed = name.value;
    const added = await sendFrom(form, change(field, null, { name: typed }));
    if (added && name.value === typed) name.value = "";
  };
  return [list, form];
}

export const pools = () =>
  section("Counted resources", ...counted("pools", "resource", { most: "Uses", back: "Come back" }));

export const carried = () =>
  section(
    "Inventory",
    ...counted("inventory", "item", { count: "Count", note: "Note" }),
    cells("small", ...entriesOf("coins", (coin) => coin.toUpperCase())),
  );
