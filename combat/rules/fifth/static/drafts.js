// An entry that is being made or changed. It is saved whole, and outlasts a reload until then.
import { all, button, byId, el, quiet, send } from "battlemat/sdk.js";
import { formFor, placeFault, withoutBlanks } from "./block_form.js";
import { change, editing, schemaOf } from "./editing.js";

/** @typedef {{field: string, entry: string | null, value: Record<string, any>, whole: boolean}} Draft */

const DICE = "Type damage as you would say it, such as 1d8+4 slashing + 2d6 fire.";

/** For numbers that follow the sheet, or the slot. */
function glossary() {
  const names = Object.entries(editing.blocks.names).filter(([name]) => !name.startsWith("own_"));
  return el(
    "details",
    {},
    el("summary", {}, "Words that dice can use"),
    el(
      "p",
      "quiet",
      "1d8+mod adds the ability’s modifier. (2+up)d8 is 2d8, and 1d8 more for each higher slot.",
    ),
    ...names.map(([name, meaning]) => el("small", "quiet", el("strong", {}, name), ` is ${meaning}.`)),
  );
}

const storedAs = () => `draft:${document.body.dataset.table}:${editing.token}`;

/** @type {Element | null} */
let opener = null;

/** @param {HTMLElement | null} form */
function present(form) {
  byId("editor-sections").hidden = form !== null;
  byId("editor-draft").replaceChildren(form ?? "");
}

function close() {
  sessionStorage.removeItem(storedAs());
  present(null);
  if (opener instanceof HTMLElement) opener.focus();
}

/** @param {Draft} draft @param {string} goTo The path of the part to put the focus in. */
function draw(draft, goTo = "") {
  const { field, entry, value, whole } = draft;
  const keep = () => sessionStorage.setItem(storedAs(), JSON.stringify(draft));
  const redraw = (path = "") => draw(draft, path);
  const model = schemaOf(field).items.$ref.split("/").at(-1);
  const { schema, names } = editing.blocks;
  const fields = formFor(value, model, whole, { models: schema.$defs, names, keep, redraw });
  const more = button("Show every setting", () => draw({ ...draft, whole: true }));
  const form = el(
    "form",
    { ariaLabel: entry ?? "Something new" },
    el("h3", {}, entry ? `Change ${entry}` : "Something new"),
    fields,
    all("[data-path$='.damage.dice']", fields).length > 0 && quiet(DICE),
    field === "features" && glossary(),
    el("div", "patterns", el("button", "primary", "Save"), button("Cancel", close), !whole && more),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { error } = await send({ ...change(field, entry, withoutBlanks(value)), token: editing.token });
    if (error) placeFault(form, error.message);
    else close();
  };
  keep();
  present(form);
  const part = all("[data-path]", form).find(({ dataset }) => `${dataset.path}.`.startsWith(`${goTo}.`));
  all("input, select, textarea, button", part ?? form)[0]?.focus();
}

/** @param {Draft} draft */
export function openDraft(draft) {
  opener = document.activeElement;
  draw(structuredClone(draft));
}

/** Go on with one that was left unsaved. */
export function resumeDraft() {
  const stored = sessionStorage.getItem(storedAs());
  if (stored) draw(JSON.parse(stored));
}
