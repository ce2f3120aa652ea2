// The sheet that is being edited, and fields that save as they change and follow what others do.
/** @import {Request} from "battlemat/sdk.js" */
/** @import {Schema} from "./controls.js" */
import { all, button, el, send } from "battlemat/sdk.js";
import { controlFor, fill, labelled, partsOf, resolved, showFault, titleOf, valueIn } from "./controls.js";

/**
 * @typedef {{name: string, about: string, feature: Record<string, any>}} Pattern
 * @typedef {{schema: Schema, patterns: Pattern[], weapons: string[], names: Record<string, string>, titles: Record<string, string>, abilities: string[], skills: string[]}} Blocks
 * @typedef {{whole: Record<string, any>, referred: Record<string, any>, changed: string[], bonuses: Record<string, Record<string, number>>, about: Record<string, string>}} Form
 */

// Set before anything is drawn.
export const editing = /** @type {{token: string, blocks: Blocks, form: Form}} */ ({});

/** @type {WeakMap<HTMLElement, () => void>} */
const updates = new WeakMap();

/** @template {HTMLElement} T @param {T} element @param {() => void} update Called now, and whenever the sheet changes. */
export function following(element, update) {
  element.dataset.follows = "";
  updates.set(element, update);
  update();
  return element;
}

/** @param {HTMLElement} box */
export function update(box) {
  for (const each of all("[data-follows]", box)) if (each.isConnected) updates.get(each)?.();
}

/** Of a field, or of an entry of it. @param {string} field @param {string} [entry] */
export function schemaOf(field, entry) {
  const { properties, $defs } = editing.blocks.schema;
  const shape = resolved(properties[field], $defs);
  return entry ? resolved(shape.properties?.[entry] ?? shape.additionalProperties, $defs) : shape;
}

/** @param {string} field @param {string | null | undefined} entry @param {unknown} value @returns {Request} */
export const change = (field, entry, value) => ({ type: "change_sheet", field, entry, value });

/** A toast would be out of sight of the field. @param {HTMLElement} box @param {Request} command */
export async function sendFrom(box, command) {
  const { error } = await send({ ...command, token: editing.token });
  showFault(box, error ? partsOf(error.message).reason : "");
  // With no change there is no news, and the field may still need putting right.
  if (!error) box.dispatchEvent(new Event("kept", { bubbles: true }));
  return !error;
}

/** Shown while the value is not its class's or its creature's. @param {HTMLElement} box @param {string} label @param {string} field @param {string} [entry] */
export function putBack(box, label, field, entry) {
  const back = async () => {
    all("input, select, button", box)[0]?.focus();
    if (await sendFrom(box, { type: "change_sheet", field, entry, put_back: true })) delete box.dataset.typed;
  };
  const control = button("↺", back, { className: "icon back", ariaLabel: `Put back ${label}`, tabIndex: 0 });
  return following(control, () => {
    const { changed, referred } = editing.form;
    const was = entry ? referred[field]?.[entry] : referred[field];
    control.hidden = !changed.includes(entry ? `${field}.${entry}` : field);
    control.title = ["number", "string"].includes(typeof was) && was !== "" ? `Put back ${was}` : "Put back";
  });
}

/**
 * What is typed in it stays until it has been saved, whatever else changes.
 * @param {string} label @param {Schema} schema
 * @param {{read(): unknown, command(value: any): Request, otherwise?(): string, say?(value: any): string}} source
 */
export function cell(label, schema, { read, command, otherwise, say }) {
  const control = controlFor(schema, say);
  const box = el(
    "div",
    control instanceof HTMLTextAreaElement ? "cell wide" : "cell",
    labelled(label, control),
  );
  let [edits, sent] = [0, /** @type {string | undefined} */ (undefined)];
  control.oninput = () => {
    box.dataset.typed = `${++edits}`;
  };
  control.onchange = async () => {
    const own = box.dataset.typed;
    sent = own;
    const saved = await sendFrom(box, command(valueIn(control, schema)));
    // A tick has nothing to lose, and would be untrue.
    if ((saved || control.type === "checkbox") && box.dataset.typed === own) delete box.dataset.typed;
    if (!saved) updates.get(box)?.();
  };
  // What is typed back to what it was is no change, so nothing is saved that would release it.
  control.onblur = () => {
    if (
      box.dataset.typed === sent ||
      control.hasAttribute("aria-invalid") ||
      control === document.activeElement
    )
      return;
    delete box.dataset.typed;
    updates.get(box)?.();
  };
  if (control instanceof HTMLInputElement) control.onfocus = () => control.select();
  return following(box, () => {
    if (!box.dataset.typed) fill(control, read());
    if (otherwise) control.setAttribute("placeholder", otherwise());
  });
}

/** @param {string} field @param {{entry?: string, label?: string, otherwise?(): string, say?(value: any): string, short?: boolean}} more */
export function sheetField(field, { entry, label, short, ...more } = {}) {
  /** @type {Schema} */
  const schema = { ...schemaOf(field, entry), ...(short && { maxLength: 0 }) };
  const title = label ?? titleOf(entry ?? field, schema);
  const read = () => (entry ? editing.form.whole[field][entry] : editing.form.whole[field]) ?? schema.default;
  const box = cell(title, schema, { read, command: (value) => change(field, entry, value), ...more });
  box.append(putBack(box, title, field, entry));
  return box;
}

/** A tick for one member of a set. @param {string} label @param {string} field @param {string} member */
export const memberField = (label, field, member) =>
  cell(
    label,
    { type: "boolean" },
    { read: () => editing.form.whole[field].includes(member), command: (on) => change(field, member, on) },
  );

/** A row is kept for as long as its name is listed, with whatever is typed in it. @param {() => string[]} names @param {(name: string) => HTMLElement} rowFor */
export function rows(names, rowFor) {
  const list = el("ul", "rows");
  /** @type {Map<string, HTMLElement>} */
  const made = new Map();
  return following(list, () => {
    const now = new Set(names());
    for (const [name, row] of made) {
      if (now.has(name)) continue;
      if (row.contains(document.activeElement)) list.closest("section")?.focus({ preventScroll: true });
      row.remove();
      made.delete(name);
    }
    for (const [index, name] of [...now].entries()) {
      const row = made.get(name) ?? rowFor(name);
      made.set(name, row);
      if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    }
  });
}
